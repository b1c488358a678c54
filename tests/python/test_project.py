"""The package gives what the command line gives, and loses nothing of a project."""

import html.parser
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import phrasescope
from phrasescope import Error, UsageError


def test_vectors_scores_and_places_equal_the_command_lines(frame, command_line, tmp_path):
    frame.to_csv(tmp_path / "frame.csv", index=False)
    theirs = tmp_path / "theirs.phrasescope"
    space = command_line("explore", theirs, tmp_path / "frame.csv", "--label", "subject", "--seed", 3)["space"]
    ran = command_line("run", theirs, "--embedder", "sif,dct:k=2", "--extraction", "sentence", "--unit-length")

    project = phrasescope.explore(frame, label="subject", seed=3, show=False)
    assert project.space == space
    assert_frame_equal(project.run(["sif", "dct:k=2"], unit_length=True, distinct=False), pd.DataFrame(ran))
    scores = command_line("results", theirs)
    assert_frame_equal(project.scores(), pd.DataFrame(scores), check_exact=True)
    assert len(scores) == 3
    for name in project.scores()["space"]:
        command_line("export", theirs, "--space", name, "--out", tmp_path / "v.npy")
        np.testing.assert_array_equal(project.vectors(name), np.load(tmp_path / "v.npy"), strict=True)
    command_line("export", theirs, "--space", space, "--what", "annotated", "--out", tmp_path / "a.parquet")
    names = ["row", "label", "text", "x", "y", "cluster", "topic", "topic_name", "outlier"]
    assert project.rows()[names].to_dict() == pd.read_parquet(tmp_path / "a.parquet")[names].to_dict()
    topics = command_line("topics", theirs, "--space", space)
    assert project.topics()["name"].tolist() == [topic["name"] for topic in topics]


def test_search_finds_a_rows_own_text(frame):
    frame.loc[0, "text"] = None
    frame.loc[8, "text"] = "apple violin anchor"
    project = phrasescope.explore(frame.rename(index="r{}".format), show=False)
    found = project.search(frame["text"][8], top=2)
    assert found.index[0] == "r8"
    assert found["similarity"].iloc[0] == pytest.approx(1, abs=1e-4)


def test_labels_are_scored(project):
    assert project.labels().set_index("label")["rows"].to_dict() == {"fruit": 30, "music": 28, "boats": 31}


def test_an_existing_project_keeps_its_work(frame, vectors, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frame.index = [f"id{line}" for line in range(90)]
    arguments = {"label": "subject", "path": "-mine.phrasescope", "show": False}
    first = phrasescope.explore(frame, vectors=vectors, **arguments)
    first.topics(rename=first.rows().loc["id0", "topic_name"], as_="<mine>")
    first.call("edit", relabel=1, as_="fruit")

    again = phrasescope.explore(frame, vectors=vectors, **arguments)
    assert again.rows().loc[["id0", "id1"], "label"].tolist() == ["fruit", "fruit"]
    assert again.rows().loc["id0", "topic_name"] == "<mine>"
    with pytest.raises(Error, match="other vectors are already called vectors/sentence"):
        phrasescope.explore(frame, vectors=vectors + 1, **arguments)
    assert again.add_vectors(vectors[:, :8], "short") == "short/sentence"
    np.testing.assert_array_equal(again.vectors("short/sentence"), vectors[:, :8])

    other = phrasescope.explore(frame[:60], vectors=vectors[:60], **arguments)
    monkeypatch.chdir("/")
    assert (first.dataset, len(first.rows()), other.dataset, len(other.rows())) == ("frame", 90, "frame-2", 60)
    with pytest.raises(Error, match="frame-2"):
        phrasescope.open(first.path)
    with pytest.raises(UsageError, match="say what to delete"):
        first.call("delete")

    opened = phrasescope.open(first.path, dataset="frame")
    rows = opened.rows()
    assert opened.space == first.space
    assert rows.index.tolist() == rows["row"].tolist() == list(range(90))
    assert rows["index"].tolist() == frame.index.tolist()
    assert rows.loc[0, "topic_name"] == "<mine>"
    np.testing.assert_array_equal(opened.vectors(), vectors)


def test_rows_that_were_added_later_shift_nothing(frame, tmp_path, caplog):
    project = phrasescope.explore(frame, show=False)
    frame[:3].assign(text="the violin concert").to_csv(tmp_path / "more.csv", index=False)
    project.call("import", tmp_path / "more.csv", append=True)
    assert_frame_equal(project.rows()[frame.columns], frame)
    assert "added later" in caplog.text
    opened = phrasescope.open(project.path)
    assert len(opened.rows()) == 93
    np.testing.assert_array_equal(project.vectors(), opened.vectors()[:90])
    assert len(project.search("the violin concert", top=93)) == 90


def test_a_file_that_is_no_project_is_left_alone(frame, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine\n" * 1000)
    for attempt in [lambda: phrasescope.explore(frame, path=notes), lambda: phrasescope.open(notes)]:
        with pytest.raises(Error, match=r"notes\.txt.* not a Phrasescope project"):
            attempt()
    assert notes.read_text() == "mine\n" * 1000
    with pytest.raises(Error, match="absent"):
        phrasescope.open(tmp_path / "absent.phrasescope")
    assert list(tmp_path.iterdir()) == [notes]


def test_a_temporary_project_goes_with_python_unless_it_is_saved(frame, tmp_path, monkeypatch):
    (tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    frame.to_csv(tmp_path / "rows.csv", index=False)
    script = "import pandas, phrasescope; phrasescope.explore(pandas.read_csv('rows.csv')).save('kept.phrasescope')"
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "there is no display" in done.stderr
    assert list((tmp_path / "tmp").iterdir()) == []
    kept = phrasescope.open(tmp_path / "kept.phrasescope")
    assert kept.rows()["topic"].notna().sum() == 90
    with pytest.raises(Error, match="never replaces a file"):
        kept.save(tmp_path / "rows.csv")


def test_a_figure_is_the_command_lines(project, command_line, tmp_path):
    options = {"titles": False, "rename": {"fruit": "-Äpfel"}, "x_range": (-20, 20), "layout": "pca"}
    figure = project.figure("map", out=tmp_path / "ours.svg", **options)
    flags = ["--no-titles", "--rename", "fruit", "-Äpfel", "--x-range=-20,20", "--topics", "--colour-names"]
    command_line("figure", project.path, "map", *flags, "--out", tmp_path / "theirs.svg")
    assert (tmp_path / "ours.svg").read_bytes() == (tmp_path / "theirs.svg").read_bytes()
    picture, size = figure._repr_png_()
    assert picture.startswith(b"\x89PNG") and 300 < size["width"] < 1000
    assert figure.save(tmp_path / "map.pdf").read_bytes().startswith(b"%PDF")
    with pytest.raises(Error, match="must end in"):
        figure.save(project.path)


class Tags(html.parser.HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.found = []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))


def test_the_map_is_one_sandboxed_frame(frame, vectors, tmp_path):
    awkward = "\"></iframe><script>'ran'</script>&amp;"
    frame["subject"] = frame["subject"].replace("fruit", awkward)
    project = phrasescope.explore(frame, label="subject", vectors=vectors, dataset="<b>", show=False)
    page = project.map(height=300)
    [(tag, attributes)] = Tags(page._repr_html_()).found
    assert (tag, attributes["sandbox"], attributes["srcdoc"]) == ("iframe", "allow-scripts", page.html)
    assert "300px" in attributes["style"] and "<script>'ran'" not in page.html
    assert [tag for tag, _ in Tags(project._repr_html_()).found] == ["div", "iframe", "small"]
    assert page.save(tmp_path / "map.html").read_text(encoding="utf-8") == page.html
    with pytest.raises(UsageError, match=r"\.html"):
        page.save(project.path)
