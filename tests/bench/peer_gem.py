"""GEM in batched numpy: texts of one length together, on Gram matrices, with the batches spread over threads."""

from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

Floats = NDArray[np.float64]
Vectors = NDArray[np.float32]
Ids = NDArray[np.int64]

WINDOW, DIRECTIONS, REMOVED = 7, 45, 17
BATCH_WORDS = 4096


def coarse_vectors(words: Floats) -> Floats:
    """`words` is texts x length x dimensions."""
    values, vectors = np.linalg.eigh(words @ words.transpose(0, 2, 1))
    weights = np.where(values > 1e-12 * values[:, -1:], values, 0) * np.sign(vectors.sum(axis=1))
    coarse: Floats = ((vectors @ weights[:, :, None]).transpose(0, 2, 1) @ words)[:, 0]
    return coarse


def word_weights(words: Floats, along: Floats) -> Floats:
    """`along` is each word's products with the chosen directions, times their singular values."""
    texts, length, _ = words.shape
    padded = np.zeros((texts, length + 2 * WINDOW, length + 2 * WINDOW))
    padded[:, WINDOW:-WINDOW, WINDOW:-WINDOW] = words @ words.transpose(0, 2, 1)
    squared = np.einsum("tii->ti", padded)[:, WINDOW:-WINDOW]
    context = np.arange(length)[:, None] + np.delete(np.arange(2 * WINDOW + 1), WINDOW)
    gram = padded[:, context[:, :, None], context[:, None, :]]
    products = padded[:, np.arange(length)[:, None] + WINDOW, context]
    # A little ridge stands in for skipping repeated words, and lets one batched solve do every window.
    gram += 1e-13 * squared.max() * np.eye(2 * WINDOW)
    coefficients = np.linalg.solve(gram, products[..., None])[..., 0]
    remainder = squared - (coefficients * products).sum(axis=2)
    novel = remainder > 1e-9 * squared
    remainder = np.sqrt(np.where(novel, remainder, 1))
    mixing = np.zeros((texts, length, length + 2 * WINDOW))
    mixing[:, np.arange(length)[:, None], context] = coefficients
    left = np.linalg.norm(along - mixing[:, :, WINDOW:-WINDOW] @ along, axis=2)
    neighbours = np.minimum(np.arange(length), WINDOW) + np.minimum(np.arange(length)[::-1], WINDOW)
    weights = np.exp(remainder / np.sqrt(squared)) + remainder / (neighbours + 1) + np.exp(-left / remainder / REMOVED)
    return np.where(novel, weights, 2.0)


def gem(texts: list[list[int]], table: Vectors, threads: int) -> Vectors:
    by_length = defaultdict(list)
    for row, text in enumerate(texts):
        if text:
            by_length[len(text)].append(row)
    batches = []
    for length, rows in by_length.items():
        size = max(1, BATCH_WORDS // length)
        batches += [rows[at : at + size] for at in range(0, len(rows), size)]
    wide = table.astype(np.float64)
    coarse = np.zeros((len(texts), table.shape[1]))
    result = np.zeros(coarse.shape, np.float32)

    def ids(rows: list[int]) -> Ids:
        return np.array([texts[row] for row in rows])

    def fit(rows: list[int]) -> None:
        coarse[rows] = coarse_vectors(wide[ids(rows)])

    with threadpool_limits(1), ThreadPoolExecutor(threads) as pool:
        list(pool.map(fit, batches))
    values, vectors = np.linalg.eigh(coarse.T @ coarse)
    directions = vectors[:, ::-1][:, :DIRECTIONS]
    scaled = wide @ directions * np.sqrt(values[::-1][:DIRECTIONS])

    def embed(rows: list[int]) -> None:
        batch = ids(rows)
        words, along = wide[batch], scaled[batch]
        chosen = np.argsort(-np.square(along).sum(axis=1), axis=1)[:, :REMOVED]
        weights = word_weights(words, np.take_along_axis(along, chosen[:, None, :], axis=2))
        sums = (weights[:, None, :] @ words)[:, 0]
        mask = np.zeros((len(rows), DIRECTIONS))
        np.put_along_axis(mask, chosen, 1, axis=1)
        result[rows] = sums - (sums @ directions * mask) @ directions.T

    with threadpool_limits(1), ThreadPoolExecutor(threads) as pool:
        list(pool.map(embed, batches))
    return result
