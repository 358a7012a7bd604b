"""A sheet of an xlsx or xls workbook to rows of cells."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from rbf_core.errors import InputError
from rbf_core.tables import confined
from rbf_core.tables.limits import MEGABYTE, Limits
from rbf_core.tables.notes import choose_sheet
from rbf_core.tables.rows import Row

XLSX_SIGNATURE = (b"PK\x03\x04", b"PK\x05\x06")
XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
_TAG = rb"<(?:\w+:)?"
_FILLED_CELL = re.compile(_TAG + rb"""c\s[^>]*?\br=["']([A-Za-z]+)(\d+)["'][^>]*(?<!/)>""")
_UNPLACED_CELL = re.compile(_TAG + rb"c(?=[\s>/])(?![^>]*\sr=)")
_SHARED_TEXT = re.compile(rb"""t=["']s["'][^>]*>\s*<(?:\w+:)?v>(\d+)""")
# Measured: what the parser spends on each cell of a sheet's rectangle, empty or not.
_BYTES_PER_CELL = 32


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:  # The parser's panics do not derive from Exception.
        raise InputError(
            "The file is a damaged workbook, has a password, or is no xlsx or xls workbook. "
            "Save the table again as xlsx or CSV."
        ) from error


def _memory_needed(xml: bytes, text_sizes: list[int]) -> int:
    """The parser fills the rectangle around the cells and copies each use of a shared text."""
    height, letters = 0, set()
    for cell in _FILLED_CELL.finditer(xml):
        letters.add(cell[1])
        height = max(height, int(cell[2]))
    width = max((_column_number(name) for name in letters), default=0)
    if _UNPLACED_CELL.search(xml):
        rows = re.split(_TAG + rb"row\b", xml)
        width += max(len(re.findall(_TAG + rb"c\b", row)) for row in rows)
        height = max([len(rows), height, *map(int, re.findall(rb"""\sr=["'](\d+)""", xml))])
    copied = sum(text_sizes[int(use[1])] for use in _SHARED_TEXT.finditer(xml))
    return height * width * _BYTES_PER_CELL + copied


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[::-1]))


def _check_size(data: bytes, limits: Limits) -> None:
    """Refuse before parsing: a tiny workbook can stand for gigabytes of cells."""
    budget = limits.unpacked_megabytes * MEGABYTE
    too_large = f"The workbook unpacks to more than the limit of {limits.unpacked_megabytes} MB."
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > budget:
            raise InputError(f"{too_large} Save the sheet as CSV, which is smaller.")
        archive.getinfo("xl/workbook.xml")  # Other spreadsheet formats would slip past this check.
        text_sizes = [
            len(text)
            for part in archive.infolist()
            if part.filename.lower().endswith("sharedstrings.xml")
            for text in re.split(_TAG + rb"si\b", archive.read(part))[1:]
        ]
        for part in archive.infolist():
            xml = archive.read(part)
            if b"sheetData" in xml and _memory_needed(xml, text_sizes) > 2 * budget:
                raise InputError(
                    f"{too_large} Delete stray cells far from the table, or save the sheet as CSV."
                )


def _rehearse(data: bytes, limits: Limits) -> None:
    """The parser unpacks all of an xls file at once, so let it try where that can do no harm."""
    if confined.run(["xls"], data, limits.unpacked_megabytes * MEGABYTE) is None:
        raise InputError(
            "The .xls workbook is damaged, has a password, or unpacks to more than the limit of "
            f"{limits.unpacked_megabytes} MB. Save the sheet as CSV."
        )


def _holds_table(sheet: CalamineSheet) -> bool:
    rows = islice(sheet.iter_rows(), 200) if sheet.height else ()
    return sum(len(row) - row.count("") > 1 for row in rows) > 1


def open_sheet(
    data: bytes, name: str | None, limits: Limits
) -> tuple[CalamineSheet, tuple[str, ...]]:
    """The named sheet, or else the first that holds a table, and the names of all sheets."""
    with _refusing_damage():
        if data.startswith(XLS_SIGNATURE):
            _rehearse(data, limits)
        else:
            _check_size(data, limits)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        load = partial(book.get_sheet_by_name, load_merged_cells=False)
        sheets = [about for about in book.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet]
        names = tuple(about.name for about in sheets)
        if name is None:
            visible = [about.name for about in sheets if about.visible == SheetVisibleEnum.Visible]
            for candidate in visible:
                if _holds_table(sheet := load(candidate)):
                    return sheet, names
            name = max(visible or names, key=lambda each: load(each).height)
        return load(choose_sheet(name, names)), names


def spell(value: object, decimal: str | None) -> str:
    """A stored value as text. With no `decimal` mark, it is for showing and not for reading."""
    if not isinstance(value, float):
        return str(value)
    text = repr(value).removesuffix(".0")
    # A stored 1.234 is not in doubt, so it must not look like grouped thousands.
    padded = decimal and text[-4:-3] == "." and "e" not in text
    return (f"{text}0" if padded else text).replace(".", decimal or ".")


def sheet_rows(sheet: CalamineSheet, decimal: str | None) -> Iterator[Row]:
    """Cells as text, so that a workbook is typed by the same rules as a CSV file."""
    if sheet.height:
        with _refusing_damage():
            for number, values in enumerate(sheet.iter_rows(), 1):
                yield Row(number, [spell(value, decimal) for value in values])
