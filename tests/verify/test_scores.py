"""The scores of a space, recomputed from its exported vectors and its stored clusters."""

from types import SimpleNamespace

import numpy as np
import pytest
import reference_scores as reference
from sklearn.cluster import KMeans

PROGRAM_TRIALS = 500
REFERENCE_TRIALS = 2000

CASES = [
    ("cotype", "mean", "sentence", "default"),
    ("cotype", "dct", "span", "default"),
    ("cotype", "gem", "span", "default"),
    ("cotype", "gem", "sentence", "paper"),
    ("cotype", "mean", "surroundings2", "paper"),
    ("pooled", "mean", "span", "default"),
    ("pooled", "gem", "span", "paper"),
]


@pytest.fixture(scope="module", params=CASES, ids="-".join)
def space(request, small_glove, tmp_path_factory):
    data, embedder, extraction, profile = request.param
    project = request.getfixturevalue(data).copy(tmp_path_factory.mktemp("scores") / "scores.phrasescope")
    options = ["--profile", profile, "--sample", 3000 if data == "pooled" else 0]
    [scores] = project.run(embedder, extraction, "--vectors", small_glove, *options)
    return SimpleNamespace(
        paper=profile == "paper",
        scores=scores,
        vectors=project.vectors(scores["space"]),
        labels=project.labels(extraction, *options),
        clusters=project.clusters(embedder, extraction),
    )


def test_spatial_histogram(space):
    """Both sides are means of random trials, so they agree within four standard errors."""
    trials = reference.divergences(space.vectors, REFERENCE_TRIALS, space.paper)
    error = trials.std() * np.sqrt(1 / PROGRAM_TRIALS + 1 / len(trials))
    print(f"histogram off by {space.scores['spatial_histogram'] - trials.mean():.2g}; standard error {error:.2g}")
    assert space.scores["bins"] == reference.bin_count(len(space.vectors))
    assert space.scores["spatial_histogram"] == pytest.approx(trials.mean(), abs=4 * error)
    assert space.scores["spatial_histogram_deviation"] == pytest.approx(trials.std(), abs=4 * error / np.sqrt(2))


def test_inertia_is_that_of_the_stored_clusters(space):
    assert len(set(space.clusters)) == len(set(space.labels))
    assert space.scores["inertia"] == pytest.approx(reference.inertia(space.vectors, space.clusters), rel=1e-6)


def test_inertia_is_like_scikit_learns(space):
    """The random streams differ, so the program's best start is held to the spread of scikit-learn's."""
    k, starts = len(set(space.labels)), 20 if space.paper else 10
    peers = [KMeans(k, n_init=starts, random_state=seed).fit(space.vectors).inertia_ for seed in range(8)]
    print(f"inertia off by {space.scores['inertia'] / np.mean(peers) - 1:.2%}")
    assert space.scores["inertia"] == pytest.approx(np.mean(peers), abs=4 * np.std(peers, ddof=1))


def test_validation_measures(space):
    expected = reference.validation(space.labels, space.clusters)
    print(f"measures off by {max(abs(space.scores[name] - value) for name, value in expected.items()):.2g}")
    assert {name: space.scores[name] for name in expected} == pytest.approx(expected, abs=1e-10)
