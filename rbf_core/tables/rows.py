"""A file's rows, before anything is known about its table."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from rbf_core.tables.cells import SPREADSHEET_ERRORS
from rbf_core.tables.notes import Notes, quote

Item = TypeVar("Item")

SAMPLE_SIZE = 1_000_000  # characters


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell.strip() for cell in self.cells if cell.strip()]

    @property
    def commented(self) -> bool:
        first = self.cells[0].strip()
        return first.startswith(("#", "%")) and first not in SPREADSHEET_ERRORS

    def size(self) -> int:
        """About what it takes in memory, in characters."""
        return sum(map(len, self.cells)) + 8 * len(self.cells)

    @property
    def quoted(self) -> str:
        return quote(", ".join(self.filled))


@dataclass(frozen=True)
class Opened:
    """A file's rows, and what its format says about them."""

    rows: Iterator[Row]
    height: int  # about how many rows there are
    separator: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    row_names: bool = False  # whether a header that is one name short can be R's
    names: tuple[str, ...] = ()  # of the columns, where the format declares them
    categories: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()


def first_of(items: Iterable[Item], size: Callable[[Item], int]) -> Iterator[Item]:
    """The first items, until they make a sample. Long lines must not make it most of the file."""
    total = 0
    for item in items:
        yield item
        if (total := total + size(item)) > SAMPLE_SIZE:
            return


def without_blanks(rows: Iterable[Row], notes: Notes) -> Iterator[Row]:
    """Blank lines after the last row go unmentioned."""
    blanks: deque[int] = deque()
    for row in rows:
        first = row.cells[0].strip() if row.cells else ""
        if not first and not row.filled:
            blanks.append(row.line)
            continue
        while blanks:
            notes.leave_out(blanks.popleft(), "blank")
        if first.startswith(("sep=", "```")) and len(row.filled) == 1:
            notes.leave_out(row.line, "markup, not data")
        else:
            yield row
