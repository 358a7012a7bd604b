"""From a table's columns to the numbers that a network takes."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from rbf_core.arrays import Floats, Ints
from rbf_core.errors import InputError
from rbf_core.fast.blocks import row_blocks
from rbf_core.study.preparing import column_statistics, one_hot, standardize
from rbf_core.tables import as_numbers
from rbf_core.tables.cells import fold, level_finder, match_names
from rbf_core.tables.notes import quote_some
from rbf_core.tables.reading import Reading


def numbers_in(column: pd.Series) -> Floats:
    """A column as floats, with NaN where a cell is empty or no finite number."""
    if not is_numeric_dtype(column):
        column = as_numbers(column.astype("str"), Reading.of(column).decimal or ".")
    values = column.to_numpy(dtype=float, na_value=np.nan)
    if (np.abs(values[np.isfinite(values)]) > 1e50).any():
        raise InputError(f"The column “{column.name}” holds numbers beyond ±1e50. Scale it first.")
    return np.where(np.isfinite(values), values, np.nan)


def _spellings(column: pd.Series) -> tuple[Ints, list[str]]:
    """Each cell's place in a list of the column's values, and that list as text."""
    codes, values = pd.factorize(column, use_na_sentinel=False)
    spell = fold if is_numeric_dtype(column) else str
    return codes, ["" if pd.isna(value) else spell(value) for value in values]


@dataclass(frozen=True)
class NumberColumn:
    """(value − mean) / scale, where an empty cell counts as `fill`."""

    name: str
    fill: float
    mean: float
    scale: float
    numeric: ClassVar = True
    STRANGE: ClassVar = "that hold no number, and count as the training median"

    @classmethod
    def fit(cls, column: pd.Series) -> "NumberColumn":
        return cls(str(column.name), *column_statistics(numbers_in(column)))

    @property
    def width(self) -> int:
        return 1

    def write(self, column: pd.Series, out: Floats) -> int:
        """Fill `out` (N, 1), and count the cells that hold something that is no number."""
        values = numbers_in(column)
        out[:, 0] = standardize(values, self.fill, self.mean, self.scale)
        return int(np.isnan(values).sum() - column.isna().sum())


@dataclass(frozen=True)
class CategoryColumn:
    """A 0/1 input per level. An empty cell is the level ""; an unknown value is all zeros."""

    name: str
    levels: tuple[str, ...]
    numeric: bool = False  # whether the levels are numbers, so that "$1,50" in a file is 1.5
    STRANGE: ClassVar = "with a value that training never saw, which count as no category"

    @classmethod
    def fit(cls, column: pd.Series) -> "CategoryColumn":
        spellings = {fold(text): text for text in reversed(_spellings(column)[1])}
        levels = tuple(spellings[folded] for folded in sorted(spellings))
        return cls(str(column.name), levels, column.dtype.kind in "iuf")

    @property
    def width(self) -> int:
        return len(self.levels)

    def write(self, column: pd.Series, out: Floats) -> int:
        """Fill `out` (N, levels), and count the cells that hold an unknown value."""
        codes, spellings = _spellings(column)
        places = np.array(list(map(level_finder(self.levels), spellings)), dtype=int)[codes]
        for rows in row_blocks(len(out), self.width):
            out[rows] = one_hot(places[rows], self.width)
        return int((places < 0).sum())


@dataclass(frozen=True)
class Encoder:
    """Imputes, standardizes and one-hot encodes, with what it learned from the training rows."""

    columns: tuple[NumberColumn | CategoryColumn, ...]

    @classmethod
    def fit(
        cls, frame: pd.DataFrame, kinds: Mapping[str, str], rows: Ints | slice = slice(None)
    ) -> "Encoder":
        """Learn, from some `rows`, the columns that `kinds` names as "number" or "category"."""
        return cls(
            tuple(
                (NumberColumn if kind == "number" else CategoryColumn).fit(frame[name].iloc[rows])
                for name, kind in kinds.items()
            )
        )

    @property
    def width(self) -> int:
        return sum(column.width for column in self.columns)

    def names_in(self, frame: pd.DataFrame) -> list[str]:
        """What each column is called in this table."""
        wanted = [column.name for column in self.columns]
        names = [name for name in frame.columns if isinstance(name, str)]
        found = {own: name for name, own in match_names(wanted, names).items()}
        for name in wanted:
            if name not in found:
                others = quote_some([it for it in names if it not in found.values()])
                instead = f" The columns that it does not use are {others}." if others else ""
                raise InputError(f"The model needs the column “{name}”, which is missing.{instead}")
            if names.count(found[name]) > 1:
                raise InputError(f"Several columns are named “{name}”. Rename all but one.")
        return [found[name] for name in wanted]

    def transform(
        self,
        frame: pd.DataFrame,
        strange: Counter[str] | None = None,
        rows: Ints | slice = slice(None),
    ) -> Floats:
        """The inputs (N, width) of some `rows`. Unusable cells are counted in `strange`."""
        X, start = np.zeros((len(frame.index[rows]), self.width)), 0
        for column, name in zip(self.columns, self.names_in(frame), strict=True):
            count = column.write(frame[name].iloc[rows], X[:, start : start + column.width])
            start += column.width
            if strange is not None:
                strange[f"Cells of “{column.name}” {column.STRANGE}"] += count
        return X
