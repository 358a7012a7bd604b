"""What `rbf_core.units` computes, without its array of N × K × D gaps.

Small problems go to the plain functions themselves.
"""

import numpy as np

from rbf_core import units as plain
from rbf_core.arrays import Floats
from rbf_core.bases import FAR, Basis, respond
from rbf_core.fast.blocks import row_blocks

FEW_GAPS = 10_000
_FAINTEST = np.exp(-FAR / 2)


def _is_small(X: Floats, centers: Floats) -> bool:
    return X.size * len(centers) <= FEW_GAPS


def _by_column(*arrays: Floats) -> list[Floats]:
    """The same numbers in column order, where NumPy sums over a few features much faster."""
    return [np.asfortranarray(array, dtype=float) for array in arrays]


def squared_distances(X: Floats, centers: Floats) -> Floats:
    """‖x − c‖² for each row of X (N, D) and each center (K, D), as (N, K)."""
    if _is_small(X, centers):
        return plain.squared_distances(*_by_column(X, centers))
    return _by_differences(X, centers) if X.shape[1] <= 3 else _by_product(X, centers)


def _by_differences(X: Floats, centers: Floats) -> Floats:
    squares = (X[:, :1] - centers[:, 0]) ** 2
    for column in range(1, X.shape[1]):
        squares += (X[:, column, None] - centers[:, column]) ** 2
    return squares


def _by_product(X: Floats, centers: Floats) -> Floats:
    # a² + b² − 2ab is one fast matrix product, but it cancels when a and b are large and close.
    # So measure from the middle of the centers, and redo the pairs where it still cancels.
    middle = centers.mean(axis=0)
    a, b = X - middle, centers - middle
    a2 = np.einsum("nd,nd->n", a, a)
    squares = a @ (-2 * b.T)
    squares += np.einsum("kd,kd->k", b, b)
    squares += a2[:, None]
    rows, units = np.divmod(np.flatnonzero(squares < 1e-6 * a2[:, None]), len(centers))
    for part in row_blocks(len(rows), X.shape[1]):
        gaps = X[rows[part]] - centers[units[part]]
        squares[rows[part], units[part]] = np.einsum("nd,nd->n", gaps, gaps)
    return squares


def scaled_squares(X: Floats, centers: Floats, sigma: float | Floats) -> Floats:
    """z = r² / σ² as (N, K). σ is one number, one per feature (D,), or one per unit (K, 1)."""
    if np.ndim(sigma) == 1:
        return squared_distances((X - centers[0]) / sigma, (centers - centers[0]) / sigma)
    z = squared_distances(X, centers)
    z /= np.square(sigma).T
    return z


def activations(
    X: Floats, centers: Floats, sigma: float | Floats, basis: Basis, normalized: bool
) -> Floats:
    """G (N, K) for any kind of unit and of width."""
    if basis != "gaussian" or normalized:
        return respond(scaled_squares(X, centers, sigma), basis, normalized)[0]
    if _is_small(X, centers) and np.ndim(sigma) != 1:
        rows, points = _by_column(X, centers)
        return np.maximum(plain.activations(rows, points, np.ravel(sigma)), _FAINTEST)
    z = scaled_squares(X, centers, sigma)  # in place from here: fresh memory costs more than exp
    z.clip(0, FAR, out=z)
    z *= -0.5
    return np.exp(z, out=z)


def spread(X: Floats) -> float:
    """The root-mean-square distance of the rows from their mean; 1 if they all coincide."""
    blocks = list(row_blocks(*X.shape))
    if len(blocks) == 1:
        return plain.spread(X)
    mean = sum((X[rows] - X[0]).sum(axis=0) for rows in blocks) / len(X)
    total = sum(((X[rows] - X[0] - mean) ** 2).sum() for rows in blocks)
    return float(np.sqrt(total / len(X))) or 1.0


def heuristic_sigma(centers: Floats, X: Floats) -> float:
    """σ = d / √(2K), or the spread of X if d = 0."""
    if _is_small(centers, centers):
        return plain.heuristic_sigma(centers, X)
    blocks = row_blocks(len(centers), len(centers))
    largest = max(squared_distances(centers[rows], centers).max() for rows in blocks)
    return float(np.sqrt(largest / (2 * len(centers)))) or spread(X)


def neighbor_widths(centers: Floats, X: Floats) -> Floats:
    """One σ per unit, as (K, 1). Centers that coincide count once; a lone one gets X's spread."""
    places, which = np.unique(centers, axis=0, return_inverse=True)
    if len(places) == 1:
        widths = np.array([spread(X)])
    elif len(places) < 3 or _is_small(places, places):
        widths = plain.neighbor_widths(places)
    else:
        blocks = row_blocks(len(places), len(places))
        # The three least are the center's own 0 and its two neighbors'.
        least = (np.partition(squared_distances(places[rows], places), 2)[:, :3] for rows in blocks)
        widths = np.sqrt(np.concatenate([three.sum(axis=1) for three in least]) / 2)
    return np.maximum(widths, 1e-100)[which.ravel(), None]
