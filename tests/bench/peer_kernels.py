"""The single peers: faiss's k-means, a bare edge count, and the machine's matrix-product peak."""

import time

import faiss
import numpy as np
from peer_gem import Vectors

TILE = 2048


def faiss_kmeans(vectors: Vectors, clusters: int, starts: int = 10) -> float:
    """The least inertia of k-means on all the rows, with the product's stopping rule, which faiss itself lacks.

    Its own loop cannot stop on a tolerance, so this one calls its assignment and its centre update. A start is a
    random choice of rows, as faiss makes it.
    """
    rows, dimensions = vectors.shape
    stillness = 1e-4 * vectors.var(axis=0).mean()
    random = np.random.default_rng(0)
    inertias = []
    for _ in range(starts):
        centres = vectors[random.choice(rows, clusters, replace=False)]
        model = faiss.Clustering(dimensions, clusters)
        model.niter, model.max_points_per_centroid = 1, rows
        model.check_input_data_for_NaNs = False
        faiss.copy_array_to_vector(centres.ravel(), model.centroids)
        index = faiss.IndexFlatL2(dimensions)
        for _ in range(300):
            model.train(vectors, index)
            before, centres = centres, faiss.vector_to_array(model.centroids).reshape(clusters, dimensions)
            if np.square(centres - before).sum() <= stillness:
                break
        inertias.append(float(index.search(vectors, 1)[0].sum(dtype=np.float64)))
    return min(inertias)


def count_edges(vectors: Vectors, threshold: float) -> int:
    """In float32, so pairs near the threshold may fall on either side. The lengths ride in two more columns."""
    centred = vectors - vectors.mean(axis=0)
    half = (np.square(centred).sum(axis=1, keepdims=True) - np.float32(threshold**2 / 2)) / 2
    ones = np.ones_like(half)
    left, right = np.hstack([centred, -half, ones]), np.hstack([centred, ones, -half])
    twice = -len(vectors)
    for i in range(0, len(vectors), TILE):
        for j in range(i, len(vectors), TILE):
            twice += (1 if i == j else 2) * int(np.count_nonzero(left[i : i + TILE] @ right[j : j + TILE].T > 0))
    return twice // 2


def peak_gflops() -> float:
    """The best of several large float32 products."""
    matrix = np.ones((4096, 4096), np.float32)
    other, out = matrix.copy(), matrix.copy()
    times = []
    for _ in range(4):
        began = time.perf_counter()
        np.matmul(matrix, other, out=out)
        times.append(time.perf_counter() - began)
    return 2 * 4096**3 / min(times) / 1e9
