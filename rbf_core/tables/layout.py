"""Find a table's width and header among the titles and comments around them."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import islice

from rbf_core.errors import InputError
from rbf_core.tables.cells import match_names
from rbf_core.tables.limits import Limits
from rbf_core.tables.notes import Notes
from rbf_core.tables.numerals import is_number, is_text
from rbf_core.tables.rows import Opened, Row, first_of, without_blanks

SAMPLE_ROWS = 200


class Layout:
    """The shape of a table, worked out from its first rows.

    `wanted` names the columns that a model needs, and says which of them hold numbers.
    """

    def __init__(
        self,
        file: Opened,
        header: bool | None,
        wanted: Mapping[str, bool],
        limits: Limits,
        notes: Notes,
    ) -> None:
        self._notes = notes
        self.header_ruled_out = header is False
        self.rest = without_blanks(file.rows, notes)
        self.head = self._read_head()
        sample = [row for row in self.head if not row.commented]
        # Where nearly every row starts with "#", as in "#17", these are values.
        self.has_comments = len(sample) > 1 or any(
            is_number(cell) for row in sample for cell in row.cells
        )
        sample = sample if self.has_comments else self.head
        widths = Counter(len(row.cells) for row in reversed(sample) if len(row.cells) > 1)
        self.width = widths.most_common(1)[0][0] if widths else 1
        if self.width > limits.columns + 1:  # One more may come from a trailing separator.
            raise limits.too_many_columns()
        # Every other line may be blank.
        if min(file.height, limits.rows) * self.width > 2 * limits.cells:
            raise limits.too_many_cells()

        # Titles and the header are at the top, so the lower half shows what data looks like.
        fitting = [row for row in sample if len(row.cells) == self.width]
        self._typical = fitting[len(fitting) // 2 :]
        columns = list(zip(*(row.cells for row in self._typical), strict=True))
        self.used = [i for i, cells in enumerate(columns) if any(map(str.strip, cells))]
        self.numeric = [
            i
            for i, cells in enumerate(columns)
            if sum(map(is_number, cells)) >= max(1, sum(map(is_text, cells)))
        ]
        self.header: Row | None = None
        if file.names:
            self.header = self.head[0]
        elif header is not False:
            self.header = self._naming(wanted) or self._find_header(sample, header is True)
        self.names = self._header_cells(file.row_names)
        kinds = {name: wanted[own] for name, own in match_names(wanted, self.names).items()}
        self.labels = [i for i, name in enumerate(self.names) if kinds.get(name) is False]
        self.numeric = [
            i for i, name in enumerate(self.names) if kinds.get(name, i in self.numeric)
        ]

    def _naming(self, wanted: Mapping[str, bool]) -> Row | None:
        """The first row that names most of the wanted columns."""
        names = list(filter(is_text, wanted))
        for row in self.head[:30] if names else ():
            if 2 * len(match_names(names, row.cells)) > len(names) and not row.commented:
                return row
        return None

    def _read_head(self) -> list[Row]:
        head: list[Row] = []
        plain = 0
        for row in first_of(islice(self.rest, 5 * SAMPLE_ROWS), Row.size):
            head.append(row)
            if (plain := plain + (not row.commented)) == SAMPLE_ROWS:
                break
        if not head:
            raise InputError("The file is empty: it has no rows.")
        return head

    def words(self, row: Row) -> int:
        """How many cells hold text where the data holds numbers."""
        return sum(is_text(row.cells[i]) for i in self.numeric if i < len(row.cells))

    def _is_data(self, row: Row) -> bool:
        if len(row.cells) != self.width or len(row.filled) < min(3, len(self.used)):
            return False
        numbers = [row.cells[i].strip() for i in self.numeric if is_number(row.cells[i])]
        return len(numbers) > self.words(row) and not self._counts_columns(numbers)

    def _counts_columns(self, numbers: list[str]) -> bool:
        """Whether numbers are names: 2019, 2020, ... or the 0, 1, 2, ... that pandas writes."""
        if len(numbers) < 2 or not all(map(str.isdecimal, numbers)):
            return False
        start, last = int(numbers[0]), [self._typical[-1].cells[i].strip() for i in self.numeric]
        if [int(number) for number in numbers] != list(range(start, start + len(numbers))):
            return False
        if start == 0:
            return not all(map(str.isdecimal, last))
        return 1900 <= start <= 2100 and not all(re.fullmatch(r"(19|20)\d\d", c) for c in last)

    def _could_be_header(self, row: Row) -> bool:
        filled = len(row.filled)
        lone_title = filled == 1 and len(self.used) > 1 and bool(row.cells[0].strip())
        numbers = [cell for cell in row.filled if is_number(cell)]
        named = self.words(row) > 0 or not self.numeric or self._counts_columns(numbers)
        return named and 2 * filled >= len(self.used) and not lone_title

    def _find_header(self, sample: list[Row], required: bool) -> Row | None:
        first_data = next((row for row in sample if self._is_data(row)), None)
        above = [row for row in sample[:30] if first_data is None or row.line < first_data.line]
        candidates = [row for row in above if self._could_be_header(row)]
        if candidates and not self.numeric:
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
        # NumPy and MATLAB users write the header as a comment directly above the data.
        for row in self.head:
            if row.commented and first_data and row.line == first_data.line - 1:
                first = row.cells[0].strip().lstrip("# ")  # A "%" can be part of a name.
                first = "" if first == "%" and len(row.cells) > self.width else first
                bare = first or len(row.cells) == self.width
                header = Row(row.line, [first, *row.cells[1:]] if bare else row.cells[1:])
                if len(header.cells) == self.width > 1 and not any(map(is_number, header.cells)):
                    self._notes.tell(f"The comment on line {row.line} is taken as the header.")
                    return header
        return (first_data or sample[0]) if required else None

    def _header_cells(self, row_names: bool) -> list[str]:
        if self.header is None:
            return [""] * self.width
        names = [" ".join(cell.split()) for cell in self.header.cells]
        if row_names and len(names) == self.width - 1 == max(self.used):
            self._notes.tell("The header is one name short, so the first column names the rows.")
            return ["rownames", *names]
        if any(names[self.width :]) or len(names) <= max(self.used):
            raise InputError(
                f"The header on line {self.header.line} has {len(names)} cell(s), but line "
                f"{self._typical[0].line} has {self.width}: {self._typical[0].quoted}. "
                "Choose another separator, or put quotes around cells that contain it."
            )
        return (names + [""] * self.width)[: self.width]
