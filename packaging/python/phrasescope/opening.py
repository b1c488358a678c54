"""The two ways to get a Project."""

from collections.abc import Hashable
from pathlib import Path
from typing import Any

from . import command, temporary
from .command import PathLike, absolute, note, scratch_file
from .errors import Error, UsageError
from .project import Project
from .source import Source
from .vectors import vectors_of_rows

_OPTIONS_OF_ROWS = ("dataset", "keep_label")


def explore(
    frame: Any,
    text: Hashable = "text",
    label: Hashable | None = None,
    head: Hashable | None = None,
    tail: Hashable | None = None,
    vectors: Any = None,
    path: PathLike | None = None,
    show: bool = True,
    **options: object,
) -> Project:
    """Embeds a table's texts, lays them out as a map, and finds and names their topics.

    Args:
        frame: A pandas or Polars DataFrame, a Hugging Face Dataset or an Arrow Table. It is not changed.
        text: The column of texts. A row with none is not on the map, and keeps its place in all results.
        label: The column of labels, if there is one.
        head: For a relation, the column of its first mention.
        tail: The column of its second mention.
        vectors: Any model's vectors, one for each row: an array, or the name of a column. Without them the
            program embeds the texts.
        path: The project file. An existing project keeps what it has, and the same frame finds its edits and
            results there again. Without a path the project is temporary, until `Project.save`.
        show: Whether to open the window. If there is no display, a note says so.
        options: Those of `phrasescope explore`, such as `model`, `embedder`, `seed` or `unit_length`. With
            vectors, `name` names their space.

    Raises:
        UsageError: An argument cannot be used.
        Error: The program failed, with its message.
    """
    source = Source(frame, {"text": text, "label": label, "head": head, "tail": tail})
    if vectors is not None and (options.get("model") or options.get("embedder")):
        raise UsageError("give either vectors, or a model or an embedder to make them")
    matrix = None if vectors is None else vectors_of_rows(vectors, source.frame, source.lines)
    file = temporary.new_project() if path is None else absolute(path)
    try:
        project = _import_rows(source, file, {name: options.pop(name, None) for name in _OPTIONS_OF_ROWS})
        if matrix is None:
            project.space = project.call("explore", **options)["space"]
        else:
            project._add_vectors(matrix, str(options.pop("name", "vectors")), options)
            project.topics(threads=options.get("threads"))
    except BaseException:
        temporary.discard(file)
        raise
    if show:
        try:
            project.show()
        except Error as error:
            note("%s\nproject.map() shows the map in a notebook, and show=False asks for no window", error)
    return project


def _import_rows(source: Source, path: Path, options: dict[str, object]) -> Project:
    with scratch_file("frame.parquet") as file:
        imported = command.call("import", path, file, rows_only=True, **source.write(file), **options)
    # Results would be shifted against the frame. There may be more rows, which batches added at the end.
    if imported["rows"] < len(source.lines):
        raise Error(f"only {imported['rows']:,} of {len(source.lines):,} texts could be read: {imported['warnings']}")
    return Project(path, imported["dataset"], None, source)


def open(path: PathLike, dataset: str | None = None) -> Project:
    """Opens a project file, whoever made it. `dataset` chooses among several.

    Its frames are indexed by the rows' numbers, and have the user's columns as text. To get a frame's own index
    and types back, give that frame to `explore` with this path: nothing is computed again.
    """
    view = command.call("view", absolute(path), dataset=dataset)
    return Project(absolute(path), view["dataset"], view["space"])
