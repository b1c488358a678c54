"""Exported vectors against the formulas, starting from the raw files."""

import numpy as np
import pytest
import reference_embedders as reference
from reference_corpus import read_labelled_rows, read_word_vectors
from reference_extraction import distinct, extract_all
from reference_tokens import alpha, treebank

# A share of a vector's length.
TOLERANCE = 1e-6

EMBEDDERS = {
    "mean": ("mean", {}),
    "dct:k=1": ("dct", {"k": 1}),
    "dct": ("dct", {"k": 2}),
    "dct:k=3": ("dct", {"k": 3}),
    "gem": ("gem", {}),
    "gem:formula=authors:window=2:k=20:h=5": ("gem", {"window": 2, "k": 20, "h": 5}),
    "gem:formula=paper": ("gem", {}),
}


def mean(texts, table, paper):
    tokens = [treebank(text.lower() if paper else text) for text in texts]
    words = [reference.look_up(text, table) for text in tokens]
    return np.array([reference.mean(w, len(t if paper else w)) for t, w in zip(tokens, words, strict=True)])


def dct(texts, table, paper, k):
    words = [reference.look_up(treebank(text), table) for text in texts]
    return np.array([reference.dct(text[:k] if paper else text, k) for text in words])


def gem_words(texts, table, paper):
    unknown = np.mean(list(table.values()), axis=0) if paper else None
    return [reference.look_up((alpha if paper else treebank)(text), table, unknown) for text in texts]


def expected_vectors(embedder, texts, glove, paper):
    method, options = EMBEDDERS[embedder]
    table = read_word_vectors(glove)
    if method != "gem":
        return {"mean": mean, "dct": dct}[method](texts, table, paper, **options)
    words = gem_words(texts, table, paper)
    if "formula=authors" in embedder or not (paper or "formula=paper" in embedder):
        return reference.gem(words, **options)
    return reference.gem_paper(words)


def lengths(vectors):
    """With 1 for a zero vector, to divide by."""
    return np.where(vectors.any(axis=1), np.linalg.norm(vectors, axis=1), 1)


def assert_same_rows(actual, expected, texts):
    assert actual.shape == expected.shape
    assert expected.any(axis=1).mean() > 0.9
    errors = np.linalg.norm(actual - expected, axis=1) / lengths(expected)
    print(f"worst error {errors.max():.2g}")
    assert [texts[row] for row in np.flatnonzero(~(errors <= TOLERANCE))] == []


@pytest.fixture(scope="module")
def project(cotype, tmp_path_factory):
    return cotype.copy(tmp_path_factory.mktemp("embedders") / "embedders.phrasescope")


@pytest.mark.parametrize("embedder", EMBEDDERS)
@pytest.mark.parametrize("extraction", ["sentence", "span"])
@pytest.mark.parametrize("profile", ["default", "paper"])
def test_cotype(project, cotype_file, small_glove, profile, extraction, embedder):
    texts = [row["text"] for row in extract_all(read_labelled_rows(cotype_file), extraction, profile == "paper")]
    expected = expected_vectors(embedder, texts, small_glove, profile == "paper")
    options = ["--vectors", small_glove, "--profile", profile, "--starts", 1]

    [space] = project.run(embedder, extraction, *options)
    assert (space["rows"], space["dimensions"]) == expected.shape
    assert_same_rows(project.vectors(space["space"]), expected, texts)

    [space] = project.run(embedder, extraction, *options, "--unit-length")
    assert_same_rows(project.vectors(space["space"]), reference.unit_length(expected), texts)


@pytest.mark.parametrize("profile", ["default", "paper"])
def test_treebank_on_pooled(pooled, pooled_file, small_glove, tmp_path, profile):
    """A mean changes with any known token, so this checks the tokeniser on 17,000 sentences."""
    project = pooled.copy(tmp_path / "tokens.phrasescope")
    texts = [
        row["text"] for row in distinct(extract_all(read_labelled_rows(pooled_file), "sentence", profile == "paper"))
    ]
    options = ["--vectors", small_glove, "--profile", profile, "--distinct", "--starts", 1, "--k", 2]
    [space] = project.run("mean", "sentence", *options)
    expected = expected_vectors("mean", texts, small_glove, profile == "paper")
    assert_same_rows(project.vectors(space["space"]), expected, texts)
