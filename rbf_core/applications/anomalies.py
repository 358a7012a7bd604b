"""Flag what no unit recognizes. The units are placed on normal data alone."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from rbf_core.applications.detection import Flags, Tally, count
from rbf_core.arrays import Floats
from rbf_core.data.bundled import read_columns
from rbf_core.data.datasets import Dataset, load
from rbf_core.network import Units
from rbf_core.placing import place_units
from rbf_core.recipe import Recipe
from rbf_core.units import gaussian, squared_distances

CLASSES = ("normal", "anomaly")


def strangeness(X: Floats, centers: Floats) -> Floats:
    """Each point's distance to its nearest center, whose unit answers it most strongly."""
    return np.sqrt(squared_distances(X, centers).min(axis=1))


def limit_for(normal: Floats, centers: Floats, share: float) -> float:
    """The distance that only `share` of the normal training points lie beyond."""
    return float(np.quantile(strangeness(normal, centers), 1 - share))


def flag(X: Floats, centers: Floats, limit: float) -> Flags:
    """Too far from every center is the same as too weak an answer from every unit."""
    return strangeness(X, centers) > limit


@dataclass(frozen=True)
class Detector:
    """Flags a point that lies farther than `limit` from every center."""

    units: Units
    limit: float

    @classmethod
    def fit(cls, normal: Floats, k: int, share: float, seed: int = 0) -> "Detector":
        """Place the units, and set the limit so that `share` of the normal points are flagged."""
        units = place_units(normal, Recipe(k, "heuristic"), np.random.default_rng(seed))
        return cls(units, limit_for(normal, units.centers, share))

    @property
    def threshold(self) -> float:
        """The activation at the limit."""
        return float(gaussian(np.array(self.limit**2), self.units.sigma))

    def flags(self, X: Floats) -> Flags:
        return flag(X, self.units.centers, self.limit)

    def tally(self, data: Dataset) -> Tally:
        """Count right and wrong flags among the test points."""
        return count(self.flags(data.X_test), data.y_test == 1)

    def trade_off(self, data: Dataset, shares: Floats) -> list[Tally]:
        """The tally that these units would give at each of several shares."""
        known, unseen = (strangeness(X, self.units.centers) for X in (data.X, data.X_test))
        return [count(unseen > limit, data.y_test == 1) for limit in np.quantile(known, 1 - shares)]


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
