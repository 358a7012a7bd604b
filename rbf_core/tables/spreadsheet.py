"""A user's rows back as CSV: their cells as they came, and none that a spreadsheet would run."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from rbf_core.tables.limits import Limits
from rbf_core.tables.notes import Notes
from rbf_core.tables.numerals import is_number
from rbf_core.tables.reader import Table
from rbf_core.tables.sources import open_rows
from rbf_core.tables.workbook import spell

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_SIGNS = re.compile(r"[-+ ]+")


def as_text(cell: str) -> str:
    """What starts like a formula gets a leading apostrophe. Numbers and bare signs are none."""
    risky = _FORMULA.match(cell) and not (_SIGNS.fullmatch(cell) or is_number(cell))
    return f"'{cell}" if risky else cell


def to_csv(rows: Iterable[Sequence[str]], separator: str = ",") -> bytes:
    # The byte order mark makes Excel read the file as UTF-8.
    with io.TextIOWrapper(saved := io.BytesIO(), "utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=separator).writerows(map(as_text, row) for row in rows)
        file.flush()
        return saved.getvalue()


def own_rows(content: bytes, table: Table, gaps: bool = False) -> Iterable[tuple[int, list[str]]]:
    """The cells that `table` was read from, each row with its position in the frame.

    With `gaps`, the lines that were left out between them come too, at position −1.
    """
    file = open_rows(
        content,
        Limits.from_environment(),
        Notes(),
        separator=table.separator,
        encoding=table.encoding,
        sheet=table.sheet,
    )
    position = 0
    for row in file.rows:
        cells = [row.cells[place] if place < len(row.cells) else "" for place in table.places]
        if row.line == table.lines[position]:
            yield position, cells
            if (position := position + 1) == len(table.lines):
                return
        elif gaps and position:
            yield -1, cells


def with_columns(
    content: bytes, table: Table, added: Mapping[str, np.ndarray], gaps: bool = False
) -> bytes:
    """The file's own cells with more columns beside them, in the file's own decimal mark."""
    semicolons = table.separator == ";" or (table.decimal == "," and table.separator != ",")
    decimal = "," if table.decimal == "," else "."
    columns = [values.tolist() for values in added.values()]

    def cell(value: object) -> str:
        text = spell(value, None)
        return text.replace(".", decimal) if isinstance(value, float) else text

    def rows() -> Iterable[list[str]]:
        yield [*table.frame.columns, *added]
        for position, cells in own_rows(content, table, gaps):
            yield cells + [cell(column[position]) if position >= 0 else "" for column in columns]

    return to_csv(rows(), ";" if semicolons else ",")
