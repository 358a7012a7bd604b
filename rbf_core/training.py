"""From data and a recipe to a trained network: centers, then σ, then weights."""

import math
from dataclasses import replace
from typing import TypeVar

import numpy as np

from rbf_core.arrays import Floats, Ints, spaced
from rbf_core.automatic import TINY, TUNING_ROWS, smoothing_width, tune
from rbf_core.fast.adam import fit_adam
from rbf_core.fast.least_squares import fit_ridge
from rbf_core.fast.rows import Rows
from rbf_core.network import History, Units, encode_classes
from rbf_core.placing import choose_greedily, place_units
from rbf_core.recipe import Auto, Recipe, require_usable
from rbf_core.sgd import Loss

Value = TypeVar("Value")


def targets(y: Floats | Ints, n_classes: int, recipe: Recipe) -> Floats:
    """T as (N, C), from class numbers or, when there are no classes, from numbers to predict."""
    if n_classes:
        return encode_classes(np.asarray(y, dtype=int), n_classes, recipe.uses_softmax(n_classes))
    return np.asarray(y, dtype=float).reshape(len(y), *np.shape(y)[1:] or [1])


def train(
    X: Floats,
    y: Floats | Ints,
    n_classes: int,
    recipe: Recipe,
    steps: Ints | None = None,
    sample_weight: Floats | None = None,
) -> History:
    """Train on X (N, D). `steps` are the epochs to record, from 0 to the recipe's last.

    `sample_weight` holds a number above 0 for each row.
    """
    rows, classify = Rows(X, targets(y, n_classes, recipe), sample_weight), n_classes > 0
    require_usable("inputs", X)
    require_usable("targets", rows.T)
    rng = recipe.rng()
    units = place_units(X, recipe, rng)
    if recipe.solver == "kernel":
        return _smooth(units, rows, recipe, rng)
    if recipe.placement == "greedy":
        units, recipe = _select(units, rows, classify, recipe, rng)
    units, alpha = tune(units, rows, classify, recipe, rng)
    if recipe.solver == "lstsq":
        network, alpha = fit_ridge(units, rows, alpha, bool(recipe.fit_intercept))
        weights, bias = network.weights[None], network.bias[None]
        return History(np.array([0]), (units,), weights, bias, alpha=alpha)
    descend = _adam if recipe.solver == "adam" else _sgd
    return descend(units, rows, classify, recipe, steps, rng)


def _given(value: Value | Auto, automatic: Value) -> Value:
    return automatic if value == "auto" else value


def _smooth(units: Units, rows: Rows, recipe: Recipe, rng: np.random.Generator) -> History:
    """Kernel smoothing: the weights are the targets, and nothing is trained."""
    sigma = smoothing_width(units, rows, rng) if recipe.width_rule == "auto" else units.sigma
    units = replace(units, sigma=sigma, counts=rows.weights)
    return History(np.array([0]), (units,), rows.T[None].copy(), np.zeros((1, rows.T.shape[1])))


def _select(
    stand_ins: Units, rows: Rows, classify: bool, recipe: Recipe, rng: np.random.Generator
) -> tuple[Units, Recipe]:
    """Greedy units, and the recipe without the choices that their selection has settled."""
    goal, settled = recipe.tol, recipe
    if goal is not None:  # a ridge would lift the error above the goal again
        settled = replace(recipe, alpha=_given(recipe.alpha, 0.0))
        goal /= 2 if classify and rows.T.shape[1] == 1 else 1  # a lone output counts twice
    if recipe.width_rule == "auto":
        stand_ins = tune(stand_ins, rows, classify, recipe, rng)[0]
        settled = replace(settled, sigma=stand_ins.sigma)
    return choose_greedily(stand_ins, rows.X, rows.T, goal, recipe, rng, rows.weights), settled


def _adam(
    units: Units,
    rows: Rows,
    classify: bool,
    recipe: Recipe,
    steps: Ints | None,
    rng: np.random.Generator,
) -> History:
    batch = _given(recipe.batch_size, 256)
    epochs = _given(recipe.epochs, max(8, min(300, 1000 // math.ceil(len(rows) / batch))))
    rate = _given(recipe.learning_rate, 0.05)
    alpha = _given(recipe.alpha, 0.3 * float(rows.counts.mean()) if len(rows) > TINY else 0.0)
    steps = spaced(epochs, 101) if steps is None else steps
    intercept = bool(recipe.fit_intercept)
    return fit_adam(units, rows, steps, rng, rate, classify, batch, alpha, intercept)


def _sgd(
    units: Units,
    rows: Rows,
    classify: bool,
    recipe: Recipe,
    steps: Ints | None,
    rng: np.random.Generator,
) -> History:
    from rbf_core.fast.sgd import fit_sgd  # numba is large, so only SGD loads it

    X, loss = rows.X, recipe.loss if classify else "squared"
    fewest = np.clip(2_000_000 // len(X), 3, 10)  # more passes over a long table gain little
    most = 1000 if len(X) > TINY else 20_000
    epochs = _given(recipe.epochs, int(np.clip(300_000 // len(X), fewest, most)))
    rate = _safe_rate(units, X, loss) if recipe.learning_rate == "auto" else recipe.learning_rate
    steps = spaced(epochs, 101) if steps is None else steps
    batch, alpha = _given(recipe.batch_size, 1), _given(recipe.alpha, 0.0)
    intercept = bool(recipe.fit_intercept)
    return fit_sgd(units, X, rows.T, steps, rng, rate, loss, batch, alpha, intercept, rows.weights)


def _safe_rate(units: Units, X: Floats, loss: Loss) -> float:
    """A step on one item overshoots once η (‖φ‖² + 1) passes 1; softmax allows more."""
    sample = X[:: 1 + len(X) // TUNING_ROWS]
    energy = float((units(sample) ** 2).sum(axis=1).max()) + 1
    return {"squared": 0.1, "cross_entropy": 0.5, "published": 2.0}[loss] / energy
