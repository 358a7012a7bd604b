"""The training rows with what validation must know of them: their weights and their repeats."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from rbf_core.arrays import Floats, Ints, sample_rows
from rbf_core.fast.blocks import row_blocks

FEW_INPUTS = 30
MANY_COPIES = 20
FEW_LEVELS = 10


def fingerprints(X: Floats) -> Ints:
    """A 64-bit number for each row, the same for equal rows. Sorting these is quick."""
    odd = 2 * np.random.default_rng(0).integers(2**63, size=X.shape[1], dtype=np.uint64) + 1
    marks = []
    for rows in row_blocks(len(X), 8 * X.shape[1]):
        bits = np.add(X[rows], 0.0, dtype=float).view(np.uint64)  # adding 0 turns −0.0 into 0.0
        bits ^= bits >> 37  # round numbers differ in their first bits only
        marks.append(bits @ odd)
    return np.concatenate(marks)


def repeat_groups(X: Floats) -> Ints | None:
    """A number for each row that its copies share; None if each row is validated alone.

    That is so without repeats, and also with few distinct inputs: a new row is then most likely
    a copy too, and leaving out all of an input's rows would test for something else.
    """
    marks = fingerprints(X)
    distinct = 1 + np.count_nonzero(np.diff(np.sort(marks)))
    if distinct == len(X) or distinct <= max(FEW_INPUTS, len(X) / MANY_COPIES):
        return None
    if distinct <= len(X) / 2 and all(len(np.unique(column)) <= FEW_LEVELS for column in X.T):
        return None  # categories, whose combinations come round again
    return np.unique(marks, return_inverse=True)[1]


@dataclass(frozen=True, eq=False)
class Rows:
    """Inputs (N, D), targets (N, C), and optionally how many times each row counts."""

    X: Floats
    T: Floats
    weights: Floats | None = None

    def __len__(self) -> int:
        return len(self.X)

    @cached_property
    def counts(self) -> Floats:
        """The weights, which are 1 unless given."""
        return np.ones(len(self)) if self.weights is None else self.weights

    @cached_property
    def groups(self) -> Ints | None:
        """Rows with the same number are left out together."""
        return repeat_groups(self.X)

    def pooled(self) -> tuple[Floats, Floats]:
        """For each row, the total weight (N,) and the mean target (N, C) of its group."""
        if self.groups is None:
            return self.counts, self.T
        totals = np.bincount(self.groups, self.counts).astype(float)[self.groups]
        sums = [np.bincount(self.groups, self.counts * t)[self.groups] for t in self.T.T]
        return totals, np.column_stack(sums) / totals[:, None]

    def mean(self, values: Floats) -> Floats:
        """The weighted mean of an array with an entry for each row."""
        return self.counts @ values / self.counts.sum()

    def sample(self, most: int, rng: np.random.Generator) -> "Rows":
        """At most `most` of the rows."""
        if len(self) <= most:
            return self
        kept = sample_rows(len(self), most, rng)
        weights = None if self.weights is None else self.weights[kept]
        return replace(self, X=self.X[kept], T=self.T[kept], weights=weights)


def epoch_orders(rows: int, epochs: int, weights: Floats | None, rng: np.random.Generator) -> Ints:
    """The items to visit in each epoch, as (epochs, N), a heavier row more often.

    Scaling a row's step by its weight would make the heaviest row limit the learning rate.
    """
    if weights is None:
        return rng.permuted(np.tile(np.arange(rows), (epochs, 1)), axis=1)
    ends = np.cumsum(weights)
    stops = (np.arange(rows) + rng.random((epochs, 1))) * (ends[-1] / rows)
    return rng.permuted(np.searchsorted(ends[:-1], stops, side="right"), axis=1)
