"""Small views of a table and its model, for drawing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from rbf_core.arrays import Floats, Ints, sample_rows
from rbf_core.automatic import TUNING_ROWS
from rbf_core.bases import respond
from rbf_core.data.datasets import Dataset, split, unit_square
from rbf_core.errors import InputError
from rbf_core.fast.distances import spread, squared_distances
from rbf_core.fast.tuning import RIDGES, WidthSearch
from rbf_core.network import Network
from rbf_core.planning import Plan
from rbf_core.recipe import Recipe
from rbf_core.study.encoding import numbers_in
from rbf_core.study.holdout import hold_out
from rbf_core.study.model import Label
from rbf_core.study.targets import Targets, read_target
from rbf_core.study.trial import Study
from rbf_core.training import targets

OCTAVES = np.array([-8, -7, -6, -5, -4, -3, -2.5, -2, -1.5, -1, -0.5, 0, 1, 2])
SMOOTHED_ROWS = 300
SENT_TEST_SHARE = 0.4


@dataclass(frozen=True, eq=False)
class WidthCurve:
    """Leave-one-out squared errors on some training rows. Several targets are standardized."""

    sigmas: Floats
    errors: Floats
    rows: int


def width_curve(frame: pd.DataFrame, study: Study, smoothing: bool = False) -> WidthCurve:
    """The error at each σ: of a ridge fit on the model's centers, or of kernel `smoothing`."""
    model, y = study.model, study.y_train
    scale = np.where(y.std(axis=0) > 0, y.std(axis=0), 1) * y.shape[1] ** 0.5 if y.ndim > 1 else 1
    if smoothing:
        return _smoothing_curve(model.network, model.network.weights / scale)
    X, chosen = study.inputs(frame, "train", min(TUNING_ROWS, 1_000_000 // model.encoder.width))
    count = len(model.classes)
    T = targets(y[chosen], count, Recipe()) / scale
    search = WidthSearch(model.network.units, X, T, RIDGES, count > 0, True)
    sigmas = search.size * 2.0**OCTAVES
    return WidthCurve(sigmas, np.array([search.error(float(it)) for it in sigmas]), len(X))


def _smoothing_curve(network: Network, T: Floats) -> WidthCurve:
    X = network.units.centers
    asked = sample_rows(len(X), SMOOTHED_ROWS, np.random.default_rng(0))
    squares = squared_distances(X[asked], X)
    squares[np.arange(len(asked)), asked] = 1e150  # No row may see itself.
    sigmas = spread(X) * 2.0**OCTAVES
    misses = (respond(squares / it**2, normalized=True)[0] @ T - T[asked] for it in sigmas)
    return WidthCurve(sigmas, np.array([(it**2).sum(axis=1).mean() for it in misses]), len(asked))


def principal_plane(X: Floats) -> tuple[Floats, float]:
    """The rows along their two principal components, and the share of variance that these hold."""
    U, s, _ = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    places = np.zeros((len(X), 2))
    places[:, : len(s[:2])] = U[:, :2] * s[:2]
    return places, float((s[:2] ** 2).sum() / (s**2).sum()) if s.any() else 1.0


def amount(value: float, digits: int = 6) -> str:
    """A number as a price list would write it: 2,301,760 and never 2.30176e+06."""
    rounded = float(f"{value:.{digits}g}") + 0.0
    if 1000 <= abs(rounded) < 1e15:
        return f"{rounded:,.15g}".replace("-", "−")
    return f"{rounded:.{digits}g}".replace("-", "−")


def few_classes(y: Floats | Ints, classes: Sequence[Label]) -> tuple[Ints, tuple[str, ...]]:
    """At most five groups to draw: numbers go into thirds, and rare classes into one."""
    if not classes:
        cuts = np.quantile(y, [1 / 3, 2 / 3])
        low, high = (amount(cut, 4) for cut in cuts)
        return np.searchsorted(cuts, y), (f"up to {low}", f"{low} to {high}", f"above {high}")
    labels = y.astype(int)
    if len(classes) <= 5:
        return labels, tuple(map(str, classes))
    commonest = np.sort(np.argsort(-np.bincount(labels, minlength=len(classes)), kind="stable")[:4])
    groups = np.full(len(classes), 4)
    groups[commonest] = range(4)
    return groups[labels], (*(str(classes[label]) for label in commonest), "all others")


def _sample(
    frame: pd.DataFrame, plan: Plan, names: Sequence[str], most: int
) -> tuple[Floats, Targets]:
    """At most `most` rows that have the first target and a number in each named column."""
    rows, y, classes = read_target(frame, replace(plan, more_targets=()))
    X = np.column_stack([numbers_in(frame[name]) for name in names])[rows]
    whole = np.flatnonzero(~np.isnan(X).any(axis=1))
    if not len(whole):
        raise InputError(f"No row has a target and a number in “{'” and “'.join(names)}”.")
    chosen = whole[sample_rows(len(whole), most, np.random.default_rng(0))]
    return X[chosen], Targets(rows[chosen], y[chosen], classes)


def _dataset(
    X: Floats, y: Floats | Ints, classes: tuple[str, ...], axes: tuple[str, str]
) -> Dataset:
    strata = y.astype(int) if classes else np.zeros(len(y), dtype=int)
    rng = np.random.default_rng(0)
    test = hold_out(map(pd.Series, X.T), strata, SENT_TEST_SHARE, X.shape[1] == 1, rng).test
    return split(X, y, test, classes, axes=axes)


def two_columns(
    frame: pd.DataFrame, plan: Plan, first: str, second: str, most: int, thirds: bool = False
) -> Dataset:
    """Two numeric columns in the unit square. A numeric target can be cut into `thirds`."""
    X, (_, y, classes) = _sample(frame, plan, [first, second], most)
    y, names = few_classes(y, classes) if classes or thirds else (y, ())
    return _dataset(unit_square(X), y, names, (f"{first} (scaled)", f"{second} (scaled)"))


def one_column(frame: pd.DataFrame, plan: Plan, name: str, most: int) -> Dataset:
    """The target as a curve over one numeric column, both in their own units."""
    X, found = _sample(frame, replace(plan, classify=False), [name], most)
    return _dataset(X, found.y, (), (name, plan.target))
