"""The points, and the network that the settings make of them: by hand, or solved."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.data import datasets
from rbf_core.data.datasets import Dataset
from rbf_core.least_squares import least_squares
from rbf_core.metrics import rmse
from rbf_core.network import Network, Units
from rbf_ui.controls import common
from rbf_ui.lessons.neuron.settings import HAND_BUMPS, Settings


@lru_cache(maxsize=16)
def _raised(sine: Dataset) -> Dataset:
    return replace(sine, y=sine.y + 1, y_test=sine.y_test + 1)


def points_of(settings: Settings) -> Dataset:
    """The points that the bumps are to fit."""
    if settings.data == "raised":
        return _raised(datasets.load("sine", settings.noise, settings.seed))
    return common.dataset(settings)


def fitting_sigma(k: int) -> float:
    """Bumps narrow as they multiply, so that each overlaps its neighbors about as much."""
    return float(f"{min(0.12, 0.9 / k):.2g}")


def presets(settings: Settings) -> Settings:
    """σ suits the units that there really are, which are fewer than K above its cap."""
    return replace(settings, sigma=fitting_sigma(min(settings.k, points_of(settings).distinct)))


def has_handles(settings: Settings) -> bool:
    """Whether the centers are those that were dragged."""
    return settings.k == len(settings.bumps) <= HAND_BUMPS


def spread_centers(data: Dataset, k: int) -> Floats:
    """K of the training inputs, with as many others between each and the next."""
    inputs = np.unique(data.X)
    return inputs[((np.arange(k) + 0.5) * len(inputs) / k).astype(int), None]


def solved(data: Dataset, units: Units, bias: float) -> Network:
    """The best weights for these units and this bias."""
    weights = least_squares(units(data.X), data.y[:, None] - bias)
    return Network(units, weights, np.array([bias]))


def network_of(settings: Settings) -> Network:
    """The bumps as they were dragged, or solved."""
    data = points_of(settings)
    if not has_handles(settings):
        centers = spread_centers(data, min(settings.k, data.distinct))
        return solved(data, Units(centers, settings.sigma), settings.bias)
    peaks = np.array(settings.bumps)
    units = Units(np.clip(peaks[:, :1], 0, 1), settings.sigma)
    if settings.solved:
        return solved(data, units, settings.bias)
    return Network(units, peaks[:, 1:], np.array([settings.bias]))


def errors(network: Network, data: Dataset) -> tuple[float, float]:
    """The RMSE on the training points and on the test points."""
    train, test = network.scores(data.X)[:, 0], network.scores(data.X_test)[:, 0]
    return rmse(train, data.y), rmse(test, data.y_test)


@lru_cache(maxsize=16)
def errors_by_k(data: Dataset, bias: float) -> Floats:
    """`errors` for every K that the data allows, as (K, 2)."""
    layers = (Units(spread_centers(data, k), fitting_sigma(k)) for k in range(1, data.distinct + 1))
    return np.array([errors(solved(data, units, bias), data) for units in layers])
