"""One run of the Playground: a network as it learns, and how well it does meanwhile."""

from dataclasses import dataclass, replace

import numpy as np

from rbf_core.arrays import spaced
from rbf_core.data.datasets import Dataset
from rbf_core.fast.least_squares import grow_least_squares
from rbf_core.metrics import mse, one_per_class
from rbf_core.network import History
from rbf_core.recipe import Recipe, WidthRule
from rbf_core.training import targets, train
from rbf_ui.charts import learning
from rbf_ui.charts.learning import Curves
from rbf_ui.controls import common, sketch
from rbf_ui.lessons.playground.placed import with_centers
from rbf_ui.lessons.playground.settings import Figures, Settings
from rbf_ui.text import counted

MOST_ADAM_WORK = 36_000_000  # points × units × epochs; only a large drawing gets there


@dataclass(frozen=True)
class Run:
    """Least squares has no epochs, so its history adds units instead."""

    settings: Settings
    data: Dataset
    recipe: Recipe
    history: History
    curves: Curves
    remark: str
    divergence: str

    @property
    def by_epoch(self) -> bool:
        return self.settings.solver in ("sgd", "adam")

    @property
    def figures(self) -> list[Figures]:
        """The results at each frame."""
        errors, absent = self.curves.mse, np.full(len(self.history), None)
        roots = {} if self.data.classes else {part: np.sqrt(it) for part, it in errors.items()}
        counts = np.resize([len(units) for units in self.history.units], len(self.history))
        columns = (  # in the order of the fields
            metric.get(part, absent).tolist()
            for metric in (errors, self.curves.accuracy, roots)
            for part in ("train", "test")
        )
        return list(map(Figures, counts.tolist(), *columns))


def _width(settings: Settings) -> float | WidthRule:
    return (
        "neighbors" if settings.neighbors else "heuristic" if settings.heuristic else settings.sigma
    )


def recipe_for(settings: Settings, data: Dataset) -> tuple[Recipe, str]:
    """Only the choices that the solver uses, and a remark on any that had to give."""
    if settings.solver == "kernel":
        return Recipe(sigma=_width(settings), solver="kernel", basis=settings.basis), ""
    k, remark = common.capped(settings.k, data)
    recipe = Recipe(
        k,
        _width(settings),
        settings.centers,
        settings.solver,
        alpha=settings.alpha,
        basis=settings.basis,
        normalized=settings.normalized,
        random_state=settings.seed,
        tol=settings.goal if settings.goal and settings.centers == "greedy" else None,
    )
    if settings.solver == "lstsq":
        return recipe, remark
    recipe = replace(recipe, learning_rate=settings.lr, epochs=settings.epochs)
    if settings.solver == "sgd":
        return replace(recipe, loss=settings.loss, batch_size=settings.batch), remark
    if settings.epochs > (most := MOST_ADAM_WORK // (len(data.y) * k)):
        remark += f" Adam gets {most:,} epochs at most, with this many points and units."
    return replace(recipe, epochs=min(settings.epochs, most), batch_size=len(data.y)), remark


def _history(recipe: Recipe, data: Dataset) -> History:
    classes = len(data.classes)
    if recipe.epochs != "auto":  # the early epochs change most, so they get the most frames
        return train(data.X, data.y, classes, recipe, spaced(recipe.epochs, 65, 2))
    solved = train(data.X, data.y, classes, recipe)
    if recipe.solver == "kernel" and classes:  # an output per class, so that every point votes
        return replace(solved, weights=one_per_class(solved.weights), bias=np.zeros((1, classes)))
    if recipe.solver == "kernel":
        return solved
    units, T = solved.units[0], targets(data.y, classes, recipe)
    counts = 1 + spaced(len(units) - 1, len(units) if recipe.placement == "greedy" else 16)
    return grow_least_squares(units, data.X, T, solved.alpha, counts)


def _curves(history: History, data: Dataset) -> Curves:
    if data.classes:
        return Curves.of(history, data)
    parts = ("train", data.X, data.y), ("test", data.X_test, data.y_test)
    return Curves({it: mse(history.outputs(X), y[:, None]) for it, X, y in parts if len(y)}, {})


def run_of(settings: Settings) -> Run:
    """Train the network that the settings describe."""
    data = sketch.dataset(settings)
    data.require_trainable()
    recipe, remark = recipe_for(settings, data)
    history = _history(with_centers(recipe, data), data)
    curves, last = _curves(history, data), history[-1]
    if recipe.placement == "greedy" and len(last.units) != recipe.n_centers:
        remark += f" Greedy selection stopped at {counted(len(last.units), 'unit')}."
    if recipe.solver != "kernel":
        remark += learning.width_warning(last, data)
    divergence = learning.divergence_warning(history, curves) if recipe.epochs != "auto" else ""
    return Run(settings, data, recipe, history, curves, remark, divergence)
