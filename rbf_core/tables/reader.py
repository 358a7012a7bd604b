"""From a path or bytes to a typed table."""

import os
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rbf_core.errors import InputError
from rbf_core.tables.columns import Column
from rbf_core.tables.layout import Layout, Row
from rbf_core.tables.limits import MEGABYTE, Limits
from rbf_core.tables.notes import Notes, TableWarning, quote, quote_some
from rbf_core.tables.numerals import check_decimal
from rbf_core.tables.separator import detect_separator
from rbf_core.tables.text import detect_encoding, read_lines, split_rows
from rbf_core.tables.workbook import open_sheet, sheet_rows

Source = bytes | str | os.PathLike[str]
ZIP_SIGNATURE = (b"PK\x03\x04", b"PK\x05\x06")
XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
ROWS_PER_BATCH = 500


@dataclass(frozen=True)
class Table:
    """A typed table, what was understood about its file, and what was left out or changed."""

    frame: pd.DataFrame
    notes: tuple[str, ...]
    warnings: tuple[str, ...]  # the notes about rows left out and cells changed
    separator: str | None  # " " for any whitespace, None for xlsx
    decimal: str
    header: bool
    encoding: str | None
    sheet: str | None
    sheets: tuple[str, ...]


def parse_table(
    source: Source,
    *,
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    limits: Limits | None = None,
) -> Table:
    """Read a file's bytes or path. Options left at None are worked out from the content.

    Raises InputError, with the cause, if the file is unreadable, ambiguous or past a limit.
    """
    limits, notes = limits or Limits.from_environment(), Notes()
    if decimal is not None:
        check_decimal(decimal)
    data = _load(source, limits)
    sheets: tuple[str, ...] = ()
    if data.startswith(ZIP_SIGNATURE):
        rows, sheet, sheets = _workbook_rows(data, sheet, decimal or ".", limits, notes)
        separator = encoding = None
    else:
        rows, separator, encoding = _text_rows(data, separator, encoding, limits, notes)
        sheet = None

    layout = Layout(rows, header, separator in (" ", "\t"), limits, notes)
    frame, marks = _typed_frame(_columns(layout, decimal or ".,", notes), separator, notes)
    if frame.shape[1] > limits.columns:
        raise limits.too_many_columns()
    return Table(
        frame=frame,
        notes=tuple(notes.sentences),
        warnings=tuple(notes.warnings),
        separator=separator,
        decimal=decimal or ("," if marks == {","} else "."),
        header=layout.header is not None,
        encoding=encoding,
        sheet=sheet,
        sheets=sheets,
    )


def read_table(
    source: Source,
    *,
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    limits: Limits | None = None,
) -> pd.DataFrame:
    """The typed table, as `parse_table` reads it, with the notes in `frame.attrs["notes"]`.

    Rows left out and cells changed also raise a TableWarning.
    """
    table = parse_table(
        source,
        separator=separator,
        decimal=decimal,
        header=header,
        encoding=encoding,
        sheet=sheet,
        limits=limits,
    )
    if table.warnings:
        warnings.warn(" ".join(table.warnings), TableWarning, stacklevel=2)
    table.frame.attrs["notes"] = table.notes
    return table.frame


def _load(source: Source, limits: Limits) -> bytes:
    most = limits.megabytes * MEGABYTE
    if isinstance(source, bytes | bytearray | memoryview):
        data = bytes(source)
    else:
        try:
            with Path(source).open("rb") as file:
                data = file.read(most + 1)
        except (OSError, TypeError, ValueError) as error:
            cause = getattr(error, "strerror", None) or "expected a path or bytes"
            raise InputError(f"Cannot open the file {str(source)[:300]!r}: {cause}.") from None
    if len(data) > most:
        raise InputError(f"The file is larger than the limit of {limits.megabytes} MB.")
    if data.startswith(XLS_SIGNATURE):
        raise InputError(
            "The file is an old .xls workbook, or has a password. Save it as plain xlsx or as CSV."
        )
    return data


def _workbook_rows(
    data: bytes, name: str | None, decimal: str, limits: Limits, notes: Notes
) -> tuple[Iterator[Row], str, tuple[str, ...]]:
    sheet, names = open_sheet(data, name, limits)
    if sheet.height > limits.lines:
        raise limits.too_many_rows()
    if others := [other for other in names if other != sheet.name]:
        notes.tell(f"Read the sheet {quote(sheet.name)}, not {quote_some(others)}.")
    return sheet_rows(sheet, decimal), sheet.name, names


def _text_rows(
    data: bytes, separator: str | None, encoding: str | None, limits: Limits, notes: Notes
) -> tuple[Iterator[Row], str, str]:
    if not encoding:
        encoding = detect_encoding(data)
        if not encoding.startswith("utf"):
            notes.tell(f"Read as {encoding} text. If letters look wrong, choose another encoding.")
    separator = separator or detect_separator(read_lines(data, encoding, limits))
    if len(separator) != 1 or separator in '"\r\n':
        raise InputError(f"The separator must be one character and no quote, not {separator!r}.")
    return split_rows(read_lines(data, encoding, limits), separator, notes), separator, encoding


def _typed_frame(
    columns: Iterator[Column], separator: str | None, notes: Notes
) -> tuple[pd.DataFrame, set[str]]:
    """The frame and its decimal marks. Only columns in doubt wait, so their text is soon let go."""
    marks: set[str] = set()
    typed: dict[str, pd.Series | None] = {}
    waiting = []
    for column in columns:
        marks |= column.marks
        if column.needs_file_marks:
            waiting.append(column)
            typed[column.name] = None  # Keeps its place.
        else:
            typed[column.name] = column.typed(marks, separator, notes)
    typed |= {column.name: column.typed(marks, separator, notes) for column in waiting}
    return pd.DataFrame(typed, copy=False), marks


def _columns(layout: Layout, marks: str, notes: Notes) -> Iterator[Column]:
    """Rows go to Arrow in batches: as Python strings, a file would take ten times its size."""
    lines: list[int] = []
    chunks: list[list[pa.Array]] = [[] for _ in range(layout.width)]
    rows = layout.data_rows()
    while batch := list(islice(rows, ROWS_PER_BATCH)):
        lines += (row.line for row in batch)
        columns_of_batch = zip(*(row.cells for row in batch), strict=True)
        for chunk, cells in zip(chunks, columns_of_batch, strict=True):
            chunk.append(pc.utf8_trim_whitespace(pa.array(cells, pa.string())))
    notes.report_left_out()
    if layout.header is None:
        notes.tell('There is no header, so the columns are named "column 1", "column 2", ...')

    line_numbers = np.array(lines)
    taken: set[str] = set()
    for position, given in enumerate(layout.names, 1):
        column = Column(given, pa.chunked_array(chunks.pop(0)), line_numbers, marks)
        if column.is_empty and not given:
            notes.tell(f"Left out column {position}: it has no name and no values.")
            continue
        column.name = base = given or f"column {len(taken) + 1}"
        copy = 1
        while column.name in taken or (column.name != given and column.name in layout.names):
            copy += 1
            column.name = f"{base} ({copy})"
        if given and column.name != given:
            notes.tell(f"{quote(given)} names several columns, so one is {quote(column.name)}.")
        taken.add(column.name)
        yield column
