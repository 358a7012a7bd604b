"""From a path or bytes to rows of cells, whatever the format."""

import io
import os
import re
from collections.abc import Iterator
from pathlib import Path

from rbf_core.errors import InputError
from rbf_core.tables.arff import is_arff, open_arff
from rbf_core.tables.limits import MEGABYTE, Limits
from rbf_core.tables.matlab import MAT_SIGNATURE, open_matrices
from rbf_core.tables.notes import Notes, quote, quote_some
from rbf_core.tables.reading import Trained
from rbf_core.tables.rows import SAMPLE_SIZE, Opened
from rbf_core.tables.separator import detect_separator, sample_lines
from rbf_core.tables.text import TAB_RUNS, detect_encoding, read_lines, split_rows
from rbf_core.tables.workbook import XLS_SIGNATURE, XLSX_SIGNATURE, open_sheet, sheet_rows

Source = bytes | str | os.PathLike[str]
_JSON = re.compile(r'\s*(\[\s*)?\{\s*("[^"]*"\s*:|\})|\s*\[\s*\[')
_ROW_END = r"\s*+(?:%.*+|\.\.\.)?\s*+$"  # MATLAB allows a comment or a continuation there
_MATRIX_MARKS = re.compile(rf"^\s*+(\w++\s*+=\s*+)?\[(?=[-+.\d\s])|((?<![A-Za-z])\];?|;){_ROW_END}")


def load(source: Source, most: int) -> bytes:
    """A file's bytes, or more than `most` of them if it is larger."""
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    try:
        with Path(source).open("rb") as file:
            return file.read(most + 1)
    except (OSError, TypeError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "expected a path or bytes"
        raise InputError(f"Cannot open the file {str(source)[:300]!r}: {cause}.") from None


def open_rows(
    data: bytes,
    limits: Limits,
    notes: Notes,
    *,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    like: Trained | None = None,
) -> Opened:
    """Stored numbers are spelled with `decimal`. Other options at None are worked out."""
    if len(data) > limits.megabytes * MEGABYTE:
        raise InputError(f"The file is larger than the limit of {limits.megabytes} MB.")
    if MAT_SIGNATURE.match(data):
        file = open_matrices(data, sheet, decimal, limits)
    elif data.startswith((*XLSX_SIGNATURE, XLS_SIGNATURE)):
        cells, sheets = open_sheet(data, sheet, limits)
        if cells.height > limits.lines:
            raise limits.too_many_rows()
        file = Opened(sheet_rows(cells, decimal), cells.height, sheet=cells.name, sheets=sheets)
    else:
        return _open_text(data, separator, encoding, like, limits, notes)
    if others := [other for other in file.sheets if other != file.sheet]:
        notes.tell(f"Read the sheet {quote(str(file.sheet))}, not {quote_some(others)}.")
    return file


def sheet_names(data: bytes) -> tuple[str, ...]:
    """A file's sheets, for choosing another after one was refused. Text has none."""
    try:
        return open_rows(data, Limits.from_environment(), Notes()).sheets
    except InputError:
        return ()


def _open_text(
    data: bytes,
    separator: str | None,
    given_encoding: str | None,
    like: Trained | None,
    limits: Limits,
    notes: Notes,
) -> Opened:
    height = data.count(b"\n") or data.count(b"\r")
    if height > 5 * limits.lines:  # In UTF-16, this byte is also half of some letters.
        raise limits.too_many_rows()
    encoding = given_encoding or detect_encoding(data, like.reading.encoding if like else None)
    if not given_encoding and not encoding.startswith("utf"):
        report = notes.tell if like and encoding == like.reading.encoding else notes.warn
        words = _foreign_words(data, encoding)
        report(f"Read as {encoding} text, which gives {words}. If garbled, set the encoding.")
    _refuse_json(data[:1000].decode("ascii", "ignore").replace("\0", ""))
    lines: Iterator[str] = read_lines(data, encoding, limits)
    sample = sample_lines(read_lines(data, encoding, limits))
    if is_arff(sample):
        return open_arff(lines, height, encoding, limits)
    if separator != ";" and _is_typed_matrix(sample):
        lines = (_MATRIX_MARKS.sub("", line) + "\n" for line in lines)
        sample = sample_lines(_MATRIX_MARKS.sub("", line) for line in sample)
    separator = separator or detect_separator(sample, like.numeric if like else ())
    if separator != TAB_RUNS and (len(str(separator)) != 1 or separator in '"\r\n'):
        raise InputError(f"The separator must be one character and no quote, not {separator!r}.")
    # R puts quotes around the header and around each row's name.
    row_names = separator.isspace() or all(line.startswith('"') for line in sample)
    rows = split_rows(lines, separator, notes)
    return Opened(rows, height, separator, encoding, row_names=row_names)


def _foreign_words(data: bytes, encoding: str) -> str:
    line = next((line for line in io.BytesIO(data) if not line.isascii()), b"")
    words = re.findall(r'[^\s,;|"]+', line[:SAMPLE_SIZE].decode(encoding, "ignore"))
    return quote_some([word for word in words if not word.isascii()][:3])


def _refuse_json(start: str) -> None:
    if _JSON.match(start):
        raise InputError(
            "This is a saved model, not a table. Load it as a model."
            if "rbf-playground-model" in start
            else "The file is JSON, not a table. Save its rows as CSV or xlsx."
        )


def _is_typed_matrix(sample: list[str]) -> bool:
    """Whether semicolons end the rows, as in MATLAB, and separate no cells."""
    rests = [line.partition(";")[2] for line in sample if ";" in line]
    return 2 * len(rests) >= len(sample) and all(re.match(_ROW_END, rest) for rest in rests)
