"""scikit-learn's models, for the network to be compared with."""

import threading
import time
import warnings
from typing import TypeVar

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.compose import TransformedTargetRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.multioutput import MultiOutputRegressor
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR

from rbf_core.arrays import Floats, Ints
from rbf_core.fast.blocks import row_blocks
from rbf_core.study.trial import Study, Verdict

Estimator = TypeVar("Estimator", bound=BaseEstimator)
_filtering = threading.Lock()  # Overlapping fits would restore each other's warning filters.


def rival(name: str, classify: bool, y: Floats | Ints) -> BaseEstimator:
    """An unfitted "linear", "mlp" or "svm" model that suits the training targets `y`."""
    # Early stopping needs enough rows for a validation set that holds every class.
    stops_early = len(y) >= 1000 and not (
        classify and np.unique(y, return_counts=True)[1].min() < 2
    )
    mlp = (MLPClassifier if classify else MLPRegressor)(
        early_stopping=stops_early,
        max_iter=300,
        random_state=0,
        learning_rate_init=0.001 if stops_early else 0.005,  # Few rows give few updates.
    )
    if classify:
        svc = SVC(cache_size=20)
        return {"linear": LogisticRegression(max_iter=300), "mlp": mlp, "svm": svc}[name]
    svr = SVR(cache_size=20) if y.ndim == 1 else MultiOutputRegressor(SVR(cache_size=20))
    regressor = {"linear": Ridge(), "mlp": mlp, "svm": svr}[name]
    return TransformedTargetRegressor(regressor, transformer=StandardScaler(), check_inverse=False)


def timed_fit(model: Estimator, X: Floats, y: Floats | Ints) -> tuple[Estimator, float]:
    """The fitted model, and the seconds that fitting took.

    Rivals get a fixed budget of epochs, and are judged on what they reach with it.
    """
    with _filtering, warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        started = time.perf_counter()
        return model.fit(X, y), time.perf_counter() - started


def judge_rival(name: str, frame: pd.DataFrame, study: Study, most: int) -> Verdict:
    """Train on at most `most` of the study's training rows, and predict its test rows."""
    encoder, classify = study.model.encoder, bool(study.model.classes)
    X, chosen = study.inputs(frame, "train", min(most, 1_000_000 // encoder.width))
    y = study.y_train[chosen]
    if not np.ptp(y, axis=0).any():  # The sample shows one value only, so there is nothing to fit.
        return Verdict(np.broadcast_to(y[0], study.y_test.shape), len(y), 0.0)
    model, seconds = timed_fit(rival(name, classify, y), X, y)
    blocks = (study.test_rows[rows] for rows in row_blocks(len(study.test_rows), encoder.width))
    predicted = [model.predict(encoder.transform(frame, rows=rows)) for rows in blocks]
    return Verdict(np.concatenate(predicted), len(y), seconds)
