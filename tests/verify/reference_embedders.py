"""Mean, DCT and GEM, formula by formula, in double precision. A text is a matrix with a row for each word."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def look_up(tokens: list[str], table: dict[str, Array], unknown: Array | None = None) -> Array:
    """With `unknown`, that vector stands for each unknown word, and for an empty text."""
    found = [table.get(token, table.get(token.lower(), unknown)) for token in tokens] or [unknown]
    dimensions = len(next(iter(table.values())))
    return np.array([vector for vector in found if vector is not None]).reshape(-1, dimensions)


def mean(words: Array, divisor: int) -> Array:
    return np.asarray(words.sum(axis=0) / max(divisor, 1))


def dct(words: Array, coefficients: int) -> Array:
    length = max(len(words), coefficients)
    positions = np.arange(len(words)) + 0.5
    return np.concatenate(
        [
            np.sqrt((2 if k else 1) / length) * np.cos(np.pi * k * positions / length) @ words
            for k in range(coefficients)
        ]
    )


def coarse_vector(words: Array, power: int) -> Array:
    values, vectors = np.linalg.eigh(words @ words.T)
    coarse = np.zeros(words.shape[1])
    for value, vector in zip(values, vectors.T, strict=True):
        if value > 1e-12 * values.max():
            lead = vector.sum() if abs(vector.sum()) > 1e-9 else vector[np.abs(vector) > 1e-9][0]
            coarse += value ** ((power - 1) / 2) * np.sign(lead) * (words.T @ vector)
    return coarse


def corpus_directions(texts: list[Array], k: int, power: int) -> tuple[Array, Array]:
    """The leading singular values of the coarse vectors, and their directions as rows."""
    coarse = np.array([coarse_vector(words, power) for words in texts if len(words)])
    _, values, directions = np.linalg.svd(coarse, full_matrices=False)
    k = min(k, int(np.sum(values > 1e-6 * values[0])))
    return values[:k], directions[:k]


def remainder(vector: Array, basis: Array) -> tuple[float, Array]:
    """The length and unit direction of what an orthonormal basis leaves of a vector."""
    rest = vector - basis.T @ (basis @ vector)
    length = float(np.linalg.norm(rest))
    return (length, rest / length) if length > 1e-6 * np.linalg.norm(vector) else (0.0, np.zeros_like(vector))


def gram_schmidt(vectors: Array) -> Array:
    """Orthonormal rows, with a row of zeros for each dependent vector."""
    basis = np.zeros_like(vectors)
    for i, vector in enumerate(vectors):
        basis[i] = remainder(vector, basis)[1]
    return basis


def gem_text(words: Array, values: Array, directions: Array, window: int, h: int) -> Array:
    best = np.argsort(-values * np.linalg.norm(words @ directions.T, axis=0), kind="stable")[:h]
    values, directions = values[best], directions[best]
    total = np.zeros(words.shape[1])
    for i, word in enumerate(words):
        if word.any():
            context = np.vstack([words[max(i - window, 0) : i], words[i + 1 : i + 1 + window]])
            length, direction = remainder(word, gram_schmidt(context))
            novelty = np.exp(length / np.linalg.norm(word))
            significance = length / (len(context) + 1)
            uniqueness = np.exp(-np.linalg.norm(values * (directions @ direction)) / h)
            total += (novelty + significance + uniqueness) * word
    return total - directions.T @ (directions @ total)


def gem(texts: list[Array], window: int = 7, k: int = 45, h: int = 17, power: int = 3) -> Array:
    values, directions = corpus_directions(texts, k, power)
    return np.array([gem_text(words, values, directions, window, min(h, len(values))) for words in texts])


def gem_paper(texts: list[Array], k: int = 45, power: int = 3) -> Array:
    _, directions = corpus_directions(texts, k, power)
    totals = np.array([words.sum(axis=0) for words in texts])
    return totals - totals @ directions.T @ directions


def unit_length(vectors: Array) -> Array:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / np.where(lengths > 0, lengths, 1))
