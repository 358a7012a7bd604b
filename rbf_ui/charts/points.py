"""A data set's points, in the colors and shapes of their classes."""

from weakref import WeakKeyDictionary

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.data.datasets import Dataset
from rbf_ui.charts.basics import COLORS, SIGNS, SYMBOLS, Trace, dots, looks
from rbf_ui.player.scene import INK, Key

MOST_TEST_POINTS = 250
# Weak, so that nothing of a visitor's data outlives it.
_known: WeakKeyDictionary[Dataset, dict[tuple[bool, float], list[Trace]]] = WeakKeyDictionary()


def class_points(data: Dataset, test: bool = False, size: float = 9) -> list[Trace]:
    """Training points filled and, on request, test points hollow."""
    known = _known.setdefault(data, {})
    if (test, size) not in known:
        known[test, size] = [*(_test_points(data, size) if test else []), *_training(data, size)]
    return list(known[test, size])


def _test_points(data: Dataset, size: float) -> list[Trace]:
    shown = slice(None, None, max(1, -(-len(data.y_test) // MOST_TEST_POINTS)))
    X, y = data.X_test[shown], data.y_test[shown]
    colors, symbols = looks(COLORS, data.classes), looks(SYMBOLS, data.classes)
    return [
        dots(
            data.classes[k], X[y == k, 0], X[y == k, 1], colors[k], f"{symbols[k]}-open", 0.8 * size
        )
        for k in np.unique(y)
    ]


def _training(data: Dataset, size: float) -> list[Trace]:
    traces, covers = [], _covers(data)
    colors, symbols = looks(COLORS, data.classes), looks(SYMBOLS, data.classes)
    for k in np.unique(data.y):
        own = data.y == k
        traces.append(
            dots(data.classes[k], data.X[own, 0], data.X[own, 1], colors[k], symbols[k], size)
        )
        if covers[own].any():  # a covered point grows, so that it shows around the others
            traces[-1]["marker"] |= {"size": size * (1 + 0.9 * covers[own]), "opacity": 1}
    return traces


def _covers(data: Dataset) -> Floats:
    """For each point, how many later classes have a point in the very same place."""
    places = data.X[:, 0] + 1j * data.X[:, 1]
    covers = np.zeros(len(places))
    for k in np.unique(data.y)[1:]:
        covers += (data.y < k) & np.isin(places, places[data.y == k])
    return covers


def class_keys(data: Dataset, test: bool = False) -> list[Key]:
    """The legend of `class_points`."""
    colors, signs = looks(COLORS, data.classes), looks(SIGNS, data.classes)
    keys = [Key(signs[k], colors[k], data.classes[k]) for k in np.unique(data.y)]
    if test and len(data.y_test):
        some = len(data.y_test) > MOST_TEST_POINTS
        keys.append(Key("□", INK, "hollow: some test points" if some else "hollow: test"))
    return keys
