"""Where local units and an MLP part ways: with many inputs, and far from the data."""

from typing import Literal

import numpy as np
from sklearn.datasets import load_digits
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from rbf_core.arrays import Ints
from rbf_core.data.datasets import Dataset, held_out, split
from rbf_core.estimators import RBFClassifier
from rbf_core.network import Network
from rbf_core.recipe import Recipe
from rbf_core.study.rivals import rival, timed_fit
from rbf_core.training import train

Contestant = Literal["common", "trained", "mlp"]
UNITS = 64


def noisy_xor(useless: int) -> Dataset:
    """The signs of two columns decide the class; the other columns are pure noise."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(2 + useless, 2500)).T
    y = (X[:, 0] * X[:, 1] > 0).astype(int)
    return split(X, y, np.arange(len(y)) >= 1500, ("unlike", "alike"))


def digits() -> Dataset:
    """scikit-learn's 8 × 8 handwritten digits, with pixels from 0 to 1."""
    X, y = load_digits(return_X_y=True)
    return split(X / 16, y, held_out(y, 0.4, np.random.default_rng(0)), tuple("0123456789"))


def contest(data: Dataset) -> dict[Contestant, Ints]:
    """The classes that three models of as many hidden units give the test points."""
    models: dict[Contestant, RBFClassifier | MLPClassifier] = {
        "common": RBFClassifier(UNITS),
        "trained": RBFClassifier(UNITS, solver="adam"),
        "mlp": MLPClassifier(UNITS, learning_rate_init=0.01, max_iter=80, random_state=0),
    }
    fitted = {name: timed_fit(model, data.X, data.y)[0] for name, model in models.items()}
    return {name: model.predict(data.X_test).astype(int) for name, model in fitted.items()}


def network_and_mlp(data: Dataset) -> tuple[Network, Pipeline]:
    """Two models that give probabilities. The network has no bias to fall back on."""
    recipe = Recipe(15, 0.15, solver="sgd", loss="cross_entropy", fit_intercept=False)
    mlp = make_pipeline(StandardScaler(), rival("mlp", True, data.y))
    return train(data.X, data.y, 2, recipe)[-1], timed_fit(mlp, data.X, data.y)[0]
