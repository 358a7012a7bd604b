"""Tell a table's rows of data from the units, remarks and totals among them."""

import re
from collections.abc import Iterator
from itertools import chain

from rbf_core.errors import InputError
from rbf_core.tables.cells import DASHES
from rbf_core.tables.layout import Layout
from rbf_core.tables.limits import Limits
from rbf_core.tables.notes import Notes
from rbf_core.tables.numerals import is_number, is_text
from rbf_core.tables.rows import Row

_TOTAL = re.compile(r"(grand )?totals?:?|(sum|summe|gesamt|average|mean):?", re.IGNORECASE)
_UNIT = re.compile(r"\(.*\)|\[.*\]")


def _reason_to_skip(layout: Layout, row: Row, started: bool) -> str | None:
    cells, fits = row.cells, len(row.cells) == layout.width
    if layout.has_comments and row.commented:
        # "#FF0000" among other labels is a label.
        is_label = fits and 0 not in layout.numeric and cells[0].strip()[1:2].strip()
        if not is_label or (len(row.filled) < min(2, layout.width) and 0 not in layout.labels):
            return "comment"
    if layout.header and row.line < layout.header.line:
        return f"above the header ({row.quoted})" if row.line < 6 else "above the header"
    if layout.header and cells[0] == layout.header.cells[0] and row.filled == layout.header.filled:
        return "the header again, so the rows below were joined to the table"
    if fits and layout.numeric and is_number(cells[layout.numeric[0]]):
        return None
    filled, words = row.filled, layout.words(row)
    lone_text = len(filled) == 1 and len(layout.used) > 1 and is_text(filled[0])
    if lone_text and (not fits or (words and (len(layout.used) > 2 or not started))):
        return "a title or remark, not data"
    if not started and not fits and not layout.header and is_text(filled[0]) and words:
        return "a title or remark, not data"
    bracketed = all(cell in DASHES or _UNIT.fullmatch(cell) for cell in filled)
    if layout.header and not started and len(filled) > 1 and bracketed:
        return f"units or more names, not data ({row.quoted})"
    if not words or any(map(is_number, filled)):
        return None
    if not started:
        # One word beside ordinary labels is a stray cell in a row of data.
        dashed = any(cell in DASHES for cell in filled) and not layout.labels
        is_units = words > 1 or len(layout.numeric) > 1 or bracketed or dashed
        if is_units and not layout.header_ruled_out:
            return f"units or more names, not data ({row.quoted})"
    elif words == len(layout.numeric) > 1 and len(set(filled)) == len(filled):
        raise InputError(
            f"Line {row.line} looks like the header of a second table: {row.quoted}. "
            "Keep one table in each file."
        )
    return None


def _fitted(layout: Layout, row: Row) -> Row:
    """Only empty cells at the end of a row may be missing or extra."""
    needed = max(i for i, name in enumerate(layout.names) if name or i in layout.used) + 1
    if len(row.cells) < needed or any(map(str.strip, row.cells[layout.width :])):
        raise InputError(
            f"Line {row.line} has {len(row.cells)} cell(s) where the table has {layout.width}: "
            f"{row.quoted}. Mend or delete that line, or choose another separator."
        )
    return Row(row.line, (row.cells + [""] * layout.width)[: layout.width])


def _is_total(layout: Layout, row: Row) -> bool:
    label = row.filled[0] if row.filled else ""
    if not _TOTAL.fullmatch(label) or not any(map(is_number, row.cells)):
        return False
    # A label in a model's column of categories is a category, and so is one that other rows carry.
    others = [other.filled for other in layout.head[1:] if other.line < row.line]
    return label not in chain((row.cells[i].strip() for i in layout.labels), *others)


def data_rows(layout: Layout, limits: Limits, notes: Notes) -> Iterator[Row]:
    """Each row of data, `width` cells long. Every other line goes into the notes."""
    last, count = None, 0
    for row in chain(layout.head, layout.rest):
        if layout.header and row.line == layout.header.line:
            continue
        if reason := _reason_to_skip(layout, row, started=count > 0):
            notes.leave_out(row.line, reason)
            continue
        if last:
            yield last
        if count > limits.rows:
            raise limits.too_many_rows()
        if (count + 1) * layout.width > limits.cells:
            raise limits.too_many_cells()
        last, count = row if len(row.cells) == layout.width else _fitted(layout, row), count + 1
    if last is None:
        raise InputError("The file has a header or comments, but no rows of data.")
    if count > 2 and _is_total(layout, last):
        notes.leave_out(last.line, f"a row of totals ({last.quoted})")
    elif count > limits.rows:
        raise limits.too_many_rows()
    else:
        yield last
