"""The caller's frame, and which of its lines is which row of the project."""

from collections.abc import Hashable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from . import frames
from .command import note
from .errors import UsageError

ANNOTATIONS = ["x", "y", "cluster", "topic", "topic_name", "outlier"]
# An export has these after edits.
_MARKS_OF_EDITS = ["imported_label", "excluded"]
# The program's lists of rows have these before the user's columns.
_FINDINGS = ["row", "label", "text", "suggested", "doubt", "confidence", "similarity"]


class Source:
    """A frame whose lines with a text are, in order, the rows 0, 1, 2 and so on of a dataset."""

    def __init__(self, table: Any, roles: Mapping[str, Hashable | None]) -> None:
        """`roles` has the column's name, or None, for each of text, label, head and tail."""
        self.frame = frames.as_pandas(table)
        self._roles = {
            role: frames.position_of(self.frame, name, role)
            for role, name in roles.items()
            if name is not None or role == "text"
        }
        if ("head" in self._roles) != ("tail" in self._roles):
            raise UsageError("mentions need both a head and a tail column")
        texts = self.frame.iloc[:, self._roles["text"]]
        if not frames.is_readable(texts):
            raise UsageError(f"text={roles['text']!r}: the column holds vectors, bytes or records, and not texts")
        self._texts = frames.as_text(texts)
        self.lines = frames.positions_with_text(self._texts)
        """The position in the frame of each row."""
        self._written: set[str] = set()
        if len(self.lines) == 0:
            raise UsageError(f"text={roles['text']!r}: the column has no text")

    def write(self, file: Path) -> dict[str, str]:
        """Writes the rows as Parquet, and returns the options with which `import` reads them."""
        columns: dict[str, pa.Array] = {}
        taken = set(_MARKS_OF_EDITS)

        def add(name: Hashable, values: pa.Array) -> str:
            unique = str(name).encode(errors="replace").decode().replace("\0", " ").strip() or "_"
            while unique.casefold() in taken:  # the program's reader of Parquet ignores case
                unique += "_"
            taken.add(unique.casefold())
            columns[unique] = values
            return unique

        names = {self._roles["text"]: add(self.frame.columns[self._roles["text"]], self._texts)}
        for position, (name, column) in enumerate(self.frame.items()):
            if position not in names and (position in self._roles.values() or frames.is_readable(column)):
                names[position] = add(name, frames.as_text(column, keep_lists=position == self._roles.get("label")))
        index = self.frame.index
        if index.names != [None] or not index[self.lines].equals(pd.RangeIndex(len(self.lines))):
            for level, name in enumerate(index.names):
                add("index" if name is None else name, frames.as_text(pd.Series(index.get_level_values(level))))
        self._written = set(map(_stem, columns))
        pq.write_table(pa.table(columns).take(self.lines), file, use_dictionary=False, write_statistics=False)
        if blank := len(self.frame) - len(self.lines):
            note("rows with no text are not on the map: %s of %s", f"{blank:,}", f"{len(self.frame):,}")
        return dict.fromkeys(["label", "head", "tail"], "") | {role: names[at] for role, at in self._roles.items()}

    def beside(self, found: pd.DataFrame) -> pd.DataFrame:
        """A list of rows from the program, under the frame's index, and with the frame's columns for its copies."""
        found = found[found["row"] < len(self.lines)]
        found = found[[name for name in found.columns if name in _FINDINGS or _stem(name) not in self._written]]
        others = [at for at in range(self.frame.shape[1]) if at not in map(self._roles.get, ["text", "label"])]
        own = _make_room(self.frame.iloc[self.lines[found["row"].to_numpy()], others], list(found.columns))
        return pd.concat([part.reset_index(drop=True) for part in (found, own)], axis=1).set_axis(own.index)

    def annotate(self, exported: pd.DataFrame) -> pd.DataFrame:
        """The frame as it was given, with what the program's annotated table adds to it."""
        if len(exported) > len(self.lines):
            note("rows that were added later are not in your frame; phrasescope.open() gives them too")
            exported = exported.iloc[: len(self.lines)]
        placed = exported.set_axis(self.lines).reindex(pd.RangeIndex(len(self.frame)))
        added = self._labels(placed) | {name: placed[name] for name in ["excluded", *ANNOTATIONS] if name in placed}
        own = self.frame.reset_index(drop=True)
        if "label" in self._roles and own.columns[self._roles["label"]] == "label":
            own.isetitem(self._roles["label"], added.pop("label").array)
        own = _make_room(own, ["row", *added])
        return pd.concat([placed[["row"]], own, pd.DataFrame(added)], axis=1).set_axis(self.frame.index)

    def _labels(self, placed: pd.DataFrame) -> "dict[str, pd.Series[Any]]":
        """The labels as they are now, in the caller's own values; and after edits, as they were."""
        edited = "imported_label" in placed
        if "label" not in self._roles:
            return {"label": placed["label"]} if edited and placed["label"].notna().any() else {}
        given = self.frame.iloc[:, self._roles["label"]].reset_index(drop=True)
        if not edited:
            return {"label": given}
        now, before = placed["label"].fillna("").tolist(), placed["imported_label"].fillna("").tolist()
        values = given.tolist()
        value_of = dict(zip(before, values, strict=True)) | {"": None}
        for line, (name, old) in enumerate(zip(now, before, strict=True)):
            if name != old:
                values[line] = value_of.get(name, name)
        fits = all(name == old or (name and name in value_of) for name, old in zip(now, before, strict=True))
        return {"label": pd.Series(values, dtype=given.dtype if fits else object), "imported_label": given}


def _stem(name: str) -> str:
    """A column's name without what the program adds to tell it from one of its own."""
    return name.removeprefix("own_").rstrip("_")


def _make_room(frame: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    """Renames the columns that have one of these names, as the program's export does."""
    others = {}
    for name in names:
        if name in frame.columns:
            others[name] = f"own_{name}"
            while others[name] in frame.columns:
                others[name] += "_"
            note("your column %r is given as %r", name, others[name])
    return frame.rename(columns=others)
