"""The references themselves, against values worked out by hand."""

import numpy as np
import pytest
import reference_embedders as embedders
from numpy.testing import assert_allclose
from reference_corpus import Row
from reference_extraction import extract_all
from reference_scores import validation
from reference_tokens import alpha, treebank

PARIS = Row(0, "Paris is big , but Ann Lee left Rome for Paris last May .", "Paris", "Ann Lee", "x")
NEW_YORK = Row(0, "New York City lies in New York .", "New York", "New York City", "x")
YORKSHIRE = Row(0, "Ann moved to Yorkshire .", "Ann", "York", "x")


@pytest.mark.parametrize(
    ("row", "name", "default", "paper"),
    [
        (PARIS, "spanBA1", ["Paris is big , but Ann Lee left"], ["Paris is big, but Ann Lee left"]),
        (PARIS, "surroundings1", ["Paris is but Ann Lee left"], ["Paris is Ann Lee left"]),
        (NEW_YORK, "surroundings1", ["New York City lies in New York ."], ["New York New York ."]),
        (YORKSHIRE, "span", [], [""]),
    ],
)
def test_extraction(row, name, default, paper):
    assert [kept["text"] for kept in extract_all([row], name)] == default
    assert [kept["text"] for kept in extract_all([row], name, paper=True)] == paper


def test_tokenisers():
    text = "I can't pay Mr. Lee's $3,000.50 (U.S.)."
    assert " ".join(treebank(text)) == "I ca n't pay Mr. Lee 's $ 3,000.50 ( U.S. ) ."
    assert alpha("3M can't.") == ["can", "t"]


def test_dct():
    words = np.array([[1.0, 2], [3, -1], [0, 4]])
    assert_allclose(embedders.dct(words, 2), [2.309401, 2.886751, 0.707107, -1.414214], atol=1e-6)
    assert_allclose(embedders.dct(words[:2], 2), [2.828427, 0.707107, -1.414214, 2.121320], atol=1e-6)


def test_gem():
    a, b, c, d = [2.0, 0, 1], [1.0, 1, 0], [0.0, 1, 3], [0.0, 2, 1]
    texts = [np.array([a, b, c]), np.array([b, d]), np.array([c, a, c])]
    expected = [[4.256202, 1.230472, -1.492009], [1.274424, 6.969388, -2.584795], [-0.445104, -0.689317, 0.337621]]
    assert_allclose(embedders.gem(texts, window=1, k=2, h=1), expected, atol=1e-6)
    assert_allclose(embedders.gem_paper(texts, k=2)[0], [0.341136, -0.470195, 0.064655], atol=1e-6)


def test_purity_and_f_measure():
    scores = validation(np.array([0, 0, 0, 0, 1, 1, 1, 2, 2, 2]), np.array([0, 0, 0, 1, 1, 1, 1, 1, 2, 0]))
    assert (scores["purity"], scores["f_measure"]) == pytest.approx((0.7, 2 / 3))
