"""The choice of `rbf_core.greedy` by orthogonal least squares, which refits nothing.

Of a candidate's column p, only the part p⊥ outside the chosen columns can help, and it lowers the
squared error by (p⊥ · residual)² / ‖p⊥‖². Both numbers are updated as each column is chosen.
"""

from dataclasses import replace

import numpy as np

from rbf_core.arrays import Floats, Ints
from rbf_core.centers import distinct_rows
from rbf_core.fast.blocks import row_blocks
from rbf_core.fast.rows import Rows
from rbf_core.network import Units

MOST_ROWS = 10_000
MOST_CELLS = 4_000_000  # candidates × rows


def select_units(
    like: Units,
    rows: Rows,
    k: int,
    goal: float | None,
    fit_intercept: bool,
    rng: np.random.Generator,
) -> Units:
    """Up to K units of the given kind, in the order chosen. A large table is sampled."""
    some = rows.sample(MOST_ROWS, rng)
    most = max(MOST_CELLS // len(some), 2 * k)
    order = None if len(rows) <= most else rng.permutation(len(rows))
    candidates = distinct_rows(rows.X, most, order)
    on_rows = replace(like, centers=some.X)  # φ is symmetric in the input and the center
    # A row's weight in the mean error scales both sides of its equation by its square root.
    scale = np.sqrt(some.counts / some.counts.sum())
    P, whole = np.empty((len(candidates), len(some))), np.empty(len(candidates))
    for part in row_blocks(len(P), 128 * len(some)):  # small enough for the CPU's cache
        block = np.multiply(on_rows(candidates[part]), scale, out=P[part])
        whole[part] = np.einsum("mn,mn->m", block, block)
        if fit_intercept:
            block -= np.outer(block @ scale, scale)
    residual = (some.T - some.mean(some.T) * fit_intercept) * scale[:, None]
    rounding = 1e-18 * np.maximum(whole, 1e-12)
    return replace(like, centers=candidates[_forward_selection(P, residual, rounding, k, goal)])


def _forward_selection(
    P: Floats, residual: Floats, rounding: Floats, k: int, goal: float | None
) -> Ints:
    """The order in which to take the rows of P (candidates, N). A ‖p⊥‖² below `rounding` is 0."""
    Q = np.empty((k, len(residual)))  # an orthonormal basis of what has been chosen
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
        if goal is not None and (residual**2).sum() <= goal:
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
