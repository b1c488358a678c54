"""Opens the program's window beside Python."""

import os
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

from .command import failure, note, start
from .errors import Error

_SECONDS_TO_FAIL = 1


def open_window(project: Path) -> "subprocess.Popen[bytes]":
    """Starts the window, which outlasts an interrupt and Python itself. Raises Error if it ends at once."""
    if sys.platform == "linux" and not any(map(os.environ.get, ["DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"])):
        raise Error("there is no display to open the window on")
    # A pipe would break when Python ends.
    messages = tempfile.TemporaryFile()  # noqa: SIM115 (the thread below closes it)
    process = start([str(project)], stdout=messages, stderr=messages, start_new_session=True)

    def outcome() -> Error | None:
        with messages:
            status = process.wait()
            messages.seek(0)
            return failure(status, messages.read().decode(errors="replace")) if status > 0 else None

    def watch() -> None:
        if error := outcome():
            note("the window failed: %s", error)

    try:
        process.wait(_SECONDS_TO_FAIL)
    except subprocess.TimeoutExpired:
        threading.Thread(target=watch, name="phrasescope window", daemon=True).start()
        return process
    raise outcome() or failure(process.returncode, "")
