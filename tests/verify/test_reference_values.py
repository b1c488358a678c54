"""The main job at full size, against values computed once with numpy and scikit-learn 1.9."""

import pytest
import reference_scores as reference

# Spatial histogram, the same on unit-length rows, inertia and homogeneity:
# nyt-pooled, GloVe 6B 100-d, the whitespace tokeniser.
VALUES = {
    ("mean", "sentence"): (1.799, 1.87, 25_165, 0.190),
    ("mean", "span"): (1.865, 1.75, 86_475, 0.256),
    ("mean", "surroundings1"): (1.462, 1.41, 70_259, 0.352),
    ("dct", "sentence"): (1.989, 1.70, 1_661_520, 0.112),
    ("dct", "span"): (1.691, 1.74, 1_258_700, 0.239),
    ("dct", "surroundings1"): (1.668, 1.50, 828_181, 0.376),
    ("gem", "sentence"): (3.041, 1.69, 77_178_800, 0.070),
    ("gem", "span"): (3.311, 1.50, 23_838_500, 0.132),
    ("gem:formula=paper", "sentence"): (3.633, 1.45, 6_109_720, 0.027),
    ("gem:formula=paper", "span"): (3.779, 1.47, 1_694_420, 0.066),
}


@pytest.fixture(scope="module")
def prepared(pooled, full_glove, tmp_path_factory):
    """A project that already holds the word vectors, which are slow to read."""
    project = pooled.copy(tmp_path_factory.mktemp("values") / "prepared.phrasescope")
    project.run("mean", "spanBA1", "--vectors", full_glove, "--sample", 100)
    return project


@pytest.mark.parametrize(("embedder", "extraction"), VALUES)
def test_space(prepared, tmp_path, embedder, extraction):
    histogram, unit_histogram, inertia, homogeneity = VALUES[embedder, extraction]
    project = prepared.copy(tmp_path / "values.phrasescope")

    [scores] = project.run(embedder, extraction, "--tokenizer", "whitespace")
    assert (scores["rows"], scores["clusters"]) == (27028, 22)
    print(
        f"off by: histogram {scores['spatial_histogram'] - histogram:.4f}, "
        f"inertia {scores['inertia'] / inertia - 1:.2%}, homogeneity {scores['homogeneity'] - homogeneity:.3f}"
    )
    assert scores["spatial_histogram"] == pytest.approx(histogram, abs=0.02)
    assert scores["inertia"] == pytest.approx(inertia, rel=0.005)
    assert scores["homogeneity"] == pytest.approx(homogeneity, abs=0.03)
    measures = reference.validation(project.labels(extraction), project.clusters(scores["embedder"], extraction))
    assert {name: scores[name] for name in measures} == pytest.approx(measures, abs=1e-10)

    # The histogram does not depend on the clusters, so the cheapest ones will do.
    [unit] = project.run(embedder, extraction, "--tokenizer", "whitespace", "--unit-length", "--starts", 1, "--k", 2)
    print(f"off by: unit-length histogram {unit['spatial_histogram'] - unit_histogram:.4f}")
    assert unit["spatial_histogram"] == pytest.approx(unit_histogram, abs=0.02)
