"""The choice of `rbf_core.greedy` by orthogonal least squares, which refits nothing.

Of a candidate's column p, only the part p⊥ outside the chosen columns can help, and it lowers the
squared error by (p⊥ · residual)² / ‖p⊥‖². Both numbers are updated as each column is chosen.
"""

from dataclasses import replace

import numpy as np

from rbf_core.arrays import Floats, Ints, sample_rows
from rbf_core.centers import distinct_rows
from rbf_core.fast.blocks import row_blocks
from rbf_core.network import Units

MOST_CELLS = 4_000_000  # candidates × rows


def select_units(
    like: Units,
    X: Floats,
    T: Floats,
    k: int,
    goal: float | None,
    fit_intercept: bool,
    rng: np.random.Generator,
) -> Units:
    """Up to K units of the given kind, in the order chosen. A large table is sampled."""
    rows = sample_rows(len(X), 10_000, rng)
    most = max(MOST_CELLS // len(rows), 2 * k)
    candidates = distinct_rows(X, most, None if len(X) <= most else rng.permutation(len(X)))
    on_rows = replace(like, centers=X[rows])  # φ is symmetric in the input and the center
    P = np.empty((len(candidates), len(rows)))
    for part in row_blocks(len(P), 16 * len(rows)):
        P[part] = on_rows(candidates[part])
    return replace(like, centers=candidates[forward_selection(P, T[rows], k, goal, fit_intercept)])


def forward_selection(P: Floats, T: Floats, k: int, goal: float | None, bias: bool) -> Ints:
    """The order in which to take the rows of P (candidates, N), which is overwritten."""
    rounding = 1e-18 * np.maximum(np.einsum("mn,mn->m", P, P), 1e-12)
    if bias:
        P -= P.mean(axis=1, keepdims=True)
    residual = T - T.mean(axis=0) * bias
    Q = np.empty((k, len(T)))  # an orthonormal basis of what has been chosen
    size, along = np.einsum("mn,mn->m", P, P), P @ residual
    measured, free = size.copy(), np.ones(len(P), dtype=bool)
    chosen: list[int] = []
    while len(chosen) < k and (useful := free & (size > rounding)).any():
        gain = np.where(useful, (along**2).sum(axis=1) / np.maximum(size, rounding), -1)
        best = int(np.argmax(gain >= gain.max() * (1 - 1e-9)))  # of equals, the first
        q = _outside(P[best], Q[: len(chosen)])
        q /= np.linalg.norm(q)
        Q[len(chosen)], free[best] = q, False
        chosen.append(best)
        overlap, explained = P @ q, q @ residual
        residual -= np.outer(q, explained)
        if goal is not None and (residual**2).sum() / len(T) <= goal:
            break
        size -= overlap**2
        along -= np.outer(overlap, explained)
        # Where subtraction has used up most digits, measure again.
        worn = np.flatnonzero(useful & free & (size < 1e-7 * measured))
        P[worn] = fresh = _outside(P[worn], Q[: len(chosen)])
        size[worn] = measured[worn] = np.einsum("mn,mn->m", fresh, fresh)
        along[worn] = fresh @ residual
    if goal is None:  # K were asked for, even if the last can add nothing
        chosen += np.flatnonzero(free)[: k - len(chosen)].tolist()
    return np.array(chosen or [0])


def _outside(p: Floats, Q: Floats) -> Floats:
    """The part of p at right angles to Q's rows. The second pass removes the first's rounding."""
    p = p - (p @ Q.T) @ Q
    return p - (p @ Q.T) @ Q
