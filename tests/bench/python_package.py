"""The part that measures how much of `explore`'s time the Python package takes for itself."""

import os
import subprocess
import time
from typing import Any
from unittest import mock

import numpy as np
import pandas as pd
from program import PROGRAM

from phrasescope import command, explore


def timed_explore(frame: pd.DataFrame, **arguments: Any) -> tuple[float, float]:
    """The seconds in all, and those from each start of the program to its end."""
    inside = 0.0

    class Timed(subprocess.Popen[bytes]):
        def __init__(self, *words: Any, **streams: Any) -> None:
            super().__init__(*words, **streams)
            self.began: float | None = time.perf_counter()

        def wait(self, timeout: float | None = None) -> int:
            nonlocal inside
            status = super().wait(timeout)
            if self.began is not None:
                inside += time.perf_counter() - self.began
                self.began = None
            return status

    with mock.patch.object(subprocess, "Popen", Timed), mock.patch.object(command, "note"):
        began = time.perf_counter()
        explore(frame, show=False, **arguments)
        return time.perf_counter() - began, inside


def measure_share(texts: list[str], threads: int) -> None:
    """With given vectors the program has least to do and the package most, above all if they are in a column."""
    os.environ["PHRASESCOPE_PROGRAM"] = str(PROGRAM)
    random = np.random.default_rng(0)
    groups = random.integers(20, size=len(texts))
    vectors = (random.normal(size=(20, 384))[groups] + random.normal(size=(len(texts), 384))).astype(np.float32)
    frame = pd.DataFrame(
        {"text": texts, "group": groups, "day": pd.to_datetime(groups, unit="D"), "vector": list(vectors)},
        index=[f"id{row}" for row in range(len(texts))],
    )
    frame.loc[frame.index[::1000], "text"] = None
    for case, column in [("a column of 384-dimensional vectors", "vector"), ("the model", None)]:
        seconds, inside = timed_explore(frame, label="group", vectors=column, threads=threads)
        print(
            f"explore from Python, {len(frame):,} rows, with {case}: {inside:.1f} s in the program; "
            f"the package adds {seconds - inside:.2f} s, or {(seconds - inside) / inside:.1%}",
            flush=True,
        )
