"""Train on a table by a plan, and judge the result on rows that were held out."""

import time
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Literal

import numpy as np
import pandas as pd

from rbf_core.arrays import Floats, Ints, sample_rows
from rbf_core.errors import InputError
from rbf_core.network import Network
from rbf_core.planning import Plan, check_table, find_column
from rbf_core.recipe import Recipe
from rbf_core.study import budget
from rbf_core.study.encoding import Encoder
from rbf_core.study.holdout import hold_out
from rbf_core.study.model import Model
from rbf_core.study.targets import Targets, read_target
from rbf_core.tables import Limits
from rbf_core.tables.reading import Reading
from rbf_core.training import train

TEST_SHARE = 0.25


@dataclass(frozen=True, eq=False)
class Verdict:
    """What a model predicted for a study's test rows, and what its training took."""

    predicted: Floats | Ints
    rows: int
    seconds: float


@dataclass(frozen=True, eq=False)
class Study:
    """A model and how it was judged. Rows are positions in the table; classes are numbered.

    A tiny table has no test rows.
    """

    model: Model
    train_rows: Ints
    test_rows: Ints
    y_train: Floats | Ints
    y_test: Floats | Ints
    predicted: Floats | Ints  # for the test rows
    trained_on: int  # fewer than the training rows where kernel smoothing took a sample
    seconds: float
    notes: tuple[str, ...]  # about the rows and cells
    cautions: tuple[str, ...]  # about the training

    def inputs(
        self, frame: pd.DataFrame, part: Literal["train", "test"], most: int
    ) -> tuple[Floats, Ints]:
        """The encoded inputs of at most `most` rows of one part, and which ones they are."""
        rows = self.train_rows if part == "train" else self.test_rows
        chosen = sample_rows(len(rows), most, np.random.default_rng(0))
        return self.model.encoder.transform(frame, rows=rows[chosen]), chosen

    def on_training_rows(self, frame: pd.DataFrame) -> "Study":
        """The same model, judged on the rows that it learned from."""
        predicted = self.model.answers(frame, rows=self.train_rows)
        return replace(self, test_rows=self.train_rows, y_test=self.y_train, predicted=predicted)


def usable_targets(frame: pd.DataFrame, plan: Plan) -> Targets:
    """The targets, unless nothing can be learned by this plan."""
    check_table(frame)
    if len(frame) < 2:
        raise InputError("The table has one row. Add rows: two are the least.")
    for name, kind in plan.inputs.items():
        if find_column(name, list(frame.columns)) != name or kind not in ("number", "category"):
            raise InputError(f'The input “{name}” must be a column, as "number" or "category".')
        if name in plan.targets:
            raise InputError(f"“{name}” is a target, so it cannot be an input too.")
    if not plan.inputs:
        raise InputError("No column is left to predict from. Use at least one besides the target.")
    found = read_target(frame, plan)
    if len(found.rows) < 2:
        raise InputError("Fewer than two rows have a target. Add rows.")
    if len(found.classes) == len(found.rows):
        raise InputError(f"No two rows share a class of “{plan.target}”. Add rows of each class.")
    return found


def run_study(
    frame: pd.DataFrame, plan: Plan, recipe: Recipe | None = None, limits: Limits | None = None
) -> Study:
    """Split, fit the preprocessing and the network on the training part, and predict the rest."""
    recipe, limits = recipe or Recipe(), limits or Limits.from_environment()
    if not isinstance(plan, Plan) or not isinstance(recipe, Recipe):
        raise InputError("A study takes a Plan, as propose(table, target) gives, and a Recipe.")
    rows, y, classes = usable_targets(frame, plan)
    rng = recipe.rng()
    if isinstance(recipe.random_state, Integral):  # a stream apart from the one that trains
        rng = np.random.default_rng([int(recipe.random_state), 1])
    strata = np.asarray(y, dtype=int) if classes else np.zeros(len(y), dtype=int)
    lone_number = list(plan.inputs.values()) == ["number"]
    inputs = (frame[name].iloc[rows] for name in plan.inputs)
    split = hold_out(inputs, strata, TEST_SHARE, lone_number, rng)
    test, notes = split.test, list(split.notes)
    if len(rows) < len(frame):
        notes.append(f"Rows left out because their target is missing: {len(frame) - len(rows):,}.")

    started, used = time.perf_counter(), np.flatnonzero(~test)
    encoder = Encoder.fit(frame, plan.inputs, rows[used])
    budget.check_size(len(rows), encoder, limits)
    outputs = len(classes) or len(plan.targets)
    most = budget.most_units(encoder.width, outputs, limits)
    if recipe.solver == "kernel":
        used = used[budget.kernel_rows(len(used), most, rng)]
    X = encoder.transform(frame, rows=rows[used])
    recipe, cautions = budget.affordable(recipe, X, outputs, most)
    network = _fit(X, y[used], len(classes), recipe, cautions)
    del X
    names = tuple(map(str, frame.columns))
    model = Model(plan.targets, classes, encoder, network, Reading.of(frame), names)
    seconds = time.perf_counter() - started
    if not test.any():
        cautions.append("Nothing was held out, because the table has too few different rows.")
    predicted = model.answers(frame, notes, rows[test]) if test.any() else y[:0]
    return Study(
        model,
        rows[~test],
        rows[test],
        y[~test],
        y[test],
        predicted,
        len(used),
        seconds,
        tuple(notes),
        tuple(cautions),
    )


def _fit(
    X: Floats, y: Floats | Ints, n_classes: int, recipe: Recipe, cautions: list[str]
) -> Network:
    """Numbers are learned in standard units, so that one learning rate suits every target."""
    level, spread = (0.0, np.array(1.0)) if n_classes else (y.mean(axis=0), y.std(axis=0))
    size = np.where(spread > 0, spread, 1.0)
    history = train(X, y if n_classes else (y - level) / size, n_classes, recipe)
    if history.diverged_at:
        cautions.append(
            f"Training diverged in epoch {history.diverged_at}. Lower the learning rate."
        )
    network = history[-1]
    return replace(network, weights=network.weights * size, bias=network.bias * size + level)
