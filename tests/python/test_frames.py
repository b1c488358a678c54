"""Whatever the caller's frame is like, results belong to the right lines, or there is a clear error."""

import datetime
import decimal
import uuid

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from pandas.testing import assert_frame_equal, assert_index_equal

import phrasescope
from phrasescope import UsageError

ADDED = ["x", "y", "cluster", "topic", "topic_name", "outlier"]
BLANKS = {0: None, 10: "", 11: " \t\n", 40: np.nan, 41: "\u3000\xa0\u2003", 60: "\0", 89: pd.NA}


def explore(frame, **arguments):
    return phrasescope.explore(frame, show=False, **arguments)


@pytest.mark.parametrize(
    "index",
    [
        pd.RangeIndex(90),
        pd.Index(np.arange(90)[::-1] // 4),
        pd.Index([f"id {line % 7}" for line in range(90)], name="text"),
        pd.MultiIndex.from_product([["a", "b"], pd.date_range("2024-01-01", periods=45)], names=["part", None]),
    ],
    ids=["plain", "repeated", "strings", "two levels"],
)
def test_missing_texts_keep_their_place_under_any_index(frame, vectors, index, caplog):
    frame["text"] = pd.Series([BLANKS.get(line, text) for line, text in enumerate(frame["text"])], dtype=object)
    frame.index = index
    vectors[10] = np.nan  # a row with no text needs no vector
    before = frame.copy()
    project = explore(frame, vectors=vectors)
    assert_frame_equal(frame, before)
    assert "rows with no text are not on the map: 7 of 90" in caplog.text

    rows = project.rows()
    assert list(rows.columns) == ["row", "text", "subject", "amount", *ADDED]
    assert_frame_equal(rows[before.columns], before)
    blank = np.isin(np.arange(90), list(BLANKS))
    assert (rows[["row", *ADDED]].isna().to_numpy() == blank[:, None]).all()
    assert rows["row"][~blank].tolist() == list(range(83))
    assert len(set(zip(rows["subject"][~blank], rows["topic"][~blank], strict=True))) == 3 == rows["topic"].nunique()
    np.testing.assert_array_equal(project.vectors(), np.where(blank[:, None], np.nan, vectors))


def test_rows_that_a_space_leaves_out_are_missing(frame, vectors):
    frame.loc[2, "text"] = ""
    frame.loc[5, "subject"] = None
    project = explore(frame, label="subject", vectors=vectors)
    assert project.rows()["topic"].isna().tolist() == [line == 2 for line in range(90)]  # no label is no reason
    project.call("edit", exclude=[2, 3])
    rows = project.rows()
    assert rows.index[rows["topic"].isna()].tolist() == [2, 3, 4]
    assert rows.index[rows["excluded"].fillna(0) == 1].tolist() == [3, 4]
    vectors[2:5] = np.nan
    np.testing.assert_array_equal(project.vectors(), vectors)


def test_plain_work_is_quiet_and_changing_the_frame_later_shifts_nothing(frame, vectors, caplog):
    project = explore(frame, vectors=vectors)
    project.scores()
    assert caplog.text == ""
    before = frame.copy()
    frame.index = frame.index[::-1]
    frame.iloc[0, 0] = "changed"
    assert_frame_equal(project.rows()[before.columns], before)


def test_columns_of_any_kind_come_back_unchanged(frame, vectors):
    frame = frame.rename(columns={"text": "--the text", "amount": 7})
    odd = {
        "mixed": [1, "two", None],
        "huge": [10**30, 1, 2],
        "objects": [object(), uuid.UUID(int=1), decimal.Decimal("1.5")],
        "complex": [1j, 2j, 3j],
        "records": [{"a": 1}, {"b": [2]}, None],
        "bytes": [b"\xff", b"", None],
        "tags": [["a", "b"], [], None],
        "infinite": [np.inf, np.nan, 0.1],
        "days": [datetime.date(2024, 2, 29)] * 3,
        "MIXED": [True, False, True],
        "excluded": ["maybe"] * 3,
        "imported_label": ["mine"] * 3,
        "Topic": ["mine"] * 3,
    }
    for name, values in odd.items():
        frame[name] = values * 30
    frame["halves"] = pd.Series(["\ud83d", "é", None] * 30, dtype=object)
    frame["zoned"] = pd.date_range("2024-03-30", periods=90, tz="Europe/Oslo")
    frame["month"] = pd.period_range("2024-01", periods=90, freq="M")
    frame["wait"] = pd.to_timedelta(np.arange(90), unit="h")
    frame["band"] = pd.cut(np.arange(90), 3)
    frame["small"] = np.ones(90, np.float16)
    frame["embedding"] = list(vectors)
    frame.insert(1, "mixed", 0, allow_duplicates=True)

    project = explore(frame, text="--the text", vectors="embedding")
    rows = project.rows()
    assert list(rows.columns) == ["row", *frame.columns, *ADDED]
    assert_frame_equal(rows.iloc[:, 1:-6], frame)
    np.testing.assert_array_equal(project.vectors(), vectors)

    stored = phrasescope.open(project.path).rows()
    assert list(stored.columns[-6:]) == ADDED
    first = stored.iloc[0]
    assert first[["tags", "huge", "infinite", "days", "month", "own_Topic"]].tolist() == [
        "a b", str(10**30), "inf", "2024-02-29", "2024-01", "mine"
    ]  # fmt: skip
    assert stored["mixed_"][:3].tolist() == ["1", "two", ""]


def test_a_column_with_the_name_of_a_result_is_kept(frame, vectors, caplog):
    frame = frame.assign(x=1, own_x=2, row=3, label=4, doubt=5)
    frame.loc[7, "subject"] = "boats"
    project = explore(frame, label="subject", vectors=vectors)
    first = project.review().iloc[0]
    assert first[["row", "own_row", "label", "own_doubt"]].tolist() == [7, 3, "boats", 5] and first["doubt"] < 1
    rows = project.rows()
    assert rows.loc[1, ["own_x_", "own_x", "own_row", "own_label", "row", "label"]].tolist() == [1, 2, 3, 4, 1, "music"]
    assert rows["x"].nunique() == 90
    assert "your column 'x' is given as 'own_x_'" in caplog.text


def test_no_column_gets_a_role_unasked(frame):
    frame = frame.assign(label="a", head="the", tail="n1", x1=0.5, x2=np.arange(90) / 7, x3=0.25)
    project = explore(frame)
    [dataset] = project.call("info")["datasets"]
    assert (dataset["labels"], dataset["rows_with_mentions"]) == (0, 0)
    assert project.scores()["space"].tolist() == ["mean/sentence"] == [project.space]
    assert project.rows()["label"].tolist() == ["a"] * 90


def test_mentions_give_spans(frame):
    frame = frame.assign(first=frame["text"].str.split().str[1], last=frame["text"].str.split().str[3])
    project = explore(frame, label="subject", head="first", tail="last")
    assert project.scores()["extraction"].tolist() == ["sentence", "span", "spanBA2"]
    assert project.call("extract", extraction="span")[1]["text"] == "violin concert melody"


def test_edited_labels_come_back_in_the_callers_values(frame, vectors):
    frame["label"] = np.arange(90) % 3
    frame.loc[0, "text"] = None
    project = explore(frame, label="label", vectors=vectors)
    project.call("edit", relabel=[0], as_="2")
    rows = project.rows()
    assert rows["label"].dtype == frame["label"].dtype
    assert rows["label"][:4].tolist() == [0, 2, 2, 0]
    assert rows["imported_label"].tolist() == frame["label"].tolist()
    project.call("edit", relabel=[1], as_="new")
    project.call("edit", relabel=[2], as_="None")
    assert project.rows()["label"][:5].tolist() == [0, 2, "new", None, 1]


def test_an_arrow_table_keeps_long_ids_and_gives_its_vectors(frame, vectors):
    ids = [None, *range(2**60 + 1, 2**60 + 90)]
    column = pa.FixedSizeListArray.from_arrays(pa.array(vectors.ravel()), 24)
    table = pa.table({"text": frame["text"].str.split().tolist(), "id": ids, "vector": column})
    project = explore(table, vectors="vector")
    assert project.rows()["id"][1:].tolist() == ids[1:]
    assert project.call("extract", extraction="sentence")[0]["text"] == frame["text"][0]
    np.testing.assert_array_equal(project.vectors(), vectors)


def with_item(vectors, value):
    return [*vectors[:5].tolist(), value, *vectors[6:].tolist()]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda vectors: vectors[:89], "89 vectors for 90 rows"),
        (lambda vectors: vectors.T, "24 vectors for 90 rows"),
        (lambda vectors: vectors[:, 0], "a list of numbers for each row"),
        (lambda vectors: vectors[:, :, None], r"shape \(89, 24, 1\)"),
        (lambda vectors: with_item(vectors, [1.0] * 23), r"position 5 \(index 84\) has 23 values, and most have 24"),
        (lambda vectors: with_item(vectors, None), "position 5 .* is missing"),
        (lambda vectors: with_item(vectors, [np.nan] * 24), "position 5 .* missing, infinite"),
        (lambda vectors: with_item(vectors, ["a"] * 24), "not lists of numbers"),
        (lambda vectors: pd.DataFrame(vectors), "index in another order"),
        (lambda vectors: "text", "a list of numbers for each row"),
        (lambda vectors: "vector", "vectors='vector': there is no such column"),
        (lambda vectors: 1.5, "not a float"),
    ],
)
def test_faulty_vectors_are_refused_before_anything_is_stored(frame, vectors, spoil, message, tmp_path):
    frame.loc[1, "text"] = None
    frame.index = frame.index[::-1]
    with pytest.raises(UsageError, match=message):
        explore(frame, vectors=spoil(vectors), path=tmp_path / "new.phrasescope")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("spoil", "arguments", "message"),
    [
        (None, {"text": "Text"}, "text='Text': there is no such column; the columns are 'text', 'subject', 'amount'"),
        (None, {"label": "class"}, "label='class': there is no such column"),
        (None, {"label": ["a", "b"]}, "label must be the name of a column"),
        (None, {"head": "subject"}, "both a head and a tail"),
        (None, {"vectors": "amount", "model": "other"}, "either vectors, or a model"),
        (lambda frame: frame.set_axis(["text", "text", "n"], axis=1), {}, "2 columns have that name"),
        (lambda frame: frame.assign(text=" "), {}, "has no text"),
        (lambda frame: frame[:0], {}, "has no text"),
        (lambda frame: frame.assign(text=[[0.5]] * 90), {}, "holds vectors"),
        (lambda frame: frame["text"], {}, "to_frame"),
        (lambda frame: "rows.csv", {}, "a str cannot be explored"),
    ],
)
def test_faulty_arguments_are_explained(frame, spoil, arguments, message):
    with pytest.raises(UsageError, match=message):
        explore(spoil(frame) if spoil else frame, **arguments)


def test_lists_of_rows_have_the_callers_index(project):
    doubtful = project.review(top=3)
    assert doubtful.index[0] == "r7"
    assert doubtful.iloc[0][["row", "label", "suggested"]].tolist() == [6, "boats", "music"]
    assert list(doubtful.columns) == ["row", "label", "suggested", "doubt", "text", "amount"]
    assert doubtful["amount"].iloc[0] == 3.5
    assert_index_equal(project.selection().index, project.rows().index[:0])
