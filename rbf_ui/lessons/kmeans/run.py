"""One run of k-means, cut into frames, with a sentence for each."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from rbf_core.arrays import Floats, Ints
from rbf_core.centers import KMeansRun, kmeans, random_centers
from rbf_core.data.datasets import Dataset
from rbf_core.fast.kmeans import settle
from rbf_core.units import farthest_pair, heuristic_sigma, squared_distances
from rbf_ui.controls import common
from rbf_ui.lessons.kmeans.settings import Settings
from rbf_ui.text import counted, number

RESTARTS = 12
CLEARLY_WORSE = 1.15  # times the best inertia


def starting_centers(settings: Settings) -> Floats:
    """The centers that were placed by hand, and random data points for the rest."""
    data = common.dataset(settings)
    k = common.capped(settings.k, data)[0]
    start = random_centers(data.X, k, np.random.default_rng([settings.seed, 3, settings.restart]))
    placed = np.array(settings.start[:k]).reshape(-1, 2)
    start[: len(placed)] = placed
    return start


@lru_cache(maxsize=128)
def best_inertia(data: Dataset, k: int) -> float:
    """The lowest inertia that some other starts reach."""
    rng = np.random.default_rng(1)
    ends = (settle(data.X, random_centers(data.X, k, rng)) for _ in range(RESTARTS))
    return min(float(squared_distances(data.X, end).min(axis=1).sum()) for end in ends)


@dataclass(frozen=True)
class Run:
    """Frame 0 is the start, odd frames assign, even ones move, and the last shows the result."""

    data: Dataset
    start: Floats
    ends_with_sigma: bool

    @cached_property
    def rounds(self) -> KMeansRun:
        return kmeans(self.data.X, self.start)

    @cached_property
    def inertia(self) -> Floats:
        """After each step, which is every frame but the first and the last."""
        return self.rounds.inertia(self.data.X)

    @property
    def best(self) -> float:
        return best_inertia(self.data, len(self.start))

    @property
    def span(self) -> float:
        return farthest_pair(self.rounds.centers[-1])[2]

    @cached_property
    def sigma(self) -> float:
        return heuristic_sigma(self.rounds.centers[-1], self.data.X)

    @cached_property
    def round_of(self) -> Ints:
        """For each frame, the round whose centers are on show."""
        count = len(self.rounds.centers)
        return np.minimum(np.arange(2 * count + 1) // 2, count - 1)

    @cached_property
    def sizes(self) -> Ints:
        """(rounds, K): how many points each center was given."""
        return np.array([np.bincount(it, minlength=len(self.start)) for it in self.rounds.labels])

    @cached_property
    def switched(self) -> list[int]:
        """How many points change center in the second round, the third, and so on."""
        return [int(count) for count in (np.diff(self.rounds.labels, axis=0) != 0).sum(axis=1)]

    @property
    def labels(self) -> list[str]:
        steps = range(len(self.inertia))
        names = (f"Round {step // 2 + 1}: {('assign', 'move')[step % 2]}" for step in steps)
        return ["Start", *names, "Done: d and σ" if self.ends_with_sigma else "Done"]

    @property
    def sentences(self) -> list[str]:
        steps = [
            f"{(self._move if step % 2 else self._assign)(step // 2)} The inertia is {number(it)}."
            for step, it in enumerate(self.inertia.tolist())
        ]
        ending = f"{self._width()} {self._verdict()}" if self.ends_with_sigma else self._verdict()
        return [f"k-means starts from {counted(len(self.start), 'center')}.", *steps, ending]

    def _assign(self, lap: int) -> str:
        if lap == 0:
            return "Assign: each point goes to its nearest center."
        if count := self.switched[lap - 1]:
            return f"Assign: {counted(count, 'point')} found a new nearest center."
        return "Assign: no point changes its center, so k-means stops."

    def _move(self, lap: int) -> str:
        *others, last = [str(j + 1) for j in np.flatnonzero(self.sizes[lap] == 0)] or [""]
        if not last:
            return "Move: each center goes to the mean of its points."
        who = (
            f"Centers {', '.join(others)} and {last} have none, so each"
            if others
            else f"Center {last} has none, so it"
        )
        return (
            f"Move: a center with points goes to their mean. {who} starts again on the point that "
            "is farthest from any center."
        )

    def _width(self) -> str:
        if self.span == 0:
            return f"One center has d = 0, so σ falls back on the data's spread, {self.sigma:.3f}."
        return (
            f"The farthest centers are d = {self.span:.3f} apart, so "
            f"σ = d/√(2·{len(self.start)}) = {self.sigma:.3f}."
        )

    def _verdict(self) -> str:
        reached, best = number(self.inertia[-1]), number(self.best)
        if self.inertia[-1] > CLEARLY_WORSE * self.best:
            return f"This start ends badly: inertia {reached}, where another reaches {best}."
        return f"The inertia ends at {reached}; the best of {RESTARTS} other starts is {best}."
