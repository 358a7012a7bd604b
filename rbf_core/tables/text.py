"""Delimited text to rows of cells."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator

import chardet

from rbf_core.errors import InputError
from rbf_core.tables.layout import Row
from rbf_core.tables.limits import Limits
from rbf_core.tables.notes import Notes, name_lines

# Unicode and the Windows code pages. Big5 must be asked for: it claims the "°C" of Western files.
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp932", "cp949", "gb18030", "ascii"),
)
LONGEST_LINE = 1_000_000


def detect_encoding(data: bytes) -> str:
    """The likeliest of ENCODINGS."""
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=ENCODINGS, compat_names=False
    )["encoding"]
    if found is None:
        raise InputError("The file is neither text nor an xlsx workbook. Save it as CSV or xlsx.")
    return "utf-8" if found == "ascii" else found


def read_lines(data: bytes, encoding: str, limits: Limits) -> Iterator[str]:
    """One line at a time, so that the text is never in memory twice."""
    try:
        stream = io.TextIOWrapper(io.BytesIO(data), encoding)
        for number, line in enumerate(iter(lambda: stream.readline(LONGEST_LINE), ""), 1):
            if number > limits.lines:
                raise limits.too_many_rows()
            if len(line) == LONGEST_LINE:
                raise InputError(f"Line {number} is over the limit of {len(line):,} characters.")
            yield unicodedata.normalize("NFC", line.lstrip("\ufeff").replace("\0", ""))
    except LookupError:
        raise InputError(f"{encoding!r} is not a text encoding. Try utf-8 or cp1252.") from None
    except UnicodeError:
        raise InputError(
            f"The file is not valid {encoding} text. Choose another encoding, or save it as UTF-8."
        ) from None


def split_cells(lines: Iterable[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    """The cells of each row. The separator " " stands for any whitespace."""
    if separator == " ":
        lines = (line.replace("\t", " ").replace("\xa0", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def split_rows(lines: Iterable[str], separator: str, notes: Notes) -> Iterator[Row]:
    """Rows with the number of the line on which each starts."""
    consumed: list[str] = []

    def remembered() -> Iterator[str]:
        for line in lines:
            consumed.append(line)
            yield line

    number, spanning = 1, []
    try:
        for cells in split_cells(remembered(), separator):
            if len(consumed) > 1:
                # The lenient parser lets an unclosed quote swallow the rows below it.
                list(split_cells(consumed, separator, strict=True))
                spanning.append(number)
            yield Row(number, cells)
            number += len(consumed)
            consumed.clear()
    except csv.Error:
        raise InputError(
            f'Line {number} has a quote (") that is not closed, or a cell that is far too long. '
            "Close the quote or shorten the cell."
        ) from None
    if spanning:
        notes.warn(f"A quoted cell runs over several lines from {name_lines(spanning)}.")
