"""From data and a recipe to a trained network: centers, then σ, then weights."""

from dataclasses import replace
from typing import TypeVar

import numpy as np

from rbf_core.adam import fit_adam
from rbf_core.arrays import Floats, Ints, sample_rows, spaced
from rbf_core.errors import InputError
from rbf_core.fast.distances import spread
from rbf_core.fast.least_squares import fit_least_squares
from rbf_core.fast.tuning import RIDGES, WidthSearch, ridge_errors, smoothing_sigma
from rbf_core.network import History, Units, encode_classes
from rbf_core.placing import choose_greedily
from rbf_core.placing import place_units as place_units
from rbf_core.recipe import Auto, Loss, Recipe

Value = TypeVar("Value")

TUNING_ROWS = 2000


def targets(y: Floats | Ints, n_classes: int, recipe: Recipe) -> Floats:
    """T as (N, C), from class numbers or, when there are no classes, from numbers to predict."""
    if n_classes:
        return encode_classes(np.asarray(y, dtype=int), n_classes, recipe.uses_softmax(n_classes))
    return np.asarray(y, dtype=float).reshape(len(y), *np.shape(y)[1:] or [1])


def train(
    X: Floats, y: Floats | Ints, n_classes: int, recipe: Recipe, steps: Ints | None = None
) -> History:
    """Train on X (N, D). `steps` are the epochs to record, from 0 to the recipe's last."""
    if max(X.max(), -X.min()) > 1e50:
        raise InputError("The inputs hold numbers beyond ±1e50. Scale them first.")
    rng = recipe.rng()
    T = targets(y, n_classes, recipe)
    units = place_units(X, recipe, rng)
    if recipe.solver == "kernel":
        if recipe.width_rule == "auto":
            units = replace(units, sigma=smoothing_sigma(X, T, rng))
        return History(np.array([0]), (units,), T[None].copy(), np.zeros((1, T.shape[1])))
    if recipe.placement == "greedy":
        if recipe.width_rule == "auto":
            units = _tuned(units, X, T, n_classes > 0, recipe, rng)[0]
        goal = recipe.tol and recipe.tol / (2 if n_classes and T.shape[1] == 1 else 1)
        units = choose_greedily(units, X, T, goal, recipe, rng)
        recipe = replace(
            recipe, sigma=1.0, alpha=recipe.alpha if goal is None else _given(recipe.alpha, 0)
        )
    units, alpha = _tuned(units, X, T, n_classes > 0, recipe, rng)
    intercept = bool(recipe.fit_intercept)
    if recipe.solver == "lstsq":
        network = fit_least_squares(units, X, T, alpha, intercept)
        return History(
            np.array([0]), (units,), network.weights[None], network.bias[None], alpha=alpha or 0.0
        )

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


def _given(value: Value | Auto, automatic: Value) -> Value:
    return automatic if value == "auto" else value


def _safe_rate(units: Units, X: Floats, loss: Loss) -> float:
    """A step on one item overshoots once η (‖φ‖² + 1) passes 1; softmax allows more."""
    sample = X[:: 1 + len(X) // TUNING_ROWS]
    energy = float((units(sample) ** 2).sum(axis=1).max()) + 1
    return {"squared": 0.1, "cross_entropy": 0.5, "published": 2.0}[loss] / energy


def _tuned(
    units: Units, X: Floats, T: Floats, classify: bool, recipe: Recipe, rng: np.random.Generator
) -> tuple[Units, float | None]:
    """Settle an automatic σ, and the ridge for least squares (None lets the solver pick)."""
    alpha, tune_sigma = _given(recipe.alpha, None), recipe.width_rule == "auto"
    if recipe.solver == "adam":  # it trains the widths, so a fair start will do
        return replace(units, sigma=0.8 * spread(X)) if tune_sigma else units, alpha
    exact = len(X) <= TUNING_ROWS
    if not tune_sigma and not (recipe.solver == "lstsq" and alpha is None and exact):
        return units, alpha
    alphas = RIDGES if alpha is None else np.array([float(alpha)])
    if recipe.solver == "sgd":  # stopping early acts like a firm ridge
        alphas = np.array([0.3])
    rows = sample_rows(len(X), TUNING_ROWS, rng)
    if np.ndim(units.sigma):
        errors = ridge_errors(units(X), T, alphas, classify, bool(recipe.fit_intercept))
        return units, float(alphas[errors.argmin()])
    search = WidthSearch(units, X[rows], T[rows], alphas, classify, bool(recipe.fit_intercept))
    sigma = search.best_sigma() if tune_sigma else float(units.sigma)
    return replace(units, sigma=sigma), search.best_alpha(sigma) if exact else alpha
