"""The settings of one network in a sweep, and how its error is measured."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from rbf_core.arrays import Floats, Ints
from rbf_core.bases import Basis
from rbf_core.data.datasets import Dataset
from rbf_core.errors import InputError
from rbf_core.metrics import accuracy, mse
from rbf_core.recipe import Placement, Recipe
from rbf_core.training import targets

Swept = Literal["sigma", "k", "alpha", "points"]
Widths = Literal["one", "heuristic", "neighbors"]
SweepSolver = Literal["lstsq", "sgd", "kernel"]

_LINEAR = Recipe()


@dataclass(frozen=True)
class Method:
    """How to build a network with linear outputs. Least squares with `alpha` above 0 is ridge."""

    k: int = 15  # capped at the number of distinct points
    sigma: float = 0.12
    alpha: float = 0.0
    points: int | None = None  # training points to ask the sampler for
    centers: Placement = "kmeans"
    widths: Widths = "one"
    solver: SweepSolver = "lstsq"
    basis: Basis = "gaussian"
    bias: bool = True
    rate: float | None = None  # None is a rate that is stable at every width
    epochs: int = 200
    seed: int = 0
    tol: float | None = None  # the training MSE at which greedy selection stops short of K

    @property
    def greedy(self) -> bool:
        """Whether the centers are chosen with the targets. Kernel smoothing chooses none."""
        return self.centers == "greedy" and self.solver != "kernel"

    def at(self, swept: Swept, stop: float) -> "Method":
        """This method with the swept setting at one of its stops."""
        if swept == "sigma":
            return replace(self, sigma=float(stop))
        if swept == "alpha":
            return replace(self, alpha=float(stop))
        return replace(self, k=int(stop)) if swept == "k" else replace(self, points=int(stop))

    def obstacle(self, swept: Swept) -> str:
        """Why sweeping this setting would change nothing, or "" if it would."""
        if swept == "sigma" and self.widths != "one":
            return "This width rule sets σ itself. To sweep σ, choose one σ for all units."
        if swept == "k" and (self.solver == "kernel" or self.centers == "all"):
            return "Every point is a center here, so K is the number of points and cannot be swept."
        if swept == "alpha" and self.solver != "lstsq":
            return "Only least squares has a ridge to sweep."
        return ""

    def stages(self, swept: Swept, stops: Sequence[float] | Floats) -> list["Method"]:
        """The method at every stop."""
        if reason := self.obstacle(swept):
            raise InputError(reason)
        return [self.at(swept, stop) for stop in stops]

    def recipe(self, k: int) -> Recipe:
        """The library's name for the same choices."""
        return Recipe(
            n_centers=k,
            sigma=self.sigma if self.widths == "one" else self.widths,
            centers="all" if self.solver == "kernel" else self.centers,
            solver=self.solver,
            fit_intercept=self.bias,
            alpha=self.alpha,
            learning_rate="auto" if self.rate is None else self.rate,
            epochs=self.epochs,
            basis=self.basis,
            random_state=self.seed,
            tol=self.tol,
        )

    def descent(self, G: Floats, outputs: int) -> tuple[Floats, Ints, float]:
        """For SGD on G (..., N, K): the first weights, the order of the rows, and the rate."""
        rows, k = G.shape[-2:]
        rng = np.random.default_rng(self.seed)
        start = np.zeros((k + self.bias, outputs))
        start[:k] = rng.uniform(-0.01, 0.01, (k, outputs))
        # A step overshoots once η (‖φ‖² + 1) passes 1, and a Gaussian's φ is at most 1.
        energy = k if self.basis == "gaussian" else max(k, float((G**2).sum(axis=-1).max()))
        return start, rng.permutation(rows), self.rate or min(0.05, 0.5 / (energy + 1))


def linear_targets(data: Dataset) -> tuple[Floats, Floats]:
    """T for the training points and for the test points."""
    train, test = (targets(y, len(data.classes), _LINEAR) for y in (data.y, data.y_test))
    return train, test


def error(outputs: Floats, T: Floats, classify: bool) -> Floats:
    """The share of points misclassified, or the RMSE. Leading axes are kept."""
    return 1 - accuracy(outputs, T) if classify else np.sqrt(mse(outputs, T))
