"""Many small problems at once. The first axis of every array counts the problems."""

import numpy as np

from rbf_core.arrays import Floats, Ints
from rbf_core.centers import move
from rbf_core.fast.least_squares import EPSILON


def stacked_squares(X: Floats, centers: Floats) -> Floats:
    """‖x − c‖² as (R, N, K), for points (R, N, D) and centers (R, K, D) in few dimensions."""
    squares = np.square(X[:, :, None, 0] - centers[:, None, :, 0])
    for column in range(1, X.shape[2]):
        gaps = X[:, :, None, column] - centers[:, None, :, column]
        squares += np.square(gaps, out=gaps)
    return squares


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


def stacked_greedy(P: Floats, T: Floats, k: int, bias: bool) -> Ints:
    """The K rows of each P (R, candidates, N) that forward selection takes, in order.

    On so few points it is quickest to take each chosen direction out of all candidates at once.
    """
    rounding = 1e-18 * np.maximum(np.einsum("rmn,rmn->rm", P, P), 1e-12 * P.shape[2])
    P, residual = (it - it.mean(axis=axis, keepdims=True) * bias for it, axis in ((P, 2), (T, 1)))
    problems, chosen = np.arange(len(P)), np.empty((len(P), k), dtype=int)
    free = np.ones(P.shape[:2], dtype=bool)
    for step in range(k):
        size, along = np.einsum("rmn,rmn->rm", P, P), P @ residual
        useful = size > rounding
        gain = np.where(useful, (along**2).sum(axis=2) / np.maximum(size, rounding), -1)
        gain[~free] = -2
        most = gain.max(axis=1, keepdims=True)
        best = chosen[:, step] = (gain >= most - 1e-9 * np.abs(most)).argmax(axis=1)
        free[problems, best] = False
        length = np.sqrt(np.where(useful, size, np.inf)[problems, best])
        q = (P[problems, best] / length[:, None])[:, None]
        residual -= q.swapaxes(1, 2) * (q @ residual)
        P -= (P @ q.swapaxes(1, 2)) * q
    return chosen


def stacked_least_squares(G: Floats, T: Floats, alpha: float, bias: bool) -> Floats:
    """W for G (R, N, K) and T (R, N, C), by one QR each. A bias is W's last row.

    A ridge at the level of rounding error does what dropping singular values would do, and
    costs a fraction of an SVD.
    """
    (count, rows, k), first = G.shape, int(bias)
    size = np.sqrt(np.einsum("rnk,rnk->r", G, G) + first * rows)
    root = np.maximum(np.sqrt(alpha), EPSILON * max(rows, first + k) * size + 1e-150)
    system = np.zeros((count, rows + k, first + k + T.shape[2]))
    system[:, :rows, :first] = 1
    system[:, :rows, first : first + k], system[:, :rows, first + k :] = G, T
    system[:, rows + np.arange(k), first + np.arange(k)] = root[:, None]
    R = np.asarray(np.linalg.qr(system, mode="r"))[:, : first + k]
    W = np.linalg.solve(R[:, :, : first + k], R[:, :, first + k :])
    return np.roll(W, -first, axis=1)
