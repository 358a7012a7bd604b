"""The hidden layers along a sweep."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from rbf_core.bases import respond
from rbf_core.centers import random_centers
from rbf_core.data.datasets import Dataset
from rbf_core.errors import InputError
from rbf_core.fast.stacks import stacked_greedy, stacked_kmeans, stacked_squares
from rbf_core.network import Units
from rbf_core.placing import choose_greedily, place_units
from rbf_core.sweeps.method import Method, Swept, linear_targets
from rbf_core.sweeps.samples import Sampler

FEW_POINTS = 200  # up to here, greedy selection is quicker for all samples at once


def hidden_layer(data: Dataset, method: Method) -> Units:
    """The centers and widths for one sample."""
    recipe = method.recipe(min(method.k, data.distinct))
    rng = recipe.rng()
    units = place_units(data.X, recipe, rng)
    if recipe.placement != "greedy":
        return units
    return choose_greedily(units, data.X, linear_targets(data)[0], None, recipe, rng)


def hidden_layers(samples: Sequence[Dataset], method: Method) -> list[Units]:
    """`hidden_layer` for each sample. Many samples share the rounds of the selection."""
    recipe, X = method.recipe(method.k), np.array([data.X for data in samples])
    stackable = len(samples) > 1 and all(data.distinct >= method.k for data in samples)
    if stackable and recipe.placement == "kmeans":
        starts = np.array([random_centers(points, method.k, recipe.rng()) for points in X])
        return [
            place_units(points, replace(recipe, centers=centers), recipe.rng())
            for points, centers in zip(X, stacked_kmeans(X, starts), strict=True)
        ]
    few = X.shape[1] <= FEW_POINTS and all(data.distinct == len(data.y) for data in samples)
    if stackable and few and recipe.placement == "greedy" and method.widths == "one":
        P = respond(stacked_squares(X, X) / method.sigma**2, method.basis)[0]
        T = np.array([linear_targets(data)[0] for data in samples])
        chosen = zip(X, stacked_greedy(P, T, method.k, method.bias), strict=True)
        return [Units(points[rows], method.sigma, method.basis) for points, rows in chosen]
    return [hidden_layer(data, method) for data in samples]


def along(
    sampler: Sampler, repeats: range, stages: Sequence[Method], swept: Swept
) -> Iterator[tuple[list[Dataset], list[Units]]]:
    """The samples and their hidden layers at each stop, made anew only if the stop moves them."""
    greedy = stages[0].recipe(1).placement == "greedy"
    nested = swept == "k" and greedy and stages[0].widths == "one"  # a choice keeps earlier ones
    fixed = nested or swept == "alpha" or (swept == "sigma" and not greedy)
    for index, stage in enumerate(stages):
        if index == 0 or swept == "points":
            samples = [sampler(stage.points, repeat) for repeat in repeats]
            if len(samples[0].y) < 2:
                raise InputError("A sweep needs at least two training points. Add more points.")
        if index == 0 or not fixed:
            placed = hidden_layers(samples, max(stages, key=lambda it: it.k) if nested else stage)
        if nested:
            yield samples, [units.first(stage.k) for units in placed]
        elif swept == "sigma":
            yield samples, [replace(units, sigma=stage.sigma) for units in placed]
        else:
            yield samples, placed
