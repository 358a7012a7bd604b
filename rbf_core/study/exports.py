"""What goes home with a model: predictions beside the user's cells, and a script."""

import inspect
import re
from collections.abc import Collection

import numpy as np

from rbf_core.study import predict_script
from rbf_core.study.model import Model
from rbf_core.study.trial import Study
from rbf_core.tables import Table, cells, spreadsheet


def script() -> str:
    """`predict_script` with the reader's own rules for cells in the place of their import."""
    rules = inspect.getsource(cells).split("\n", 2)[2]
    before, after = re.split(
        r"from rbf_core\.tables\.cells import \([^)]*\)\n", inspect.getsource(predict_script)
    )
    return f"{before}{rules}\n{after}"


def _unused(name: str, taken: Collection[str]) -> str:
    return _unused(f"{name} (new)", taken) if name in taken else name


def prediction_columns(
    model: Model, table: Table, notes: list[str] | None = None
) -> dict[str, np.ndarray]:
    """A column for each target, under a name that the table does not have yet."""
    predicted = model.predict(table.frame, notes).reshape(len(table.frame), -1)
    return {
        _unused(f"predicted {target}", table.frame.columns): column
        for target, column in zip(model.targets, predicted.T, strict=True)
    }


def study_csv(study: Study, content: bytes, table: Table) -> bytes:
    """The rows that were studied, each with its part of the split and its prediction."""
    part = np.full(len(table.frame), "no target", dtype=object)
    part[study.train_rows], part[study.test_rows] = "training", "held out"
    added = {_unused("part of the split", table.frame.columns): part}
    return spreadsheet.with_columns(content, table, added | prediction_columns(study.model, table))
