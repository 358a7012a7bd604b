"""Which rows are held out. A copy of a training row would be no test at all."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rbf_core.arrays import Ints
from rbf_core.data.datasets import held_out

FEWEST_ROWS = 8  # different ones, for any to be spared
COMMON_SHARE = 0.05


@dataclass(frozen=True, eq=False)
class Holdout:
    test: NDArray[np.bool_]
    notes: tuple[str, ...]


def _same_inputs(columns: Iterable[pd.Series]) -> tuple[Ints, float]:
    """A number that rows with identical inputs share, and how many combinations are possible."""
    groups, combinations = np.zeros(1, dtype=np.int64), 1.0
    for column in columns:
        codes, values = pd.factorize(column, use_na_sentinel=False)
        groups = pd.factorize(groups * len(values) + codes)[0]
        combinations *= len(values)
    return groups, combinations


def hold_out(
    columns: Iterable[pd.Series],
    strata: Ints,
    share: float,
    lone_number: bool,
    rng: np.random.Generator,
) -> Holdout:
    """Hold out about `share` of each stratum, and keep rows with identical inputs together.

    Where inputs repeat because they take few values, new rows will repeat them too. Holding out
    all of such a case would test something else, so those rows are split one by one.
    """
    same, combinations = _same_inputs(columns)
    sizes, count = np.bincount(same)[same], len(same)
    common = sizes > max(2, COMMON_SHARE * count)
    if 3 * combinations <= count and not lone_number:  # Along one number, neighbors fill a gap.
        common[:] = True
    groups = pd.factorize(np.where(common, -1 - np.arange(count), same))[0]
    firsts = np.unique(groups, return_index=True)[1]
    test = np.zeros(count, dtype=bool)
    if len(firsts) >= FEWEST_ROWS:
        test = held_out(strata[firsts], share, rng)[groups]
    if len(np.unique(strata[~test])) < len(np.unique(strata)):  # A class left with its copies.
        test &= ~np.isin(groups, groups[~np.isin(strata, strata[~test])])

    notes = []
    if test.any() and (copies := count - len(firsts)):
        notes.append(
            "Rows with identical inputs stay on one side of the split. "
            f"Rows that repeat an earlier one: {copies:,}."
        )
    if seen := int(np.isin(same[test], same[~test]).sum()):
        notes.append(
            "The inputs take few different values, so new rows will repeat them too. "
            f"Held-out rows with the inputs of a training row: {seen:,} of {test.sum():,}."
        )
    return Holdout(test, tuple(notes))
