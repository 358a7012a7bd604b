import math

import numpy as np
import pytest

from rbf_core.data import curves

FORMULAS = {
    "sine": lambda x: math.sin(2 * x),
    "square": lambda x: 1 if x % math.pi < math.pi / 2 else -1,
    "mackay": lambda x: 1.1 * (1 - x + 2 * x * x) / math.exp(x * x / 2),
    "sinc": lambda x: math.sin(x) / x,
    "runge": lambda x: 1 / (1 + 25 * x * x),
}


@pytest.mark.parametrize("name", curves.CURVES)
def test_points_without_noise_lie_on_their_curve(name):
    data = curves.sample(name, 40, 0, even=False)
    for X, y in ((data.X, data.y), (data.X_test, data.y_test)):
        assert y == pytest.approx([FORMULAS[name](x) for x in X[:, 0]])


def test_the_exercises_grids():
    data = curves.sample("sine", 63, 0)
    assert data.X[:, 0] == pytest.approx(np.arange(63) / 10)
    assert data.X_test[:, 0] == pytest.approx(np.arange(63) / 10 + 0.05)


def test_noise_has_its_size_and_is_new_for_each_seed_and_repeat():
    clean = curves.sample("runge", 500, 0).y
    noises = [curves.sample("runge", 500, 0.3, True, *it).y - clean for it in np.ndindex(2, 2)]
    assert np.std(noises, axis=1) == pytest.approx(0.3, rel=0.1)
    assert np.corrcoef(noises) == pytest.approx(np.eye(4), abs=0.15)


def test_the_test_points_do_not_depend_on_the_training_points():
    few, many = curves.sample("sinc", 5, 0.2), curves.sample("sinc", 50, 0.2, even=False)
    assert np.array_equal(few.y_test, many.y_test)


def test_the_motorcycle_data_keeps_its_units():
    data = curves.motorcycle(3)
    assert (len(data.y), len(data.y_test)) == (93, 40)
    assert max(data.X.max(), data.X_test.max()) == 57.6
    assert min(data.y.min(), data.y_test.min()) == -134
