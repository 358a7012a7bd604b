"""Curves to fit, each in its own units, as courses and textbooks set them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.data.bundled import read_columns
from rbf_core.data.datasets import Dataset, held_out, split


@dataclass(frozen=True)
class Curve:
    """y = formula(x), sampled from `low` to `high`."""

    formula: Callable[[Floats], Floats]
    low: float
    high: float
    test_x: Floats

    def even(self, count: int) -> Floats:
        """So many x at equal steps, both ends included."""
        return np.linspace(self.low, self.high, count)


def _centered(formula: Callable[[Floats], Floats], reach: float) -> Curve:
    """A curve from −reach to reach, tested in the middle of each of 100 equal pieces."""
    return Curve(formula, -reach, reach, reach * np.linspace(-0.99, 0.99, 100))


# The exercise trains on the 63 points 0, 0.1, … 6.2, and tests half a step further on.
_HALF_STEPS = np.linspace(0.05, 6.25, 63)

CURVES = {
    "sine": Curve(lambda x: np.sin(2 * x), 0, 6.2, _HALF_STEPS),
    "square": Curve(lambda x: np.sign(np.sin(2 * x)), 0, 6.2, _HALF_STEPS),
    "mackay": _centered(lambda x: 1.1 * (1 - x + 2 * x**2) * np.exp(-(x**2) / 2), 4),
    "sinc": _centered(lambda x: np.sinc(x / np.pi), 10),
    "runge": _centered(lambda x: 1 / (1 + 25 * x**2), 1),
}


def sample(
    name: str, points: int, noise: float, even: bool = True, seed: int = 0, repeat: int = 0
) -> Dataset:
    """Points on one of CURVES. Training and test points both get noise of this deviation."""
    curve, rng = CURVES[name], np.random.default_rng([seed, 4, repeat])
    # The test points come first, so that they are the same for any number of training points.
    y_test = curve.formula(curve.test_x) + noise * rng.standard_normal(len(curve.test_x))
    x = curve.even(points) if even else np.sort(rng.uniform(curve.low, curve.high, points))
    y = curve.formula(x) + noise * rng.standard_normal(points)
    return Dataset(x[:, None], y, curve.test_x[:, None], y_test, (), ("x", "y"))


@lru_cache(maxsize=16)
def motorcycle(seed: int = 0) -> Dataset:
    """A helmet's acceleration in a simulated crash. The seed holds out 30% for testing."""
    time, acceleration = read_columns("motorcycle", "times", "accel").astype(float).T
    test = held_out(np.zeros(len(time), dtype=int), 0.3, np.random.default_rng([seed, 1]))
    axes = "time after impact (ms)", "acceleration (g)"
    return split(time[:, None], acceleration, test, (), axes=axes)
