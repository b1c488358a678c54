"""Finds the program, and is the `phrasescope` command. It needs only the standard library."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

_BUNDLED = Path(__file__).parent / "bundle/bin/phrasescope"


def _is_this_command(path: Path) -> bool:
    """Whether a file is the script that an installer writes for `main`, which would start itself for ever."""
    with path.open("rb") as file:
        start = file.read(4096)
    return start.startswith(b"#!") and b"phrasescope.launch" in start


def program() -> Path:
    """The program: the one that PHRASESCOPE_PROGRAM names, or else the wheel's, or else the first on the PATH.

    Raises FileNotFoundError if there is none.
    """
    if named := os.environ.get("PHRASESCOPE_PROGRAM"):
        found = shutil.which(named)
        if found is None:
            raise FileNotFoundError(f"PHRASESCOPE_PROGRAM is {named}, which is not a program that can be run")
        if not _is_this_command(Path(found)):
            return Path(found).absolute()
    if _BUNDLED.is_file():
        return _BUNDLED
    for folder in os.get_exec_path():
        found = shutil.which("phrasescope", path=folder)
        if found is not None and not _is_this_command(Path(found)):
            return Path(found).absolute()
    raise FileNotFoundError(
        "the phrasescope program is neither in this Python package nor on the PATH: "
        "install the wheel that `./run package` makes, or set PHRASESCOPE_PROGRAM to the program's path"
    )


def version() -> str:
    """The version of `program()`, such as 0.1.0."""
    return subprocess.run([program(), "--version"], check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def main() -> None:
    """Replaces this process with the program, so that signals and the exit status are the program's own."""
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    try:
        path = program()
        os.execv(path, [str(path), *sys.argv[1:]])
    except OSError as error:
        sys.exit(f"phrasescope: {error}")
