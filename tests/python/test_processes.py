"""Progress, interrupts, failures, and what an import costs."""

import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import phrasescope
from phrasescope import Error, UsageError

LONG_WORK = """
import numpy, pandas, phrasescope
frame = pandas.DataFrame({"text": [f"row {row}" for row in range(20_000)]})
vectors = numpy.random.default_rng(0).normal(size=(len(frame), 16))
try:
    phrasescope.explore(frame, vectors=vectors, name="mine", k=2000, starts=100)
except KeyboardInterrupt:
    print("stopped", flush=True)
    input()
"""


def children_of(process):
    return Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()


def test_long_work_shows_a_bar_and_stops_on_an_interrupt(tmp_path):
    with subprocess.Popen(
        [sys.executable, "-c", "import signal; signal.signal(2, signal.default_int_handler)" + LONG_WORK],
        env=os.environ | {"TMPDIR": str(tmp_path)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as python:
        assert any("%|" in line and "mine" in line for line in python.stderr)
        assert len(children_of(python)) == 1
        python.send_signal(signal.SIGINT)  # to Python alone
        assert python.stdout.readline() == "stopped\n"
        assert children_of(python) == []
        assert list(tmp_path.iterdir()) == []
        python.communicate("\n")


def test_failures_have_the_programs_message(project):
    done = subprocess.run(
        [phrasescope.launch.program(), "topics", project.path, "--space", "gem/span"], capture_output=True, text=True
    )
    with pytest.raises(Error, match="gem/span") as raised:
        project.topics("gem/span")
    assert done.stderr == f"phrasescope: {raised.value}\n"
    with pytest.raises(UsageError, match=r"--no-such-option=1$"):
        project.scores(no_such_option=1)
    with pytest.raises(UsageError, match="no selection is called 'mine'"):
        project.selection("mine")


def test_a_program_that_is_absent_or_killed_is_an_error(project, tmp_path, monkeypatch):
    program = tmp_path / "program"
    monkeypatch.setenv("PHRASESCOPE_PROGRAM", str(program))
    with pytest.raises(Error, match="not a program that can be run"):
        project.scores()
    program.write_text("#!/bin/sh\nkill -9 $$\n")
    program.chmod(0o700)
    with pytest.raises(Error, match=r"signal 9.*memory"):
        project.scores()


def test_show_needs_a_display(project):
    with pytest.raises(Error, match="no display"):
        project.show()
    assert project.window is None


def test_a_window_that_cannot_start_does_not_fail_the_work(frame, vectors, tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("QT_QPA_PLATFORM", "absent")
    project = phrasescope.explore(frame, vectors=vectors, path=tmp_path / "mine.phrasescope")
    for watcher in threading.enumerate():  # on a slow machine, the failure comes after `explore` has returned
        if watcher.name == "phrasescope window":
            watcher.join(60)
    assert "display" in caplog.text
    assert len(project.topics()) == 3


def test_importing_needs_only_the_standard_library():
    script = "import phrasescope, phrasescope.launch; print(phrasescope.Error.__name__, phrasescope.__version__)"
    done = subprocess.run([sys.executable, "-S", "-c", script + "; phrasescope.open"], capture_output=True, text=True)
    assert done.stderr.endswith("pip install numpy pandas pyarrow tqdm\n")
    assert done.stdout == f"Error {phrasescope.launch.version()}\n", done.stderr
