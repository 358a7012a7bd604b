"""From data and a recipe to the hidden layer: its centers, then its widths."""

from dataclasses import replace

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.centers import choose_centers, distinct_rows, even_centers, require_rows
from rbf_core.errors import InputError
from rbf_core.fast.distances import heuristic_sigma, neighbor_widths
from rbf_core.fast.greedy import select_units
from rbf_core.fast.rows import Rows
from rbf_core.network import Units
from rbf_core.recipe import Recipe

AUTO_CENTERS = {"lstsq": 400, "sgd": 64, "adam": 64}
MOST_POINTS = 5000  # as centers; solving for their weights takes K² memory and K³ time
MOST_PAIRED = 20_000  # centers whose widths come from comparing every pair


def place_units(X: Floats, recipe: Recipe, rng: np.random.Generator) -> Units:
    """The hidden layer as far as the inputs decide it.

    The heuristic stands in for an automatic σ, and k-means for greedy centers: those two depend on
    the targets, so `train` settles them.
    """
    centers = _centers(X, recipe, rng)
    normalized = bool(recipe.normalized) or recipe.solver == "kernel"
    return Units(centers, _widths(centers, X, recipe), recipe.basis, normalized)


def _centers(X: Floats, recipe: Recipe, rng: np.random.Generator) -> Floats:
    if recipe.solver == "kernel":
        return np.array(X, dtype=float, order="C")
    if recipe.placement is None:
        return recipe.given_centers(X.shape[1])
    if recipe.placement == "all":
        centers = distinct_rows(X, MOST_POINTS + 1)
        if len(centers) > MOST_POINTS:
            raise InputError(
                f"A center on every point works for up to {MOST_POINTS:,} distinct rows, and the "
                "data has more. Use k-means centers or kernel smoothing."
            )
        return centers
    k = recipe.n_centers
    if k == "auto":
        k = len(distinct_rows(X, AUTO_CENTERS[recipe.solver]))
    if recipe.placement == "even":
        if X.shape[1] > 1:
            raise InputError(
                f"Even centers lie along one input, and the data has {X.shape[1]}. "
                "Use k-means centers."
            )
        require_rows(X, k)
        return even_centers(X, k)
    if recipe.placement == "greedy" and recipe.width_rule is None:
        return require_rows(X, k)  # no width depends on them, so any K rows can stand in
    return choose_centers(X, k, "random" if recipe.placement == "random" else "kmeans", rng)


def _widths(centers: Floats, X: Floats, recipe: Recipe) -> float | Floats:
    if recipe.width_rule is None:
        return recipe.given_sigma(*centers.shape)
    if len(centers) > MOST_PAIRED:
        if recipe.width_rule == "auto":
            return heuristic_sigma(centers[:: len(centers) // 1000], X)
        raise InputError(
            f"This width rule compares every pair of centers, which works for up to "
            f"{MOST_PAIRED:,}, and there are {len(centers):,}. Give σ as a number, or let it be "
            "chosen automatically."
        )
    rule = neighbor_widths if recipe.width_rule == "neighbors" else heuristic_sigma
    return rule(centers, X)


def choose_greedily(
    stand_ins: Units,
    X: Floats,
    T: Floats,
    goal: float | None,
    recipe: Recipe,
    rng: np.random.Generator,
    weights: Floats | None = None,
) -> Units:
    """Select at the stand-ins' width, then apply a width rule to the centers that were chosen."""
    like = stand_ins
    if like.own_widths:
        like = replace(like, sigma=float(np.mean(like.sigma)))
    units = select_units(
        like, Rows(X, T, weights), len(like), goal, bool(recipe.fit_intercept), rng
    )
    if recipe.width_rule in ("heuristic", "neighbors"):
        return replace(units, sigma=_widths(units.centers, X, recipe))
    return units
