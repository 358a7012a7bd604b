from dataclasses import replace

import numpy as np
import pytest

from rbf_core.centers import choose_centers
from rbf_core.data import datasets
from rbf_core.recipe import Recipe
from rbf_core.width import diagnose, sweep_widths

SIGMAS = np.array([0.01, 0.02, 0.05, 0.08, 0.12, 0.2, 0.5, 1, 3, 10])
PLAIN, RIDGE, SGD = Recipe(alpha=0), Recipe(alpha=0.01), Recipe(solver="sgd", epochs=200)


def sweep(data, k, recipe):
    return sweep_widths(
        data, choose_centers(data.X, k, "kmeans", np.random.default_rng(0)), SIGMAS, recipe
    )


@pytest.mark.parametrize(
    ("name", "k", "recipe", "sigma", "expected"),
    [
        ("moons", 15, PLAIN, 0.01, "gaps"),
        ("moons", 15, SGD, 0.01, "gaps"),
        ("moons", 150, PLAIN, 0.01, "memorizing"),
        ("moons", 15, PLAIN, 0.12, "good"),
        ("moons", 15, RIDGE, 3, "blurred"),
        ("moons", 15, SGD, 3, "blurred"),
        ("moons", 15, PLAIN, 3, "ill-conditioned"),
        ("spiral", 2, RIDGE, 0.2, "weak"),
        ("sine", 8, RIDGE, 0.01, "gaps"),
        ("sine", 30, PLAIN, 0.01, "memorizing"),
        ("sine", 8, RIDGE, 0.12, "good"),
        ("sine", 8, RIDGE, 3, "blurred"),
        ("sine", 8, PLAIN, 1, "ill-conditioned"),
    ],
)
def test_diagnosis(name, k, recipe, sigma, expected):
    assert diagnose(sweep(datasets.load(name), k, recipe), list(SIGMAS).index(sigma)) == expected


@pytest.mark.parametrize("recipe", [PLAIN, RIDGE, SGD])
def test_the_test_points_never_choose_the_width(recipe):
    data = datasets.load("moons")
    honest, spoiled = (sweep(d, 15, recipe) for d in (data, replace(data, y_test=1 - data.y_test)))
    assert honest.best == spoiled.best
    assert (honest.validation == spoiled.validation).all()
    np.testing.assert_allclose(honest.test, 1 - spoiled.test)
