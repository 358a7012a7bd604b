"""A first guess at what to predict in a table, and from which columns."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from rbf_core.errors import InputError
from rbf_core.tables.cells import match_names
from rbf_core.tables.notes import quote_some

Kind = Literal["number", "category"]
MOST_LEVELS = 50
MOST_CLASSES = 50
_TARGET_NAME = re.compile(
    r"(y|target|label|class(es)?|outcome|response|result|species|diagnosis|survived|churn)(\b|_).*",
    re.IGNORECASE,
)
_CLASS_NAME = re.compile(r"(.*[\s_.-])?(label|class(es)?|species|category|digit)", re.IGNORECASE)
_ID_NAME = re.compile(r"(?i:(.*[\s_.-])?(id|uuid|index|no|nr|key|rownames)\.?|#)|.*[a-z]I[Dd]")


@dataclass(frozen=True)
class Plan:
    """What to predict, and each input's kind. `more_targets` are numbers predicted as well."""

    target: str
    classify: bool
    inputs: dict[str, Kind]
    more_targets: tuple[str, ...] = ()

    @property
    def targets(self) -> tuple[str, ...]:
        return (self.target, *self.more_targets)


class Role(NamedTuple):
    """How a column serves as an input. With no `kind` it is left out, and `why` says why."""

    kind: Kind | None
    why: str = ""


class Guess(NamedTuple):
    """The columns to predict, and the reason for thinking so."""

    targets: tuple[str, ...]
    why: str
    certain: bool = False


def check_table(frame: pd.DataFrame) -> None:
    """Refuse what is no table with named columns."""
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"Expected a DataFrame, as read_table gives, not {type(frame).__name__}.")
    if frame.empty:
        raise InputError("The table has no rows or no columns.")
    if not all(isinstance(name, str) for name in frame.columns) or not frame.columns.is_unique:
        raise InputError("Give each column a name of its own, as text: frame.rename(columns=str).")


def find_column(name: str, names: Sequence[str]) -> str:
    """The one of `names` that is meant, in any letter case."""
    for found in match_names([name], names):
        return found
    raise InputError(f"There is no column “{name}”. The columns are {quote_some(names)}.")


def one_hot_target(frame: pd.DataFrame) -> list[str]:
    """The last columns, if they hold exactly one 1 in every row and other columns come before."""
    total = np.zeros(len(frame))
    for count, name in enumerate(frame.columns[:0:-1], 1):
        column = frame[name]
        if not is_numeric_dtype(column) or not column.isin([0, 1]).all():
            break
        total += column.to_numpy()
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
    if target in frame:
        return frame[target]
    options = targets(frame)
    columns = options[find_column(target, list(options))]
    return frame[columns].idxmax(axis=1) if len(columns) > 1 else frame[columns[0]]


def role(column: pd.Series, is_first: bool = False) -> Role:
    """A number, a category, or no input at all: a constant, an ID or free text."""
    name, filled, distinct = str(column.name), column.count(), column.nunique()
    if distinct < 2 and (filled in (0, len(column)) or is_numeric_dtype(column)):
        return Role(None, "it never changes" if filled else "it is empty")
    varied = distinct > 0.5 * filled and distinct > 10
    if name == "rownames":
        return Role(None, "it names the rows")
    if not is_numeric_dtype(column):
        if varied or distinct > MOST_LEVELS:
            return Role(None, f"{distinct:,} different values look like IDs, dates or free text")
        return Role("category")
    if name in column.attrs.get("categories", ()) and distinct <= MOST_LEVELS:
        return Role("category")
    if varied:
        lowest, highest = column.min(), column.max()
        counts_up = is_first and distinct == len(column) == highest - lowest + 1 and lowest <= 1
        unnamed_code = name == "column 1" and distinct > 0.9 * filled and lowest > 9999
        suspect = _ID_NAME.fullmatch(name) or counts_up or unnamed_code
        if suspect and (column.dropna() % 1 == 0).all():
            return Role(None, "it looks like an ID or a row number")
    return Role("number")


def roles(frame: pd.DataFrame) -> dict[str, Role]:
    """The role of every column. In a table of two columns, a count is the input, not an ID."""
    first = frame.columns[0] if frame.shape[1] > 2 else None
    return {name: role(frame[name], name == first) for name in frame.columns}


def guess_target(frame: pd.DataFrame, found: Mapping[str, Role]) -> Guess:
    """What the file declares, a telling name, one-hot columns at the end, or the last column."""
    declared = tuple(name for name in frame.attrs.get("targets", ()) if name in frame)
    if declared:
        numbers = all(found[name].kind == "number" for name in declared)
        return Guess(declared if numbers else declared[:1], "the file declares it", True)
    filled = [name for name, count in frame.count().items() if 2 * count >= len(frame)]
    usable = [name for name in filled if found[name].kind]
    named = [name for name in usable if _TARGET_NAME.fullmatch(name)]
    # In x, y, z the y is a coordinate.
    if named and not (named[-1].lower() == "y" and "x" in map(str.lower, usable)):
        return Guess((named[-1],), "its name suggests it")
    if (last := list(targets(frame))[-1]) not in frame:
        return Guess((last,), "the last columns hold a single 1 in each row")
    if last in usable or not usable:
        return Guess((last,), "it is the last column")
    if filled[-1] in usable:
        return Guess((filled[-1],), "it is the last column that is mostly filled in")
    return Guess((usable[0],), "it is the first usable column, and the last one is not usable")


def proposes_classes(values: pd.Series) -> bool:
    """Text is classes. So are whole numbers that are few and repeat, or are called classes."""
    if not is_numeric_dtype(values):
        return True
    known, name = values.dropna(), str(values.name)
    if name in values.attrs.get("categories", ()):
        return True
    most = min(10, max(2, len(known) / 3))
    if _CLASS_NAME.fullmatch(name):
        most = min(MOST_CLASSES, max(2, len(known) - 1))
    return bool(known.nunique() <= most and (known % 1 == 0).all())


def propose(
    frame: pd.DataFrame,
    target: str | Sequence[str] | None = None,
    found: Mapping[str, Role] | None = None,
) -> Plan:
    """A plan to predict `target`, or several numeric ones, from the columns with a role."""
    check_table(frame)
    found, options = found or roles(frame), targets(frame)
    if target in (None, "", (), []):
        target = guess_target(frame, found).targets
    asked = target if isinstance(target, list | tuple) else [target]
    first, *more = dict.fromkeys(find_column(str(name), list(options)) for name in asked)
    made_of = [column for name in (first, *more) for column in options[name]]
    inputs = {name: kind for name, (kind, _) in found.items() if kind and name not in made_of}
    classify = not more and proposes_classes(target_column(frame, first))
    return Plan(first, classify, inputs, tuple(more))
