"""The least-squares network that all the views of lesson 4 show."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.data.datasets import Dataset
from rbf_core.fast.least_squares import fit_least_squares
from rbf_core.metrics import accuracy, mse
from rbf_core.network import Network, Units
from rbf_core.recipe import Recipe
from rbf_core.training import place_units, targets
from rbf_ui import common
from rbf_ui.charts import learning, maps
from rbf_ui.player.scene import Plot
from rbf_ui.settings import Settings


def chosen_sigma(settings: Settings) -> float | str:
    """σ as a recipe takes it."""
    return "heuristic" if settings.heuristic else float(settings.sigma)


@dataclass(frozen=True)
class Fit:
    """The least-squares network for the settings."""

    settings: Settings
    data: Dataset

    @cached_property
    def units(self) -> Units:
        k = common.capped(self.settings.k, self.data)[0]
        centers = np.array(self.settings.placed) if len(self.settings.placed) == k else "kmeans"
        recipe = Recipe(k, chosen_sigma(self.settings), centers)
        return place_units(self.data.X, recipe, np.random.default_rng(self.settings.seed))

    @cached_property
    def T(self) -> Floats:
        return targets(self.data.y, len(self.data.classes), Recipe())

    @cached_property
    def network(self) -> Network:
        return fit_least_squares(self.units, self.data.X, self.T)

    @property
    def outputs(self) -> tuple[str, ...]:
        """The class that each output scores."""
        return self.data.classes[-self.T.shape[1] :]

    @cached_property
    def error(self) -> float:
        return float(mse(self.network.scores(self.data.X), self.T))

    @cached_property
    def accuracy(self) -> float:
        return float(accuracy(self.network.scores(self.data.X), self.T))

    def map(self, title: str, regions: Any = None, numbered: bool = False) -> Plot:
        regions = regions or maps.network_surface(self.network)
        units = maps.circles([self.units], follows="center")
        if numbered:
            units.append(maps.unit_numbers(self.units, beside=True))
        handles = maps.center_handles(self.units)
        return maps.decision_map(title, self.data, regions, units, handles=handles)

    def remark(self) -> str:
        capped = common.capped(self.settings.k, self.data)[1]
        return capped + learning.width_warning(self.network, self.data)
