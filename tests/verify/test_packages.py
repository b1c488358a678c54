"""The packages of `./run package`, each in a clean Debian root that has no network and nothing of the toolchain."""

import csv
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from program import PROGRAM, ROOT

WIDTH, HEIGHT = 1366, 768
SUBJECTS = {
    "password": "I forgot my password",
    "parcel": "the parcel never arrived",
    "subscription": "please cancel my subscription",
    "printer": "the printer is jammed",
}
STARTS = ["Hello", "Good morning", "Sorry", "Help", "Again", "Listen", "Well", "Oh dear"]
ENDS = ["today", "last week", "this month", "on Monday", "yesterday", "once more"]
MESSAGES = [f"{start}, {subject} {end}" for start, subject, end in product(STARTS, SUBJECTS.values(), ENDS)]


def packaged(pattern):
    found = sorted((ROOT / "build/packages").glob(pattern), key=os.path.getmtime)
    if not found:
        pytest.skip("there is no package; ./run package makes them")
    return found[-1]


def output(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def inside(root, script, display="", network=False):
    """The command that runs a script in the root. With no network, a display is reached through its socket's file."""
    socket = f"/tmp/.X11-unix/X{display[1:]}"
    enter = 'mount -t proc proc "$0/proc" && exec chroot "$0" "$@"'
    if display:
        enter = f'mkdir -p "$0/tmp/.X11-unix" && touch "$0{socket}" && mount --bind {socket} "$0{socket}" && {enter}'
    variables = [
        "PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
        "HOME=/root",
        "LANG=C.UTF-8",
        f"DISPLAY={display}",
    ]
    alone = ["unshare", "--mount", *([] if network else ["--net"])]
    return [*alone, "sh", "-c", enter, root, "/usr/bin/env", "-i", *variables, "sh", "-ec", script]


def apt_install(root, packages):
    script = f"apt-get update -qq; DEBIAN_FRONTEND=noninteractive apt-get install -qq {packages}"
    output(*inside(root, script, network=True))


@pytest.fixture
def root(tmp_path):
    if os.geteuid() != 0 or not all(map(shutil.which, ["debootstrap", "Xvfb", "xdotool"])):
        pytest.skip("needs debootstrap, Xvfb and xdotool, as root")
    clean = ROOT / "build/debian"
    if not clean.exists():
        output("debootstrap", "--variant=minbase", "bookworm", ROOT / "build/debian-partial")
        (ROOT / "build/debian-partial").rename(clean)
    output("cp", "-a", clean, tmp_path / "root")
    yield tmp_path / "root"
    shutil.rmtree(tmp_path / "root")


def check_demo(root, program):
    demo = json.loads(output(*inside(root, f"'{program}' demo /tmp/demo --json")))
    expected = json.loads(output(PROGRAM, "demo", root / "tmp/expected", "--json"))
    assert len(demo["spaces"]) == 126
    assert [space["homogeneity"] for space in demo["spaces"]] == [space["homogeneity"] for space in expected["spaces"]]
    assert "sentence" in output("pdftotext", root / "tmp/demo/map.pdf", "-")
    assert "DejaVu" in output("pdffonts", root / "tmp/demo/map.pdf")


def stored(project, query):
    """The rows of a query, or none while the window is still making the project."""
    try:
        with closing(sqlite3.connect(f"{project.as_uri()}?mode=ro", uri=True)) as database:
            return database.execute(query).fetchall()
    except sqlite3.OperationalError:
        return []


@dataclass
class Window:
    process: subprocess.Popen
    display: str
    screen: Path

    def press(self, title, key):
        shown = {"env": {**os.environ, "DISPLAY": self.display}, "timeout": 120}
        found = output("xdotool", "search", "--sync", "--onlyvisible", "--name", title, **shown)
        output("xdotool", "windowfocus", "--sync", found.split()[0], "sleep", "3", "key", key, **shown)

    def wait_until(self, condition):
        deadline = time.monotonic() + 180
        while not condition():
            assert self.process.poll() is None and time.monotonic() < deadline
            time.sleep(0.5)

    def colours(self):
        """How many strong colours cover 50 pixels or more, in the left two thirds of the screen, where the map is."""
        pixels = np.frombuffer(self.screen.read_bytes()[-WIDTH * HEIGHT * 4 :], np.uint8).reshape(HEIGHT, WIDTH, 4)
        pixels = pixels[HEIGHT // 6 :, : WIDTH * 2 // 3, :3].reshape(-1, 3)
        _, counts = np.unique(pixels[np.ptp(pixels, axis=1) > 80] // 64, axis=0, return_counts=True)
        return np.count_nonzero(counts >= 50)


@contextmanager
def window(root, program, file):
    """Opens a file on a display of its own. Its last picture is left beside the root, as FILE.xwd."""
    screen = root.parent / "Xvfb_screen0"
    xvfb = ["Xvfb", "-displayfd", "1", "-ac", "-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", root.parent]
    with subprocess.Popen(xvfb, stdout=subprocess.PIPE, text=True) as server:
        display = ":" + server.stdout.readline().strip()
        with subprocess.Popen(inside(root, f"exec '{program}' {file}", display)) as process:
            try:
                yield Window(process, display, screen)
                assert process.poll() is None
            finally:
                shutil.copy(screen, root.parent / f"{Path(file).name}.xwd")
                process.kill()
                server.terminate()


def libraries_of_the_network_view(root, program):
    """Opens the demo, and then its network by the keyboard. Gives the files that the program has mapped."""
    project = root / "tmp/demo/sample.phrasescope"
    with window(root, program, "/tmp/demo/sample.phrasescope") as shown:
        shown.press("sample.phrasescope", "ctrl+8")
        # The project remembers its tab, which shows that the key has arrived.
        shown.wait_until(lambda: stored(project, "SELECT value FROM view_settings WHERE name = 'page'") == [("hubs",)])
        return Path(f"/proc/{shown.process.pid}/maps").read_text()


def check_named_map(root, program):
    """Takes a CSV to a named map with `explore`, and then with the window's one button."""
    with (root / "tmp/messages.csv").open("w") as file:
        csv.writer(file).writerows([["text"], *([text] for text in MESSAGES)])
    explored = json.loads(output(*inside(root, f"'{program}' explore /tmp/e.phrasescope /tmp/messages.csv --json")))
    assert explored["space"].startswith("sbert")  # by the model that the package carries
    figure = "figure /tmp/e.phrasescope map --layout umap --topics --colour topic --out /tmp/e.pdf"
    output(*inside(root, f"'{program}' {figure}"))
    printed = output("pdftotext", root / "tmp/e.pdf", "-")
    assert all(subject in printed.lower() for subject in SUBJECTS)

    names = "SELECT name FROM topics ORDER BY step, level, position"
    with window(root, program, "/tmp/messages.csv") as shown:
        shown.press("Import", "Return")
        shown.wait_until(lambda: stored(root / "tmp/messages.phrasescope", names) and shown.colours() >= len(SUBJECTS))
        time.sleep(3)  # for the picture
    assert stored(root / "tmp/messages.phrasescope", names) == stored(root / "tmp/e.phrasescope", names)


def test_the_wheels_install_with_no_network_and_leave_nothing_behind(root):
    shutil.copytree(
        packaged("phrasescope-*.whl").parent, root / "tmp/wheels", ignore=shutil.ignore_patterns("*.deb", "*.gz")
    )
    apt_install(root, "--no-install-recommends python3-venv")
    output(*inside(root, "python3 -m venv '/opt/any place'"))
    before = set((root / "opt/any place").rglob("*"))
    python, program = "'/opt/any place/bin/python'", "/opt/any place/bin/phrasescope"
    output(*inside(root, f"{python} -m pip install --no-index --find-links /tmp/wheels phrasescope"))

    version = output(PROGRAM, "--version")
    assert output(*inside(root, f"{python} -m phrasescope --version")) == version
    assert f"Version: {version}" in output(*inside(root, f"{python} -m pip show phrasescope"))
    check_demo(root, program)
    check_named_map(root, program)
    script = "import phrasescope; print(len(phrasescope.explore({}, show=False).rows()))"
    lacking = subprocess.run(inside(root, f"{python} -c '{script.format([])}'"), capture_output=True, text=True)
    assert lacking.returncode == 1 and "pip install numpy pandas pyarrow tqdm" in lacking.stderr

    output(*inside(root, f"{python} -m pip uninstall -y phrasescope phrasescope-libraries phrasescope-model"))
    assert set((root / "opt/any place").rglob("*")) == before

    debians = ["--python-version", "3.11", "--only-binary", ":all:"]
    wheels = sorted((root / "tmp/wheels").glob("*.whl"))
    wanted = [f"{wheel}[python]" if wheel.name.startswith("phrasescope-") else wheel for wheel in wheels]
    platform = ["--platform", "manylinux_2_28_x86_64", "--platform", "manylinux2014_x86_64"]
    output(sys.executable, "-m", "pip", "download", "-q", *debians, *platform, "-d", root / "tmp/all", *wanted)
    output(*inside(root, f"{python} -m pip install --no-index --find-links /tmp/all 'phrasescope[python]'"))
    script = "import pandas; " + script.format('pandas.read_csv("/tmp/messages.csv"), text="text"')
    assert int(output(*inside(root, f"{python} -c '{script}'"))) == len(MESSAGES)


def test_the_archive_needs_nothing_but_the_c_library(root):
    place = root / "opt/any place"
    place.mkdir()
    output("tar", "xf", packaged("*.tar.gz"), "-C", place, "--strip-components=1")
    (root / "usr/local/bin/linked").symlink_to("/opt/any place/bin/phrasescope")
    check_demo(root, "linked")
    check_named_map(root, "linked")
    assert "phrasescope/spare/libX11" in libraries_of_the_network_view(root, "linked")


def test_the_deb_installs_and_draws_with_the_hosts_driver(root):
    shutil.copy(packaged("*.deb"), root / "tmp/p.deb")
    apt_install(root, "/tmp/p.deb")
    check_demo(root, "phrasescope")
    check_named_map(root, "phrasescope")
    mapped = libraries_of_the_network_view(root, "phrasescope")
    assert "/usr/lib/x86_64-linux-gnu/libGLX_mesa" in mapped
    assert "/spare/" not in mapped

    apt_install(root, "--no-install-recommends desktop-file-utils shared-mime-info openmpi-bin")
    output(*inside(root, "desktop-file-validate /usr/share/applications/phrasescope.desktop"))
    assert "application/x-phrasescope:*.phrasescope" in (root / "usr/share/mime/globs2").read_text()
    assert "--embedder" in (root / "usr/share/bash-completion/completions/phrasescope").read_text()
    licences = root / "usr/share/doc/phrasescope/third-party"
    assert "LGPL" in (licences / "README").read_text() and any((licences / "qt6-main").rglob("*LGPL*"))

    study = "run /tmp/demo/sample.phrasescope --embedder sif --extraction spanBA1..6 --json"
    ranks = "mpirun --allow-run-as-root --oversubscribe --mca plm isolated --mca btl self,vader -n 2"
    assert len(json.loads(output(*inside(root, f"{ranks} phrasescope-mpi {study}", network=True)))) == 6

    output(*inside(root, "dpkg --purge phrasescope"))
    assert not (root / "usr/lib/phrasescope").exists()
