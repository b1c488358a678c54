"""The number of threads changes nothing."""

import numpy as np
import pytest


@pytest.mark.parametrize(("data", "words"), [("pooled", "glove"), ("cotype", "learned")])
def test_one_thread_and_two(request, small_glove, tmp_path, data, words):
    options = ["--vectors", small_glove if words == "glove" else "learned", "--sample", 3000 if data == "pooled" else 0]
    one, two = (request.getfixturevalue(data).copy(tmp_path / f"{threads}.phrasescope") for threads in (1, 2))

    spaces = one.run("mean,dct,gem", "sentence,span", *options, "--threads", 1)
    assert len(spaces) == 6
    assert two.run("mean,dct,gem", "sentence,span", *options, "--threads", 2) == spaces
    for space in spaces:
        which = space["embedder"], space["extraction"]
        assert np.array_equal(one.clusters(*which), two.clusters(*which))

    for threshold in ([], ["--quantile", 0.0167]):
        graph = ["graph", "--space", spaces[-1]["space"], *threshold]
        assert one.call(*graph, "--threads", 1) == two.call(*graph, "--threads", 2)
    stored = "SELECT * FROM graphs ORDER BY key"
    assert one.query(stored) == two.query(stored) != []
