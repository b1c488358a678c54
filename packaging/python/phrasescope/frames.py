"""Takes the caller's table, and turns its columns into what the program reads."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from .errors import UsageError

# What the program trims from a text: Unicode's white space, and NUL.
_BLANKS = "\0\t\n\v\f\r \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_LISTS = (list, tuple, np.ndarray)


def as_pandas(table: Any) -> pd.DataFrame:
    """A copy of a pandas or Polars frame, a Hugging Face dataset or an Arrow table."""
    if isinstance(table, pd.DataFrame):
        frame = table.copy()
        frame.columns = frame.columns.to_flat_index()
        return frame
    if isinstance(table, pa.Table):
        return _of_arrow(table)
    if hasattr(table, "to_arrow") and hasattr(table, "columns"):
        return _of_arrow(table.to_arrow())
    if hasattr(table, "with_format") and hasattr(table, "features") and hasattr(table, "__len__"):
        return _of_dataset(table)
    advice = {
        "DatasetDict": 'choose a split, as in dataset["train"]',
        "LazyFrame": "call its collect() first",
        "Series": "call its to_frame() first",
    }.get(type(table).__name__, "give a pandas or Polars DataFrame, a Hugging Face Dataset or an Arrow Table")
    raise UsageError(f"a {type(table).__name__} cannot be explored: {advice}")


def _of_arrow(table: pa.Table) -> pd.DataFrame:
    # Whole numbers beside missing ones would become floats, which cannot hold a long id.
    exact = {column.type for column in table.columns if column.null_count and pa.types.is_integer(column.type)}
    frame: pd.DataFrame = table.to_pandas(types_mapper=lambda kind: pd.ArrowDtype(kind) if kind in exact else None)
    return frame


def _of_dataset(dataset: Any) -> pd.DataFrame:
    """The rows as the dataset orders and selects them, with each ClassLabel's names in place of its numbers."""
    frame = _of_arrow(dataset.with_format("arrow")[:])
    for name, feature in dataset.features.items():
        if hasattr(feature, "int2str"):
            frame[name] = pd.Categorical.from_codes(frame[name].fillna(-1).to_numpy(int), feature.names)
        elif hasattr(item := getattr(feature, "feature", None), "int2str"):
            frame[name] = frame[name].map(item.int2str, na_action="ignore")  # type: ignore[union-attr]
    return frame


def position_of(frame: pd.DataFrame, name: Hashable, role: str) -> int:
    """The position of the column that the argument `role` names."""
    if not isinstance(name, Hashable):
        raise UsageError(f"{role} must be the name of a column, not a {type(name).__name__}")
    found = [position for position, column in enumerate(frame.columns) if column == name]
    if len(found) > 1:
        raise UsageError(f"{role}={name!r}: {len(found)} columns have that name")
    if not found:
        names = ", ".join(map(repr, frame.columns[:30])) + (", ..." if frame.shape[1] > 30 else "")
        raise UsageError(f"{role}={name!r}: there is no such column; the columns are {names}")
    return found[0]


def is_readable(column: "pd.Series[Any]") -> bool:
    """Whether the values can be shown as text, judging by the first few. Vectors, images and records cannot."""
    for value in column.dropna().head(20).tolist():
        if isinstance(value, bytes | Mapping) or getattr(value, "ndim", 0) > 1:
            return False
        if is_list(value) and not all(item is None or isinstance(item, str) for item in value):
            return False
    return True


def is_list(value: object) -> bool:
    return isinstance(value, _LISTS) and getattr(value, "ndim", 1) > 0


def as_text(column: "pd.Series[Any]", keep_lists: bool = False) -> pa.Array:
    """The values as text, which is how a project stores them. A list is joined by spaces, unless lists are kept."""
    if column.dtype.kind in "mM":
        column = column.astype(str).mask(column.isna().to_numpy())
    try:
        array = pa.array(column, from_pandas=True)
        if pa.types.is_dictionary(array.type):
            array = array.cast(array.type.value_type)
        if not isinstance(array.type, pa.BaseExtensionType):
            return array.cast(pa.large_string())
    except (pa.ArrowException, ValueError, TypeError, OverflowError):
        pass  # mixed types, lists, or objects that only Python can print
    values = [None if gone else value for value, gone in zip(column.tolist(), column.isna().tolist(), strict=True)]
    if keep_lists and any(map(is_list, values)):
        return pa.array([_texts_of(value) for value in values], pa.list_(pa.string()))
    return pa.array([" ".join(_texts_of(value)) for value in values], pa.large_string())


def _texts_of(value: Any) -> list[str]:
    """A list's items, or else the one value. Half of a surrogate pair, or a byte that is not UTF-8, becomes a mark."""
    items = [item for item in (value if is_list(value) else [value]) if item is not None]
    texts = [item.decode(errors="replace") if isinstance(item, bytes) else str(item) for item in items]
    return [text.encode(errors="replace").decode() for text in texts]


def positions_with_text(texts: pa.Array) -> NDArray[np.intp]:
    lengths = pc.binary_length(pc.utf8_trim(texts, _BLANKS)).fill_null(0)
    return np.flatnonzero(np.asarray(lengths))
