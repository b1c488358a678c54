"""Doubtful labels against cleanlab, each label's scores against scikit-learn, drift, and adding rows."""

import csv
import random
import subprocess
import time
from types import SimpleNamespace

import numpy as np
import pytest
from conftest import data_file
from planted_labels import cleanlab_doubts, swap_for_near_ones, write_rows
from program import Project
from scipy.sparse.csgraph import connected_components
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, confusion_matrix, precision_recall_fscore_support
from sklearn.model_selection import StratifiedKFold, cross_val_predict

SETS = {
    "Banking77": ("text/banking77/test.csv", "sentence"),
    "SemEval": ("relations/semeval2010/TEST_FILE_FULL.TXT", "span"),
    "AG News": ("text/ag_news/test.csv", "sentence"),
}


@pytest.fixture(scope="module", params=SETS)
def embedded(request, default_model, tmp_path_factory):
    file, extraction = SETS[request.param]
    project = Project(tmp_path_factory.mktemp("review") / "p.phrasescope")
    project.call("import", data_file(file))
    project.run("sbert", extraction, "--model", default_model, "--starts", 1)
    vectors = project.vectors(f"sbert/{extraction}").astype(np.float32)
    return SimpleNamespace(name=request.param, project=project, vectors=vectors, labels=project.labels(extraction))


def with_vectors(folder, vectors, labels):
    rows, array = write_rows(folder, vectors, labels)
    project = Project(folder / "p.phrasescope")
    project.call("import", rows)
    project.call("import", "--sentence-vectors", array, "--name", "own", "--starts", 1)
    return project


def test_planted_errors_rank_as_high_as_under_cleanlab(embedded, tmp_path):
    precisions, estimates = [], []
    for seed in range(3):
        labels = swap_for_near_ones(embedded.vectors, embedded.labels, seed)
        wrong = labels != embedded.labels
        project = with_vectors(tmp_path / str(seed), embedded.vectors, labels)
        ranked = project.call("review", "--top", 10**6)
        doubts = np.zeros(len(labels))
        doubts[[line["row"] for line in ranked]] = [line["doubt"] for line in ranked]
        assert len(ranked) == len(labels)
        rankings = [doubts, *(cleanlab_doubts(embedded.vectors, labels, c) for c in (1, 20))]
        precisions.append([average_precision_score(wrong, ranking) for ranking in rankings])
        done = subprocess.run(project.command("review"), capture_output=True, text=True, check=True)
        estimates.append(int(done.stderr.split("Up to about ")[1].split()[0].replace(",", "")))
    ours, *theirs = np.mean(precisions, axis=0)
    print(f"{embedded.name}: {ours:.3f}; cleanlab with C = 1 and 20: {np.round(theirs, 3)}")
    print(f"{wrong.sum()} planted; estimated {estimates}")
    assert ours >= max(theirs)
    assert min(estimates) >= 0.7 * wrong.sum()


def test_each_labels_scores_are_scikit_learns(embedded, tmp_path):
    labels = embedded.labels
    project = with_vectors(tmp_path, embedded.vectors, labels)
    lines = project.call("labels", "--predictions")
    predicted = np.array([int(line["predicted"][1:]) for line in lines])
    splits = list(StratifiedKFold(5, shuffle=True, random_state=0).split(labels, labels))
    assert all(lines[row]["fold"] == fold for fold, (_, test) in enumerate(splits) for row in test)

    features = embedded.vectors.astype(np.float64) - embedded.vectors.mean(axis=0)
    features /= np.sqrt((features**2).sum(axis=1).mean())
    expected = cross_val_predict(LogisticRegression(C=3, tol=1e-8, max_iter=5000), features, labels, cv=splits)
    print(f"{embedded.name}: {(expected != predicted).sum()} of {len(labels)} predictions differ")
    assert (expected != predicted).mean() <= 0.001

    result = project.call("labels")
    scores = {int(line["label"][1:]): line for line in result["labels"]}
    reference = precision_recall_fscore_support(labels, predicted, zero_division=0)
    for key, values in zip(("precision", "recall", "f1", "rows"), reference, strict=True):
        assert [scores[label][key] for label in range(len(values))] == pytest.approx(values, abs=1e-12)
    matrix = confusion_matrix(labels, predicted)
    np.fill_diagonal(matrix, 0)
    pairs = {(int(line["label"][1:]), int(line["with"][1:])): line["rows"] for line in result["confused"]}
    assert pairs == {(int(a), int(b)): matrix[a, b] for a, b in zip(*matrix.nonzero(), strict=True)}


def test_near_duplicates_are_those_of_all_pairs(embedded, tmp_path):
    _, component = connected_components(
        embedded.vectors.astype(np.float64) @ embedded.vectors.T.astype(np.float64) >= 0.95
    )
    expected = {frozenset(np.flatnonzero(component == own)) for own in np.flatnonzero(np.bincount(component) > 1)}
    groups = {}
    for line in with_vectors(tmp_path, embedded.vectors, embedded.labels).call("duplicates"):
        groups.setdefault(line["group"], set()).add(line["row"])
    assert {frozenset(rows) for rows in groups.values()} == expected


def test_drift_is_quiet_on_random_halves(embedded):
    count = len(embedded.labels)
    chances = []
    for seed in range(20):
        half = random.Random(seed).sample(range(count), count // 2)
        chances.append(embedded.project.call("drift", "--after", ",".join(map(str, half)))["p_value"])
    print(f"{embedded.name}: the least p of 20 is {min(chances):.3f}")
    assert sum(chance <= 0.01 for chance in chances) <= 1


def write_messages(path, records):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([["text", "category"], *records])
    return path


@pytest.fixture(scope="module")
def messages():
    with data_file("text/banking77/test.csv").open(newline="", encoding="utf-8") as file:
        return random.Random(0).sample(list(csv.reader(file))[1:], 3080)


@pytest.mark.usefixtures("default_model")
def test_drift_finds_a_planted_intent(messages, tmp_path):
    """A batch of a tenth more rows, of which 30 have an intent that the earlier rows lack."""
    found = []
    for intent in random.Random(0).sample(sorted({intent for _, intent in messages}), 8):
        others = [record for record in messages if record[1] != intent]
        planted = [record for record in messages if record[1] == intent][:30]
        project = Project(tmp_path / f"{len(found)}.phrasescope")
        project.call("explore", write_messages(tmp_path / "old.csv", others[250:]))
        project.call("import", write_messages(tmp_path / "new.csv", others[:250] + planted), "--append")
        drift = project.call("drift")
        misfits = [line["row"] >= len(others) for line in drift["misfits"]]
        print(f"{intent}: p = {drift['p_value']:.3f}; {sum(misfits)} of its 30 rows are among {len(misfits)} misfits")
        found.append(drift["p_value"] <= 0.01)
    assert sum(found) >= 7


@pytest.mark.usefixtures("default_model")
def test_a_killed_append_loses_nothing(messages, tmp_path):
    before = Project(tmp_path / "before.phrasescope")
    before.call("explore", write_messages(tmp_path / "old.csv", messages[:1500]))
    before.call("edit", "--relabel", 3, "--as", "mine")
    batch = write_messages(tmp_path / "new.csv", messages[1500:2000])

    def annotated(project):
        out = project.path.with_suffix(".csv")
        project.call("export", "--what", "annotated", "--space", "sbert/sentence", "--out", out)
        with out.open(newline="", encoding="utf-8") as file:
            return [(row["label"], row["text"], row["x"], row["y"], row["topic_name"]) for row in csv.DictReader(file)]

    earlier = annotated(before)
    unbroken = before.copy(tmp_path / "unbroken.phrasescope")
    start = time.monotonic()
    unbroken.call("import", batch, "--append")
    seconds = time.monotonic() - start
    expected = annotated(unbroken)
    assert expected[:1500] == earlier

    outcomes = []
    for kill in range(25):
        project = before.copy(tmp_path / f"{kill}.phrasescope")
        with subprocess.Popen(project.command("import", batch, "--append"), stdout=subprocess.DEVNULL) as process:
            time.sleep(seconds * (kill / 24) ** 1.5)
            process.kill()
        rows = project.call("info")["rows"]
        assert rows in (1500, 2000)
        assert project.query("PRAGMA integrity_check") == [("ok",)]
        assert annotated(project)[:1500] == earlier
        outcomes.append(rows)
        if rows == 1500:
            project.call("import", batch, "--append")
        else:
            project.call("edit", "--update")
        finished = annotated(project)
        assert finished[:1500] == earlier
        # A vector's last bits depend on the texts that were embedded with it, and so do those of a new row's place.
        assert [row[:2] + row[4:] for row in finished] == [row[:2] + row[4:] for row in expected]
        [(embedded_texts,)] = project.query("SELECT sum(length(texts)) / 4 FROM cached_vectors")
        assert embedded_texts == len({text for _, text, *_ in finished})
    assert set(outcomes) == {1500, 2000}
