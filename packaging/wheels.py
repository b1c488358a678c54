"""Makes the wheels from a staged bundle and the Python package. They all install into the one folder `phrasescope`.

Usage, in the pixi environment: wheels.py STAGE FOLDER
"""

import base64
import csv
import hashlib
import io
import os
import sys
import tomllib
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path

from bundle import GLIBC, output_of

PACKAGING = Path(__file__).resolve().parent
PLATFORM = "py3-none-manylinux_{}_{}_x86_64".format(*GLIBC)
PYPI_LIMIT = 100_000_000  # bytes in a file
# What pip has no place for, and the program for compute clusters, which would need the host's Open MPI.
LEFT_OUT = ["*/phrasescope-mpi", "share/applications/*", "share/mime/*", "share/icons/*", "share/*completion*"]


@dataclass
class Wheel:
    name: str
    summary: str
    tag: str
    patterns: list[str]  # of the staged paths that it takes
    headers: list[str] = field(default_factory=list)
    description: str = "A part of Phrasescope, which the package `phrasescope` depends on.\n"
    files: dict[str, Path] = field(default_factory=dict)  # by their paths in the wheel
    notes: dict[str, str] = field(default_factory=dict)  # more files of its .dist-info


def parts() -> list[Wheel]:
    """The wheels that take enough off the main one to keep each within PyPI's limit."""
    return [
        Wheel(
            "phrasescope-model",
            "Phrasescope's default sentence model, all-MiniLM-L6-v2",
            "py3-none-any",
            ["lib/phrasescope/share/phrasescope/models/*"],
            ["License-Expression: Apache-2.0"],
        ),
        Wheel(
            "phrasescope-libraries",
            "The builds of VTK, Qt and ICU that Phrasescope runs on",
            PLATFORM,
            ["*/libvtk*", "*/libQt6*", "*/qt6*", "*/libicu*", "*/third-party/vtk*", "*/third-party/icu/*"],
            ["License: Several; see phrasescope/bundle/share/doc/phrasescope/third-party"],
        ),
    ]


def main_wheel(version: str, dependencies: list[Wheel]) -> Wheel:
    source = PACKAGING / "python"
    project = tomllib.loads((source / "pyproject.toml").read_text())["project"]
    wheel = Wheel(project["name"], project["description"], PLATFORM, ["*"])
    wheel.headers = [
        f"License: {project['license']}; for the libraries, see phrasescope/bundle/share/doc/phrasescope/third-party",
        f"Requires-Python: {project['requires-python']}",
        *(f"Classifier: {classifier}" for classifier in project["classifiers"]),
        *(f"Requires-Dist: {part.name}=={version}" for part in dependencies),
    ]
    for extra, requirements in project["optional-dependencies"].items():
        wheel.headers += [
            f"Provides-Extra: {extra}",
            *(f'Requires-Dist: {r}; extra == "{extra}"' for r in requirements),
        ]
    wheel.description = (PACKAGING.parent / "README.md").read_text(encoding="utf-8")
    scripts = "".join(f"{name} = {function}\n" for name, function in project["scripts"].items())
    wheel.notes["entry_points.txt"] = "[console_scripts]\n" + scripts
    for file in sorted((source / "phrasescope").rglob("*")):
        if file.is_file() and not any(part.startswith((".", "__pycache__")) for part in file.relative_to(source).parts):
            wheel.files[file.relative_to(source).as_posix()] = file
    return wheel


def write(wheel: Wheel, version: str, folder: Path) -> Path:
    stem = f"{wheel.name.replace('-', '_')}-{version}"
    headers = ["Metadata-Version: 2.4", f"Name: {wheel.name}", f"Version: {version}", f"Summary: {wheel.summary}"]
    headers += [*wheel.headers, "Description-Content-Type: text/markdown"]
    notes = wheel.notes | {
        "METADATA": "\n".join([*headers, "", wheel.description]),
        # Libraries find each other by relative paths, so every wheel must go to the same one of Python's two folders.
        "WHEEL": f"Wheel-Version: 1.0\nGenerator: phrasescope\nRoot-Is-Purelib: false\nTag: {wheel.tag}\n",
    }
    path = folder / f"{stem}-{wheel.tag}.whl"
    record = io.StringIO()
    lines = csv.writer(record, lineterminator="\n")
    with zipfile.ZipFile(path, "w") as archive:

        def add(name: str, content: bytes, executable: bool = False) -> None:
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if executable else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
            digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
            lines.writerow([name, f"sha256={digest}", len(content)])

        for name, file in wheel.files.items():
            add(name, file.read_bytes(), os.access(file, os.X_OK))
        # pip removes a shared folder only if the last wheel to go has a file directly in it.
        add(f"phrasescope/{wheel.name}.txt", f"{wheel.summary}\n".encode())
        for name, text in notes.items():
            add(f"{stem}.dist-info/{name}", text.encode())
        lines.writerow([f"{stem}.dist-info/RECORD", "", ""])
        add(f"{stem}.dist-info/RECORD", record.getvalue().encode())
    return path


def main(stage: Path, folder: Path) -> None:
    version = output_of(stage / "bin/phrasescope", "--version").strip()
    wheels = parts()
    wheels.append(main_wheel(version, wheels))
    for file in sorted(stage.rglob("*")):
        name = file.relative_to(stage).as_posix()
        if file.is_file() and not any(fnmatch(name, pattern) for pattern in LEFT_OUT):
            taker = next(wheel for wheel in wheels if any(fnmatch(name, pattern) for pattern in wheel.patterns))
            taker.files[f"phrasescope/bundle/{name}"] = file
    folder.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor() as threads:
        for path in threads.map(lambda wheel: write(wheel, version, folder), wheels):
            if path.stat().st_size > PYPI_LIMIT:
                sys.exit(f"{path} is over PyPI's limit of {PYPI_LIMIT:,} bytes: move some of it to another wheel")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
