"""The Python package with what its quick tests lack: pandas 3, Polars, datasets, Jupyter, a browser and the window."""

import os
import shutil
import subprocess
import sys
import time

import datasets
import nbclient
import nbformat
import numpy as np
import pandas as pd
import polars as pl
import pytest
import torch
from playwright.sync_api import expect, sync_playwright
from program import PROGRAM, ROOT, Project

import phrasescope

SUBJECTS = ["apple orchard harvest", "violin concert melody", "harbour ferry anchor"]
TEXTS = [None if line == 4 else f"the {SUBJECTS[line % 3]} n{line}" for line in range(90)]
VECTORS = (20 * np.eye(24)[np.arange(90) % 3] + np.random.default_rng(0).normal(size=(90, 24))).astype(np.float32)


@pytest.fixture(autouse=True)
def program(monkeypatch):
    monkeypatch.setenv("PHRASESCOPE_PROGRAM", str(PROGRAM))


def test_the_quick_tests_pass_with_this_pandas():
    assert pd.__version__.startswith("3.")
    done = subprocess.run([sys.executable, "-m", "pytest", "-q", ROOT / "tests/python"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_the_models_vectors_and_scores_equal_the_command_lines(default_model, tmp_path):
    frame = pd.DataFrame({"text": TEXTS, "kind": np.arange(90) % 3})
    frame.to_csv(tmp_path / "frame.csv", index=False)
    theirs = Project(tmp_path / "theirs.phrasescope")
    space = theirs.call("explore", tmp_path / "frame.csv", "--label", "kind")["space"]
    ours = phrasescope.explore(frame, label="kind", show=False)
    assert ours.space == space and space.startswith("sbert")
    np.testing.assert_array_equal(np.delete(ours.vectors(), 4, axis=0), theirs.vectors(space))
    assert ours.scores().to_dict("records") == theirs.call("results")


@pytest.mark.parametrize("kind", [pl.List(pl.Float64), pl.Array(pl.Float32, 24)])
def test_a_polars_frame(kind):
    frame = pl.DataFrame(
        {"text": TEXTS, "kind": ["a", "b", None] * 30, "vector": VECTORS, "id": [2**60 + 1, None] * 45}
    )
    frame = frame.cast({"kind": pl.Categorical, "vector": kind})
    project = phrasescope.explore(frame, label="kind", vectors="vector", show=False)
    rows = pl.from_pandas(project.rows())
    for name in ["text", "kind", "id"]:
        assert rows[name].to_list() == frame[name].to_list()
    assert rows["topic"].is_null().arg_true().to_list() == [4]
    assert project.call("info")["labels"] == 2
    second = project.add_vectors(frame["vector"], "again")
    third = project.add_vectors(torch.tensor(VECTORS, requires_grad=True), "tensor")
    for space in [project.space, second, third]:
        np.testing.assert_array_equal(project.vectors(space)[5:], VECTORS[5:])
    with pytest.raises(phrasescope.UsageError, match="collect"):
        phrasescope.explore(frame.lazy())


def test_a_hugging_face_dataset_keeps_its_order_and_its_classes_names():
    names = ["fruit", "music", "boats"]
    numbers = [-1 if line == 9 else line % 3 for line in range(90)]
    whole = datasets.Dataset.from_dict({"text": TEXTS, "label": numbers, "vector": VECTORS, "line": range(90)})
    whole = whole.add_column("tags", [[0, 2]] * 90).cast_column("label", datasets.ClassLabel(names=names))
    whole = whole.cast_column("tags", datasets.List(datasets.ClassLabel(names=names)))
    part = whole.select([line for line in range(89, 0, -1) if line % 10]).with_format("numpy")
    project = phrasescope.explore(part, label="label", vectors="vector", show=False)
    rows = project.rows()
    lines = rows["line"].to_numpy()
    assert lines.tolist() == list(part["line"])
    assert rows["label"].astype(object).fillna("").tolist() == ["" if line == 9 else names[line % 3] for line in lines]
    assert list(rows["tags"][0]) == ["fruit", "boats"]
    assert set(project.labels()["label"]) == set(names)
    np.testing.assert_array_equal(project.vectors()[lines != 4], VECTORS[lines[lines != 4]])
    assert project.add_vectors(part["vector"], "column") == "column:unlabelled/sentence"
    with pytest.raises(phrasescope.UsageError, match="choose a split"):
        phrasescope.explore(datasets.DatasetDict(train=whole))


def test_the_example_notebook_runs(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    notebook = nbformat.read(ROOT / "examples/explore.ipynb", as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    nbclient.NotebookClient(notebook, timeout=300).execute(cwd=tmp_path)
    shown = [output["data"] for cell in notebook.cells for output in cell.get("outputs", []) if "data" in output]
    assert sum("<iframe" in data.get("text/html", "") for data in shown) == 1
    assert sum("image/png" in data for data in shown) == 1
    [doubtful] = [data["text/plain"] for data in shown if "doubt" in data["text/plain"]]
    assert doubtful.splitlines()[1].split()[:2] == ["T-1007", "billing"]
    assert [file.name for file in tmp_path.glob("*/*.phrasescope")] == ["tickets.phrasescope"]


def test_the_map_works_in_its_frame_and_text_stays_text():
    chromium = shutil.which("chromium") or pytest.skip("no chromium is installed")
    awkward = '"></iframe><img src=x onerror="top.document.title=1"> &amp; 中文 odd'
    project = phrasescope.explore(pd.DataFrame({"text": [awkward, *TEXTS[1:]]}), vectors=VECTORS, show=False)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_context(offline=True).new_page()
        faults = []
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda message: faults.append(message.text))
        page.set_content(project._repr_html_())
        inside = page.frame_locator("iframe")
        expect(inside.get_by_role("status")).to_have_text("89 rows")
        inside.get_by_role("searchbox").fill("odd")
        expect(inside.get_by_text(awkward)).to_be_visible()
        assert (page.locator("img").count(), inside.locator("img[src=x]").count(), faults) == (0, 0, [])


@pytest.fixture
def display(tmp_path, monkeypatch):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("Xvfb or xdotool is not installed")
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24"], stdout=subprocess.PIPE) as server:
        monkeypatch.setenv("DISPLAY", f":{int(server.stdout.readline())}")
        monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
        monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
        yield
        server.terminate()


def xdotool(*words):
    return subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True, timeout=60).stdout


def window_called(title):
    return xdotool("search", "--sync", "--onlyvisible", "--name", title).split()[0]


def answer(title, text, main):
    """Types into a dialog. There is no window manager to move the focus."""
    xdotool("windowfocus", "--sync", window_called(title), "sleep", 0.5, "type", text)
    xdotool("key", "Return", "sleep", 0.5, "windowfocus", "--sync", main, "sleep", 0.5)


def eventually(question, act=lambda: None):
    for _ in range(20):
        act()
        time.sleep(1)
        if question():
            return
    pytest.fail("the window's work was not read back")


def test_what_is_done_in_the_window_is_read_back(display):
    frame = pd.DataFrame({"text": TEXTS}, index=[f"id{line // 2}" for line in range(90)])
    project = phrasescope.explore(frame, vectors=VECTORS)
    window = project.window
    try:
        project.show()
        assert project.window is window and window.poll() is None
        assert os.getpgid(window.pid) != os.getpgrp()  # so an interrupt of Python spares it
        main = window_called("Phrasescope")
        xdotool("windowmove", main, 0, 0, "windowsize", main, 1366, 768, "windowfocus", main)

        # The legend's last entry is the smallest topic: that of the row with no text.
        lines = [line for line in range(1, 90, 3) if line != 4]
        entry = ["mousemove", 1200, 129, "click"]
        eventually(lambda: len(project.selection()), lambda: xdotool(*entry, 1, "sleep", 2))
        assert project.selection()["text"].tolist() == [TEXTS[line] for line in lines]
        assert project.selection().index.tolist() == frame.index[lines].tolist()

        xdotool("key", "F2")
        answer("Name the selection", "strings", main)
        eventually(lambda: project.selections() == ["strings"])

        xdotool(*entry, 3, "sleep", 1, "mousemove", 1250, 229, "sleep", 0.3, "click", 1)  # Rename, in its menu
        answer("Rename the topic", "Fiddles", main)
        eventually(lambda: project.topics()["name"].tolist()[2] == "Fiddles")

        xdotool("key", "ctrl+l")
        answer("Relabel", "music", main)
        eventually(lambda: "label" in project.rows())
        rows = project.rows()
        assert np.flatnonzero(rows["label"] == "music").tolist() == lines
        assert np.flatnonzero(rows["topic_name"] == "Fiddles").tolist() == lines

        xdotool("key", "Escape")
        eventually(lambda: project.selection().empty)
        assert len(project.selection("strings")) == len(lines)
        xdotool("key", "ctrl+q")
        assert window.wait(60) == 0

        phrasescope.temporary.discard(project.path)  # as when Python ends
        assert phrasescope.open(project.path).selections() == ["strings"]
    finally:
        window.kill()
        shutil.rmtree(project.path.parent)
