"""Invented rows on three subjects, and a program that has no model and no display."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import phrasescope
from phrasescope import launch

SUBJECTS = {"fruit": "apple orchard harvest", "music": "violin concert melody", "boats": "harbour ferry anchor"}


@pytest.fixture(scope="session", autouse=True)
def bare_machine(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        built = Path(__file__).parents[2] / "build/release/bin/phrasescope"
        patch.setenv("PHRASESCOPE_PROGRAM", os.environ.get("PHRASESCOPE_PROGRAM", str(built)))
        patch.setenv("PHRASESCOPE_MODELS", "/nonexistent")
        patch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "HF_HOME"]:
            patch.delenv(name, raising=False)
        yield


def invented_frame():
    """Each text ends in its own position, so that a shifted result shows."""
    labels = [list(SUBJECTS)[line % 3] for line in range(90)]
    texts = [f"the {SUBJECTS[label]} n{line}" for line, label in enumerate(labels)]
    return pd.DataFrame({"text": texts, "subject": labels, "amount": np.arange(90) / 2})


def invented_vectors():
    random = np.random.default_rng(0)
    return (20 * np.eye(24)[np.arange(90) % 3] + random.normal(size=(90, 24))).astype(np.float32)


@pytest.fixture
def frame():
    return invented_frame()


@pytest.fixture
def vectors():
    return invented_vectors()


@pytest.fixture(scope="session")
def project(bare_machine):
    """For tests that change nothing. The line at position 4 has no text, and the index is `r0`, `r1` and so on."""
    frame = invented_frame().rename(index="r{}".format)
    frame.loc["r4", "text"] = None
    frame.loc["r7", "subject"] = "boats"
    return phrasescope.explore(frame, label="subject", vectors=invented_vectors(), show=False)


@pytest.fixture
def command_line():
    def run(*words):
        done = subprocess.run([launch.program(), *map(str, words), "--json"], capture_output=True, check=True)
        return json.loads(done.stdout)

    return run
