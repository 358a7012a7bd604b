"""Predict a series' next value from a window of its past values."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from rbf_core.arrays import Floats
from rbf_core.data.bundled import read_columns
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
    """Every run of `window` values, and the value that follows it."""
    runs = sliding_window_view(values, window + 1)
    return runs[:, :-1], runs[:, -1]


def fit_network(past: Floats, window: int, k: int, sigma: float, seed: int = 0) -> Predictor:
    """An RBF network. Values are scaled so that the past runs from 0 to 1."""
    low, span = past.min(), np.ptp(past)
    X, y = windows((past - low) / span, window)
    network = train(X, y, 0, Recipe(k, sigma, alpha=RIDGE, random_state=seed))[-1]
    return lambda recent: low + span * network.scores((recent - low) / span)[:, 0]


def fit_autoregression(past: Floats, window: int) -> Predictor:
    """A weighted sum of the window plus a constant, by least squares."""
    X, y = windows(past, window)
    solution = np.linalg.lstsq(np.column_stack([X, np.ones(len(X))]), y)[0]
    return lambda recent: recent @ solution[:-1] + solution[-1]


def persistence(recent: Floats) -> Floats:
    """The next value will be the last one."""
    return recent[:, -1]


def one_step(predict: Predictor, series: Series, window: int) -> Floats:
    """Each future value, predicted from the true values just before it."""
    return predict(windows(series.values[series.split - window :], window)[0])


def free_run(predict: Predictor, series: Series, window: int) -> Floats:
    """The whole future, predicted by feeding each prediction back in."""
    values = np.empty(window + len(series.values) - series.split)
    values[:window] = series.values[series.split - window : series.split]
    for now in range(window, len(values)):
        values[now] = predict(values[None, now - window : now])[0]
    return values[window:]
