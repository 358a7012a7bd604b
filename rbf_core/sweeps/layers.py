"""The hidden layers along a sweep."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from rbf_core.centers import random_centers
from rbf_core.data.datasets import Dataset
from rbf_core.errors import InputError
from rbf_core.fast.stacks import stacked_kmeans
from rbf_core.network import Units
from rbf_core.placing import choose_greedily, place_units
from rbf_core.sweeps.method import Method, Swept, linear_targets
from rbf_core.sweeps.samples import Sampler


def hidden_layer(data: Dataset, method: Method) -> Units:
    """The centers and widths for one sample."""
    recipe = method.recipe(min(method.k, data.distinct))
    rng = recipe.rng()
    units = place_units(data.X, recipe, rng)
    if recipe.placement != "greedy":
        return units
    return choose_greedily(units, data.X, linear_targets(data)[0], None, recipe, rng)


def hidden_layers(samples: Sequence[Dataset], method: Method) -> list[Units]:
    """`hidden_layer` for each sample. Many samples share the rounds of k-means."""
    recipe = method.recipe(method.k)
    few = len(samples) == 1 or any(data.distinct < method.k for data in samples)
    if few or recipe.placement != "kmeans":
        return [hidden_layer(data, method) for data in samples]
    X = np.array([data.X for data in samples])
    starts = np.array([random_centers(points, method.k, recipe.rng()) for points in X])
    return [
        place_units(points, replace(recipe, centers=centers), recipe.rng())
        for points, centers in zip(X, stacked_kmeans(X, starts), strict=True)
    ]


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
