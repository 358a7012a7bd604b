"""Small views of a table and its model, for drawing."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rbf_core.arrays import Floats, Ints, sample_rows
from rbf_core.data.datasets import Dataset, held_out, split, unit_square
from rbf_core.errors import InputError
from rbf_core.fast.tuning import RIDGES, WidthSearch
from rbf_core.planning import Plan
from rbf_core.recipe import Recipe
from rbf_core.study.encoding import numbers_in
from rbf_core.study.trial import Study, read_target
from rbf_core.training import TUNING_ROWS, targets


def width_curve(frame: pd.DataFrame, study: Study) -> tuple[Floats, Floats]:
    """Widths, and the leave-one-out error of a ridge fit on the model's centers at each."""
    X, chosen = study.inputs(frame, "train", TUNING_ROWS)
    count, units = len(study.model.classes), study.model.network.units
    T = targets(study.y_train[chosen], count, Recipe())
    search = WidthSearch(units, X, T, RIDGES, count > 0, True)
    sigmas = search.size * 2.0 ** np.array([-6, -5, -4, -3, -2.5, -2, -1.5, -1, -0.5, 0, 1, 2])
    return sigmas, np.array([search.error(float(sigma)) for sigma in sigmas])


def principal_plane(X: Floats) -> tuple[Floats, float]:
    """The rows along their two principal components, and the share of variance that these hold."""
    U, s, _ = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    places = np.zeros((len(X), 2))
    places[:, : len(s[:2])] = U[:, :2] * s[:2]
    return places, float((s[:2] ** 2).sum() / (s**2).sum()) if s.any() else 1.0


def few_classes(y: NDArray[Any], classes: tuple[Any, ...]) -> tuple[Ints, tuple[str, ...]]:
    """At most five groups to draw: numbers go into thirds, and rare classes into one."""
    if not classes:
        cuts = np.quantile(y, [1 / 3, 2 / 3])
        names = f"up to {cuts[0]:.4g}", f"{cuts[0]:.4g} to {cuts[1]:.4g}", f"above {cuts[1]:.4g}"
        return np.searchsorted(cuts, y), names
    if len(classes) <= 5:
        return y, tuple(map(str, classes))
    commonest = np.sort(np.argsort(-np.bincount(y, minlength=len(classes)), kind="stable")[:4])
    groups = np.full(len(classes), 4)
    groups[commonest] = range(4)
    return groups[y], (*(str(classes[label]) for label in commonest), "all others")


def two_columns(frame: pd.DataFrame, plan: Plan, first: str, second: str, most: int) -> Dataset:
    """Two numeric columns in the unit square: at most `most` of the rows that have both."""
    rows, y, classes = read_target(frame, plan)
    X = np.column_stack([numbers_in(frame[first]), numbers_in(frame[second])])[rows]
    whole, rng = np.flatnonzero(~np.isnan(X).any(axis=1)), np.random.default_rng(0)
    if not len(whole):
        raise InputError(f"No row has a number in both “{first}” and “{second}”.")
    chosen = whole[sample_rows(len(whole), most, rng)]
    groups, names = few_classes(y[chosen], classes)
    axes = f"{first} (scaled)", f"{second} (scaled)"
    return split(unit_square(X[chosen]), groups, held_out(groups, 0.4, rng), names, axes=axes)
