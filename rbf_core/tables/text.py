"""Delimited text to rows of cells."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import partial

import chardet

from rbf_core.errors import InputError
from rbf_core.tables.limits import Limits
from rbf_core.tables.notes import Notes, name_lines
from rbf_core.tables.rows import SAMPLE_SIZE, Row, first_of

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "ascii")
# Big5 and cp949's rarer letters must be asked for: they claim the "°C" of short Western files.
CODE_PAGES = (
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp932", "euc-kr", "gb18030"),
)
TAB_RUNS = "\t\t"  # as a separator: one tab or more
LONGEST_LINE = 1_000_000


def detect_encoding(data: bytes, usual: str | None = None) -> str:
    """Unicode, or else the `usual` code page, or else the likeliest one."""
    # Digits, or one label that comes a thousand times, would drown the letters that tell code
    # pages apart. So the detector sees each cell with such letters once.
    lines = (line for line in io.BytesIO(data) if not line.isascii() or b"\0" in line)
    telling = b"".join(line[:SAMPLE_SIZE] for line in first_of(lines, len))
    if b"\0" not in telling:  # UTF-16 cannot be cut at single bytes
        cells = dict.fromkeys(re.split(rb"[\r\n\t;,]", telling))
        telling = b"\r\n".join(cell for cell in cells if not cell.isascii())
    found = chardet.detect(
        telling,
        max_bytes=SAMPLE_SIZE,
        include_encodings=[*UNICODE, *CODE_PAGES],
        compat_names=False,
    )["encoding"]
    if found is None:
        raise InputError("The file is neither text nor a workbook. Save it as CSV or xlsx.")
    if usual and found not in UNICODE and not usual.lower().startswith(("utf", "ascii")):
        return usual
    return {"ascii": "utf-8", "euc_kr": "cp949"}.get(found, found)


def read_lines(data: bytes, encoding: str, limits: Limits) -> Iterator[str]:
    """One line at a time, so that the text is never in memory twice."""
    try:
        stream, most = io.TextIOWrapper(io.BytesIO(data), encoding), limits.lines
        for number, line in enumerate(iter(partial(stream.readline, LONGEST_LINE), ""), 1):
            if number > most:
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
    elif separator == TAB_RUNS:
        lines = (re.sub(r"\t[\t ]*", "\t", line.strip()) + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator[0], skipinitialspace=True, strict=strict)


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
