"""Predict a series' next value from a window of its past values."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.data.bundled import read_columns
from rbf_core.least_squares import least_squares, with_bias
from rbf_core.network import Network
from rbf_core.recipe import Recipe
from rbf_core.training import train

Predictor = Callable[[Floats], Floats]  # windows (N, window) to next values (N,)
RIDGE = 1e-4


@dataclass(frozen=True, eq=False)
class Series:
    """Values in time. Those from `split` on are the future, which no model is fitted to."""

    times: Floats
    values: Floats
    split: int

    @property
    def past(self) -> Floats:
        return self.values[: self.split]

    @property
    def future(self) -> Floats:
        return self.values[self.split :]


@cache
def sunspots() -> Series:
    """Yearly sunspot numbers; the future starts in 1921."""
    years, counts = read_columns("sunspots", "year", "sunspots").astype(float).T
    return Series(years, counts, int(np.searchsorted(years, 1921)))


@cache
def mackey_glass() -> Series:
    """dx/dt = 0.2 x(t−17) / (1 + x(t−17)¹⁰) − 0.1 x, by Euler steps of 0.1, read every 6."""
    delay, stride, count, settling = 170, 60, 500, 50
    x = [1.2] * (delay + 1)
    for _ in range(stride * (count + settling)):
        past = x[-1 - delay]
        x.append(x[-1] + 0.1 * (0.2 * past / (1 + past**10) - 0.1 * x[-1]))
    return Series(6.0 * np.arange(count), np.array(x[::stride][-count:]), 400)


def windows(values: Floats, window: int) -> tuple[Floats, Floats]:
    """The inputs are every run of `window` values, and the target is the value that follows."""
    inputs = np.array([values[now - window : now] for now in range(window, len(values))])
    return inputs, values[window:]


@dataclass(frozen=True)
class Forecaster:
    """An RBF network that sees values scaled so that the past runs from 0 to 1."""

    network: Network
    low: float
    span: float

    def scaled(self, values: Floats) -> Floats:
        return (values - self.low) / self.span

    def __call__(self, recent: Floats) -> Floats:
        return self.low + self.span * self.network.scores(self.scaled(recent))[:, 0]


def fit_network(past: Floats, window: int, k: int, sigma: float, seed: int = 0) -> Forecaster:
    """k-means centers and least-squares weights, on the past scaled to run from 0 to 1."""
    low, span = past.min(), past.max() - past.min()
    X, y = windows((past - low) / span, window)
    recipe = Recipe(n_centers=k, sigma=sigma, alpha=RIDGE, random_state=seed)
    network = train(X, y, n_classes=0, recipe=recipe)[-1]
    return Forecaster(network, low, span)


def fit_autoregression(past: Floats, window: int) -> Predictor:
    """A weighted sum of the window plus a bias, by least squares."""
    X, y = windows(past, window)
    weights = least_squares(with_bias(X), y)
    return lambda recent: with_bias(recent) @ weights


def persistence(recent: Floats) -> Floats:
    """The next value will be the last one."""
    return recent[:, -1]


def one_step(predict: Predictor, series: Series, window: int) -> Floats:
    """Each future value, predicted from the true values just before it."""
    inputs, _ = windows(series.values[series.split - window :], window)
    return predict(inputs)


def free_run(predict: Predictor, series: Series, window: int) -> Floats:
    """The whole future, predicted by feeding each prediction back in."""
    values = list(series.past)
    for _ in series.future:
        recent = np.array([values[-window:]])
        values.append(predict(recent)[0])
    return np.array(values[series.split :])
