"""Runs one command of the program: its options, its progress, its JSON and its failure."""

import json
import logging
import os
import re
import subprocess
import tempfile
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from . import launch
from .errors import Error, UsageError

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # in a notebook without ipywidgets, tqdm warns and then draws its bar as text
    from tqdm.auto import tqdm

PathLike = str | os.PathLike[str]

_log = logging.getLogger("phrasescope")
note = _log.warning

# The program's notes that only repeat what the caller has asked for, or what the returned frame holds.
_ROUTINE = re.compile(
    "no row has a label|no labels to count|the rows have none|imported sentence vectors$|nearest in meaning"
    "|Random vectors score"
)

# These options take one list with commas. Any other is repeated for each item.
_WITH_COMMAS = frozenset(
    ["embedder", "extraction", "x-range", "y-range", "rows", "relabel", "exclude", "restore", "accept", "keep"]
)
_SECONDS_TO_STOP = 10  # the program takes up to 5 to finish a write


def flags(options: Mapping[str, object]) -> list[str]:
    """Keyword arguments as the command line has them: `unit_length=True` is `--unit-length=true`."""
    words = []
    for keyword, value in options.items():
        name = keyword.rstrip("_").replace("_", "-")
        if value is None:
            continue
        if isinstance(value, Mapping):
            words += [word for key, item in value.items() for word in (f"--{name}", _word(key), _word(item))]
            continue
        values = [_word(value)] if isinstance(value, str) or not isinstance(value, Iterable) else [*map(_word, value)]
        for text in [",".join(values)] if name in _WITH_COMMAS else values:
            words += [f"--{name}={text}"] if text else [f"--{name}", ""]
    return words


def _word(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return os.fsdecode(value) if isinstance(value, os.PathLike) else str(value)


def absolute(path: PathLike) -> Path:
    """A path that outlasts a change of the working folder, and cannot be taken for an option."""
    return Path(path).expanduser().absolute()


@contextmanager
def scratch_file(name: str) -> Iterator[Path]:
    """A path for handing data to the program or taking it back."""
    with tempfile.TemporaryDirectory(prefix="phrasescope-") as folder:
        yield Path(folder, name)


def start(arguments: list[str], **streams: Any) -> "subprocess.Popen[bytes]":
    try:
        return subprocess.Popen([launch.program(), *arguments], stdin=subprocess.DEVNULL, **streams)
    except OSError as error:
        raise Error(str(error)) from None


def failure(status: int, messages: str) -> Error:
    """The exception for a program that ended with this status, after writing `messages` to standard error."""
    message = messages.strip().removeprefix("phrasescope: ").removesuffix("\nRun with --help for more information.")
    if status < 0:
        cause = ", which the system sends when memory runs out" if status == -9 else ""
        return Error(f"the program was ended by signal {-status}{cause}\n{message}".strip())
    return (UsageError if status == 2 else Error)(message or f"the program ended with status {status}")


def call(command: str, *arguments: object, **options: object) -> Any:
    """The JSON that a command prints. No process is left when this returns or raises, as it does on an interrupt."""
    words = [command, "--json", "--json-progress", *map(_word, arguments), *flags(options)]
    with tempfile.TemporaryFile() as output:
        process = start(words, stdout=output, stderr=subprocess.PIPE)
        try:
            messages = _follow(process.stderr or [])
            process.wait()
        finally:
            _stop(process)
        if process.returncode != 0:
            raise failure(process.returncode, messages)
        output.seek(0)
        return json.load(output)


def _follow(lines: Iterable[bytes]) -> str:
    """Shows the progress of work that takes over a second, logs the notes, and returns all other lines."""
    others = []
    layout = "{percentage:3.0f}%|{bar}| {elapsed} {desc}"
    with tqdm(total=1, bar_format=layout, delay=1, miniters=0, leave=False) as bar:
        for line in lines:
            report = _report_in(line)
            if "fraction" in report:
                bar.set_description_str(report["step"], refresh=False)
                bar.update(report["fraction"] - bar.n)
            elif _ROUTINE.search(report.get("note", "")):
                _log.info("%s", report["note"])
            elif "note" in report:
                if bar.format_dict["elapsed"] >= 1:
                    bar.clear()
                note("%s", report["note"])
            else:
                others.append(line)
        bar.n = 1  # a notebook keeps an unfinished bar, in red
    return b"".join(others).decode(errors="replace")


def _report_in(line: bytes) -> dict[str, Any]:
    try:
        return dict(json.loads(line)) if line.startswith(b'{"') else {}
    except ValueError:
        return {}


def _stop(process: "subprocess.Popen[bytes]") -> None:
    try:
        process.terminate()
        process.communicate(timeout=_SECONDS_TO_STOP)
    except subprocess.TimeoutExpired:
        note("the program did not stop when asked to, and was killed")
    finally:  # also after a second interrupt
        process.kill()
        process.wait()
