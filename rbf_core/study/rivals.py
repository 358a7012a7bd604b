"""scikit-learn's models, for the network to be compared with."""

import time
import warnings
from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import TransformedTargetRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR

from rbf_core.arrays import Floats, row_blocks
from rbf_core.study.trial import Study

# Rivals get a fixed budget of epochs, and are judged on what they reach with it.
warnings.filterwarnings("ignore", category=ConvergenceWarning, module=r"sklearn\.(neural|linear)_")


def rival(name: str, classify: bool, y: Any) -> Any:
    """An unfitted "linear", "mlp" or "svm" model that suits the training targets `y`."""
    # Early stopping needs enough rows for a validation set that holds every class.
    stops_early = len(y) >= 1000 and not (
        classify and np.unique(y, return_counts=True)[1].min() < 2
    )
    mlp: dict[str, Any] = {"early_stopping": stops_early, "max_iter": 300, "random_state": 0}
    if not stops_early:  # few rows give few updates in an epoch
        mlp["learning_rate_init"] = 0.005
    if classify:
        classifiers = {
            "linear": LogisticRegression(max_iter=300),
            "mlp": MLPClassifier(**mlp),
            "svm": SVC(),
        }
        return classifiers[name]
    regressors = {"linear": Ridge(), "mlp": MLPRegressor(**mlp), "svm": SVR()}
    return TransformedTargetRegressor(
        regressors[name], transformer=StandardScaler(), check_inverse=False
    )


def timed_fit(model: Any, X: Floats, y: Any) -> tuple[Any, float]:
    """The fitted model, and the seconds that fitting took."""
    started = time.perf_counter()
    return model.fit(X, y), time.perf_counter() - started


def judge_rival(name: str, frame: pd.DataFrame, study: Study, most: int) -> tuple[Any, int, float]:
    """Predictions for the held-out rows, the rows trained on (at most `most`), and the seconds."""
    encoder, classify = study.model.encoder, bool(study.model.classes)
    X, chosen = study.inputs(frame, "train", min(most, 1_000_000 // encoder.width))
    y = study.y_train[chosen]
    if np.ptp(y) == 0:  # the sample shows one value only, so there is nothing to fit
        return np.full(len(study.y_test), y[0]), len(y), 0.0
    model, seconds = timed_fit(rival(name, classify, y), X, y)
    blocks = (study.test_rows[rows] for rows in row_blocks(len(study.test_rows), encoder.width))
    predicted = [model.predict(encoder.transform(frame.iloc[rows])) for rows in blocks]
    return np.concatenate(predicted), len(y), seconds
