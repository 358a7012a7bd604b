"""scikit-learn estimators over the functions in `training`."""

import math
import warnings
from collections.abc import Callable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import (
    BaseEstimator,
    ClassifierMixin,
    ClassNamePrefixFeaturesOutMixin,
    RegressorMixin,
    TransformerMixin,
)
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Bunch, Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from rbf_core.arrays import Floats, Ints
from rbf_core.bases import Basis
from rbf_core.checks import (
    as_input_errors,
    checked_weights,
    counted_rows,
    dense,
    from_lists,
    unless_linear,
)
from rbf_core.errors import InputError
from rbf_core.fast.blocks import row_blocks
from rbf_core.metrics import accuracy, class_mse, mse, one_per_class
from rbf_core.network import History, class_scores, decode_classes, softmax
from rbf_core.recipe import (
    Auto,
    Numbers,
    Placement,
    Recipe,
    Seed,
    Solver,
    WidthRule,
    require_usable,
)
from rbf_core.sgd import Loss
from rbf_core.training import targets, train

CURVE_ROWS = 2000
# `require_usable` looks for NaN and infinity, with a plainer message.
AS_NUMBERS = {"accept_sparse": "csr", "dtype": np.float64, "ensure_all_finite": False}


class _RBFNetwork(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    def __init__(
        self,
        n_centers: int | Auto = "auto",
        *,
        sigma: float | WidthRule | Numbers = "auto",
        centers: Placement | Numbers = "kmeans",
        solver: Solver = "lstsq",
        loss: Loss = "cross_entropy",
        batch_size: int | Auto = "auto",
        fit_intercept: bool = True,
        alpha: float | Auto = "auto",
        learning_rate: float | Auto = "auto",
        epochs: int | Auto = "auto",
        basis: Basis = "gaussian",
        normalized: bool = False,
        random_state: Seed = 0,
        tol: float | None = None,
    ) -> None:
        self.n_centers = n_centers
        self.sigma = sigma
        self.centers = centers
        self.solver = solver
        self.loss = loss
        self.batch_size = batch_size
        self.fit_intercept = fit_intercept
        self.alpha = alpha
        self.learning_rate = learning_rate
        self.epochs = epochs
        self.basis = basis
        self.normalized = normalized
        self.random_state = random_state
        self.tol = tol

    def _fit(self, X: Floats, y: Floats | Ints, weights: Floats, n_classes: int) -> Self:
        recipe = Recipe(**self.get_params(deep=False))
        X, y, counts = counted_rows(dense(X), y, weights, may_sort=not recipe.follows_row_order)
        history = train(X, y, n_classes, recipe, sample_weight=counts)
        self.network_ = network = history[-1]
        self.centers_, self.sigma_ = network.units.centers, network.units.sigma
        if np.shape(self.sigma_) == (len(self.centers_),):  # it would pass for one σ per unit
            self.sigma_ = np.reshape(self.sigma_, (1, -1))
        self.weights_, self.bias_, self.alpha_ = network.weights, network.bias, history.alpha
        self._n_features_out = len(self.centers_)

        rows = slice(None, None, math.ceil(len(X) / CURVE_ROWS))
        outputs, T = history.outputs(X[rows]), targets(y[rows], n_classes, recipe)
        self.history_ = Bunch(epochs=history.steps, weights=history.weights, bias=history.bias)
        self.history_.mse = class_mse(outputs, T) if n_classes else mse(outputs, T)
        if n_classes:
            self.history_.accuracy = accuracy(outputs, T)
        if message := self._shortfall(history, counts is None and len(X) <= CURVE_ROWS):
            warnings.warn(message, ConvergenceWarning, stacklevel=3)
        return self

    def _shortfall(self, history: History, exact: bool) -> str | None:
        if history.diverged_at:
            return (
                f"Training diverged in epoch {history.diverged_at}; the weights are those of "
                f"epoch {history.steps[-1]}. Lower learning_rate."
            )
        error = self.history_.mse[-1]
        if exact and self.tol is not None and error > self.tol + 1e-12:
            return (
                f"The training MSE is {error:.3g} with {len(self.centers_)} centers, which is "
                f"above tol = {self.tol:g}. Allow more centers, or change sigma."
            )
        return None

    def _apply(self, work: Callable[[Floats], Floats], X: ArrayLike) -> Floats:
        with as_input_errors():
            inputs = validate_data(self, from_lists(X), reset=False, **AS_NUMBERS)
        if isinstance(inputs, np.ndarray):
            return work(require_usable("inputs", inputs))
        blocks = (inputs[rows].toarray() for rows in row_blocks(*inputs.shape))
        return np.vstack([work(require_usable("inputs", block)) for block in blocks])

    def _scores(self, X: ArrayLike) -> Floats:
        check_is_fitted(self, "network_")
        return self._apply(self.network_.scores, X)

    def transform(self, X: ArrayLike) -> Floats:
        """The hidden layer: each unit's answer to each row, as (n_samples, K)."""
        check_is_fitted(self, "network_")
        return self._apply(self.network_.units, X)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags


class RBFClassifier(ClassifierMixin, _RBFNetwork):
    """A radial basis function network that predicts classes. Standardize the inputs first.

    Parameters
    ----------
    n_centers : int or "auto"
        K, the number of hidden units. Given centers, "all" and kernel smoothing ignore it.
    sigma : float, "auto", "heuristic", "neighbors" or array
        The width in exp(−r²/2σ²): by leave-one-out error, d/√(2K), or from each center's two
        nearest. A column (K, 1) is one per unit, and a row (1, n_features) one per feature.
    centers : "kmeans", "random", "greedy", "even", "all" or array of shape (K, n_features)
    solver : "lstsq", "sgd", "adam" or "kernel"
        Adam also trains the centers and one width per feature. "kernel" is GRNN and PNN.
    loss : "cross_entropy", "published" or "squared"
        SGD's rule. The first two use softmax; the last has linear outputs.
    batch_size : int or "auto"
        Items per update: automatically 1 (online) for SGD and 256 for Adam.
    fit_intercept : bool
    alpha : float or "auto"
        The ridge penalty on the weights. 0 is plain least squares.
    learning_rate : float or "auto"
    epochs : int or "auto"
    basis : "gaussian", "multiquadric", "inverse_multiquadric" or "thin_plate"
    normalized : bool
        Divide the units' answers by their sum.
    random_state : int, NumPy generator or None
    tol : float or None
        The training MSE at which greedy selection stops.

    Attributes
    ----------
    centers_ : (K, n_features), in the order chosen
    sigma_ : a float, (K, 1) per unit, or (n_features,) per feature; `sigma` accepts it
    alpha_ : the ridge that was used
    weights_ : (K, n_outputs); two classes share one output unless there is a softmax
    bias_ : (n_outputs,)
    history_ : `epochs`, `weights`, `bias`, `mse` and `accuracy` at up to 101 epochs; the last
        two are measured on at most 2,000 evenly spaced training rows
    """

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Train on X (n_samples, n_features) and labels y (n_samples,)."""
        with as_input_errors():
            inputs, labels = validate_data(self, from_lists(X), y, **AS_NUMBERS)
            check_classification_targets(labels)
        weights = checked_weights(sample_weight, len(labels))
        self.classes_, numbers = np.unique(labels, return_inverse=True)
        if np.ptp(numbers[weights > 0]) == 0:
            raise InputError("The data has only one class. Add rows of a second class.")
        return self._fit(inputs, numbers, weights, len(self.classes_))

    def predict(self, X: ArrayLike) -> NDArray[np.generic]:
        """The winning class of each row."""
        winners = decode_classes(self._scores(X))
        return self.classes_[winners]

    def decision_function(self, X: ArrayLike) -> Floats:
        """Each class's lead over its best rival; for two classes, the second class's alone."""
        scores = class_scores(self._scores(X))
        second, best = np.sort(scores, axis=1)[:, -2:].T[:, :, None]
        leads = scores - np.where(scores == best, second, best)
        return leads[:, 1] if len(self.classes_) == 2 else leads

    @unless_linear
    def predict_proba(self, X: ArrayLike) -> Floats:
        """Each class's probability: the softmax outputs, or its share in kernel smoothing."""
        scores = self._scores(X)
        return softmax(scores) if self.network_.softmax else one_per_class(scores.clip(0, 1))


class RBFRegressor(RegressorMixin, _RBFNetwork):
    """A radial basis function network that predicts numbers.

    It has the parameters and attributes of `RBFClassifier`. Its outputs are always linear and
    its loss is always the squared error.
    """

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Train on X (n_samples, n_features) and y (n_samples,) or (n_samples, n_outputs)."""
        with as_input_errors():
            inputs, values = validate_data(self, from_lists(X), y, multi_output=True, **AS_NUMBERS)
            values = np.asarray(dense(values), dtype=float)
        self._output_shape = values.shape[1:]
        return self._fit(inputs, values, checked_weights(sample_weight, len(values)), 0)

    def predict(self, X: ArrayLike) -> Floats:
        """The predictions, shaped like the y that was fitted."""
        return self._scores(X).reshape(-1, *self._output_shape)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags
