"""What a study is to predict: class numbers, one number, or several."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from rbf_core.arrays import Floats, Ints
from rbf_core.errors import InputError
from rbf_core.planning import MOST_CLASSES, Plan, target_column
from rbf_core.study.encoding import numbers_in
from rbf_core.study.model import Label


class Targets(NamedTuple):
    rows: Ints  # those that have a target
    y: Floats | Ints  # (N,), or (N, targets) for several numbers
    classes: tuple[Label, ...]


def read_target(frame: pd.DataFrame, plan: Plan) -> Targets:
    if len(plan.targets) > MOST_CLASSES:
        raise InputError(f"At most {MOST_CLASSES} numbers can be predicted at once.")
    if not plan.classify:
        return _numbers(frame, plan)
    if plan.more_targets:
        raise InputError("Several targets can be predicted as numbers, but not as classes.")
    codes, labels = pd.factorize(target_column(frame, plan.target), sort=True)
    if len(labels) < 2:
        raise InputError(f"“{plan.target}” has only one class. Add rows of a second class.")
    if len(labels) > MOST_CLASSES:
        raise InputError(
            f"“{plan.target}” has {len(labels):,} different values, and the limit is "
            f"{MOST_CLASSES} classes. Choose another target, or predict it as a number."
        )
    whole = labels.dtype.kind == "f" and (labels % 1 == 0).all()  # 2.0, where cells were missing
    plain = (label if isinstance(label, Label) else str(label) for label in labels.tolist())
    classes = tuple(int(label) if whole else label for label in plain)
    return Targets(np.flatnonzero(codes >= 0), codes[codes >= 0], classes)


def _numbers(frame: pd.DataFrame, plan: Plan) -> Targets:
    values = np.column_stack([numbers_in(target_column(frame, name)) for name in plan.targets])
    for name, column in zip(plan.targets, values.T, strict=True):
        if np.isnan(column).all():
            raise InputError(f"“{name}” holds no numbers. Predict it alone, as classes.")
    rows = np.flatnonzero(~np.isnan(values).any(axis=1))
    return Targets(rows, values[rows] if plan.more_targets else values[rows, 0], ())
