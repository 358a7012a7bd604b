"""The estimators' checks on data. `Recipe` checks their parameters."""

import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import starmap

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import BaseEstimator

from rbf_core.arrays import Floats, Ints
from rbf_core.automatic import TUNING_ROWS
from rbf_core.errors import InputError
from rbf_core.fast.blocks import row_blocks
from rbf_core.fast.rows import fingerprints

MOST_DENSE_CELLS = 250_000_000  # 2 GB


class InputTypeError(InputError, TypeError):
    """Input of the wrong type. scikit-learn expects a TypeError for it."""


@contextmanager
def as_input_errors() -> Iterator[None]:
    """Turn the complaints of scikit-learn's own checks into InputError."""
    try:
        yield
    except ValueError as error:
        raise InputError(str(error)) from error
    except TypeError as error:
        raise InputTypeError(str(error)) from error


class unless_linear:
    """Hide a method from a model with linear outputs, and say what to do instead.

    scikit-learn asks `hasattr`, and its own `available_if` would replace the message.
    """

    def __init__(self, method: Callable[..., Floats]) -> None:
        self.method = method

    def __get__(self, model: BaseEstimator | None, owner: type) -> Callable[..., Floats]:
        if model is not None and (
            model.solver == "lstsq" or (model.solver == "sgd" and model.loss == "squared")
        ):
            raise AttributeError(
                "Linear outputs are scores, not probabilities, so there is no predict_proba. Use "
                'decision_function; or solver="adam", "kernel", or "sgd" with its default loss; '
                "or wrap the model in sklearn.calibration.CalibratedClassifierCV."
            )
        return self.method.__get__(model, owner)


def from_lists(X: ArrayLike) -> ArrayLike:
    """Rows of numbers as an array, twice as fast as NumPy. All else is left to scikit-learn."""
    if not isinstance(X, list) or not X or not set(map(type, X)) <= {list, tuple}:
        return X
    array, pack = np.empty((len(X), len(X[0]))), struct.Struct(f"{len(X[0])}d").pack
    try:
        for rows in row_blocks(len(X), 8 * len(X[0])):
            array[rows] = np.frombuffer(b"".join(starmap(pack, X[rows]))).reshape(array[rows].shape)
    except struct.error:  # a row of another length, or a cell that is no number
        return X
    return array


def dense(X: Floats | sparse.csr_array) -> Floats:
    """X as an ordinary array: the gaps between a sparse row and a center are not sparse."""
    if not sparse.issparse(X):
        return X
    if X.shape[0] * X.shape[1] > MOST_DENSE_CELLS:
        raise InputError(
            f"The sparse input has {X.shape[0]:,} × {X.shape[1]:,} cells, and training fills in "
            f"its zeros, up to {MOST_DENSE_CELLS:,} cells. Reduce the columns with TruncatedSVD."
        )
    return X.toarray()  # type: ignore[union-attr]


def checked_weights(sample_weight: ArrayLike | None, rows: int) -> Floats:
    """One weight for each row."""
    with as_input_errors():
        weights = np.asarray(1.0 if sample_weight is None else sample_weight, dtype=float)
    if weights.shape not in ((), (rows,)):
        raise InputError(
            f"sample_weight must hold one number for each of the {rows} rows; "
            f"it has the shape {weights.shape}."
        )
    if not ((weights >= 0) & (weights < 1e50)).all():
        raise InputError("sample_weight must hold finite numbers of at least 0.")
    if not weights.any():
        raise InputError("Every sample_weight is zero, so there is nothing to learn from.")
    return np.broadcast_to(weights, rows)


def counted_rows(
    X: Floats, y: Floats | Ints, weights: Floats, may_sort: bool
) -> tuple[Floats, Floats | Ints, Floats | None]:
    """The rows that count, and their weights unless those are all 1.

    In a small table, a whole weight of n becomes n copies, and rows with copies are sorted if
    that is allowed. Weighting a row and repeating it then give the very same network.
    """
    if not weights.all():
        X, y, weights = X[weights > 0], y[weights > 0], weights[weights > 0]
    if weights.sum() > TUNING_ROWS or (weights % 1).any():
        return X, y, None if (weights == 1).all() else weights.copy()
    order = np.repeat(np.arange(len(X)), weights.astype(int))
    marks = fingerprints(np.column_stack([X, y]))[order]
    if may_sort and len(np.unique(marks)) < len(order):
        order = order[np.argsort(marks)]
    return X[order], y[order], None
