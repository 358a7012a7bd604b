"""Numbers as people write them, a column at a time."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rbf_core.errors import InputError
from rbf_core.tables.cells import (
    CURRENCY,
    LONGEST_NUMBER,
    MISSING_NUMBER,
    NUMBER,
    SPACES,
    split_unit,
)

_ANY_NUMBER = re.compile("|".join(NUMBER.values()))
_DRESSED = f"[%{CURRENCY}０-９．，－−]|[0-9]-$|[)]$|^'-|[0-9][{SPACES}]\\D"


def check_decimal(decimal: str) -> None:
    if decimal not in NUMBER:
        raise InputError(f'The decimal mark must be "." or ",", not {decimal!r}.')


def is_number(cell: str) -> bool:
    """Whether a cell is a number under either decimal mark, perhaps a price or a percentage."""
    if len(cell := cell.strip()) > LONGEST_NUMBER or cell[-1:].isalpha():
        return False
    if _ANY_NUMBER.fullmatch(cell):
        return True
    numeral, unit = split_unit(cell)
    return unit in f"%{CURRENCY}" and _ANY_NUMBER.fullmatch(numeral) is not None


def is_text(cell: str) -> bool:
    return not is_number(cell) and cell.strip() not in MISSING_NUMBER


def bare_numerals(cells: pa.Array, any_unit: bool = False) -> tuple[pa.Array, list[str]]:
    """Cells as plain numerals, and the units taken off: one that most share, or else any."""
    dressed = pc.match_substring_regex(cells, _DRESSED)  # The rest need no slow look.
    originals = cells.filter(dressed).to_pylist()
    if not originals:
        return cells, []
    parts = [split_unit(cell) for cell in originals]
    found = [unit for _, unit in parts if unit]
    units = sorted(set(found))
    if not any_unit and (len(units) > 1 or 2 * len(found) < len(cells)):
        units = []
    numerals = ["" if unit and not units else numeral for numeral, unit in parts]
    return pc.replace_with_mask(cells, dressed, pa.array(numerals, cells.type)), units


def parse_numerals(cells: pa.Array, decimal: str) -> np.ndarray:
    """Floats, with NaN where a cell is no finite number under this decimal mark."""
    valid = pc.match_substring_regex(cells, f"^{NUMBER[decimal]}$")
    digits, grouping = cells.filter(valid), f"[^-+0-9eE{decimal}]"
    if pc.any(pc.match_substring_regex(digits, grouping)).as_py():
        digits = pc.replace_substring_regex(digits, grouping, "")
    values = np.full(len(cells), np.nan)
    values[np.asarray(valid)] = pc.replace_substring(digits, ",", ".").cast(pa.float64())
    values[np.isinf(values)] = np.nan
    return values


def as_numbers(column: pd.Series, decimal: str = ".") -> pd.Series:
    """The column as floats, with NaN where a cell is no finite number."""
    check_decimal(decimal)
    if pd.api.types.is_numeric_dtype(column):
        return column.astype("float64").replace([np.inf, -np.inf], np.nan)
    codes, cells = pd.factorize(column.astype("string").fillna("").str.strip())
    short = [cell if len(cell) <= LONGEST_NUMBER else "" for cell in cells]
    numerals, _ = bare_numerals(pa.array(short, pa.string()))
    return pd.Series(parse_numerals(numerals, decimal)[codes], column.index, name=column.name)
