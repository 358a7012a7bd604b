"""Most sliders leave the centers where they are, so the last ones on each data set are kept."""

from copy import deepcopy
from dataclasses import replace
from weakref import WeakKeyDictionary

from numpy.random import Generator

from rbf_core.arrays import Floats
from rbf_core.data.datasets import Dataset
from rbf_core.placing import place_units
from rbf_core.recipe import Recipe

# Weak, so that nothing of a visitor's data outlives it.
_last: WeakKeyDictionary[Dataset, tuple[object, Floats, Generator]] = WeakKeyDictionary()


def with_centers(recipe: Recipe, data: Dataset) -> Recipe:
    """A recipe for the same network, whose random choices go on from those of the centers."""
    if recipe.placement == "greedy" or recipe.solver == "kernel":
        return recipe
    asked, kept = (recipe.n_centers, recipe.placement, recipe.random_state), _last.get(data)
    if kept is None or kept[0] != asked:
        rng = recipe.rng()
        kept = _last[data] = asked, place_units(data.X, recipe, rng).centers, rng
    return replace(recipe, centers=kept[1], random_state=deepcopy(kept[2]))
