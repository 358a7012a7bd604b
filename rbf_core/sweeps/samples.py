"""Where a sweep's points come from: the sample on show, and others like it."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from rbf_core.arrays import Ints
from rbf_core.data.datasets import Dataset

# (training points or None for the usual number, repeat) → a sample. Repeat 0 is the one on show.
# Repeats 1, 2, ... must agree with each other in their numbers of training and of test points.
Sampler = Callable[[int | None, int], Dataset]

TEST_SHARE = 0.2  # held out when points that have no test part are dealt again


def _mixed(data: Dataset, rng: np.random.Generator) -> Ints:
    """The training rows in a random order whose every beginning has the classes in proportion."""
    order = rng.permutation(len(data.y))
    if not data.classes:
        return order
    place = np.empty(len(order))
    for label in np.unique(data.y):
        own = data.y[order] == label
        place[own] = np.arange(own.sum()) / own.sum()
    return order[np.argsort(place, kind="stable")]


def fewer(data: Dataset, points: int | None, seed: int) -> Dataset:
    """The set with at most so many training points. Each such set contains the smaller ones."""
    if points is None or points >= len(data.y):
        return data
    rows = np.sort(_mixed(data, np.random.default_rng([seed, 2]))[:points])
    return replace(data, X=data.X[rows], y=data.y[rows])


def fresh_samples(generate: Callable[[int], Dataset], seed: int) -> Sampler:
    """For a set that is generated from a seed: every repeat has new points and new noise."""
    return lambda points, repeat: fewer(generate(seed + (repeat << 32)), points, seed)


def dealt_again(data: Dataset, seed: int) -> Sampler:
    """For measured or drawn points, of which there are no more: every repeat is a new split.

    No test point is a training point of its own repeat, as it could be in a bootstrap. The
    repeats share points with each other, so their spread is less than that of new samples.
    """
    X, y = np.vstack([data.X, data.X_test]), np.concatenate([data.y, data.y_test])
    pool = replace(data, X=X, y=y)
    training = len(y) - (len(data.y_test) or max(1, round(TEST_SHARE * len(y))))

    def sample(points: int | None, repeat: int) -> Dataset:
        if repeat == 0:
            return fewer(data, points, seed)
        kept, held = np.split(_mixed(pool, np.random.default_rng([seed, 3, repeat])), [training])
        kept = kept[:points]
        return replace(data, X=X[kept], y=y[kept], X_test=X[held], y_test=y[held])

    return sample
