"""The hidden layers along a sweep."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from rbf_core.arrays import Floats
from rbf_core.centers import random_centers
from rbf_core.data.datasets import Dataset
from rbf_core.errors import InputError
from rbf_core.fast.stacked_greedy import stacked_greedy
from rbf_core.fast.stacks import stacked_answers, stacked_kmeans, stacked_squares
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
    if not method.greedy:
        return units
    return choose_greedily(units, data.X, linear_targets(data)[0], method.tol, recipe, rng)


class _Placer:
    """`hidden_layer` for samples of one size. Many samples share the rounds of the selection."""

    def __init__(self, samples: list[Dataset]) -> None:
        self.samples, self.X = samples, np.array([data.X for data in samples])

    def layers(self, method: Method) -> list[Units]:
        """One for each sample."""
        many, few_points = len(self.X) > 1, self.X.shape[1] <= FEW_POINTS
        enough = all(data.distinct >= method.k for data in self.samples)  # for k-means
        if many and enough and method.recipe(1).placement == "kmeans":
            return self._at(self._kmeans(method), method)
        if many and few_points and method.greedy and (enough or method.widths == "one"):
            return self._greedy(method)
        return [hidden_layer(data, method) for data in self.samples]

    def _at(self, centers: Iterable[Floats], method: Method) -> list[Units]:
        if method.widths == "one":
            return [Units(own, method.sigma, method.basis) for own in centers]
        recipe = method.recipe(method.k)
        return [
            place_units(X, replace(recipe, centers=own), recipe.rng())
            for X, own in zip(self.X, centers, strict=True)
        ]

    def _kmeans(self, method: Method) -> Floats:
        recipe = method.recipe(method.k)
        starts = np.array([random_centers(X, method.k, recipe.rng()) for X in self.X])
        return stacked_kmeans(self.X, starts)

    @cached_property
    def _candidates(self) -> tuple[Floats, Floats, NDArray[np.bool_], Floats]:
        """Squared distances between points, room for φ of them, which are not copies, and T."""
        squares = stacked_squares(self.X, self.X)
        firsts = squares.argmin(axis=2) == np.arange(squares.shape[1])
        T = np.array([linear_targets(data)[0] for data in self.samples])
        return squares, np.empty_like(squares), firsts, T

    def _greedy(self, method: Method) -> list[Units]:
        (squares, room, firsts, T), sigma = self._candidates, np.array(method.sigma)
        if method.widths != "one":  # select at the mean width that the rule gives k-means centers
            stand_ins = self._at(self._kmeans(method), method)
            sigma = np.array([np.mean(units.sigma) for units in stand_ins])[:, None, None]
        P = stacked_answers(squares, sigma, method.basis, room)
        chosen = stacked_greedy(P, T, firsts, method.k, method.bias, method.tol)
        return self._at((X[rows] for X, rows in zip(self.X, chosen, strict=True)), method)


def along(
    sampler: Sampler, repeats: range, stages: Sequence[Method], swept: Swept
) -> Iterator[tuple[list[Dataset], list[Units]]]:
    """The samples and their hidden layers at each stop, made anew only if the stop moves them."""
    greedy = stages[0].greedy
    nested = swept == "k" and greedy and stages[0].widths == "one"  # a choice keeps earlier ones
    fixed = nested or swept == "alpha" or (swept == "sigma" and not greedy)
    for index, stage in enumerate(stages):
        if index == 0 or swept == "points":
            samples = [sampler(stage.points, repeat) for repeat in repeats]
            if len(samples[0].y) < 2:
                raise InputError("A sweep needs at least two training points. Add more points.")
            placer = _Placer(samples)
        if index == 0 or not fixed:
            placed = placer.layers(max(stages, key=lambda it: it.k) if nested else stage)
        if nested:
            yield samples, [units.first(stage.k) for units in placed]
        elif swept == "sigma" and fixed:
            yield samples, [replace(units, sigma=stage.sigma) for units in placed]
        else:
            yield samples, placed
