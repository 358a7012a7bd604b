"""What "auto" means for σ and the ridge: validation, where there are rows enough for it."""

from dataclasses import replace

import numpy as np

from rbf_core.fast.distances import heuristic_sigma, neighbor_widths, spread
from rbf_core.fast.rows import Rows
from rbf_core.fast.tuning import RIDGES, WidthSearch, ridge_errors, smoothing_sigma
from rbf_core.network import Units
from rbf_core.recipe import Recipe

TUNING_ROWS = 2000
FEWEST_TO_VALIDATE = 10
TINY = 16  # rows; such a table is often a truth table, in which no row predicts another


def _is_telling(rows: Rows, error: float) -> bool:
    """Whether validation found anything. On XOR it would only ever choose a flat fit."""
    if len(rows) > TINY:
        return True
    return error < 0.9 * float(rows.mean((rows.T - rows.mean(rows.T)) ** 2).sum())


def _spacing(units: Units, rows: Rows) -> float:
    return float(neighbor_widths(units.centers, rows.X).mean())


def smoothing_width(units: Units, rows: Rows, rng: np.random.Generator) -> float:
    """The σ for kernel smoothing. Without validation, each point keeps its own target."""
    if len(rows) >= FEWEST_TO_VALIDATE:
        sigma, error = smoothing_sigma(rows, rng)
        if _is_telling(rows, error):
            return sigma
    return _spacing(units, rows) / 6


def tune(
    units: Units, rows: Rows, classify: bool, recipe: Recipe, rng: np.random.Generator
) -> tuple[Units, float | None]:
    """Settle an automatic σ, and the ridge of least squares (None leaves it to the solver)."""
    alpha = None if recipe.alpha == "auto" else float(recipe.alpha)
    tune_sigma = recipe.width_rule == "auto"
    tune_alpha = alpha is None and recipe.solver == "lstsq" and len(rows) <= TUNING_ROWS
    if recipe.solver == "adam":  # it trains the widths, so a fair start will do
        return replace(units, sigma=0.8 * spread(rows.X)) if tune_sigma else units, alpha
    if not (tune_sigma or tune_alpha):
        return units, alpha

    if len(rows) >= FEWEST_TO_VALIDATE:
        scale = rows.counts.mean()  # the errors that a ridge competes with grow with the weights
        alphas = scale * RIDGES if alpha is None else np.array([alpha])
        if recipe.solver == "sgd":  # stopping early acts like a firm ridge
            alphas = np.array([0.3 * scale])
        some, intercept = rows.sample(TUNING_ROWS, rng), bool(recipe.fit_intercept)
        if tune_sigma:
            search = WidthSearch(units, some.X, some.T, alphas, classify, intercept, some.weights)
            sigma = search.best_sigma()
            tuned = replace(units, sigma=sigma)
            best, error = search.best_alpha(sigma), search.error(sigma)
        else:
            errors = ridge_errors(units(some.X), some, alphas, classify, intercept)
            tuned, best, error = units, float(alphas[errors.argmin()]), float(errors.min())
        if _is_telling(rows, error):
            return tuned, best if tune_alpha else alpha

    if tune_sigma:
        sigma = min(heuristic_sigma(units.centers, rows.X), _spacing(units, rows))
        units = replace(units, sigma=sigma)
    return units, alpha or 0.0
