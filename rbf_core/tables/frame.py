"""From rows of text to a typed DataFrame."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rbf_core.errors import InputError
from rbf_core.tables.cells import match_names, unit_fits
from rbf_core.tables.columns import Column
from rbf_core.tables.limits import MEGABYTE, Limits
from rbf_core.tables.notes import Notes, quote
from rbf_core.tables.reading import Reading
from rbf_core.tables.rows import Row, first_of

ROWS_PER_BATCH = 500


@dataclass
class Texts:
    """A table's cells as text. Typing lets go of each column as soon as it is done."""

    columns: dict[str, pa.ChunkedArray]
    places: list[int]  # of the columns in the file
    lines: np.ndarray  # of the rows in the file


def gather(rows: Iterator[Row], names: Sequence[str], limits: Limits, notes: Notes) -> Texts:
    """Rows go to Arrow in batches: as Python strings, a file would take ten times its size."""
    lines: list[int] = []
    chunks: list[list[pa.Array]] = [[] for _ in names]
    room = 1.2 * limits.megabytes * MEGABYTE
    while batch := list(
        first_of(islice(rows, ROWS_PER_BATCH), lambda row: len("".join(row.cells)))
    ):
        lines += (row.line for row in batch)
        columns_of_batch = zip(*(row.cells for row in batch), strict=True)
        for chunk, cells in zip(chunks, columns_of_batch, strict=True):
            chunk.append(pc.utf8_trim_whitespace(pa.array(cells, pa.string())))
            room -= chunk[-1].nbytes - 4 * len(batch)
        if room < 0:
            raise InputError(f"As text, the table is over the limit of {limits.megabytes} MB.")
    notes.report_left_out()

    texts = Texts({}, [], np.array(lines, np.int32))
    for place, given in enumerate(names):
        column = pa.chunked_array(chunks[place])
        if not given and not pc.max(pc.binary_length(column)).as_py():
            notes.tell(f"Left out column {place + 1}: it has no name and no values.")
            continue
        name = base = given or f"column {len(texts.columns) + 1}"
        copy = 1
        while name in texts.columns or (name != given and name in names):
            copy += 1
            name = f"{base} ({copy})"
        if given and name != given:
            notes.tell(f"{quote(given)} names several columns, so one is {quote(name)}.")
        texts.columns[name] = column
        texts.places.append(place)
    if len(texts.columns) > limits.columns:
        raise limits.too_many_columns()
    return texts


def typed_frame(
    texts: Texts,
    marks: str,
    separator: str | None,
    notes: Notes,
    wanted: Mapping[str, bool],
    trained: Reading,
    usual: str,
) -> tuple[pd.DataFrame, set[str], dict[str, str]]:
    """The frame, the decimal marks that its cells prove, and its columns' units.

    `wanted` are a model's columns, and `usual` settles 1.234 where their cells do not.
    """
    proved: set[str] = set()
    units: dict[str, str] = {}
    typed: dict[str, pd.Series | None] = dict.fromkeys(texts.columns)
    waiting = []
    found = match_names(wanted, list(typed))
    for name in typed:
        own = found.get(name)
        numeric = None if own is None else wanted[own]
        column = Column(name, texts.columns.pop(name), texts.lines, marks, numeric)
        if column.units:
            units[name] = column.units[0]
        if own is not None:
            _check_units(column, trained.unit(own))
        if column.is_settled or not wanted:
            proved |= column.marks
        waiting.append(column)
        if not column.needs_file_marks:  # Only columns in doubt wait for the rest.
            typed[name] = _typed(waiting.pop(), proved, separator, notes, bool(wanted))
    for column in waiting:
        typed[column.name] = _typed(column, proved or set(usual), separator, notes, bool(wanted))
    return pd.DataFrame(typed, copy=False), proved, units


def _check_units(column: Column, trained: str | None) -> None:
    for unit in column.units:
        if not unit_fits(unit, trained):
            had = f"in {quote(trained)}" if trained else "without a unit"
            raise InputError(
                f"{quote(column.name)} has numbers in {quote(unit)}, but the model learned it "
                f"{had}. Write them as in the training table."
            )


def _typed(
    column: Column, marks: set[str], separator: str | None, notes: Notes, for_model: bool
) -> pd.Series:
    if column.is_settled or not for_model:
        return column.typed(marks, separator, notes)
    try:  # A column that the model ignores is no reason to warn or to refuse.
        return column.typed(marks, separator, Notes())
    except InputError:
        return column.labels(Notes())
