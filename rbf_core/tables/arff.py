"""Weka's ARFF and KEEL files: declarations that name the columns, then rows as in CSV.

SciPy's reader takes neither KEEL's declarations nor text columns.
"""

import csv
import re
from collections.abc import Iterator

from rbf_core.errors import InputError
from rbf_core.tables.limits import Limits
from rbf_core.tables.rows import Opened, Row

_ATTRIBUTE = re.compile(r"""@attribute\s+(?:'(.*?)'|"(.*?)"|([^\s{]+))\s*(\{)?""", re.IGNORECASE)


def is_arff(sample: list[str]) -> bool:
    return any(_ATTRIBUTE.match(line.strip()) for line in sample[:2])


def _cells(number: int, line: str) -> list[str]:
    if line.startswith("{"):
        raise InputError(f"Line {number} is a sparse ARFF row. Save the table dense, or as CSV.")
    line = re.sub(r"""\s%[^%'"]*$""", "", line)  # a comment
    mark = re.search("""['"]|$""", line)
    quote, separator = (mark and mark[0]) or "'", "," if "," in line else " "
    try:
        return next(
            csv.reader(
                [line.replace("\t", " ")],
                delimiter=separator,
                quotechar=quote,
                escapechar="\\",
                skipinitialspace=True,
            )
        )
    except csv.Error:
        raise InputError(f"Line {number} has a cell that is far too long. Shorten it.") from None


def open_arff(lines: Iterator[str], height: int, encoding: str, limits: Limits) -> Opened:
    stripped = enumerate(map(str.strip, lines), 1)
    content = ((number, line) for number, line in stripped if line and not line.startswith("%"))
    names: list[str] = []
    categories: list[str] = []
    targets: list[str] = []
    for start, line in content:  # noqa: B007
        if attribute := _ATTRIBUTE.match(line):
            names.append(attribute[1] or attribute[2] or attribute[3] or "")
            categories += names[-1:] if attribute[4] else []
            if len(names) > limits.columns:
                raise limits.too_many_columns()
        elif outputs := re.match(r"@outputs?\s(.*)", line, re.IGNORECASE):
            targets = [name.strip() for name in outputs[1].split(",")]
        elif line.lower().startswith("@data"):
            break
    else:
        raise InputError("The file declares columns as ARFF does, but has no @data line.")

    def rows() -> Iterator[Row]:
        yield Row(start, names)
        yield from (Row(number, _cells(number, line)) for number, line in content)

    return Opened(
        rows(),
        height,
        ",",
        encoding,
        names=tuple(names),
        categories=tuple(categories),
        targets=tuple(targets),
    )
