"""Small data sets to look at. Inputs lie in the unit square, so one σ means one thing."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rbf_core.arrays import Floats, Ints
from rbf_core.centers import distinct_rows
from rbf_core.data.bundled import read_columns
from rbf_core.errors import InputError

POINTS = 150  # generated training points; as many again are kept for testing
Generator = np.random.Generator
Targets = NDArray[Any]  # class numbers, or numbers to predict
Axes = tuple[str, str]
AXES = ("x₁", "x₂")


@dataclass(frozen=True, eq=False)
class Dataset:
    """Training and test points. With no `classes`, y holds numbers to predict."""

    X: Floats
    y: Targets
    X_test: Floats
    y_test: Targets
    classes: tuple[str, ...]
    axes: Axes = AXES

    @cached_property
    def distinct(self) -> int:
        """The most centers that the training points can supply."""
        return len(distinct_rows(self.X, len(self.X)))

    def require_trainable(self) -> None:
        """Refuse, in words that say what to add, points that nothing can be learned from."""
        if not len(self.X):
            raise InputError("There are no points yet. Add a few points of two classes.")
        if self.classes and (self.y == self.y[0]).all():
            raise InputError("All the points are of one class. Add points of a second class.")


def unit_square(X: Floats) -> Floats:
    """Stretch each column to run from 0 to 1; a constant one sits at 0.5."""
    span = np.ptp(X, axis=0)
    return np.where(span > 0, (X - X.min(axis=0)) / np.where(span > 0, span, 1), 0.5)


def held_out(y: Ints, share: float, rng: Generator) -> NDArray[np.bool_]:
    """Mark a random share of each class for testing. Every class keeps a training row."""
    test = np.zeros(len(y), dtype=bool)
    for label in np.unique(y):
        rows = rng.permutation(np.flatnonzero(y == label))
        test[rows[: min(round(share * len(rows)), len(rows) - 1)]] = True
    return test


def split(
    X: Floats,
    y: Targets,
    test: NDArray[np.bool_],
    classes: tuple[str, ...],
    axes: Axes = AXES,
) -> Dataset:
    """A data set whose test points are the marked rows."""
    return Dataset(X[~test], y[~test], X[test], y[test], classes, axes)


def all_training(X: Floats, y: Targets, classes: tuple[str, ...], axes: Axes = AXES) -> Dataset:
    """A data set with no test points."""
    return Dataset(X, y, X[:0], y[:0], classes, axes)


def _polar(radius: Floats, angle: Floats) -> Floats:
    return radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])


def _moons(y: Ints, t: Floats, rng: Generator) -> Floats:
    return _polar(1.0 - 2 * y, np.pi * t) + np.outer(y, [1, 0.5])


def _circles(y: Ints, t: Floats, rng: Generator) -> Floats:
    return _polar(1.4 - 0.8 * y, 2 * np.pi * t)


def _xor(y: Ints, t: Floats, rng: Generator) -> Floats:
    side = np.where(t < 0.5, -1, 1)
    return np.column_stack([side, side * (1 - 2 * y)]) * rng.uniform(0.2, 1.5, (len(y), 2))


def _spiral(y: Ints, t: Floats, rng: Generator) -> Floats:
    along = np.sqrt(0.02 + 0.98 * t)  # evenly along the arm, not evenly by angle
    return _polar(3 * along, 2.8 * np.pi * along + np.pi * y)


def _blobs(y: Ints, t: Floats, rng: Generator) -> Floats:
    angle = 2 * np.pi * y / (y.max() + 1) + 0.5
    return _polar(np.full(len(y), 1.2), angle) + rng.normal(0, 0.22, (len(y), 2))


SHAPES: dict[str, tuple[Callable[[Ints, Floats, Generator], Floats], int]] = {
    "moons": (_moons, 2),
    "circles": (_circles, 2),
    "xor": (_xor, 2),
    "spiral": (_spiral, 2),
    **{f"blobs{count}": (_blobs, count) for count in range(2, 6)},
}
MEASURED = {
    "penguins": ("bill_length_mm", "flipper_length_mm", "species"),
    "iris": ("petal_length", "petal_width", "species"),
    "ripley": ("xs", "ys", "yc", "part"),
    "items28": ("age", "income", "leaning"),
}
CURVES = ("sine", "motorcycle")


def franke(X: Floats) -> Floats:
    """Franke's test surface over the unit square: two hills, a slope and a dip."""
    x, y = 9 * X.T
    return (
        0.75 * np.exp(-((x - 2) ** 2 + (y - 2) ** 2) / 4)
        + 0.75 * np.exp(-((x + 1) ** 2) / 49 - (y + 1) / 10)
        + 0.5 * np.exp(-((x - 7) ** 2 + (y - 3) ** 2) / 4)
        - 0.2 * np.exp(-((x - 4) ** 2) - (y - 7) ** 2)
    )


def lettered(count: int) -> tuple[str, ...]:
    """Names for classes that have none."""
    return tuple(f"class {letter}" for letter in "ABCDE"[:count])


@lru_cache(maxsize=64)
def load(name: str, noise: float = 0.2, seed: int = 0) -> Dataset:
    """A set from SHAPES, MEASURED or CURVES, or "franke". Only generated sets have noise."""
    rng = np.random.default_rng([seed, 1])  # not the stream that picks the centers
    if name in CURVES:
        return _curve(name, noise, rng)
    if name in MEASURED:
        return _measured(name, rng)
    if name == "franke":
        places = rng.random((2 * POINTS, 2))
        heights = franke(places) + rng.normal(0, noise, len(places))
        return split(places, heights, np.arange(len(places)) >= POINTS, ())
    shape, count = SHAPES[name]
    y = np.arange(2 * POINTS) % count
    X = shape(y, rng.random(len(y)), rng) + rng.normal(0, noise, (len(y), 2))
    return split(unit_square(X), y, np.arange(len(y)) >= POINTS, lettered(count))


def _measured(name: str, rng: Generator) -> Dataset:
    cells = read_columns(name, *MEASURED[name])
    found = dict.fromkeys(cells[:, 2].tolist())
    classes = tuple(found if name == "items28" else sorted(found))  # the demo has its own order
    X, y = cells[:, :2].astype(float), np.array([classes.index(label) for label in cells[:, 2]])
    if name == "items28":  # already normalized, and too few to hold any out
        return all_training(X, y, classes, axes=("age", "income"))
    if name == "ripley":
        return split(unit_square(X), y, cells[:, 3] == "test", lettered(2))
    axes = [f"{axis.removesuffix('_mm').replace('_', ' ')} (scaled)" for axis in MEASURED[name]]
    return split(unit_square(X), y, held_out(y, 0.4, rng), classes, (axes[0], axes[1]))


def _curve(name: str, noise: float, rng: Generator) -> Dataset:
    if name == "sine":
        x = np.concatenate([(np.arange(30) + rng.uniform(0.2, 0.8, 30)) / 30, rng.random(60)])
        y = np.sin(2 * np.pi * x) + rng.normal(0, noise, len(x))
        return split(x[:, None], y, np.arange(len(x)) >= 30, (), axes=("x", "y"))
    time, acceleration = read_columns("motorcycle", "times", "accel").astype(float).T
    test = held_out(np.zeros(len(time), dtype=int), 0.3, rng)
    data = split(unit_square(time[:, None]), acceleration / 100, test, ())
    return replace(data, axes=("time after impact (scaled)", "acceleration (100 g)"))
