"""The choice of `rbf_core.greedy` by orthogonal least squares, which refits nothing.

Of a candidate's column p, only the part p⊥ outside the chosen columns can help, and it lowers the
squared error by (p⊥ · residual)² / ‖p⊥‖². Both numbers are updated as each column is chosen. The
updates run in single precision, and only say which candidates are worth measuring exactly.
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
DOUBT = 1e-6  # of a square as it was measured: how far its updates can be off
WORN = 1e-5  # a square that subtraction has shrunk this far has few digits left
MOST_WIDTHS = 10_000  # from the middle of the rows; beyond, a² + b² − 2ab cancels too much
CONTENDERS = 8
CLOSE = 0.99  # of the best gain, for a candidate to be measured exactly
NOTHING = 1e-18  # a ‖p⊥‖² / ‖p‖² below this is rounding error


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
    search = _Search(like, candidates, some, k, fit_intercept)
    chosen: list[int] = []
    while len(chosen) < k and (best := search.take_best()) is not None:
        chosen.append(best)
        if goal is not None and search.error <= goal:
            break
    if goal is None:  # K were asked for, even if the last can add nothing
        chosen += np.setdiff1d(np.arange(len(candidates)), chosen)[: k - len(chosen)].tolist()
    return replace(like, centers=candidates[chosen or [0]])


class _Search:
    """Every candidate's column, as a row of P, with its ‖p⊥‖² (`size`) and p⊥ · residual."""

    def __init__(self, like: Units, candidates: Floats, rows: Rows, k: int, bias: bool) -> None:
        self.candidates = candidates
        self.on_rows = replace(like, centers=np.asfortranarray(rows.X))  # φ(x, c) = φ(c, x)
        # A row's weight in the mean error scales both sides of its equation by its square root.
        self.scale = np.sqrt(rows.counts / rows.counts.sum())
        self.residual = rows.T * self.scale[:, None]
        self.Q, self.taken = np.empty((k + 1, len(rows))), 0  # an orthonormal basis of the chosen
        self.P = np.empty((len(candidates), len(rows)), dtype=np.float32)
        self.size, self.along = np.zeros(len(self.P)), np.zeros((len(self.P), rows.T.shape[1]))
        self.measured, self.measured_error = self.size.copy(), np.inf
        self.open = np.ones(len(self.P), dtype=bool)
        a, b = ((X - rows.X.mean(axis=0)) / like.sigma for X in (candidates, rows.X))
        if like.basis == "gaussian" and max(np.abs(a).max(), np.abs(b).max()) < MOST_WIDTHS:
            self._estimate_gaussians(a, b)
        else:
            self._measure_all(np.arange(len(self.P)))
        if bias:
            self._take(self.scale)
        self._realign()

    @property
    def error(self) -> float:
        return float(np.vdot(self.residual, self.residual))

    def _estimate_gaussians(self, a: Floats, b: Floats) -> None:
        """P for candidates a and rows b, in units of σ: ab − a²/2 − b²/2 is one matrix product."""
        left = np.column_stack([a, -0.5 * np.vecdot(a, a), np.ones(len(a))])
        right = np.vstack([b.T, np.ones(len(b)), -0.5 * np.vecdot(b, b)])
        scale = self.scale.astype(np.float32)
        for part in row_blocks(len(self.P), 64 * len(scale)):  # small enough for the CPU's cache
            block = self.P[part]
            block[:] = left[part] @ right
            np.exp(np.clip(block, -30, 0, out=block), out=block)  # underflow is very slow
            block *= scale
            self.size[part] = self.measured[part] = np.vecdot(block, block)

    def _measure(self, which: Ints) -> Floats:
        """Compute these candidates' p⊥ afresh, in double precision and as a share of ‖p‖."""
        p, Q = self.on_rows(self.candidates[which]) * self.scale, self.Q[: self.taken]
        p /= np.maximum(np.sqrt(np.vecdot(p, p)), 1e-6)[:, None]
        p -= (p @ Q.T) @ Q
        self.P[which], self.along[which] = p, p @ self.residual
        self.size[which] = self.measured[which] = size = np.vecdot(p, p)
        self.open[which] = size > NOTHING
        return p

    def _measure_all(self, which: Ints) -> None:
        for part in row_blocks(len(which), 8 * len(self.scale)):
            self._measure(which[part])

    def _realign(self) -> None:
        """Compute p · residual afresh once the residual has shrunk far."""
        if 0 < (error := self.error) < 100 * WORN * self.measured_error:
            unit = (self.residual / np.sqrt(error)).astype(np.float32)
            self.along, self.measured_error = (self.P @ unit).astype(float) * np.sqrt(error), error

    def _take(self, p: Floats) -> None:
        Q = self.Q[: self.taken]
        q = p - (Q @ p) @ Q  # a second pass removes the first one's rounding
        q /= np.sqrt(q @ q)
        self.Q[self.taken], self.taken = q, self.taken + 1
        overlap, explained = (self.P @ q.astype(np.float32)).astype(float), q @ self.residual
        self.residual -= q[:, None] * explained
        self.along -= overlap[:, None] * explained
        self.size -= overlap**2

    def _gains(self) -> Floats:
        """How far each candidate would lower the error. Estimates get the benefit of the doubt."""
        least = self.size - DOUBT * self.measured * (self.size != self.measured)
        gains = np.vecdot(self.along, self.along) / np.maximum(least, 1e-30)
        return np.where(self.open, gains, -1)

    def take_best(self) -> int | None:
        """Choose the candidate that helps most; None if none can help."""
        self._measure_all(np.flatnonzero(self.open & (self.size <= WORN * self.measured)))
        self._realign()
        while self.open.any():
            gains = self._gains()
            close = np.flatnonzero(gains >= CLOSE * gains.max())
            close = np.sort(close[np.argsort(-gains[close], kind="stable")[:CONTENDERS]])
            exact, gains = self._measure(close), self._gains()
            top = gains[close].max()
            if top >= max((1 - 10 * DOUBT) * gains.max(), 0):
                first = np.argmax(gains[close] >= top * (1 - 1e-9))  # of equals, the first
                self._take(exact[first])
                self.open[close[first]] = False
                return int(close[first])
        return None
