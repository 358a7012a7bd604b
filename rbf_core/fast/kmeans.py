"""The k-means of `rbf_core.centers` for many rows or many centers."""

import numpy as np

from rbf_core.arrays import Floats, Ints
from rbf_core.fast.blocks import row_blocks
from rbf_core.fast.distances import squared_distances


def _assign(X: Floats, centers: Floats) -> Ints:
    blocks = row_blocks(len(X), len(centers))
    return np.concatenate([squared_distances(X[rows], centers).argmin(axis=1) for rows in blocks])


def _move(X: Floats, labels: Ints, k: int) -> Floats:
    sizes = np.bincount(labels, minlength=k)
    sums = np.column_stack([np.bincount(labels, column, k) for column in (X - X[0]).T])
    centers = X[0] + sums / np.maximum(sizes, 1)[:, None]
    for empty in np.flatnonzero(sizes == 0):
        centers[empty] = X[squared_distances(X, centers[sizes > 0]).min(axis=1).argmax()]
        sizes[empty] = 1
    return centers


def settle(X: Floats, start: Floats, max_rounds: int = 300) -> Floats:
    """The centers on which k-means ends, with no record of the rounds."""
    centers, labels = start, _assign(X, start)
    for _ in range(max_rounds):
        centers = _move(X, labels, len(start))
        before, labels = labels, _assign(X, centers)
        if np.array_equal(labels, before):
            break
    return centers
