"""From data and a recipe to a trained network: centers, then σ, then weights."""

from dataclasses import replace
from typing import Any

import numpy as np

from rbf_core.adam import fit_adam
from rbf_core.arrays import Floats, Ints, sample_rows, spaced
from rbf_core.centers import choose_centers, distinct_rows
from rbf_core.errors import InputError
from rbf_core.fast.least_squares import fit_least_squares
from rbf_core.fast.tuning import RIDGES, WidthSearch
from rbf_core.network import History, Units, encode_classes
from rbf_core.recipe import Recipe
from rbf_core.units import heuristic_sigma, spread

AUTO_CENTERS = {"lstsq": 400, "sgd": 64, "adam": 64}
TUNING_ROWS = 2000


def targets(y: Any, n_classes: int, recipe: Recipe) -> Floats:
    """T as (N, C), from class numbers or, when there are no classes, from numbers to predict."""
    if n_classes:
        return encode_classes(y, n_classes, recipe.uses_softmax(n_classes))
    return np.asarray(y, dtype=float).reshape(len(y), *np.shape(y)[1:] or [1])


def place_units(X: Floats, recipe: Recipe, rng: np.random.Generator) -> Units:
    """The hidden layer. Its σ is the heuristic one unless the recipe gives a number."""
    if isinstance(recipe.centers, str):
        k = recipe.n_centers
        if k == "auto":
            k = len(distinct_rows(X, AUTO_CENTERS[recipe.solver]))
        centers = choose_centers(X, k, recipe.centers, rng)
    else:
        centers = np.array(recipe.centers, dtype=float)
        if centers.shape[1:] != X.shape[1:] or not centers.size or not np.isfinite(centers).all():
            raise InputError(
                f"centers must be finite numbers in the shape (K, {X.shape[1]}); "
                f"these have the shape {centers.shape}."
            )
    sigma = heuristic_sigma(centers, X) if isinstance(recipe.sigma, str) else float(recipe.sigma)
    return Units(centers, sigma, recipe.basis, bool(recipe.normalized))


def train(X: Floats, y: Any, n_classes: int, recipe: Recipe, steps: Ints | None = None) -> History:
    """Train on X (N, D). `steps` are the epochs to record, from 0 to the recipe's last."""
    if max(X.max(), -X.min()) > 1e50:
        raise InputError("The inputs hold numbers beyond ±1e50. Scale them first.")
    rng = np.random.default_rng(recipe.random_state)
    T = targets(y, n_classes, recipe)
    units = place_units(X, recipe, rng)
    units, alpha = _tuned(units, X, T, n_classes > 0, recipe, rng)
    intercept = bool(recipe.fit_intercept)
    if recipe.solver == "lstsq":
        network = fit_least_squares(units, X, T, alpha, intercept)
        return History(np.array([0]), (units,), network.weights[None], network.bias[None])

    if recipe.solver == "adam":
        batch = _given(recipe.batch_size, 256)
        epochs = _given(recipe.epochs, max(8, min(300, 1000 // -(-len(X) // batch))))
        rate, ridge = _given(recipe.learning_rate, 0.05), _given(recipe.alpha, 0.3)
        steps = spaced(epochs, 101) if steps is None else steps
        return fit_adam(units, X, T, steps, rng, rate, n_classes > 0, batch, ridge, intercept)

    from rbf_core.fast.sgd import fit_sgd  # numba is large, so only SGD loads it

    loss, batch = recipe.loss if n_classes else "squared", _given(recipe.batch_size, 1)
    fewest = np.clip(2_000_000 // len(X), 3, 10)  # more passes over a long table gain little
    epochs = _given(recipe.epochs, int(np.clip(300_000 // len(X), fewest, 1000)))
    rate = _safe_rate(units, X, loss) if recipe.learning_rate == "auto" else recipe.learning_rate
    steps = spaced(epochs, 101) if steps is None else steps
    return fit_sgd(units, X, T, steps, rng, rate, loss, batch, _given(recipe.alpha, 0), intercept)


def _given(value: Any, automatic: Any) -> Any:
    return automatic if value == "auto" else value


def _safe_rate(units: Units, X: Floats, loss: str) -> float:
    """A step on one item overshoots once η (‖φ‖² + 1) passes 1; softmax allows more."""
    sample = X[:: 1 + len(X) // TUNING_ROWS]
    energy = float((units(sample) ** 2).sum(axis=1).max()) + 1
    return {"squared": 0.1, "cross_entropy": 0.5, "published": 2.0}[loss] / energy


def _tuned(
    units: Units, X: Floats, T: Floats, classify: bool, recipe: Recipe, rng: np.random.Generator
) -> tuple[Units, float | None]:
    """Settle an automatic σ, and the ridge for least squares (None lets the solver pick)."""
    alpha, tune_sigma = _given(recipe.alpha, None), recipe.sigma == "auto"
    if recipe.solver == "adam":  # it trains the widths, so a fair start will do
        return replace(units, sigma=0.8 * spread(X)) if tune_sigma else units, alpha
    exact = len(X) <= TUNING_ROWS
    if not tune_sigma and not (recipe.solver == "lstsq" and alpha is None and exact):
        return units, alpha
    alphas = RIDGES if alpha is None else np.array([float(alpha)])
    if recipe.solver == "sgd":  # stopping early acts like a firm ridge
        alphas = np.array([0.3])
    rows = sample_rows(len(X), TUNING_ROWS, rng)
    search = WidthSearch(units, X[rows], T[rows], alphas, classify, bool(recipe.fit_intercept))
    sigma = search.best_sigma() if tune_sigma else float(units.sigma)
    return replace(units, sigma=sigma), search.best_alpha(sigma) if exact else alpha
