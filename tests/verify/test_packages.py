"""The packages of `./run package`, each in a clean Debian root that has nothing of the checkout or its toolchain."""

import json
import os
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from program import PROGRAM, ROOT


def packaged(pattern):
    found = sorted((ROOT / "build/packages").glob(pattern), key=os.path.getmtime)
    if not found:
        pytest.skip("there is no package; ./run package makes them")
    return found[-1]


def output(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def inside(root, script, display=""):
    enter = 'mount -t proc proc "$0/proc" && exec chroot "$0" "$@"'
    variables = [
        "PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
        "HOME=/root",
        "LANG=C.UTF-8",
        f"DISPLAY={display}",
    ]
    return ["unshare", "--mount", "sh", "-c", enter, root, "/usr/bin/env", "-i", *variables, "sh", "-ec", script]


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

    shutil.copy(ROOT / "resources/sample.jsonl", root / "tmp")
    explored = json.loads(output(*inside(root, f"'{program}' explore /tmp/e.phrasescope /tmp/sample.jsonl --json")))
    assert explored["space"].startswith("sbert") and explored["topics"] > 1  # by the model that the package carries


def remembered_page(project):
    with closing(sqlite3.connect(f"{project.as_uri()}?mode=ro", uri=True)) as database:
        return database.execute("SELECT value FROM view_settings WHERE name = 'page'").fetchone()


@contextmanager
def window(root, program):
    """Opens the demo, and then its network by the keyboard. Gives the files that the program has mapped."""
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-ac", "-screen", "0", "1600x1000x24"], stdout=subprocess.PIPE, text=True
    ) as server:
        display = ":" + server.stdout.readline().strip()
        with subprocess.Popen(inside(root, f"exec '{program}' /tmp/demo/sample.phrasescope", display)) as process:
            try:
                shown = {"env": {**os.environ, "DISPLAY": display}, "timeout": 120}
                found = output("xdotool", "search", "--sync", "--onlyvisible", "--name", "sample.phrasescope", **shown)
                output("xdotool", "windowfocus", "--sync", found.split()[0], "sleep", "2", "key", "ctrl+8", **shown)
                # The project remembers its tab, which shows that the key has arrived.
                project = root / "tmp/demo/sample.phrasescope"
                deadline = time.monotonic() + 120
                while remembered_page(project) != ("hubs",):
                    assert process.poll() is None and time.monotonic() < deadline
                    time.sleep(0.5)
                yield Path(f"/proc/{process.pid}/maps").read_text()
                assert process.poll() is None
            finally:
                process.kill()
                server.terminate()


def test_the_archive_needs_nothing_but_the_c_library(root):
    place = root / "opt/any place"
    place.mkdir()
    output("tar", "xf", packaged("*.tar.gz"), "-C", place, "--strip-components=1")
    (root / "usr/local/bin/linked").symlink_to("/opt/any place/bin/phrasescope")
    check_demo(root, "linked")
    with window(root, "linked") as mapped:
        assert "phrasescope/spare/libX11" in mapped


def test_the_deb_installs_and_draws_with_the_hosts_driver(root):
    shutil.copy(packaged("*.deb"), root / "tmp/p.deb")
    install = "DEBIAN_FRONTEND=noninteractive apt-get install -qq"
    output(*inside(root, f"apt-get update -qq; {install} /tmp/p.deb"))
    check_demo(root, "phrasescope")
    with window(root, "phrasescope") as mapped:
        assert "/usr/lib/x86_64-linux-gnu/libGLX_mesa" in mapped
        assert "/spare/" not in mapped

    output(*inside(root, f"{install} --no-install-recommends desktop-file-utils shared-mime-info openmpi-bin"))
    output(*inside(root, "desktop-file-validate /usr/share/applications/phrasescope.desktop"))
    assert "application/x-phrasescope:*.phrasescope" in (root / "usr/share/mime/globs2").read_text()
    assert "--embedder" in (root / "usr/share/bash-completion/completions/phrasescope").read_text()
    licences = root / "usr/share/doc/phrasescope/third-party"
    assert "LGPL" in (licences / "README").read_text() and any((licences / "qt6-main").rglob("*LGPL*"))

    study = "run /tmp/demo/sample.phrasescope --embedder sif --extraction spanBA1..6 --json"
    ranks = "mpirun --allow-run-as-root --oversubscribe --mca plm isolated --mca btl self,vader -n 2"
    assert len(json.loads(output(*inside(root, f"{ranks} phrasescope-mpi {study}")))) == 6

    output(*inside(root, "dpkg --purge phrasescope"))
    assert not (root / "usr/lib/phrasescope").exists()
