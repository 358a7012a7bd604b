"""From a path or bytes to a typed table."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypedDict, Unpack

import numpy as np
import pandas as pd

from rbf_core.errors import InputError
from rbf_core.tables.body import data_rows
from rbf_core.tables.cells import usual_mark
from rbf_core.tables.frame import Texts, gather, typed_frame
from rbf_core.tables.layout import SAMPLE_ROWS, Layout
from rbf_core.tables.limits import MEGABYTE, Limits
from rbf_core.tables.notes import Notes, TableWarning, quote
from rbf_core.tables.numerals import check_decimal
from rbf_core.tables.reading import Reading, Trained
from rbf_core.tables.sources import Source, load, open_rows


class Options(TypedDict, total=False):
    """How to read a file. What is absent or None is worked out from its content."""

    separator: str | None  # " " for any whitespace, two tabs for runs of tabs
    decimal: str | None
    header: bool | None
    encoding: str | None
    sheet: str | None
    names: Sequence[str] | None  # for the columns of a file without a header; "" for no name
    like: Trained | None  # a model: read the rows as its training table was read
    limits: Limits | None


@dataclass(frozen=True, eq=False)
class Table:
    """A typed table, what was understood about its file, and what was left out or changed."""

    frame: pd.DataFrame
    notes: tuple[str, ...]
    warnings: tuple[str, ...]  # the notes about rows left out, cells changed and guesses
    separator: str | None  # None for a workbook
    decimal: str
    header: bool
    encoding: str | None
    sheet: str | None
    sheets: tuple[str, ...]
    lines: np.ndarray = field(repr=False)  # where the frame's rows are in the file
    places: tuple[int, ...]  # and its columns


def parse_table(source: Source, **options: Unpack[Options]) -> Table:
    """Read a file's bytes or path.

    Raises InputError, with the cause, if the file is unreadable, ambiguous or past a limit.
    """
    _check(options)
    limits, notes = options.get("limits") or Limits.from_environment(), Notes()
    decimal, like = options.get("decimal"), options.get("like")
    wanted, trained = (like.numeric, like.reading) if like else ({}, Reading())
    data = load(source, limits.megabytes * MEGABYTE)
    file = open_rows(
        data,
        limits,
        notes,
        separator=options.get("separator"),
        decimal=decimal or ".",
        encoding=options.get("encoding"),
        sheet=options.get("sheet"),
        like=like,
    )
    layout = Layout(file, options.get("header"), wanted, limits, notes)
    texts = gather(data_rows(layout, limits, notes), layout.names, limits, notes)
    if layout.header is None:
        _name_columns(texts, options.get("names"), like, notes)

    # The separator of a lone column is no clue to its decimal mark.
    separator = trained.separator if like and layout.width == 1 else file.separator
    usual = usual_mark(separator, trained.separator, trained.decimal) if like else ""
    allowed = decimal or ".,"
    frame, marks, units = typed_frame(texts, allowed, separator, notes, wanted, trained, usual)
    marks = marks or set(usual)
    decimal = decimal or (marks.pop() if len(marks) == 1 else None)
    Reading(file.separator, decimal, file.encoding, units).attach(frame)
    if file.categories or file.targets:
        frame.attrs |= {"categories": file.categories, "targets": file.targets}
    return Table(
        frame=frame,
        notes=tuple(notes.sentences),
        warnings=tuple(notes.warnings),
        separator=file.separator,
        decimal=decimal or ".",
        header=layout.header is not None,
        encoding=file.encoding,
        sheet=file.sheet,
        sheets=file.sheets,
        lines=texts.lines,
        places=tuple(texts.places),
    )


def read_table(source: Source, **options: Unpack[Options]) -> pd.DataFrame:
    """The typed table, as `parse_table` reads it, with the notes in `frame.attrs["notes"]`.

    Rows left out, cells changed and a guessed code page also raise a TableWarning.
    """
    table = parse_table(source, **options)
    if table.warnings:
        warnings.warn(" ".join(table.warnings), TableWarning, stacklevel=2)
    table.frame.attrs["notes"] = table.notes
    return table.frame


def _check(options: Options) -> None:
    if unknown := set(options) - set(Options.__annotations__):
        raise TypeError(f"A table has no option {unknown.pop()!r}.")
    if (decimal := options.get("decimal")) is not None:
        check_decimal(decimal)
    if (like := options.get("like")) is not None and not hasattr(like, "propose_names"):
        raise InputError("like must be a model: a study's, or one from load_model.")
    for name in ("separator", "encoding", "sheet"):
        if not isinstance(value := options.get(name), str | None):
            raise InputError(f"{name} must be text, not {value!r}.")


def _name_columns(
    texts: Texts, names: Sequence[str] | None, like: Trained | None, notes: Notes
) -> None:
    """Name the columns of a file that has no header."""
    if names is None and like is None:
        notes.tell('There is no header, so the columns are named "column 1", "column 2", ...')
        return
    report = notes.warn if names is None else notes.tell
    if names is None and like is not None:
        sample = {name: cells[:SAMPLE_ROWS].to_pylist() for name, cells in texts.columns.items()}
        names = like.propose_names(pd.DataFrame(sample, dtype="str"))
    given = [] if names is None else list(map(str, names))
    if len(given) != len(texts.columns):
        raise InputError(f"The file has {len(texts.columns)} columns, but {len(given)} names.")
    named = [(place, name) for place, name in enumerate(given, 1) if name]
    if len({name for _, name in named}) < len(named):
        raise InputError("Two of the file's columns were given the same name.")
    pairs = ", ".join(f"column {place} as {quote(name)}" for place, name in named)
    report(f"There is no header, so the columns are taken in this way: {pairs}.")
    texts.columns = {
        name or (f"{old} (unused)" if old in given else old): cells
        for name, (old, cells) in zip(given, texts.columns.items(), strict=True)
    }
