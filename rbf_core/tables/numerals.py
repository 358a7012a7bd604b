"""Numbers and missing values, as people write them."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rbf_core.errors import InputError

SPREADSHEET_ERRORS = ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!")
MISSING = ("", "?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", *SPREADSHEET_ERRORS)
# Among labels, these can be labels themselves: a minus sign, sodium.
MISSING_NUMBER = (*MISSING, "-", "--", "–", "—", ".", "na", "Na", "n.a.", "N.A.", "NAN", "Null")

LONGEST_NUMBER = 80

_SPACES = " \u00a0\u202f\u2009"
_CURRENCY = "$€£¥₹₩"
# Only digits and their marks: full Unicode folding would turn 10² into 102.
_TO_ASCII = str.maketrans("０１２３４５６７８９．，－−", "0123456789.,--")


def _grammar(decimal: str, thousands: str) -> str:
    """A pattern that means the same to Python and to Arrow."""
    grouped = f"[1-9][0-9]{{0,2}}(?:[{thousands}'’{_SPACES}][0-9]{{3}})+"
    lakhs = f"[1-9][0-9]?(?:[{thousands}][0-9]{{2}})+[{thousands}][0-9]{{3}}"
    plain = f"(?:[0-9]+[{decimal}]?[0-9]*|[{decimal}][0-9]+)(?:[eE][-+]?[0-9]+)?"
    return f"[-+]?(?:{plain}|(?:{grouped}|{lakhs})(?:[{decimal}][0-9]*)?)"


_GRAMMARS = {".": _grammar(".", ","), ",": _grammar(",", ".")}
_ANY_NUMBER = re.compile("|".join(_GRAMMARS.values()))
_WITH_UNIT = (
    f"^(?P<sign>[-+]?)(?P<before>[{_CURRENCY}]?) ?(?P<number>[-+]?[0-9.,'{_SPACES}]*[0-9])"
    f"(?P<after>[{_SPACES}]?[%{_CURRENCY}]|[{_SPACES}][\\pL°][\\pL/²³]{{0,5}}|)$"
)


def check_decimal(decimal: str) -> None:
    if decimal not in _GRAMMARS:
        raise InputError(f'The decimal mark must be "." or ",", not {decimal!r}.')


def is_number(cell: str) -> bool:
    """Whether a cell is a number under either decimal mark, perhaps a price or a percentage."""
    cell = cell.strip().strip(f"%{_CURRENCY}{_SPACES}").replace("−", "-")
    return len(cell) <= LONGEST_NUMBER and _ANY_NUMBER.fullmatch(cell) is not None


def is_text(cell: str) -> bool:
    return not is_number(cell) and cell.strip() not in MISSING_NUMBER


def bare_numerals(cells: pa.Array) -> tuple[pa.Array, str]:
    """Cells in ASCII digits, without the unit they share ("$", "%", "kg"), and that unit."""
    if pc.any(pc.match_substring_regex(cells, "[０-９−]")).as_py():
        cells = pa.array([cell.translate(_TO_ASCII) for cell in cells.to_pylist()], pa.string())
    # A cheap first look, because capturing groups are slow.
    if not pc.any(pc.match_substring_regex(cells, f"[%{_CURRENCY}]|[0-9][{_SPACES}]\\D")).as_py():
        return cells, ""
    parts = pc.extract_regex(cells, _WITH_UNIT)
    sign, before, number, after = parts.flatten()
    found = pc.utf8_trim_whitespace(pc.binary_join_element_wise(before, after, ""))
    found = found.filter(pc.not_equal(found, ""))
    if len(pc.unique(found)) != 1 or 2 * len(found) < len(cells):
        return cells, ""
    return pc.coalesce(pc.binary_join_element_wise(sign, number, ""), cells), found[0].as_py()


def parse_numerals(cells: pa.Array, decimal: str) -> np.ndarray:
    """Floats, with NaN where a cell is no finite number under this decimal mark."""
    valid = pc.match_substring_regex(cells, f"^{_GRAMMARS[decimal]}$")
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
    numerals, _ = bare_numerals(pa.array(cells.tolist(), pa.string()))
    return pd.Series(parse_numerals(numerals, decimal)[codes], column.index, name=column.name)
