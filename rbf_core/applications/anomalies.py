"""Flag what no unit recognizes. The units are placed on normal data alone."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from rbf_core.arrays import Floats, Ints
from rbf_core.data.bundled import read_columns
from rbf_core.data.datasets import Dataset, load
from rbf_core.network import Units
from rbf_core.recipe import Recipe
from rbf_core.training import place_units

CLASSES = ("normal", "anomaly")


@dataclass(frozen=True)
class Tally:
    """What a detector did on test points."""

    caught: int
    missed: int
    false_alarms: int
    passed: int

    @classmethod
    def of(cls, flags: NDArray[np.bool_], actual: Ints) -> "Tally":
        passed, false_alarms, missed, caught = np.bincount(2 * actual + flags, minlength=4).tolist()
        return cls(caught, missed, false_alarms, passed)

    @property
    def recall(self) -> float:
        """The share of anomalies that were flagged."""
        return self.caught / (self.caught + self.missed)

    @property
    def false_alarm_rate(self) -> float:
        """The share of normal points that were flagged."""
        return self.false_alarms / (self.false_alarms + self.passed)

    def precision(self, rarity: float | None = None) -> float | None:
        """The share of flags that are right: here, or if anomalies were `rarity` of all points."""
        right, wrong = float(self.caught), float(self.false_alarms)
        if rarity is not None:
            right, wrong = rarity * self.recall, (1 - rarity) * self.false_alarm_rate
        return right / (right + wrong) if right + wrong else None


@dataclass(frozen=True)
class Detector:
    """Flags a point that lies more than `limit` σ from every center."""

    units: Units
    limit: float

    @classmethod
    def fit(cls, normal: Floats, k: int, share: float, seed: int = 0) -> "Detector":
        """Place the units, and set the limit so that `share` of the normal points are flagged."""
        units = place_units(normal, Recipe(k, "heuristic"), np.random.default_rng(seed))
        return cls(units, float(np.quantile(units.reach(normal), 1 - share)))

    def trade_off(self, data: Dataset, shares: Floats) -> list[Tally]:
        """The tally that these units would give at each of several thresholds."""
        reach = self.units.reach(data.X_test)
        limits = np.quantile(self.units.reach(data.X), 1 - shares)
        return [Tally.of(reach > limit, data.y_test) for limit in limits]

    def flags(self, X: Floats) -> NDArray[np.bool_]:
        """Distances are compared, not φ, which would round to 0 for all far points alike."""
        return self.units.reach(X) > self.limit

    def tally(self, data: Dataset) -> Tally:
        """Count right and wrong flags among the test points."""
        return Tally.of(self.flags(data.X_test), data.y_test)


def _problem(normal: Floats, unseen: Floats, odd: Floats) -> Dataset:
    y_test = np.repeat([0, 1], [len(unseen), len(odd)])
    return Dataset(
        normal, np.zeros(len(normal), dtype=int), np.vstack([unseen, odd]), y_test, CLASSES
    )


def scattered(name: str, noise: float, seed: int) -> Dataset:
    """A 2-D set as the normal data, and 40 anomalies that may fall anywhere, even on top of it."""
    data = load(name, noise, seed)
    normal, unseen = (0.15 + 0.7 * X for X in (data.X, data.X_test))  # with room around it
    return _problem(normal, unseen, np.random.default_rng([seed, 2]).random((40, 2)))


@cache
def biopsies() -> Dataset:
    """Wisconsin breast biopsies, nine grades from 1 to 10: benign is normal, malignant is not."""
    cells = read_columns("biopsy", *(f"V{number}" for number in range(1, 10)), "class")
    X, benign = cells[:, :-1].astype(float) / 10, cells[:, -1] == "benign"
    normal = np.random.default_rng(0).permutation(X[benign])
    return _problem(normal[:250], normal[250:], X[~benign])
