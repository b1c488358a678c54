"""The `graph` command against every pair's distance in double precision."""

import itertools
import json
import math
from types import SimpleNamespace

import numpy as np
import pytest
import reference_graph as reference
from program import Project

SAMPLED_PAIRS = 1_000_000

CASES = [
    ("cotype", "mean", "sentence"),
    ("cotype", "gem", "span"),
    ("pooled", "dct", "span"),
    ("pooled", "gem", "sentence"),
]


def make_space(project, embedder, extraction, vectors, *options):
    [scores] = project.run(embedder, extraction, "--vectors", vectors, "--starts", 1, *options)
    return SimpleNamespace(
        project=project,
        name=scores["space"],
        distances=reference.pair_distances(project.vectors(scores["space"])),
        labels=project.labels(extraction, *options),
    )


def checked_graph(space, *options):
    """The program's graph, once it has proved exact at the threshold that it reports."""
    graph = space.project.call("graph", "--space", space.name, *options)
    expected = reference.figures(space.distances, graph["threshold"])
    assert {name: graph[name] for name in expected} == pytest.approx(expected, rel=1e-12)
    return graph


def edges_at(space, threshold):
    graph = checked_graph(space, "--threshold", float(threshold))
    assert graph["threshold"] == threshold
    return graph["edges"]


@pytest.fixture(scope="module", params=CASES, ids="-".join)
def space(request, small_glove, tmp_path_factory):
    data, embedder, extraction = request.param
    project = request.getfixturevalue(data).copy(tmp_path_factory.mktemp("graph") / "graph.phrasescope")
    return make_space(project, embedder, extraction, small_glove, "--sample", 3000 if data == "pooled" else 0)


def test_same_label_mean(space):
    expected = reference.same_label_mean(space.distances, space.labels)
    graph = checked_graph(space)
    print(f"threshold off by {graph['threshold'] / expected - 1:.2g}")
    assert graph["threshold"] == pytest.approx(expected, rel=1e-9)
    assert graph["edges"] == np.sum(space.distances < expected)


def test_absolute_threshold(space):
    assert 0 < edges_at(space, np.quantile(space.distances, 0.01) * 1.001) < len(space.distances) / 10
    assert edges_at(space, 2 * space.distances.max()) == len(space.distances)


@pytest.mark.parametrize("quantile", [0.0167, 0.5])
def test_quantile(space, quantile):
    threshold = checked_graph(space, "--quantile", quantile)["threshold"]
    pairs = len(space.distances)
    slack = 1 / pairs if pairs <= SAMPLED_PAIRS else 4 * math.sqrt(quantile * (1 - quantile) / SAMPLED_PAIRS)
    joined = space.distances[space.distances < threshold]
    # Duplicate rows make equal distances, and no threshold can part the pairs that tie for the longest edge.
    assert np.sum(joined < joined.max()) / pairs - slack <= quantile <= len(joined) / pairs + slack


def test_duplicates_are_joined(space):
    duplicates = np.sum(space.distances == 0)
    assert duplicates > 0
    assert edges_at(space, space.distances[space.distances > 0].min() / 2) == duplicates


def test_threshold_beside_a_distance(space):
    """Far closer than float32 can tell, but clear of the last digits, which depend on the order of a sum."""
    distance = np.quantile(space.distances, 0.05, method="lower")
    assert edges_at(space, distance * (1 - 1e-14)) < edges_at(space, distance * (1 + 1e-14))


@pytest.fixture(scope="module")
def lattice(tmp_path_factory):
    """Rows on whole coordinates, some twice. Their squared distances are exact in any order of summing."""
    folder = tmp_path_factory.mktemp("lattice")
    points = {f"w{x}x{y}x{z}": (1000 + x, y, z) for x, y, z in itertools.product(range(6), range(5), range(3))}
    (folder / "words.txt").write_text("".join(f"{word} {x} {y} {z}\n" for word, (x, y, z) in points.items()))
    rows = [
        {"sentText": word, "relationMentions": [{"em1Text": word, "em2Text": word, "label": "ab"[i % 2]}]}
        for i, word in enumerate([*points, *list(points)[::7]])
    ]
    (folder / "rows.json").write_text("".join(json.dumps(row) + "\n" for row in rows))
    project = Project(folder / "lattice.phrasescope")
    project.call("import", folder / "rows.json")
    return make_space(project, "mean", "sentence", folder / "words.txt")


# The rounded root of 2 squares to more than 2, and that of 3 to less than 3.
@pytest.mark.parametrize("square", [1, 2, 3, 5, 25])
def test_threshold_on_a_distance(lattice, square):
    distance = math.sqrt(square)
    tied = np.sum(lattice.distances == distance)
    assert tied > 0
    assert edges_at(lattice, math.nextafter(distance, math.inf)) - edges_at(lattice, distance) == tied
