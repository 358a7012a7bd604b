"""scikit-learn estimators over the functions in `training`."""

import warnings
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Bunch, Tags
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from rbf_core.arrays import Floats
from rbf_core.errors import InputError
from rbf_core.metrics import accuracy, class_mse, mse
from rbf_core.network import class_scores, decode_classes, softmax
from rbf_core.recipe import Recipe
from rbf_core.training import targets, train

CURVE_ROWS = 2000


class _RBFNetwork(BaseEstimator):
    def __init__(
        self,
        n_centers: int | str = "auto",
        *,
        sigma: float | str = "auto",
        centers: str | ArrayLike = "kmeans",
        solver: str = "lstsq",
        loss: str = "published",
        batch_size: int | str = "auto",
        fit_intercept: bool = True,
        alpha: float | str = "auto",
        learning_rate: float | str = "auto",
        epochs: int | str = "auto",
        basis: str = "gaussian",
        normalized: bool = False,
        random_state: Any = 0,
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

    def _fit(self, X: Floats, y: NDArray[Any], n_classes: int) -> Self:
        recipe = Recipe(**self.get_params(deep=False))
        history = train(X, y, n_classes, recipe)
        if history.diverged_at:
            message = (
                f"Training diverged in epoch {history.diverged_at}; the weights are those of "
                f"epoch {history.steps[-1]}. Lower learning_rate."
            )
            warnings.warn(message, ConvergenceWarning, stacklevel=3)
        self.network_ = network = history[-1]
        self.centers_, self.sigma_ = network.units.centers, network.units.sigma
        self.weights_, self.bias_ = network.weights, network.bias

        rows = slice(None, None, -(-len(X) // CURVE_ROWS))
        outputs, T = history.outputs(X[rows]), targets(y[rows], n_classes, recipe)
        self.history_ = Bunch(
            epochs=history.steps,
            weights=history.weights,
            bias=history.bias,
            mse=(class_mse if n_classes else mse)(outputs, T),
        )
        if n_classes:
            self.history_.accuracy = accuracy(outputs, T)
        return self

    def _scores(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        return self.network_.scores(validate_data(self, X, dtype=np.float64, reset=False))


class RBFClassifier(ClassifierMixin, _RBFNetwork):
    """A radial basis function network that predicts classes. Standardize the inputs first.

    Parameters
    ----------
    n_centers : int or "auto"
        K, the number of hidden units. It is ignored when `centers` is an array.
    sigma : float, "heuristic" or "auto"
        The width in exp(−r²/2σ²): a number, d/√(2K), or chosen by leave-one-out error.
    centers : "kmeans", "random" or array of shape (K, n_features)
    solver : "lstsq", "sgd" or "adam"
        Adam also trains the centers and one width per feature.
    loss : "published", "cross_entropy" or "squared"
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

    Attributes
    ----------
    centers_ : (K, n_features)
    sigma_ : float, or (n_features,) after Adam
    weights_ : (K, n_outputs); two classes share one output unless there is a softmax
    bias_ : (n_outputs,)
    history_ : `epochs`, `weights`, `bias`, `mse` and `accuracy` at up to 101 epochs; the last
        two are measured on at most 2,000 evenly spaced training rows
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train on X (n_samples, n_features) and labels y (n_samples,)."""
        inputs, labels = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(labels)
        self.classes_, numbers = np.unique(labels, return_inverse=True)
        if len(self.classes_) < 2:
            raise InputError("The data has only one class. Add rows of a second class.")
        return self._fit(inputs, numbers, len(self.classes_))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The winning class of each row."""
        winners = decode_classes(self._scores(X))
        return self.classes_[winners]

    def decision_function(self, X: ArrayLike) -> Floats:
        """Each class's lead over its best rival; for two classes, the second class's alone."""
        scores = class_scores(self._scores(X))
        second, best = np.sort(scores, axis=1)[:, -2:].T[:, :, None]
        leads = scores - np.where(scores == best, second, best)
        return leads[:, 1] if len(self.classes_) == 2 else leads

    @available_if(lambda self: Recipe(solver=self.solver, loss=self.loss).uses_softmax(2))
    def predict_proba(self, X: ArrayLike) -> Floats:
        """The softmax outputs. Linear outputs are not probabilities, so they have none."""
        return softmax(self._scores(X))


class RBFRegressor(RegressorMixin, _RBFNetwork):
    """A radial basis function network that predicts numbers.

    It has the parameters and attributes of `RBFClassifier`. Its outputs are always linear and
    its loss is always the squared error.
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train on X (n_samples, n_features) and y (n_samples,) or (n_samples, n_outputs)."""
        inputs, values = validate_data(
            self, X, y, dtype=np.float64, y_numeric=True, multi_output=True
        )
        self._output_shape = values.shape[1:]
        return self._fit(inputs, values, 0)

    def predict(self, X: ArrayLike) -> Floats:
        """The predictions, shaped like the y that was fitted."""
        return self._scores(X).reshape(-1, *self._output_shape)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags
