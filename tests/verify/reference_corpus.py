"""Reads CoType JSON lines and GloVe text."""

import gzip
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

UNLABELLED = {"None", "NA", "no_relation", ""}


@dataclass(frozen=True)
class Row:
    number: int
    text: str
    head: str
    tail: str
    label: str


def read_lines(path: Path) -> list[str]:
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [line for line in data.decode().split("\n") if line.strip()]


@cache
def read_labelled_rows(path: Path) -> list[Row]:
    rows: list[Row] = []
    for sentence in map(json.loads, read_lines(path)):
        for pair in sentence["relationMentions"]:
            rows.append(Row(len(rows), sentence["sentText"], pair["em1Text"], pair["em2Text"], pair["label"]))
    return [row for row in rows if row.label not in UNLABELLED]


@cache
def read_word_vectors(path: Path) -> dict[str, NDArray[np.float64]]:
    """Rounded to float32, as the program stores them, and then widened."""
    lines = (line.split(" ") for line in read_lines(path))
    return {word: np.array(numbers, dtype=np.float32).astype(np.float64) for word, *numbers in lines}
