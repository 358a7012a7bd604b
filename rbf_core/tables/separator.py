"""Which character separates the cells."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import islice
from typing import NamedTuple

from rbf_core.tables.cells import match_names
from rbf_core.tables.numerals import is_number
from rbf_core.tables.rows import first_of
from rbf_core.tables.text import TAB_RUNS, split_cells

# Rarest in ordinary text first, which settles ties such as "1,5;2,5".
SEPARATORS = "\t;|,"
SAMPLE_LINES = 200
LONGEST_SAMPLE_LINE = 50_000


class _Fit(NamedTuple):
    """How well a separator splits a sample."""

    plausible: bool
    even: float  # share of lines with the usual number of cells
    numeric: float  # share of those lines' cells that are numbers


def _fit(sample: list[str], separator: str) -> _Fit:
    rows = [next(split_cells([line], separator), []) for line in sample]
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


def _or_runs(sample: list[str], mark: str) -> str:
    """Two tabs hold an empty cell, unless only taking them as one makes the lines even."""
    aligned = mark == "\t" and _fit(sample, mark).even < 1 == _fit(sample, TAB_RUNS).even
    return TAB_RUNS if aligned else mark


def sample_lines(lines: Iterable[str]) -> list[str]:
    """The first lines that are neither blank nor comments."""
    first = first_of(islice(lines, 5 * SAMPLE_LINES), len)
    head = [line[:LONGEST_SAMPLE_LINE] for line in first if line.strip()]
    uncommented = [line for line in head if not line.lstrip().startswith(("#", "%"))]
    return (uncommented or head)[:SAMPLE_LINES]


def detect_separator(sample: list[str], names: Collection[str] = ()) -> str:
    """The separator that splits the lines most evenly, or that sets the known `names` apart.

    " " stands for any whitespace.
    """
    if sample and (declared := re.fullmatch(r'"?sep=(.)"?\s*', sample[0])):
        return declared[1]
    for mark in SEPARATORS if len(names) > 1 and sample else "":
        if len(match_names(names, next(split_cells(sample[:1], mark)))) == len(names):
            return _or_runs(sample, mark)
    one_column = "\t" if any("," in line for line in sample) else ","
    if len(names) == 1 and match_names(names, sample[:1]):
        return one_column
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
    fit = fits.get(best := _or_runs(sample, best)) or _fit(sample, best)
    padded_separator = re.search(r"[,;|] ", re.sub(r'"[^"]*"', "", sample[-1]))
    if spaces.plausible and not padded_separator:
        more_numbers = spaces.even >= fit.even and spaces.numeric > max(fit.numeric, 0.5)
        more_even = spaces.even > fit.even and (best == "," or fit.even <= 0.5)
        if more_numbers or (more_even and spaces.numeric > 0):
            return " "
    return best
