"""Completes an installed `bundle` component: the libraries that its programs load, their licences, and completions.

Usage, in the pixi environment: bundle.py PREFIX
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

ENVIRONMENT = Path(os.environ["CONDA_PREFIX"]).resolve()
COMMON_LICENCES = Path("/usr/share/common-licenses")
# What is loaded by name, and so is no program's dependency.
PLUGINS = [
    "platforms/libqxcb.so",
    "platforms/libqoffscreen.so",
    "xcbglintegrations/libqxcb-glx-integration.so",
    "platforms/libqwayland.so",
    "wayland-shell-integration/libxdg-shell.so",
    "wayland-decoration-client/libbradient.so",
    "wayland-graphics-integration-client/libqt-plugin-wayland-egl.so",
    "platforminputcontexts/libibusplatforminputcontextplugin.so",
    "platforminputcontexts/libcomposeplatforminputcontextplugin.so",
    "iconengines/libqsvgicon.so",
    "imageformats/libqsvg.so",
]
FONTS = ["DejaVuSans.ttf"]
# The C library is the host's, and so is MPI, which must be the one that the cluster's mpirun belongs to.
HOSTS = re.compile(r"(ld-linux|lib(c|m|dl|rt|pthread|resolv|util|mpi)\.so)")
# The host's graphics driver is built against the host's copies of these. Ours serve only where it lacks one.
SPARES = re.compile(r"lib(GL|GLX|EGL|OpenGL|GLdispatch|X11|X11-xcb|xcb|drm)\.so")
# The oldest C library that the packages claim to run on.
GLIBC = (2, 28)


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def libraries_of(files: list[Path]) -> set[str]:
    names: set[str] = set()
    waiting = list(files)
    while waiting:
        for name in output_of("patchelf", "--print-needed", waiting.pop()).split():
            if name not in names and not HOSTS.match(name):
                names.add(name)
                waiting.append(ENVIRONMENT / "lib" / name)
    return names


def drop_unused_links(program: Path) -> None:
    """CMake links all that the libraries' own packages list, such as every part of Abseil."""
    unused = subprocess.run(["ldd", "--unused", program], stdout=subprocess.PIPE, text=True).stdout
    for name in (Path(line.strip()).name for line in unused.splitlines() if line.startswith("\t")):
        if not HOSTS.match(name):  # an older C library has its functions in more files than this one
            output_of("patchelf", "--remove-needed", name, program)


def check_glibc(file: Path) -> None:
    for version in re.findall(r"Name: GLIBC_(\S+)", output_of("readelf", "--version-info", "--wide", file)):
        if not version[0].isdigit() or tuple(map(int, version.split("."))) > GLIBC:
            sys.exit(f"{file.name} needs GLIBC_{version}, which is newer than the packages claim")


def is_copyleft(licence: str) -> bool:
    """Whether every choice that an SPDX expression offers is the GPL, with no exception."""
    return all(re.search(r"(?<!L)GPL", choice) and "WITH" not in choice for choice in licence.split(" OR "))


def copy_licence(package: dict[str, Any], folder: Path) -> None:
    """Copies a conda package's licence, and the recipe and patches that lead to its source."""
    extracted = Path(package["extracted_package_dir"])
    folder.mkdir(parents=True, exist_ok=True)
    places = [extracted / "info/licenses", extracted / "share/licenses"]
    if package["name"] == "libfreetype6":  # its licence is only in the package of the headers
        (record,) = ENVIRONMENT.glob("conda-meta/freetype-*.json")
        places.append(Path(json.loads(record.read_text())["extracted_package_dir"]) / "info/licenses")
    for place in filter(Path.is_dir, places):
        shutil.copytree(place, folder, dirs_exist_ok=True)
    if "GPL-3.0" in package["license"]:  # the LGPL and GCC's exception are both additions to it
        shutil.copy(COMMON_LICENCES / "GPL-3", folder)
    recipe = extracted / "info/recipe"
    for pattern in ("meta.yaml", "recipe.yaml", "parent/meta.yaml", "**/*.patch"):
        for file in recipe.glob(pattern):
            shutil.copy(file, folder)


def write_licences(sources: list[Path], folder: Path) -> None:
    unclaimed = {source.resolve().relative_to(ENVIRONMENT).as_posix() for source in sources}
    lines = [
        "Phrasescope ships parts of these packages as conda-forge builds them, but stripped of their symbol tables and",
        "debugging information. Their code is unchanged. Each folder has the licence of one, and the recipe that names",
        "its source, with its patches. Any library may be replaced by another build of it.",
        "Phrasescope is based in part on the work of the FreeType Team and of the Independent JPEG Group.",
        "",
    ]
    for record in sorted(ENVIRONMENT.glob("conda-meta/*.json")):
        package = json.loads(record.read_text())
        if unclaimed.isdisjoint(package["files"]):
            continue
        unclaimed -= set(package["files"])
        name, licence = package["name"], package["license"]
        if is_copyleft(licence):
            sys.exit(f"{name} is under {licence}, and cannot be shipped")
        lines.append(f"{name} {package['version']}: {licence}")
        copy_licence(package, folder / name)
    if unclaimed:
        sys.exit(f"no package of the environment has {', '.join(sorted(unclaimed))}")
    (folder / "README").write_text("\n".join(lines) + "\n")


def main(prefix: Path) -> None:
    home = prefix / "lib/phrasescope"
    programs = sorted(home.glob("bin/phrasescope*"))
    for program in programs:
        drop_unused_links(program)
    plugins = [Path("lib/qt6/plugins", name) for name in PLUGINS]
    copies = {ENVIRONMENT / path: home / path for path in plugins + [Path("fonts", name) for name in FONTS]}
    for name in libraries_of(programs + [ENVIRONMENT / plugin for plugin in plugins]):
        copies[ENVIRONMENT / "lib" / name] = home / ("spare" if SPARES.match(name) else "lib") / name
    for source, target in copies.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
        if ".so" in target.suffixes:
            output_of("strip", "--strip-unneeded", target)
            check_glibc(target)
    for program in programs:
        check_glibc(program)
        output_of("patchelf", "--set-rpath", "$ORIGIN/../lib", program)

    # These are compiled into the programs.
    headers = ["eigen3/Eigen/Core", "CLI/CLI.hpp", "nlohmann/json.hpp", "boost/version.hpp"]
    write_licences(
        [*copies, *(ENVIRONMENT / "include" / name for name in headers)], prefix / "share/doc/phrasescope/third-party"
    )

    # The model's repository names its licence in README.md, and has no copy of the text.
    (model,) = (home / "share/phrasescope/models").iterdir()
    shutil.copy(COMMON_LICENCES / "Apache-2.0", model / "LICENSE")
    with (prefix / "share/doc/phrasescope/third-party/README").open("a") as index:
        index.write(f"\nThe sentence model {model.name} is under Apache-2.0; see {model.relative_to(prefix)}.\n")

    for shell, script in {
        "bash": "bash-completion/completions/phrasescope",
        "zsh": "zsh/vendor-completions/_phrasescope",
    }.items():
        path = prefix / "share" / script
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(output_of(prefix / "bin/phrasescope", "completion", shell))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
