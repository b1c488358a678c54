"""Checks the caller's vectors, and takes those of the project's rows."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import frames
from .errors import UsageError


def vectors_of_rows(vectors: Any, frame: pd.DataFrame, lines: NDArray[np.intp]) -> NDArray[np.float32]:
    """The vectors at `lines`, from a column of the frame or from something that has a vector for each of its lines."""
    if isinstance(vectors, str | int):
        vectors = frame.iloc[:, frames.position_of(frame, vectors, "vectors")]
    values = _as_array(vectors, frame)
    if len(values) != len(frame):
        raise UsageError(
            f"there are {len(values):,} vectors for {len(frame):,} rows; give one for each row, even if it has no text"
        )
    if len(lines) < len(values):
        values = values[lines]

    def place(row: int) -> str:
        label: Hashable = frame.index[lines[row] : lines[row] + 1].tolist()[0]
        return f"the vector at position {lines[row]} (index {label!r})"

    if values.ndim == 1:
        lengths = np.array([len(value) if getattr(value, "ndim", frames.is_list(value)) else 0 for value in values])
        usual = int(np.bincount(lengths).argmax())
        if usual == 0 and not lengths.any():
            raise UsageError("vectors must have a list of numbers for each row, not a single value")
        if len(odd := np.flatnonzero(lengths == 0)):
            raise UsageError(f"{place(odd[0])} is missing")
        if len(odd := np.flatnonzero(lengths != usual)):
            raise UsageError(f"{place(odd[0])} has {lengths[odd[0]]} values, and most have {usual}")
    matrix = _as_matrix(values)
    if len(odd := np.flatnonzero(~np.isfinite(matrix).all(axis=1))):
        raise UsageError(f"{place(odd[0])} has a value that is missing, infinite or too large")
    return matrix


def _as_array(vectors: Any, frame: pd.DataFrame) -> NDArray[Any]:
    """A matrix, or else an array with an object for each line."""
    if isinstance(vectors, pd.Series | pd.DataFrame):
        index = vectors.index
        if len(index) == len(frame) and not index.equals(frame.index) and index.isin(frame.index).all():
            raise UsageError(
                "the vectors have the frame's index in another order: give vectors.loc[frame.index] to pair them by "
                "index, or vectors.to_numpy() to pair them by position"
            )
    if hasattr(vectors, "detach"):  # a PyTorch tensor
        vectors = vectors.detach().cpu().float()
    elif hasattr(vectors, "toarray"):  # a sparse matrix
        vectors = vectors.toarray()
    if hasattr(vectors, "__array__") and np.ndim(array := np.asarray(vectors)) > 0:
        return array
    try:
        return np.fromiter(vectors, dtype=object)
    except TypeError:
        raise UsageError(f"vectors must be an array or a column's name, not a {type(vectors).__name__}") from None


def _as_matrix(values: NDArray[Any]) -> NDArray[np.float32]:
    try:
        with np.errstate(over="ignore"):
            matrix = np.ascontiguousarray(values.tolist() if values.ndim == 1 else values, dtype=np.float32)
    except (TypeError, ValueError) as error:
        raise UsageError(f"the vectors are not lists of numbers: {error}") from None
    if matrix.ndim != 2 or matrix.shape[1] == 0:
        raise UsageError(f"the vectors have the shape {matrix.shape}, and must have the shape (rows, dimensions)")
    return matrix
