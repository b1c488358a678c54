"""A dataset in a project file. Each method is a command of the program, so it sees what the window has stored."""

import html
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from . import command, temporary
from .command import PathLike, absolute, note, scratch_file
from .display import Draw, Figure, Map
from .errors import Error, UsageError
from .source import Source
from .vectors import vectors_of_rows
from .window import open_window


class Project:
    """Made by `phrasescope.explore` or `phrasescope.open`.

    Wherever a method takes `**options`, they are those of its command, as in `unit_length=True` for `--unit-length`.
    """

    def __init__(self, path: Path, dataset: str, space: str | None, source: Source | None = None) -> None:
        self.path = path
        """The project file."""
        self.dataset = dataset
        """The dataset's name in that file."""
        self.space = space
        """The space that methods use unless they are given another. It can be changed."""
        self.window: subprocess.Popen[bytes] | None = None
        """The process that `show` last started. Its `wait()` returns when the window is closed."""
        self._source = source

    def rows(self, space: str | None = None, **options: object) -> pd.DataFrame:
        """Every row with its label as it is now, and its `x`, `y`, `cluster`, `topic`, `topic_name` and `outlier`.

        Those are missing where the space lacks the row. `layout="tsne"` gives the places on another map.
        """
        if {"rows", "label"} & options.keys():
            raise UsageError("rows() gives every row; filter the frame that it returns")
        table = self._export("annotated", self._space(space), **options)
        for name in {"label", "imported_label"}.intersection(table.columns):
            table[name] = table[name].mask(table[name] == "")
        return table if self._source is None else self._source.annotate(table)

    def vectors(self, space: str | None = None) -> NDArray[np.float32]:
        """A vector for each line of `rows()`, in that order. It is all NaN where the space lacks the row."""
        space = self._space(space)
        with scratch_file("vectors.npy") as file:
            self.call("export", what="vectors", space=space, out=file)
            found: NDArray[np.float32] = np.load(file)
        rows = self._export("coordinates", space)["row"].to_numpy(np.int64)
        if len(rows) != len(found):
            raise Error(f"{self.path}: the rows of {space} were edited meanwhile; ask again")
        frame, lines = self._frame_and_lines()
        known = rows < len(lines)
        if len(found) == len(frame) and known.all():
            return found
        vectors = np.full((len(frame), found.shape[1]), np.nan, np.float32)
        vectors[lines[rows[known]]] = found[known]
        return vectors

    def scores(self, **options: object) -> pd.DataFrame:
        """A line for each space, with its scores. `add="silhouette"` computes a further one."""
        return pd.DataFrame(self.call("results", **options))

    def run(
        self, embedder: str | list[str] | None = None, extraction: str | list[str] | None = None, **options: object
    ) -> pd.DataFrame:
        """Embeds and scores the spaces that the project lacks, and returns the scores of all that were asked for.

        The extraction is `sentence` unless you give others, or a `study`.
        """
        if extraction is None and "study" not in options:
            extraction = "sentence"
        spaces = self.call("run", embedder=embedder, extraction=extraction, **options)
        if not isinstance(spaces, list):  # an estimate, or the name of a study file
            return pd.DataFrame([spaces])
        self.space = self.space or next(space["space"] for space in spaces if "problem" not in space)
        return pd.DataFrame(spaces)

    def add_vectors(self, vectors: Any, name: str, **options: object) -> str:
        """Adds and scores another model's vectors, one for each line of `rows()`. Returns the new space's name."""
        return self._add_vectors(vectors_of_rows(vectors, *self._frame_and_lines()), name, options)

    def topics(self, space: str | None = None, **options: object) -> pd.DataFrame:
        """Each topic's number, `name`, `rows` and `parent`. `level=1` gives broader ones."""
        topics = self.call("topics", space=self._space(space), **options)
        return pd.DataFrame(topics).astype({"parent": "Int64"})

    def labels(self, space: str | None = None, **options: object) -> pd.DataFrame:
        """How well the space tells each label from the others: its `precision`, `recall` and `f1`."""
        found = self.call("labels", space=self._space(space), **options)
        return pd.DataFrame(found["labels"] if isinstance(found, dict) else found)

    def review(self, space: str | None = None, **options: object) -> pd.DataFrame:
        """The rows whose labels are most in `doubt`, with the `suggested` ones; 100 unless you give `top`."""
        return self._indexed(self.call("review", space=self._space(space), **options))

    def search(self, text: str, space: str | None = None, **options: object) -> pd.DataFrame:
        """The rows that are nearest in meaning to a text, with their `similarity`; 10 unless you give `top`."""
        return self._indexed(self.call("search", text=text, space=self._space(space), **options))

    def figure(self, kind: str, space: str | list[str] | None = None, **options: Any) -> Figure:
        """A figure such as `map`, `sweep` or `confusion`. `out="figure.pdf"` also saves it.

        A map starts as the window shows it, in this project's `space`. Other kinds have their command's defaults.
        """
        out = options.pop("out", None)
        figure = Figure(kind, self._drawing(kind, space, options), options.get("dpi"))
        if out is not None:
            figure.save(out)
        return figure

    def map(self, space: str | list[str] | None = None, height: int = 640, **options: object) -> Map:
        """The map as a page to explore in a notebook, `height` pixels high. It takes the options of a `map` figure."""
        return Map(self._drawing("map", space, options), height)

    def show(self) -> None:
        """Opens the window, unless it is open, and returns without waiting for it to be closed."""
        if self.window is not None and self.window.poll() is None:
            return
        self.window = open_window(self.path)
        temporary.keep(self.path)
        if not self.call("view")["shown_first"]:
            note("the window opens on the project's last dataset; choose %r in its top bar", self.dataset)

    def selection(self, name: str | None = None) -> pd.DataFrame:
        """The lines of `rows()` that are selected in the window, or that were given this name there."""
        view = self.call("view")
        if name is not None and name not in view["selections"]:
            raise UsageError(f"no selection is called {name!r}; the names are {list(view['selections'])}")
        rows = self.rows() if self.space else self._export("rows", None)
        return rows[rows["row"].isin(view["selected"] if name is None else view["selections"][name]).to_numpy(bool)]

    def selections(self) -> list[str]:
        """The names that selections were given in the window."""
        return list(self.call("view")["selections"])

    def save(self, path: PathLike) -> "Project":
        """Copies the project to a new file, and returns the copy. An open window stays on this one."""
        command.call("save-as", self.path, absolute(path))
        return Project(absolute(path), self.dataset, self.space, self._source)

    def call(self, name: str, /, *arguments: object, **options: object) -> Any:
        """Runs any command on this dataset and returns its JSON, as in `call("duplicates", similarity=0.9)`.

        Its rows are numbered as in the column `row` of `rows()`.
        """
        if name in ("figures", "save-as"):  # these are about the whole file
            return command.call(name, self.path, *arguments, **options)
        if name == "delete" and not any(options.values()):
            raise UsageError("say what to delete: space=, figure=, benchmarks=, or dataset= for a whole dataset")
        if name != "delete" or options.get("space"):
            options = {"dataset": self.dataset} | options
        return command.call(name, self.path, *arguments, **options)

    def __repr__(self) -> str:
        lifetime = ", temporary until save()" if temporary.holds(self.path) else ""
        return f"<phrasescope.Project {self.path}{lifetime}: dataset {self.dataset!r}, space {self.space!r}>"

    def _repr_html_(self) -> str | None:
        if self.space is None:
            return None
        return f"<div>{self.map()._repr_html_()}<small>{html.escape(repr(self)[1:-1])}</small></div>"

    def _space(self, space: str | None) -> str:
        if chosen := space or self.space:
            return chosen
        raise Error(f"{self.path}: the dataset has no space yet; run() makes one")

    def _export(self, what: str, space: str | None, **options: object) -> pd.DataFrame:
        with scratch_file(f"{what}.parquet") as file:
            self.call("export", what=what, space=space, out=file, **options)
            table = pq.read_table(file)
        frame: pd.DataFrame = table.to_pandas(types_mapper={pa.int64(): pd.Int64Dtype()}.get)
        return frame

    def _frame_and_lines(self) -> tuple[pd.DataFrame, NDArray[np.intp]]:
        """The caller's frame or one with a line for each row, and the position in it of each row."""
        if self._source is not None:
            return self._source.frame, self._source.lines
        count = self.call("view")["rows"]
        return pd.DataFrame(index=pd.RangeIndex(count)), np.arange(count)

    def _indexed(self, records: list[dict[str, Any]]) -> pd.DataFrame:
        """Records about rows, under the index that `rows()` has."""
        rows = np.array([record["row"] for record in records], np.int64)
        found = pd.DataFrame(records or {"row": rows}, index=rows)
        return found if self._source is None else self._source.beside(found)

    def _add_vectors(self, vectors: NDArray[np.float32], name: str, options: dict[str, object]) -> str:
        view = self.call("view")
        if 0 < view["labelled_rows"] < view["rows"]:
            options = {"unlabelled": True} | options
        with scratch_file("vectors.npy") as file:
            np.save(file, vectors)
            [space] = self.call("import", sentence_vectors=file, name=name, by_position=True, **options)["spaces"]
        if "problem" in space:
            raise Error(f"{space['space']} could not be scored: {space['problem']}")
        self.space = self.space or space["space"]
        return str(space["space"])

    def _drawing(self, kind: str, space: str | list[str] | None, options: dict[str, object]) -> Draw:
        if "color" in options:
            options["colour"] = options.pop("color")
        if kind == "map":
            stored = {name.replace("-", "_"): value for name, value in self.call("view")["map"].items()}
            options, space = stored | options, space or self._space(None)
        return lambda **more: self.call("figure", kind, space=space, **(more | options))
