"""Problems with many inputs, on which local units and an MLP part ways."""

from typing import Any

import numpy as np
from sklearn.datasets import load_digits
from sklearn.neural_network import MLPClassifier

from rbf_core.data.datasets import Dataset, held_out, split
from rbf_core.estimators import RBFClassifier
from rbf_core.study.rivals import timed_fit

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


def contest(data: Dataset) -> dict[str, float]:
    """The test accuracy of three models with the same number of hidden units."""
    models: dict[str, Any] = {
        "common": RBFClassifier(UNITS),
        "trained": RBFClassifier(UNITS, solver="adam"),
        "mlp": MLPClassifier(UNITS, learning_rate_init=0.01, max_iter=80, random_state=0),
    }
    fitted = {name: timed_fit(model, data.X, data.y)[0] for name, model in models.items()}
    return {name: float(model.score(data.X_test, data.y_test)) for name, model in fitted.items()}
