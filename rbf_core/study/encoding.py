"""From a table's columns to the numbers that a network takes."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from rbf_core.arrays import Floats, Ints
from rbf_core.errors import InputError
from rbf_core.study.predict_script import canonical
from rbf_core.tables import as_numbers


def numbers_in(column: pd.Series) -> Floats:
    """A column as floats, with NaN where a cell is empty or no finite number."""
    numeric = column if pd.api.types.is_numeric_dtype(column) else as_numbers(column.astype("str"))
    values = numeric.to_numpy(dtype=float, na_value=np.nan)
    if (np.abs(values[np.isfinite(values)]) > 1e50).any():
        raise InputError(f"The column “{column.name}” holds numbers beyond ±1e50. Scale it first.")
    return np.where(np.isfinite(values), values, np.nan)


def _spellings(column: pd.Series) -> tuple[Ints, list[str]]:
    """Each cell's place in a list of the column's values, spelled the canonical way."""
    codes, values = pd.factorize(column, use_na_sentinel=False)
    return codes, ["" if pd.isna(value) else canonical(value) for value in values]


@dataclass(frozen=True)
class NumberColumn:
    """(value − mean) / scale, where an empty cell counts as `fill`."""

    name: str
    fill: float
    mean: float
    scale: float
    STRANGE: ClassVar = "that hold no number, and count as the training median"

    @classmethod
    def fit(cls, column: pd.Series) -> "NumberColumn":
        values = numbers_in(column)
        known = values[~np.isnan(values)]
        fill = float(np.median(known)) if len(known) else 0.0
        values = np.nan_to_num(values, nan=fill)
        scale = float(values.std()) if np.ptp(values) > 0 else 1.0
        return cls(str(column.name), fill, float(values.mean()), scale or 1.0)

    @property
    def width(self) -> int:
        return 1

    def write(self, column: pd.Series, out: Floats) -> int:
        """Fill `out` (N, 1), and count the cells that hold something that is no number."""
        values = numbers_in(column)
        out[:, 0] = (np.nan_to_num(values, nan=self.fill) - self.mean) / self.scale
        return int(np.isnan(values).sum() - column.isna().sum())


@dataclass(frozen=True)
class CategoryColumn:
    """A 0/1 input per level. An empty cell is the level ""; an unknown value is all zeros."""

    name: str
    levels: tuple[str, ...]
    STRANGE: ClassVar = "with a value that training never saw, which count as no category"

    @classmethod
    def fit(cls, column: pd.Series) -> "CategoryColumn":
        return cls(str(column.name), tuple(sorted(set(_spellings(column)[1]))))

    @property
    def width(self) -> int:
        return len(self.levels)

    def write(self, column: pd.Series, out: Floats) -> int:
        """Fill `out` (N, levels), and count the cells that hold an unknown value."""
        codes, spellings = _spellings(column)
        places = pd.Index(self.levels).get_indexer(spellings)[codes]
        known = np.flatnonzero(places >= 0)
        out[known, places[known]] = 1
        return len(places) - len(known)


KINDS: dict[str, Any] = {"number": NumberColumn, "category": CategoryColumn}


@dataclass(frozen=True)
class Encoder:
    """Imputes, standardizes and one-hot encodes, with what it learned from the training rows."""

    columns: tuple[NumberColumn | CategoryColumn, ...]

    @classmethod
    def fit(cls, frame: pd.DataFrame, kinds: Mapping[str, str]) -> "Encoder":
        """Learn the columns that `kinds` names as "number" or "category"."""
        return cls(tuple(KINDS[kind].fit(frame[name]) for name, kind in kinds.items()))

    @property
    def width(self) -> int:
        return sum(column.width for column in self.columns)

    def transform(self, frame: pd.DataFrame, strange: Counter[str] | None = None) -> Floats:
        """The inputs (N, width). Cells that could not be used are counted in `strange`."""
        found = {canonical(name): name for name in frame.columns}
        X, start = np.zeros((len(frame), self.width)), 0
        for column in self.columns:
            name = column.name if column.name in frame else found.get(canonical(column.name))
            if name is None:
                raise InputError(f"The model needs the column “{column.name}”, which is missing.")
            count = column.write(frame[name], X[:, start : start + column.width])
            start += column.width
            if strange is not None:
                strange[f"Cells of “{column.name}” {column.STRANGE}"] += count
        return X
