"""xlsx workbooks."""

import datetime
import io
import re
import zipfile

import openpyxl
import pytest

from rbf_core.errors import InputError
from rbf_core.tables import Limits, parse_table

ROWS = [["x", "y"], [1.234, 10], [2.345, 20]]
VALUES = {"x": [1.234, 2.345], "y": [10, 20]}


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def edited(data, pattern, replacement, extra=None):
    with zipfile.ZipFile(io.BytesIO(data)) as old:
        parts = {name: re.sub(pattern, replacement, old.read(name)) for name in old.namelist()}
    with zipfile.ZipFile(result := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new:
        for name, content in (parts | (extra or {})).items():
            new.writestr(name, content)
    return result.getvalue()


@pytest.mark.parametrize("decimal", [None, ".", ","])
def test_stored_numbers_do_not_depend_on_the_decimal_mark(decimal):
    table = parse_table(workbook(data=ROWS), decimal=decimal)
    assert table.frame.to_dict("list") == VALUES
    assert (table.separator, table.encoding, table.notes) == (None, None, ())


def test_typed_numbers_dates_and_truth_values():
    rows = [["x", "day", "ok"], ["1,5", datetime.date(2020, 1, 2), True]]
    frame = parse_table(workbook(data=rows)).frame
    assert frame.to_dict("list") == {"x": [1.5], "day": ["2020-01-02"], "ok": ["True"]}


def test_offset_table_is_found_and_lines_are_the_sheets_rows():
    rows = [[], [None, "Trees"], *([None, *row] for row in ROWS)]
    table = parse_table(workbook(data=rows))
    assert table.frame.to_dict("list") == VALUES
    assert "line 2: above the header" in table.warnings[0]


def test_sheets():
    data = workbook(empty=[], about=[["Read me"], ["first"]], data=ROWS, more=[["z"], [1]])
    table = parse_table(data)
    assert (table.sheet, table.sheets) == ("data", ("empty", "about", "data", "more"))
    assert '"more"' in table.notes[0]
    assert parse_table(data, sheet="more").frame.to_dict("list") == {"z": [1]}
    with pytest.raises(InputError, match='no sheet "other"'):
        parse_table(data, sheet="other")
    with pytest.raises(InputError, match="empty"):
        parse_table(data, sheet="empty")


@pytest.mark.parametrize(
    ("pattern", "replacement"),
    [
        (rb'ref="A1:B3"', b'ref="A1:XFD1048576"'),
        (rb"</sheetData>", b'<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>'),
        (rb' r="[A-Z]\d"', b""),
    ],
    ids=["huge declared range", "distant formatting", "cells without addresses"],
)
def test_harmless_oddities(pattern, replacement):
    data = edited(workbook(data=ROWS), pattern, replacement)
    assert parse_table(data).frame.to_dict("list") == VALUES


def test_small_workbooks_that_stand_for_too_much_are_refused():
    data = workbook(data=ROWS)
    long_text = {"xl/sharedStrings.xml": b"<sst><si><t>" + b"a" * 30_000 + b"</t></si></sst>"}
    uses = b"<row>" + b'<c t="s"><v>0</v></c>' * 100 + b"</row></sheetData>"
    for large in (
        edited(data, rb'r="B3"', b'r="ZZ1000"'),
        edited(data, rb"</sheetData>", b" " * 2**20 + b"</sheetData>"),
        edited(data, rb"</sheetData>", uses, long_text),
    ):
        with pytest.raises(InputError, match="limit of 1 MB"):
            parse_table(large, limits=Limits(unpacked_megabytes=1))


def test_damaged_workbooks_are_refused():
    data = workbook(data=ROWS)
    for damaged in (data[: len(data) // 2], edited(data, rb"(?s)</row>.*", b"<")):
        with pytest.raises(InputError, match="damaged"):
            parse_table(damaged)
