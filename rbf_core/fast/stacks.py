"""Many small problems at once. The first axis of every array counts the problems."""

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.bases import FAR, Basis, respond
from rbf_core.centers import move
from rbf_core.fast.least_squares import EPSILON

CACHED = 2**16  # numbers that fit in the CPU's cache beside a copy


def stacked_squares(X: Floats, centers: Floats) -> Floats:
    """‖x − c‖² as (R, N, K), for points (R, N, D) and centers (R, K, D) in few dimensions."""
    squares = np.square(X[:, :, None, 0] - centers[:, None, :, 0])
    for column in range(1, X.shape[2]):
        gaps = X[:, :, None, column] - centers[:, None, :, column]
        squares += np.square(gaps, out=gaps)
    return squares


def stacked_answers(squares: Floats, sigma: Floats, basis: Basis, out: Floats) -> Floats:
    """φ for squared distances (R, N, K), written over `out`: new memory costs more than exp."""
    if basis != "gaussian":
        out[:] = respond(squares / sigma**2, basis)[0]
        return out
    np.multiply(squares, (-0.5 / sigma**2).astype(out.dtype), out=out)
    return np.exp(np.clip(out, -FAR / 2, 0, out=out), out=out)


def stacked_kmeans(X: Floats, start: Floats, max_rounds: int = 300) -> Floats:
    """The centers (R, K, D) at which Lloyd's algorithm ends for each set of points."""
    centers, k = start.copy(), start.shape[1]
    moving, labels = np.arange(len(X)), stacked_squares(X, start).argmin(axis=2)
    for _ in range(max_rounds):
        cells, count = (labels + k * np.arange(len(X))[:, None]).ravel(), k * len(X)
        sizes = np.bincount(cells, minlength=count).reshape(-1, k, 1)
        sums = [np.bincount(cells, column.ravel(), count) for column in np.moveaxis(X, 2, 0)]
        means = np.stack(sums, axis=1).reshape(len(X), k, -1) / np.maximum(sizes, 1)
        for emptied in np.flatnonzero((sizes == 0).any(axis=(1, 2))):
            means[emptied] = move(X[emptied], labels[emptied], k)
        centers[moving], nearest = means, stacked_squares(X, means).argmin(axis=2)
        changed = (nearest != labels).any(axis=1)
        if not changed.any():
            break
        moving, X, labels = moving[changed], X[changed], nearest[changed]
    return centers


def stacked_least_squares(G: Floats, T: Floats, alpha: float, bias: bool) -> Floats:
    """W for G (R, N, K) and T (R, N, C), by one QR each. A bias is W's last row.

    A ridge at the level of rounding error does what dropping singular values would do, and
    costs a fraction of an SVD.
    """
    (count, rows, k), first = G.shape, int(bias)
    size = np.sqrt(np.einsum("rnk,rnk->r", G, G) + first * rows)
    root = np.maximum(np.sqrt(alpha), EPSILON * max(rows, first + k) * size + 1e-150)
    unknowns = first + k
    system = np.zeros((count, unknowns + T.shape[2], rows + k)).mT  # in LAPACK's order
    system[:, :rows, :first] = 1
    system[:, :rows, first:unknowns], system[:, :rows, unknowns:] = G, T
    system[:, rows + np.arange(k), first + np.arange(k)] = root[:, None]
    few = max(1, CACHED // system[0].size)
    parts = (np.linalg.qr(system[at : at + few], mode="raw")[0] for at in range(0, count, few))
    R = np.concatenate([part.mT[:, :unknowns] for part in parts])
    W = R[:, :, unknowns:].copy()
    for row in reversed(range(unknowns)):  # NumPy has no triangular solver
        W[:, row] -= (R[:, row, None, row + 1 : unknowns] @ W[:, row + 1 :])[:, 0]
        W[:, row] /= R[:, row, row, None]
    return np.roll(W, -first, axis=1)
