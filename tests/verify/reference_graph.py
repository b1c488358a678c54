"""The similarity graph by brute force: every distance, in double precision."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import pdist, squareform

Array = NDArray[np.float64]


def pair_distances(vectors: Array) -> Array:
    """One distance for each unordered pair of rows."""
    return np.asarray(pdist(vectors))


def same_label_mean(distances: Array, labels: NDArray[np.integer]) -> float:
    first, second = np.triu_indices(len(labels), 1)
    return float(distances[labels[first] == labels[second]].mean())


def adjacency(distances: Array, threshold: float) -> NDArray[np.bool_]:
    return np.asarray(squareform(distances < threshold), dtype=bool)


def figures(distances: Array, threshold: float) -> dict[str, float]:
    """The graph's figures, under the names that the `graph` command gives them."""
    joined = adjacency(distances, threshold)
    degrees = joined.sum(axis=1)
    vertices, edges = int(np.count_nonzero(degrees)), int(degrees.sum()) // 2
    _, components = connected_components(csr_array(joined), directed=False)
    _, sizes = np.unique(components[degrees > 0], return_counts=True)
    return {
        "vertices": vertices,
        "isolated": len(degrees) - vertices,
        "edges": edges,
        "density": edges / (vertices * (vertices - 1) / 2) if edges else 0.0,
        "components": len(sizes),
        "largest_component_vertices": int(sizes.max(initial=0)),
        "max_degree": int(degrees.max()),
    }
