"""Tell a table's header and data from the titles, comments and totals around them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from rbf_core.errors import InputError
from rbf_core.tables.limits import Limits
from rbf_core.tables.notes import Notes, quote
from rbf_core.tables.numerals import SPREADSHEET_ERRORS, is_number, is_text

SAMPLE_ROWS = 200
_TOTAL = re.compile(r"(grand )?totals?:?|(sum|summe|gesamt|average|mean):?", re.IGNORECASE)
_UNIT = re.compile(r"\(.*\)|\[.*\]|-")
_MARKUP = re.compile(r"sep=.?|```\w*")


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell.strip() for cell in self.cells if cell.strip()]

    @property
    def hashed(self) -> bool:
        first = self.cells[0].strip()
        return first.startswith("#") and first not in SPREADSHEET_ERRORS

    @property
    def quoted(self) -> str:
        return quote(", ".join(self.filled))


def _without_blanks(rows: Iterable[Row], notes: Notes) -> Iterator[Row]:
    """Blank lines after the last row go unmentioned."""
    blanks: list[int] = []
    for row in rows:
        if not any(map(str.strip, row.cells)):
            blanks.append(row.line)
            continue
        for line in blanks:
            notes.leave_out(line, "blank")
        blanks.clear()
        if _MARKUP.fullmatch(row.cells[0].strip()) and len(row.filled) == 1:
            notes.leave_out(row.line, "markup, not data")
        else:
            yield row


class Layout:
    """The shape of a table, worked out from its first rows."""

    def __init__(
        self, rows: Iterable[Row], header: bool | None, spaced: bool, limits: Limits, notes: Notes
    ) -> None:
        self._limits, self._notes = limits, notes
        self._header_ruled_out = header is False
        self._rest = _without_blanks(rows, notes)
        self._head = self._read_head()
        sample = [row for row in self._head if not row.hashed]
        # Where nearly every row starts with "#", as in "#17", these are values.
        self._has_comments = len(sample) > 1 or any(
            is_number(cell) for row in sample for cell in row.cells
        )
        sample = sample if self._has_comments else self._head
        widths = Counter(len(row.cells) for row in reversed(sample) if len(row.cells) > 1)
        self.width = widths.most_common(1)[0][0] if widths else 1
        if self.width > limits.columns + 1:  # One more may come from a trailing separator.
            raise limits.too_many_columns()

        # Titles and the header are at the top, so the lower half shows what data looks like.
        fitting = [row for row in sample if len(row.cells) == self.width]
        self._typical = fitting[len(fitting) // 2 :]
        columns = list(zip(*(row.cells for row in self._typical), strict=True))
        self._used = [i for i, cells in enumerate(columns) if any(map(str.strip, cells))]
        self._numeric = [
            i
            for i, cells in enumerate(columns)
            if sum(map(is_number, cells)) >= max(1, sum(map(is_text, cells)))
        ]
        self.header = None if header is False else self._find_header(sample, header is True)
        self.names = self._header_cells(spaced)

    def _read_head(self) -> list[Row]:
        head: list[Row] = []
        plain = cells = 0
        for row in islice(self._rest, 5 * SAMPLE_ROWS):
            head.append(row)
            plain, cells = plain + (not row.hashed), cells + len(row.cells)
            if plain == SAMPLE_ROWS or cells > SAMPLE_ROWS * self._limits.columns:
                break
        if not head:
            raise InputError("The file is empty: it has no rows.")
        return head

    def _words(self, row: Row) -> int:
        """How many cells hold text where the data holds numbers."""
        return sum(is_text(row.cells[i]) for i in self._numeric if i < len(row.cells))

    def _is_data(self, row: Row) -> bool:
        if len(row.cells) != self.width or len(row.filled) < min(3, len(self._used)):
            return False
        numbers = [row.cells[i].strip() for i in self._numeric if is_number(row.cells[i])]
        return len(numbers) > self._words(row) and not self._counts_columns(numbers)

    def _counts_columns(self, numbers: list[str]) -> bool:
        """Whether numbers are names: 2019, 2020, ... or the 0, 1, 2, ... that pandas writes."""
        if len(numbers) < 2 or not all(map(str.isdecimal, numbers)):
            return False
        start, last = int(numbers[0]), [self._typical[-1].cells[i].strip() for i in self._numeric]
        if [int(number) for number in numbers] != list(range(start, start + len(numbers))):
            return False
        if start == 0:
            return not all(map(str.isdecimal, last))
        return 1900 <= start <= 2100 and not all(re.fullmatch(r"(19|20)\d\d", c) for c in last)

    def _could_be_header(self, row: Row) -> bool:
        filled = len(row.filled)
        lone_title = filled == 1 and len(self._used) > 1 and bool(row.cells[0].strip())
        numbers = [cell for cell in row.filled if is_number(cell)]
        named = self._words(row) > 0 or not self._numeric or self._counts_columns(numbers)
        return named and 2 * filled >= len(self._used) and not lone_title

    def _find_header(self, sample: list[Row], required: bool) -> Row | None:
        first_data = next((row for row in sample if self._is_data(row)), None)
        above = [row for row in sample[:30] if first_data is None or row.line < first_data.line]
        candidates = [row for row in above if self._could_be_header(row)]
        if candidates and not self._numeric:
            # With text alone, only a first row whose cells come again below is plainly data.
            top = next((row for row in candidates if len(row.cells) == self.width), candidates[0])
            below = [row.cells for row in sample if row.line > top.line and row.cells != top.cells]
            again = [set(row) & set(top.cells) - {""} for row in below]
            if not required and 2 * len(set().union(*again)) > len(top.filled):
                return None
            self._notes.tell(f"No column holds numbers, so line {top.line} is taken as the header.")
            return top
        if candidates:
            lines = {row.line for row in sample}

            def merit(row: Row) -> tuple[bool, int, bool]:
                return len(row.cells) == self.width, len(set(row.filled)), row.line + 1 in lines

            return max(candidates, key=merit)
        # NumPy writes the header as a comment directly above the data.
        for row in self._head:
            if row.hashed and first_data and row.line == first_data.line - 1:
                first = row.cells[0].strip().lstrip("# ")
                bare = first or len(row.cells) == self.width
                header = Row(row.line, [first, *row.cells[1:]] if bare else row.cells[1:])
                if len(header.cells) == self.width > 1 and not any(map(is_number, header.cells)):
                    self._notes.tell(f"The comment on line {row.line} is taken as the header.")
                    return header
        return (first_data or sample[0]) if required else None

    def _header_cells(self, spaced: bool) -> list[str]:
        if self.header is None:
            return [""] * self.width
        names = [" ".join(cell.split()) for cell in self.header.cells]
        if spaced and len(names) == self.width - 1 == max(self._used):
            self._notes.tell("The header is one name short, so the first column has no name.")
            return ["", *names]  # R writes row names this way.
        if any(names[self.width :]) or len(names) <= max(self._used):
            raise InputError(
                f"The header on line {self.header.line} has {len(names)} cell(s), but line "
                f"{self._typical[0].line} has {self.width}: {self._typical[0].quoted}. "
                "Choose another separator, or put quotes around cells that contain it."
            )
        return (names + [""] * self.width)[: self.width]

    def _reason_to_skip(self, row: Row, started: bool) -> str | None:
        cells, fits = row.cells, len(row.cells) == self.width
        if self._has_comments and row.hashed:
            # "#FF0000" among other labels is a label.
            is_label = fits and 0 not in self._numeric and cells[0].strip()[1:2].strip()
            if not is_label or len(row.filled) < min(2, self.width):
                return "comment"
        if self.header and row.line < self.header.line:
            return f"above the header ({row.quoted})" if row.line < 6 else "above the header"
        if self.header and cells[0] == self.header.cells[0] and row.filled == self.header.filled:
            return "the header again, so the rows below were joined to the table"
        if fits and self._numeric and is_number(cells[self._numeric[0]]):
            return None
        filled, words = row.filled, self._words(row)
        lone_text = len(filled) == 1 and len(self._used) > 1 and is_text(filled[0])
        if lone_text and (not fits or (words and (len(self._used) > 2 or not started))):
            return "a title or remark, not data"
        if not started and not fits and not self.header and is_text(filled[0]) and words:
            return "a title or remark, not data"
        if not words or any(map(is_number, filled)):
            return None
        if not started:
            # One word beside ordinary labels is a stray cell in a row of data.
            is_units = words > 1 or len(self._numeric) > 1 or all(map(_UNIT.fullmatch, filled))
            if is_units and not self._header_ruled_out:
                return f"units or more names, not data ({row.quoted})"
        elif words == len(self._numeric) > 1 and len(set(filled)) == len(filled):
            raise InputError(
                f"Line {row.line} looks like the header of a second table: {row.quoted}. "
                "Keep one table in each file."
            )
        return None

    def _fitted(self, row: Row) -> Row:
        """Only empty cells at the end of a row may be missing or extra."""
        needed = max(i for i, name in enumerate(self.names) if name or i in self._used) + 1
        if len(row.cells) < needed or any(map(str.strip, row.cells[self.width :])):
            raise InputError(
                f"Line {row.line} has {len(row.cells)} cell(s) where the table has {self.width}: "
                f"{row.quoted}. Mend or delete that line, or choose another separator."
            )
        return Row(row.line, (row.cells + [""] * self.width)[: self.width])

    def _is_total(self, row: Row) -> bool:
        label = row.filled[0] if row.filled else ""
        if not _TOTAL.fullmatch(label) or not any(map(is_number, row.cells)):
            return False
        # A label that other rows carry too is a category.
        return not any(label in other.filled for other in self._head[1:] if other.line < row.line)

    def data_rows(self) -> Iterator[Row]:
        """Each row of data, `width` cells long. Every other line goes into the notes."""
        last, count = None, 0
        for row in chain(self._head, self._rest):
            if self.header and row.line == self.header.line:
                continue
            if reason := self._reason_to_skip(row, started=count > 0):
                self._notes.leave_out(row.line, reason)
                continue
            if last:
                yield last
            if count > self._limits.rows:
                raise self._limits.too_many_rows()
            last, count = row if len(row.cells) == self.width else self._fitted(row), count + 1
        if last is None:
            raise InputError("The file has a header or comments, but no rows of data.")
        if count > 2 and self._is_total(last):
            self._notes.leave_out(last.line, f"a row of totals ({last.quoted})")
        elif count > self._limits.rows:
            raise self._limits.too_many_rows()
        else:
            yield last
