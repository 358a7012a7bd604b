"""Columns of text to columns of numbers or labels."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rbf_core.errors import InputError
from rbf_core.tables.cells import LONGEST_NUMBER, MISSING, MISSING_NUMBER, fold
from rbf_core.tables.notes import Notes, name_lines, quote, quote_some
from rbf_core.tables.numerals import bare_numerals, parse_numerals

# Below the 26% of a ticket column that mixes "113803" with "PC 17599".
STRAY_SHARE = 0.1
FEW_VALUES = 10
LARGEST_EXACT = 2**53


class Column:
    """A column's distinct cells, each read once under every decimal mark in question.

    `numeric` is given where a model has settled the column's kind.
    """

    def __init__(
        self,
        name: str,
        cells: pa.ChunkedArray,
        lines: np.ndarray,
        marks: str,
        numeric: bool | None = None,
    ) -> None:
        self.is_settled = numeric is not None
        self.name, self._lines = name, lines
        encoded = cells.dictionary_encode().combine_chunks()
        self._cells = encoded.dictionary
        self._codes = np.asarray(encoded.indices).astype(np.min_scalar_type(len(self._cells)))
        self._missing = self._among(MISSING_NUMBER)
        ruled_out = self._missing | (np.asarray(pc.binary_length(self._cells)) > LONGEST_NUMBER)
        candidates = self._cells.take(pa.array(np.arange(len(ruled_out)), mask=ruled_out))
        numerals, units = bare_numerals(candidates.fill_null(""), any_unit=bool(numeric))
        self._readings = {mark: parse_numerals(numerals, mark) for mark in marks}
        self._readable = np.asarray(np.isfinite(list(self._readings.values())).any(axis=0))
        self._stray = ~self._readable & ~self._missing
        self.is_numeric = self._mostly_numbers() if numeric is None else numeric
        self.units = units if self.is_numeric else []
        # The marks that some cell cannot be read without.
        self.marks = {
            mark
            for mark, other in zip(marks, marks[::-1], strict=True)
            if self.is_numeric and np.isnan(self._readings[other][self._readable]).any()
        }

    @property
    def needs_file_marks(self) -> bool:
        """Whether only other columns can tell what a cell such as 1.234 means."""
        return self.is_numeric and not self.marks and bool(self._doubtful().any())

    def _doubtful(self) -> np.ndarray:
        return np.ptp(list(self._readings.values()), axis=0) > 0

    def _among(self, texts: tuple[str, ...]) -> np.ndarray:
        return np.asarray(pc.is_in(self._cells, pa.array(texts)))

    def _count(self, which: np.ndarray) -> int:
        return int(which[self._codes].sum())

    def _show(self, which: np.ndarray) -> str:
        lines = name_lines(self._lines[which[self._codes]].tolist())
        return f"{quote_some(self._cells.filter(which).to_pylist())} on {lines}"

    def _mostly_numbers(self) -> bool:
        numbers, strays = self._count(self._readable), self._count(self._stray)
        if numbers <= strays:
            return bool(self._among(MISSING).all())
        kinds = self._stray.sum()
        if self._readable.sum() <= FEW_VALUES:
            if strays >= 5 * kinds > 0:
                return False  # A scale such as 0, 1, 2, 3+.
        elif kinds <= 2:
            return True  # Measurements with a word of their own for "missing".
        return strays <= max(1, STRAY_SHARE * (numbers + strays))

    def typed(self, file_marks: set[str], separator: str | None, notes: Notes) -> pd.Series:
        missing = self._missing if self.is_numeric else self._among(MISSING)
        if spellings := [cell for cell in self._cells.filter(missing).to_pylist() if cell]:
            notes.tell(f"In {quote(self.name)}, {quote_some(spellings)} is read as missing.")
        if not self.is_numeric:
            if not self.is_settled and self._count(self._readable) >= self._count(self._stray) > 0:
                notes.tell(
                    f"{quote(self.name)} is kept as text: many of its cells are numbers, "
                    f"but not {self._show(self._stray)}."
                )
            return self.labels(notes)
        values = self._numbers(self.marks or file_marks, separator, notes)
        large = np.abs(values) > LARGEST_EXACT - 1
        digits = large.any() and pc.all(pc.utf8_is_digit(self._cells.filter(large))).as_py()
        if digits and not self.is_settled:
            notes.tell(f"{quote(self.name)} is kept as text: as numbers it would lose digits.")
            return self.labels(notes)
        self._report_changes(notes)
        whole = not large.any() and (values == np.trunc(values)).all()
        return pd.Series(values.astype(np.int64 if whole else np.float64)[self._codes], copy=False)

    def _numbers(self, marks: set[str], separator: str | None, notes: Notes) -> np.ndarray:
        if len(self._readings) == 1:
            return next(iter(self._readings.values()))
        point, comma = self._readings["."], self._readings[","]
        doubtful = self._doubtful()
        if doubtful.any():
            first = int(doubtful.argmax())
            cell = self._cells[first].as_py()
            where = f"{quote(cell)} in {quote(self.name)}"
            line = self._lines[(self._codes == first).argmax()]
            # With no other clue, semicolons hint at decimal commas, and commas at decimal points.
            unsettled = separator == ";" or (separator != "," and "," in cell)
            if len(marks) > 1 or (not marks and unsettled):
                raise InputError(
                    f"Line {line}: {where} could be {point[first]:g} or {comma[first]:g}. "
                    "Choose the decimal mark: point or comma."
                )
            decimal = "," if marks == {","} else "."
            if not self.marks and decimal not in cell:
                value = self._readings[decimal][first]
                notes.warn(f"{where} (line {line}) is read as {value:g}, with a thousands mark.")
        if len(self.marks) > 1:
            notes.warn(f"{quote(self.name)} mixes decimal points and decimal commas.")
        first_choice, second = (comma, point) if marks == {","} else (point, comma)
        return np.where(np.isnan(first_choice), second, first_choice)

    def _report_changes(self, notes: Notes) -> None:
        name = quote(self.name)
        if self._missing.all():
            notes.tell(f"{name} has no values.")
        if self.units:
            report = notes.tell if self.is_settled else notes.warn
            report(f"{name} is read as numbers, without the unit {quote_some(self.units)}.")
        negated = self._readable & np.asarray(pc.match_substring_regex(self._cells, "[-)]$"))
        if negated.any():
            notes.warn(f"In {name}, these are negative, as in accounts: {self._show(negated)}.")
        if self._stray.any():
            notes.warn(
                f"{name} is read as numbers, so cells that are no finite number are missing: "
                f"{self._show(self._stray)}. Check that the cells beside them are in place."
            )
        if pc.any(pc.match_substring_regex(self._cells, "^0[0-9]+$")).as_py():
            notes.tell(f"{name} is read as numbers, without its leading zeros.")

    def labels(self, notes: Notes) -> pd.Series:
        """Spellings that differ only in case, spacing or letter width become the commonest one."""
        missing = self._among(MISSING)
        # Hashes, since the folded text would be one more copy of the column.
        groups = np.where(missing, -1, [hash(fold(cell.as_py())) for cell in self._cells])
        by_use = np.argsort(-np.bincount(self._codes), kind="stable")
        kinds, firsts = np.unique(groups[by_use], return_index=True)
        commonest = by_use[firsts][np.searchsorted(kinds, groups)]
        merged = (commonest != np.arange(len(groups))) & ~missing
        if merged.any():
            targets = self._cells.take(pd.unique(commonest[merged])).to_pylist()
            notes.warn(
                f"In {quote(self.name)}, labels that differ only in case, spacing or a final "
                f"period were merged: {self._show(merged)} became {quote_some(targets)}."
            )
        labels = self._cells.take(pa.array(commonest[self._codes], mask=missing[self._codes]))
        return pd.Series(labels, dtype=pd.StringDtype("pyarrow", na_value=np.nan))
