"""The bank marketing recipe as published, and the changes that improve it."""

import time
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import train_test_split

from rbf_core.arrays import Floats, Ints
from rbf_core.centers import random_centers
from rbf_core.fast.distances import heuristic_sigma
from rbf_core.fast.kmeans import settle
from rbf_core.network import Network
from rbf_core.recipe import Recipe
from rbf_core.study.encoding import Encoder, NumberColumn
from rbf_core.study.rivals import rival, timed_fit
from rbf_core.training import place_units, train
from rbf_core.units import sigma_from_program


@dataclass(frozen=True)
class Columns:
    """How the table becomes inputs. The defaults are the published recipe's."""

    onehot: bool = False
    duration: bool = True
    scaled: bool = True


@dataclass(frozen=True)
class Inputs:
    """Turns clients into numbers, with what was learned from the training rows."""

    codes: dict[str, dict[str, int]]  # for label encoding: each word's place in the alphabet
    encoder: Encoder

    def __call__(self, clients: pd.DataFrame) -> Floats:
        return self.encoder.transform(_label_encoded(clients, self.codes))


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
    inputs: Inputs | None = None
    network: Network | None = None

    @property
    def auc(self) -> float:
        return float(roc_auc_score(self.y, self.scores))

    def score(self, client: pd.DataFrame) -> float:
        """A network's score for "yes" on one new client."""
        if self.network is None or self.inputs is None:
            raise TypeError("Only a network's result can score new clients.")
        return float(self.network.outputs(self.inputs(client))[0, -1])

    def confusion(self, threshold: float) -> Ints:
        """Counts as [[no said no, no said yes], [yes said no, yes said yes]]."""
        return np.bincount(2 * self.y + (self.scores > threshold), minlength=4).reshape(2, 2)


def _label_encoded(clients: pd.DataFrame, codes: dict[str, dict[str, int]]) -> pd.DataFrame:
    return clients.assign(**{name: clients[name].map(code) for name, code in codes.items()})


def prepare(frame: pd.DataFrame, columns: Columns) -> Split:
    """Split, then encode and standardize by the training part."""
    y = (frame["y"] == "yes").to_numpy(dtype=int)
    clients = frame.drop(columns=["y"] if columns.duration else ["y", "duration"])
    words = list(clients.select_dtypes(exclude="number"))
    codes = {
        name: {word: code for code, word in enumerate(sorted(clients[name].unique()))}
        for name in ([] if columns.onehot else words)
    }
    kinds = {name: "category" if columns.onehot and name in words else "number" for name in clients}
    known, unseen, y_known, y_unseen = train_test_split(clients, y, test_size=0.33, random_state=4)
    encoder = Encoder.fit(_label_encoded(known, codes), kinds)
    if not columns.scaled:
        raw = (
            replace(c, mean=0, scale=1) if isinstance(c, NumberColumn) else c
            for c in encoder.columns
        )
        encoder = Encoder(tuple(raw))
    inputs = Inputs(codes, encoder)
    return Split(inputs, inputs(known), y_known, inputs(unseen), y_unseen)


def published_recipe(X: Floats, k: int, bias: bool, seed: int) -> Recipe:
    """k-means, then s = d/√(2K) in exp(−r²/(2s)²) as its program has it, then least squares."""
    rng = np.random.default_rng(seed)
    if k <= 16:
        centers = settle(X, random_centers(X, k, rng))
    else:  # k-means to the end on every row would take far longer than the rest
        centers = place_units(X, Recipe(k), rng).centers
    sigma = sigma_from_program(heuristic_sigma(centers, X))
    return Recipe(sigma=sigma, centers=centers, fit_intercept=bias, alpha=0)


def fit_network(data: Split, k: int, width: str, bias: bool, seed: int = 0) -> Result:
    """`width` is "published", "validated" (by leave-one-out) or "trained" (by Adam)."""
    started = time.perf_counter()
    if width == "published":
        recipe = published_recipe(data.X, k, bias, seed)
    else:
        solver = "adam" if width == "trained" else "lstsq"
        recipe = Recipe(k, solver=solver, fit_intercept=bias, random_state=seed)
    network = train(data.X, data.y, 2, recipe)[-1]
    seconds = time.perf_counter() - started
    return Result(network.outputs(data.X_test)[:, -1], data.y_test, seconds, data.inputs, network)


def fit_rival(data: Split, name: str) -> Result:
    """scikit-learn's "mlp" or "linear" model on the same split."""
    model, seconds = timed_fit(rival(name, True, data.y), data.X, data.y)
    return Result(model.predict_proba(data.X_test)[:, 1], data.y_test, seconds)


def average(network: Result, mlp: Result) -> Result:
    """A simple ensemble. Least-squares scores are clipped to [0, 1] first."""
    scores: Any = (np.clip(network.scores, 0, 1) + mlp.scores) / 2
    return Result(scores, network.y, network.seconds + mlp.seconds)
