"""Where the units go: random training rows, or k-means."""

from dataclasses import dataclass

import numpy as np

from rbf_core.arrays import Floats, Ints, row_blocks, sample_rows
from rbf_core.errors import InputError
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


def random_centers(X: Floats, k: int, rng: np.random.Generator) -> Floats:
    """Shuffle the rows and copy the first K different ones."""
    centers = distinct_rows(X, k, rng.permutation(len(X)))
    if len(centers) < k:
        raise InputError(
            f"{k} centers were asked for, but the data has only {len(centers)} distinct rows "
            f"(n_samples = {len(X)})."
        )
    return centers


def assign(X: Floats, centers: Floats) -> Ints:
    """Give each point to its nearest center."""
    blocks = row_blocks(len(X), len(centers))
    return np.concatenate([squared_distances(X[rows], centers).argmin(axis=1) for rows in blocks])


def move(X: Floats, labels: Ints, k: int) -> Floats:
    """Move each center to the mean of its points."""
    sizes = np.bincount(labels, minlength=k)
    sums = np.column_stack([np.bincount(labels, column, k) for column in (X - X[0]).T])
    centers = X[0] + sums / np.maximum(sizes, 1)[:, None]
    for empty in np.flatnonzero(sizes == 0):
        # A center with no points restarts on the point that is served worst.
        centers[empty] = X[squared_distances(X, centers[sizes > 0]).min(axis=1).argmax()]
        sizes[empty] = 1
    return centers


def kmeans(X: Floats, start: Floats, max_rounds: int = 300) -> KMeansRun:
    """Lloyd's algorithm: assign and move until no assignment changes."""
    centers, labels = [start], [assign(X, start)]
    for _ in range(max_rounds):
        centers.append(move(X, labels[-1], len(start)))
        labels.append(assign(X, centers[-1]))
        if np.array_equal(labels[-1], labels[-2]):
            break
    return KMeansRun(np.array(centers), np.array(labels))


def choose_centers(X: Floats, k: int, method: str, rng: np.random.Generator) -> Floats:
    """K centers by "random" or "kmeans"."""
    start = random_centers(X, k, rng)
    if method == "random":
        return start
    if len(X) <= 1000:
        return kmeans(X, start).centers[-1]
    # Centers only have to spread over the data, which a sample and a few rounds achieve.
    # The start joins the sample so that it is sure to hold K distinct rows.
    sample = np.vstack([start, X[sample_rows(len(X), max(3000, 12 * k), rng)]])
    return kmeans(sample, start, max_rounds=8).centers[-1]
