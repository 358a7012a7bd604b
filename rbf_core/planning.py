"""A first guess at what to predict in a table, and from which columns."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from rbf_core.errors import InputError

LEFT_OUT = "leave out"
MOST_LEVELS = 50
_TARGET_NAME = re.compile(
    r"(y|target|label|class(es)?|outcome|response|result|species|diagnosis|survived|churn)(\b|_).*",
    re.IGNORECASE,
)
_ID_NAME = re.compile(r"(?i:(.*[\s_.-])?(id|uuid|index|no|nr|key|rownames)\.?|#)|.*[a-z]I[Dd]")


@dataclass(frozen=True)
class Plan:
    """What to predict, and each input's kind: "number" or "category"."""

    target: str
    classify: bool
    inputs: dict[str, str]


def one_hot_target(frame: pd.DataFrame) -> list[str]:
    """The last columns, if they hold exactly one 1 in every row and other columns come before."""
    total = np.zeros(len(frame))
    for count, name in enumerate(frame.columns[:0:-1], 1):
        if not is_numeric_dtype(frame[name]) or not frame[name].isin([0, 1]).all():
            break
        total += frame[name].to_numpy()
        if count > 1 and (total == 1).all():
            return list(frame.columns[-count:])
    return []


def targets(frame: pd.DataFrame) -> dict[str, list[str]]:
    """What could be predicted, each with the columns that it is made of."""
    options = {name: [name] for name in frame.columns}
    if group := one_hot_target(frame):
        options[f"{group[0]} to {group[-1]} (one-hot)"] = group
    return options


def target_column(frame: pd.DataFrame, target: str) -> pd.Series:
    """The target's values. One-hot columns become one, whose classes are their names."""
    return frame[target] if target in frame else frame[targets(frame)[target]].idxmax(axis=1)


def role(column: pd.Series, is_first: bool = False) -> tuple[str, str]:
    """ "number", "category" or LEFT_OUT, and the reason for leaving a column out."""
    known, name = column.dropna(), str(column.name)
    distinct = known.nunique()
    if distinct < 2 and (len(known) in (0, len(column)) or is_numeric_dtype(column)):
        return LEFT_OUT, "it is empty" if known.empty else "it never changes"
    varied = distinct > 0.5 * len(known) and distinct > 10
    if not is_numeric_dtype(column):
        if varied or distinct > MOST_LEVELS:
            return LEFT_OUT, f"{distinct:,} different values look like IDs, dates or free text"
        return "category", ""
    if varied and (known % 1 == 0).all():
        counts_up = distinct == len(column) == known.max() - known.min() + 1 and known.min() <= 1
        unnamed_code = name == "column 1" and distinct > 0.9 * len(known) and known.min() > 9999
        if _ID_NAME.fullmatch(name) or (is_first and counts_up) or unnamed_code:
            return LEFT_OUT, "it looks like an ID or a row number"
    return "number", ""


def roles(frame: pd.DataFrame) -> dict[str, tuple[str, str]]:
    """The role of every column. In a table of two columns, a count is the input, not an ID."""
    first = frame.columns[0] if frame.shape[1] > 2 else None
    return {name: role(frame[name], name == first) for name in frame.columns}


def propose_target(frame: pd.DataFrame, usable: list[str]) -> str:
    """One-hot columns at the end, a telling name, or else the last column if it is usable."""
    named = [name for name in usable if _TARGET_NAME.fullmatch(name)]
    last = list(targets(frame))[-1]
    if named:  # in x, y, z the y is a coordinate
        return last if named[-1].lower() == "y" and "x" in map(str.lower, usable) else named[-1]
    return last if last in usable or last not in frame or not usable else usable[0]


def proposes_classes(values: pd.Series) -> bool:
    """Text is classes, and so are a few whole numbers that repeat."""
    if not is_numeric_dtype(values):
        return True
    known = values.dropna()
    few = known.nunique() <= min(10, max(2, len(known) / 3))
    return bool(few and (known % 1 == 0).all())


def named_by_position(rows: pd.DataFrame, *candidates: list[str]) -> pd.DataFrame:
    """Rows that came without a header, under the first list of names that is as long."""
    for names in candidates:
        if len(names) == rows.shape[1]:
            return rows.set_axis(names, axis=1)
    counts = " or ".join(map(str, sorted({len(names) for names in candidates})))
    raise InputError(
        f"The file has no header and {rows.shape[1]} columns, where {counts} were expected. "
        "Add a header row that names them."
    )


def propose(frame: pd.DataFrame, target: str | None = None) -> Plan:
    """The plan that the page starts from."""
    kinds = {name: kind for name, (kind, _) in roles(frame).items() if kind != LEFT_OUT}
    target = target or propose_target(frame, list(kinds))
    made_of = targets(frame)[target]
    inputs = {name: kind for name, kind in kinds.items() if name not in made_of}
    return Plan(target, proposes_classes(target_column(frame, target)), inputs)
