"""Extracted texts, character for character."""

import pytest
from reference_corpus import read_labelled_rows
from reference_extraction import distinct, extract_all, names

PROFILES = ["default", "paper"]


def extracted(project, name, profile, *options):
    rows = project.call("extract", "--extraction", name, "--profile", profile, *options)
    return [{key: row[key] for key in ("row", "label", "text")} for row in rows]


def test_counts(cotype, pooled):
    for project, expected in ((cotype, [3880, 410, 12]), (pooled, [27028, 27028, 22])):
        info = project.call("info")
        assert [info["rows"], info["labelled_rows"], info["labels"]] == expected
    assert len(extracted(cotype, "span", "default")) == 410
    kept = [len(extracted(cotype, f"surroundings{j}", "paper")) for j in (1, 2, 3, 5, 10, 20)]
    assert kept == [213, 141, 103, 53, 16, 0]


@pytest.mark.parametrize(("profile", "count"), [("default", 42), ("paper", 26)])
def test_all_names_every_extraction(cotype, small_glove, tmp_path, profile, count):
    project = cotype.copy(tmp_path / "all.phrasescope")
    spaces = project.run("mean", "all", "--profile", profile, "--vectors", small_glove, "--starts", 1)
    assert len(spaces) == count
    assert {space["extraction"] for space in spaces} == set(names(profile == "paper"))


@pytest.mark.parametrize(
    ("profile", "name"), [(profile, name) for profile in PROFILES for name in names(profile == "paper")]
)
def test_cotype(cotype, cotype_file, profile, name):
    assert extracted(cotype, name, profile) == extract_all(read_labelled_rows(cotype_file), name, profile == "paper")


@pytest.mark.parametrize("name", ["sentence", "span", "spanBA3", "surroundings2"])
@pytest.mark.parametrize("profile", PROFILES)
def test_pooled(pooled, pooled_file, profile, name):
    assert extracted(pooled, name, profile) == extract_all(read_labelled_rows(pooled_file), name, profile == "paper")


@pytest.mark.parametrize(("profile", "name"), [("default", "sentence"), ("default", "span"), ("paper", "span")])
def test_distinct(pooled, pooled_file, profile, name):
    rows = extract_all(read_labelled_rows(pooled_file), name, profile == "paper")
    expected = distinct(rows)
    labels = {row["row"]: row["label"] for row in rows}
    assert any(row["label"] != labels[row["row"]] for row in expected), "no first row is outvoted"
    assert extracted(pooled, name, profile, "--distinct") == expected
