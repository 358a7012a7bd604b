"""Delimited text to rows of cells."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import chardet

from rbf_core.errors import InputError

from .layout import Row
from .limits import Limits
from .notes import Notes, name_lines
from .numerals import is_number

# Unicode and the Windows code pages. Big5 must be asked for: it claims the "°C" of Western files.
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp932", "cp949", "gb18030", "ascii"),
)
# Rarest in ordinary text first, which settles ties such as "1,5;2,5".
SEPARATORS = "\t;|,"
SAMPLE_LINES = 200
LONGEST_SAMPLE_LINE = 50_000
LONGEST_LINE = 1_000_000


def detect_encoding(data: bytes) -> str:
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


def _reader(lines: Iterable[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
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
        for cells in _reader(remembered(), separator):
            if len(consumed) > 1:
                # The lenient parser lets an unclosed quote swallow the rows below it.
                list(_reader(consumed, separator, strict=True))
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


class _Fit(NamedTuple):
    """How well a separator splits a sample."""

    plausible: bool
    even: float  # share of lines with the usual number of cells
    numeric: float  # share of those lines' cells that are numbers


def _fit(sample: list[str], separator: str) -> _Fit:
    rows = [next(_reader([line], separator), []) for line in sample]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return _Fit(False, 0, 0)
    width, count = widths.most_common(1)[0]
    cells = [cell for row in rows if len(row) == width for cell in row[:50]]
    numeric = sum(map(is_number, cells)) / len(cells)
    if separator == " ":
        # Names and sentences hold spaces too, so spaces need more evidence.
        plausible = 2 * count > len(rows) and (numeric > 0 or len(rows[0]) == width)
    else:
        below_titles = numeric > 0 and all(len(row) > 1 for row in rows[-2:])
        most_lines = 2 * count > len(rows) and (numeric > 0 or count > 1)
        plausible = len(rows[0]) > 1 or below_titles or most_lines
    return _Fit(plausible, count / len(rows), numeric)


def detect_separator(lines: Iterable[str]) -> str:
    """The separator that splits the first lines most evenly; " " stands for any whitespace."""
    head = [line[:LONGEST_SAMPLE_LINE] for line in islice(lines, 5 * SAMPLE_LINES) if line.strip()]
    if head and (declared := re.fullmatch(r'"?sep=(.)"?\s*', head[0])):
        return declared[1]
    uncommented = [line for line in head if not line.lstrip().startswith("#")]
    sample = (uncommented or head)[:SAMPLE_LINES]
    one_column = "\t" if any("," in line for line in sample) else ","
    # One name above cells such as 1,5 is a column of numbers, not a title above two columns.
    if len(sample) > 1 and not re.search(r"[\t;|,]|^[-+.\d\s]+$", sample[0]):
        cells = [line for line in sample[1:] if re.search("[\t;|, ]", line.strip())]
        if cells and all(map(is_number, cells)):
            return one_column

    fits = {mark: fit for mark in SEPARATORS if (fit := _fit(sample, mark)).plausible}
    spaces = _fit(sample, " ")
    if not fits:
        return " " if spaces.plausible else one_column
    best = max(fits, key=lambda m: (fits[m].even > 0.5 and fits[m].numeric > 0, fits[m].even))
    fit = fits[best]
    padded_separator = re.search(r"[,;|] ", re.sub(r'"[^"]*"', "", sample[-1]))
    if spaces.plausible and not padded_separator:
        more_numbers = spaces.even >= fit.even and spaces.numeric > max(fit.numeric, 0.5)
        more_even = spaces.even > fit.even and (best == "," or fit.even <= 0.5)
        if more_numbers or (more_even and spaces.numeric > 0):
            return " "
    return best
