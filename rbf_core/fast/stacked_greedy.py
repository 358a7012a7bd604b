"""The search of `fast.greedy` on many small samples at once. The first axis counts the samples."""

import numpy as np
from numpy.typing import NDArray

from rbf_core.arrays import Floats, Ints
from rbf_core.fast.greedy import NOTHING

WORN = 1e-6  # a square that subtraction has shrunk this far has ten digits left


def stacked_greedy(
    P: Floats, T: Floats, allowed: NDArray[np.bool_], k: int, bias: bool, goal: float | None
) -> list[Ints]:
    """The allowed rows of each P (R, candidates, N) that are chosen, in order. P is overwritten."""
    search, needed = _Search(P, T, allowed, k, bias), np.minimum(allowed.sum(axis=1), k)
    chosen: list[Ints] = []
    while len(chosen) < needed.max():
        best, helped = search.take_best()
        chosen.append(best)
        if goal is not None:  # then a unit that adds nothing is not kept, unless it is the first
            done = ~helped | (search.error <= goal)
            needed[done] = np.clip(len(chosen) - ~helped, 1, needed)[done]
    return [order[:enough] for order, enough in zip(np.transpose(chosen), needed, strict=True)]


class _Search:
    """Every candidate's column, as a row of P, with its ‖p⊥‖² (`size`) and p⊥ · residual."""

    def __init__(
        self, P: Floats, T: Floats, allowed: NDArray[np.bool_], k: int, bias: bool
    ) -> None:
        count, candidates, rows = P.shape
        self.P, self.residual = P, T - bias * T.mean(axis=1, keepdims=True)
        self.size, self.along = np.vecdot(P, P), P @ self.residual
        self.measured, self.rounding = self.size.copy(), NOTHING * self.size.clip(1e-12 * rows)
        self.free, self.useful = allowed.copy(), allowed.copy()
        # An orthonormal basis of the chosen, and each candidate's part along it.
        self.Q, self.overlaps = np.empty((count, k + 1, rows)), np.empty((count, k + 1, candidates))
        self.taken, self.removed = 0, np.zeros(count, dtype=int)  # directions; those out of P
        if bias:
            self._take(np.full((count, 1, rows), rows**-0.5))

    @property
    def error(self) -> Floats:
        return np.square(self.residual).sum(axis=2).mean(axis=1)

    def _take(self, q: Floats) -> None:
        """Add the directions q (R, 1, N) to the basis."""
        overlap, explained = self.P @ q.mT, q @ self.residual
        self.Q[:, self.taken], self.overlaps[:, self.taken] = q[:, 0], overlap[:, :, 0]
        self.taken += 1
        self.residual -= q.mT * explained
        self.along -= overlap * explained
        self.size -= overlap[:, :, 0] ** 2

    def _measure(self, sample: int) -> None:
        """Take the chosen directions out of P itself, which is slow, and start afresh."""
        P, since = self.P[sample], slice(self.removed[sample], self.taken)
        P -= self.overlaps[sample, since].T @ self.Q[sample, since]
        self.size[sample] = self.measured[sample] = np.vecdot(P, P)
        self.along[sample], self.removed[sample] = P @ self.residual[sample], self.taken

    def take_best(self) -> tuple[Ints, NDArray[np.bool_]]:
        """Each sample's best candidate and whether it helps. If none does, its first free one."""
        worn = self.useful & (self.size < WORN * self.measured)
        for sample in np.flatnonzero(worn.any(axis=1)).tolist():
            self._measure(sample)
        self.useful &= self.size > self.rounding
        gains = np.vecdot(self.along, self.along) / np.maximum(self.size, self.rounding)
        gains = np.where(self.useful, gains, np.where(self.free, -1, -2))
        most = gains.max(axis=1, keepdims=True)
        best = (gains >= most - 1e-9 * np.abs(most)).argmax(axis=1)  # of equals, the first
        at = np.arange(len(best)), best
        helps, self.free[at], self.useful[at] = self.useful[at], False, False
        q, Q = self.P[at][:, None], self.Q[:, : self.taken]
        for _ in range(2):  # a second pass removes the first one's rounding
            q -= q @ Q.mT @ Q
        self._take(q / np.where(helps[:, None], np.sqrt(np.vecdot(q, q)), np.inf)[:, None])
        return best, helps
