"""Train on a table by a plan, and judge the result on rows that were held out."""

import time
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rbf_core.arrays import Floats, Ints, sample_rows
from rbf_core.centers import distinct_rows
from rbf_core.data.datasets import held_out
from rbf_core.errors import InputError
from rbf_core.network import decode_classes
from rbf_core.planning import Plan, target_column
from rbf_core.recipe import Recipe
from rbf_core.study.encoding import Encoder, numbers_in
from rbf_core.study.model import Model
from rbf_core.tables import Limits
from rbf_core.training import train

TEST_SHARE = 0.25
FEWEST_ROWS = 8
MOST_CLASSES = 50
MOST_WORK = 2e10  # epochs × rows × the arithmetic for one row: some seconds


@dataclass(frozen=True, eq=False)
class Study:
    """A model and how it was judged. Rows are positions in the table; classes are numbered."""

    model: Model
    train_rows: Ints
    test_rows: Ints
    y_train: NDArray[Any]
    y_test: NDArray[Any]
    predicted: NDArray[Any]  # for the test rows
    seconds: float
    notes: tuple[str, ...]  # about the rows and cells
    cautions: tuple[str, ...]  # about the training

    def inputs(self, frame: pd.DataFrame, part: str, most: int) -> tuple[Floats, Ints]:
        """The encoded inputs of at most `most` "train" or "test" rows, and which ones they are."""
        rows = self.train_rows if part == "train" else self.test_rows
        chosen = sample_rows(len(rows), most, np.random.default_rng(0))
        return self.model.encoder.transform(frame.iloc[rows[chosen]]), chosen


def read_target(frame: pd.DataFrame, plan: Plan) -> tuple[Ints, NDArray[Any], tuple[Any, ...]]:
    """The rows that have a target, their class numbers or values, and the classes."""
    column = target_column(frame, plan.target)
    if not plan.classify:
        values = numbers_in(column)
        rows = np.flatnonzero(~np.isnan(values))
        if not len(rows):
            raise InputError(f"“{plan.target}” holds no numbers. Predict it as classes instead.")
        return rows, values[rows], ()
    codes, labels = pd.factorize(column, sort=True)
    if len(labels) < 2:
        raise InputError(f"“{plan.target}” has only one class. Add rows of a second class.")
    if len(labels) > MOST_CLASSES:
        raise InputError(
            f"“{plan.target}” has {len(labels):,} different values, and the limit is "
            f"{MOST_CLASSES} classes. Choose another target, or predict it as a number."
        )
    whole = labels.dtype.kind == "f" and (labels % 1 == 0).all()  # 2.0, where cells were missing
    classes = tuple(int(label) if whole else label for label in labels.tolist())
    return np.flatnonzero(codes >= 0), codes[codes >= 0], classes


def _affordable(recipe: Recipe, X: Floats, n_classes: int) -> tuple[Recipe, list[str]]:
    """The recipe within what the data and a shared server allow, and what had to give."""
    cautions = []
    if recipe.n_centers == "auto":
        return recipe, []
    if (k := len(distinct_rows(X, recipe.n_centers))) < recipe.n_centers:
        cautions.append(f"K is capped at {k}, the number of distinct training rows.")
        recipe = replace(recipe, n_centers=k)
    most = max(1, int(MOST_WORK / (len(X) * (k + 30) * (X.shape[1] + n_classes + 50))))
    if recipe.solver != "lstsq" and recipe.epochs != "auto" and recipe.epochs > most:
        cautions.append(f"Epochs are capped at {most} for a table of this size.")
        recipe = replace(recipe, epochs=most)
    return recipe, cautions


def run_study(
    frame: pd.DataFrame, plan: Plan, recipe: Recipe | None = None, limits: Limits | None = None
) -> Study:
    """Split, fit the preprocessing and the network on the training part, and predict the rest."""
    recipe, limits = recipe or Recipe(), limits or Limits.from_environment()
    if not plan.inputs:
        raise InputError("No column is left to predict from. Use at least one besides the target.")
    rows, y, classes = read_target(frame, plan)
    if len(rows) < FEWEST_ROWS:
        raise InputError(
            f"Only {len(rows)} rows have a target. Add rows: {FEWEST_ROWS} is the least."
        )
    notes = []
    if len(rows) < len(frame):
        notes.append(f"Rows left out because their target is missing: {len(frame) - len(rows):,}.")
    strata = y if classes else np.zeros(len(y), dtype=int)
    test = held_out(strata, TEST_SHARE, np.random.default_rng([recipe.random_state, 1]))
    if not test.any():
        raise InputError("No class has the three rows that it takes to hold one out. Add rows.")

    started, training = time.perf_counter(), frame[list(plan.inputs)].iloc[rows[~test]]
    encoder = Encoder.fit(training, plan.inputs)
    if len(rows) * encoder.width > limits.cells or encoder.width > 4 * limits.columns:
        raise InputError(
            f"After one-hot encoding the table has {len(rows):,} rows × {encoder.width:,} inputs. "
            f"The limits are {limits.cells:,} cells and {4 * limits.columns:,} inputs. Leave out "
            "some columns."
        )
    X = encoder.transform(training)
    del training
    recipe, cautions = _affordable(recipe, X, len(classes))
    # A number is learned in standard units, so that one learning rate suits every target.
    level, size = (0, 1) if classes else (y[~test].mean(), y[~test].std() or 1.0)
    history = train(X, y[~test] if classes else (y[~test] - level) / size, len(classes), recipe)
    if history.diverged_at:
        cautions.append(
            f"Training diverged in epoch {history.diverged_at}. Lower the learning rate."
        )
    network = history[-1]
    network = replace(network, weights=network.weights * size, bias=network.bias * size + level)
    model, seconds = Model(plan.target, classes, encoder, network), time.perf_counter() - started
    scores = model.scores(frame.iloc[rows[test]], notes)
    predicted = decode_classes(scores) if classes else scores[:, 0]
    return Study(
        model,
        rows[~test],
        rows[test],
        y[~test],
        y[test],
        predicted,
        seconds,
        tuple(notes),
        tuple(cautions),
    )
