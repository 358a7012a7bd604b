"""The least-squares network that the views show."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rbf_core.arrays import Floats, Ints
from rbf_core.data.datasets import Dataset, all_training, lettered
from rbf_core.fast.grid import Grid
from rbf_core.fast.least_squares import fit_least_squares
from rbf_core.least_squares import with_bias
from rbf_core.metrics import class_mse
from rbf_core.network import Network, Units, decode_classes, encode_classes
from rbf_core.placing import place_units
from rbf_core.recipe import Recipe
from rbf_core.units import squared_distances
from rbf_ui.charts import learning, maps
from rbf_ui.controls import common
from rbf_ui.lessons.least_squares.settings import HIGH, LOW, Figures, Settings

CORNERS = np.array([[0.0, 0.0], [1.0, 1.0], [0.0, 1.0], [1.0, 0.0]])
XOR = all_training(CORNERS, np.array([0, 0, 1, 1]), lettered(2))
CORNER_NAMES = [f"({x:g}, {y:g})" for x, y in CORNERS]
XOR_GRID = Grid(64, LOW, HIGH)
SNAP = 0.015  # a ? this near a training point means that point, as a share of the map


def dataset(settings: Settings) -> Dataset:
    """The points on screen."""
    return XOR if settings.on_xor else common.dataset(settings)


@dataclass(frozen=True)
class Fit:
    """The network for some settings, and its matrices."""

    settings: Settings

    @cached_property
    def data(self) -> Dataset:
        return dataset(self.settings)

    @property
    def key(self) -> str:
        """The setting that holds centers which were dragged."""
        return "pair" if self.settings.on_xor else "placed"

    @property
    def k(self) -> int:
        return 2 if self.settings.on_xor else common.capped(self.settings.k, self.data)[0]

    @property
    def by_hand(self) -> Floats | None:
        places = self.settings.pair if self.settings.on_xor else self.settings.placed
        return np.array(places, dtype=float) if len(places) == self.k else None

    @cached_property
    def units(self) -> Units:
        centers = self.by_hand
        recipe = Recipe(self.k, self.settings.width, "kmeans" if centers is None else centers)
        return place_units(self.data.X, recipe, np.random.default_rng(self.settings.seed))

    @cached_property
    def G(self) -> Floats:
        return with_bias(self.units(self.data.X))

    @cached_property
    def T(self) -> Floats:
        return encode_classes(self.data.y, len(self.data.classes), for_softmax=False)

    @cached_property
    def network(self) -> Network:
        if self.settings.view == "hand":
            weights = np.full((2, 1), self.settings.weight)
            return Network(self.units, weights, np.array([self.settings.bias]))
        solved = fit_least_squares(self.units, self.data.X, self.T)
        if self.settings.on_xor:  # where all four scores are 0.5, rounding must not pick a side
            return Network(self.units, solved.weights.round(12), solved.bias.round(12))
        return solved

    @property
    def W(self) -> Floats:
        return np.vstack([self.network.weights, self.network.bias])

    @cached_property
    def scores(self) -> Floats:
        return self.network.scores(self.data.X)

    @property
    def mse(self) -> float:
        return float(class_mse(self.scores, self.T))

    @cached_property
    def cond(self) -> float:
        return min(float(np.linalg.cond(self.G)), 1e18)  # dependent columns would give infinity

    @property
    def outputs(self) -> tuple[str, ...]:
        """The class that each output scores."""
        return self.data.classes[-self.T.shape[1] :]

    @cached_property
    def order(self) -> Ints:
        """The points as G's rows are drawn. No center has a say in it, so they stay in place."""
        if self.settings.on_xor:
            return np.arange(len(CORNERS))
        return np.lexsort((self.data.X[:, 0], self.data.y))

    @property
    def grid(self) -> Grid:
        return XOR_GRID if self.settings.on_xor else maps.grid_for(self.units.sigma)

    @property
    def mark(self) -> Floats:
        """Where the ? is. It starts on a training point, unless it would hide one of only four."""
        if self.settings.query:
            return np.array(self.settings.query[0])
        on_point = self.data.X[self.order[3 * len(self.order) // 4]]
        return CORNERS.mean(axis=0) if self.settings.on_xor else on_point

    @cached_property
    def row(self) -> int | None:
        """The row of G that belongs to the training point under the ?, if there is one."""
        squares = squared_distances(self.data.X[self.order], self.mark[None])[:, 0]
        near = squares.min() <= (SNAP * (self.grid.high - self.grid.low)) ** 2
        return int(squares.argmin()) if near else None

    @property
    def query(self) -> Floats:
        """The input that is worked out."""
        return self.mark if self.row is None else self.data.X[self.order[self.row]]

    @cached_property
    def figures(self) -> Figures:
        data, right = self.data, int((decode_classes(self.scores) == self.data.y).sum())
        tested = self.network.classify(data.X_test) == data.y_test if len(data.y_test) else None
        return Figures(
            points=len(data.y),
            right=right,
            accuracy=right / len(data.y),
            mse=self.mse,
            squared_misses=float(((self.scores - self.T) ** 2).sum()),
            test_accuracy=None if tested is None else float(tested.mean()),
            units=self.k,
            width=float(self.units.sigma),
            cond=self.cond,
            score=float(self.network.scores(self.query[None]).max()),
        )

    def remark(self) -> str:
        capped = common.capped(self.settings.k, self.data)[1]
        return capped + learning.width_warning(self.network, self.data)
