"""Swaps some labels for near ones, and ranks them as cleanlab does."""

import csv
from pathlib import Path
from typing import Any

import numpy as np
from cleanlab.rank import get_label_quality_scores
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict

Labels = NDArray[np.int64]


def swap_for_near_ones(vectors: NDArray[Any], labels: Labels, seed: int) -> Labels:
    """One label in twenty becomes one of the five whose mean vectors have the highest cosine with its own."""
    random = np.random.default_rng(seed)
    means = np.stack([vectors[labels == label].mean(axis=0) for label in range(labels.max() + 1)])
    means /= np.linalg.norm(means, axis=1, keepdims=True)
    near = np.argsort(-means @ means.T, axis=1)[:, 1:6]
    swapped = labels.copy()
    rows = random.choice(len(labels), len(labels) // 20, replace=False)
    swapped[rows] = near[labels[rows], random.integers(near.shape[1], size=len(rows))]
    return swapped


def write_rows(folder: Path, vectors: NDArray[Any], labels: Labels) -> tuple[Path, Path]:
    """A file of distinct texts with these labels, and one of their vectors."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "rows.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["text", "label"], *([f"row {i}", f"c{label}"] for i, label in enumerate(labels))])
    np.save(folder / "vectors.npy", vectors.astype(np.float32))
    return folder / "rows.csv", folder / "vectors.npy"


def cleanlab_doubts(vectors: NDArray[Any], labels: Labels, c: float, jobs: int = 1) -> NDArray[np.float64]:
    """One less the self-confidence under five-fold logistic regression."""
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    model = LogisticRegression(C=c, max_iter=1000)
    probabilities = cross_val_predict(model, vectors, labels, cv=folds, method="predict_proba", n_jobs=jobs)
    return np.asarray(1 - get_label_quality_scores(labels, probabilities, method="self_confidence"), dtype=np.float64)
