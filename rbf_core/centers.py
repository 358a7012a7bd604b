"""Where the units go: on random rows, evenly along a line, or by k-means."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from rbf_core.arrays import Floats, Ints, sample_rows
from rbf_core.errors import InputError
from rbf_core.fast.kmeans import settle
from rbf_core.units import squared_distances


@dataclass(frozen=True)
class KMeansRun:
    """Round i assigns the points to `centers[i]`, then moves to `centers[i + 1]`."""

    centers: Floats  # (rounds, K, D)
    labels: Ints  # (rounds, N)

    def inertia(self, X: Floats) -> Floats:
        """The summed squared distance after each step: assign, move, assign, ..., assign."""
        step = np.arange(2 * len(self.labels) - 1)
        own_centers = self.centers[((step + 1) // 2)[:, None], self.labels[step // 2]]
        return ((X - own_centers) ** 2).sum(axis=(1, 2))


def distinct_rows(X: Floats, most: int, order: Ints | None = None) -> Floats:
    """The first `most` different rows of X, taken in `order`; fewer if X has no more."""
    found: dict[bytes, int] = {}
    for row in range(len(X)) if order is None else order:
        found.setdefault((X[row] + 0.0).tobytes(), row)  # adding 0 turns −0.0 into 0.0
        if len(found) == most:
            break
    return X[list(found.values())]


def require_rows(X: Floats, k: int, order: Ints | None = None) -> Floats:
    """K different rows of X, or an error that says how many it has."""
    rows = distinct_rows(X, k, order)
    if len(rows) < k:
        raise InputError(
            f"{k} centers were asked for, but the data has only {len(rows)} distinct rows "
            f"(n_samples = {len(X)})."
        )
    return rows


def random_centers(X: Floats, k: int, rng: np.random.Generator) -> Floats:
    """Shuffle the rows and copy the first K different ones."""
    return require_rows(X, k, order=rng.permutation(len(X)))


def even_centers(X: Floats, k: int) -> Floats:
    """K centers at equal steps from the smallest x to the largest. One alone sits midway."""
    if k == 1:
        return np.array([[(X.min() + X.max()) / 2]])
    return np.linspace(X.min(), X.max(), k)[:, None]


def assign(X: Floats, centers: Floats) -> Ints:
    """Give each point to its nearest center."""
    return squared_distances(X, centers).argmin(axis=1)


def move(X: Floats, labels: Ints, k: int) -> Floats:
    """Move each center to the mean of its points."""
    clusters = [X[labels == j] for j in range(k)]
    centers = [points.mean(axis=0) for points in clusters if len(points) > 0]
    for j, points in enumerate(clusters):
        if len(points) == 0:  # this center has no mean to go to, so it starts again
            centers.insert(j, worst_served(X, np.array(centers)))
    return np.array(centers)


def worst_served(X: Floats, centers: Floats) -> Floats:
    """The point that lies farthest from its nearest center."""
    return X[squared_distances(X, centers).min(axis=1).argmax()]


def kmeans(X: Floats, start: Floats, max_rounds: int = 300) -> KMeansRun:
    """Lloyd's algorithm: assign and move until no assignment changes."""
    centers, labels = [start], [assign(X, start)]
    for _ in range(max_rounds):
        centers.append(move(X, labels[-1], len(start)))
        labels.append(assign(X, centers[-1]))
        if np.array_equal(labels[-1], labels[-2]):
            break
    return KMeansRun(np.array(centers), np.array(labels))


def choose_centers(
    X: Floats, k: int, method: Literal["random", "kmeans"], rng: np.random.Generator
) -> Floats:
    """K centers by "random" or "kmeans"."""
    start = random_centers(X, k, rng)
    if method == "random":
        return start
    if len(X) <= 1000:
        return settle(X, start)
    # Centers only have to spread over the data, which a sample and a few rounds achieve.
    # The start joins the sample so that it is sure to hold K distinct rows.
    sample = np.vstack([start, X[sample_rows(len(X), max(3000, 12 * k), rng)]])
    return settle(sample, start, max_rounds=8)
