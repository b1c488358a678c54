"""The files of projects that were given no path."""

import atexit
import shutil
import tempfile
from pathlib import Path

_made: set[Path] = set()
_kept: set[Path] = set()


def new_project() -> Path:
    """A path in a folder that only this user can read, and that is deleted when Python ends."""
    path = Path(tempfile.mkdtemp(prefix="phrasescope-"), "explored.phrasescope").absolute()
    _made.add(path)
    atexit.register(discard, path)
    return path


def holds(path: Path) -> bool:
    return path in _made


def keep(path: Path) -> None:
    """Spares a project on which a window was opened. That may outlast Python, and store the user's work there."""
    _kept.add(path)


def discard(path: Path) -> None:
    """Deletes a project, if `new_project` named it and it is not kept."""
    if path in _made - _kept:
        shutil.rmtree(path.parent, ignore_errors=True)
