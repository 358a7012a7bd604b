"""The bank marketing recipe as published, and the changes that improve it."""

import math
import time
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from rbf_core.applications.bank_inputs import Clients, Inputs, check_client
from rbf_core.applications.bank_inputs import Columns as Columns
from rbf_core.applications.detection import Tally, auc, count
from rbf_core.arrays import Floats, Ints
from rbf_core.centers import random_centers
from rbf_core.fast.distances import heuristic_sigma
from rbf_core.fast.kmeans import settle
from rbf_core.network import Network
from rbf_core.placing import place_units
from rbf_core.recipe import Recipe, Solver
from rbf_core.training import train
from rbf_core.units import sigma_from_program

Width = Literal["published", "validated", "trained"]
Rival = Literal["mlp", "linear"]


@dataclass(frozen=True)
class Split:
    """The published split: a third of the rows are kept for testing."""

    inputs: Inputs
    X: Floats
    y: Ints
    X_test: Floats
    y_test: Ints


@dataclass(frozen=True)
class Result:
    """A model's scores for "yes" on the test rows, and what they cost."""

    scores: Floats
    y: Ints
    seconds: float

    @cached_property
    def auc(self) -> float:
        return auc(self.scores, self.y == 1)

    def tally(self, threshold: float) -> Tally:
        """The outcomes when scores above the threshold are called "yes"."""
        return count(self.scores > threshold, self.y == 1)


@dataclass(frozen=True)
class NetworkResult(Result):
    """A result that can also score new clients."""

    inputs: Inputs
    network: Network

    def score(self, client: Mapping[str, float | str]) -> tuple[float, float]:
        """One client's score for "yes", and the strongest activation behind it."""
        check_client(client)
        x = self.inputs({name: np.array([value]) for name, value in client.items()})
        return float(self.network.outputs(x)[0, -1]), float(self.network.units.strongest(x)[0])


def answers(clients: Clients) -> Ints:
    """1 for each client who said yes."""
    return (np.asarray(clients["y"]) == "yes").astype(int)


def split_rows(rows: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The training and test rows of `train_test_split(test_size=0.33, random_state=4)`."""
    shuffled, held = np.random.RandomState(4).permutation(rows), math.ceil(0.33 * rows)
    return shuffled[held:], shuffled[:held]


def prepare(clients: Clients, columns: Columns) -> Split:
    """Split, then encode and standardize by the training part."""
    y = answers(clients)
    training, test = split_rows(len(y))
    inputs = Inputs.fit(clients, training, columns)
    X = inputs(clients)
    return Split(inputs, X[training], y[training], X[test], y[test])


def published_recipe(X: Floats, k: int, bias: bool, seed: int) -> Recipe:
    """k-means, then s = d/√(2K) in exp(−r²/(2s)²) as its program has it, then least squares."""
    rng = np.random.default_rng(seed)
    if k <= 16:
        centers = settle(X, random_centers(X, k, rng))
    else:  # k-means to the end on every row would take far longer than the rest
        centers = place_units(X, Recipe(k), rng).centers
    sigma = sigma_from_program(heuristic_sigma(centers, X))
    return Recipe(sigma=sigma, centers=centers, fit_intercept=bias, alpha=0)


def fit_network(data: Split, k: int, width: Width, bias: bool, seed: int = 0) -> NetworkResult:
    """σ follows the published rule, is validated by leave-one-out, or is trained by Adam."""
    started = time.perf_counter()
    if width == "published":
        recipe = published_recipe(data.X, k, bias, seed)
    else:
        solver: Solver = "adam" if width == "trained" else "lstsq"
        recipe = Recipe(k, solver=solver, fit_intercept=bias, random_state=seed)
    network = train(data.X, data.y, 2, recipe)[-1]
    seconds = time.perf_counter() - started
    scores = network.outputs(data.X_test)[:, -1]
    return NetworkResult(scores, data.y_test, seconds, data.inputs, network)


def fit_rival(data: Split, name: Rival) -> Result:
    """One of scikit-learn's models on the same split."""
    from rbf_core.study.rivals import rival, timed_fit  # scikit-learn takes a second to load

    model, seconds = timed_fit(rival(name, True, data.y), data.X, data.y)
    return Result(model.predict_proba(data.X_test)[:, 1], data.y_test, seconds)


def average(network: Result, mlp: Result) -> Result:
    """A simple ensemble. Least-squares scores are clipped to [0, 1] first."""
    scores = (np.clip(network.scores, 0, 1) + mlp.scores) / 2
    return Result(scores, network.y, network.seconds + mlp.seconds)
