"""ARFF, KEEL, MATLAB's files, and files that LibreOffice saved in German."""

import io
import struct
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import scipy.io

from rbf_core import InputError, planning
from rbf_core.study import run_study
from rbf_core.tables import Limits, parse_table

SAVED = Path(__file__).parent / "saved"
ARFF = """% Trees, made up
@RELATION trees
@attribute 'trunk size' real
@attribute site {1,2,3}

@attribute kind {oak,'red elm'}
@DATA
1.5,1,oak
% measured again
?,3,'red elm'
2.5, 2, "red elm"
"""
KEEL = """@relation trees
@attribute age integer [1, 9]
@attribute size real[0.0, 9.0]
@inputs size
@outputs age
@data
1, 0.5
7, <null>
4, 2.5
"""


def test_arff_agrees_with_scipy():
    text = ARFF.replace(' "red elm"', "oak").replace(", ", ",").replace("'red elm'", "elm")
    expected = pd.DataFrame(scipy.io.arff.loadarff(io.StringIO(text))[0])
    frame = parse_table(text.encode()).frame
    assert list(frame) == list(expected)
    np.testing.assert_array_equal(frame["trunk size"], expected["trunk size"])
    assert frame["kind"].tolist() == expected["kind"].str.decode("ascii").tolist()


def test_declarations_decide_the_plan():
    arff = parse_table(ARFF.encode()).frame
    assert arff["kind"].tolist() == ["oak", "red elm", "red elm"]
    assert planning.propose(arff).inputs == {"trunk size": "number", "site": "category"}
    keel = parse_table(KEEL.encode()).frame
    assert planning.propose(keel) == planning.Plan("age", False, {"size": "number"})
    assert keel["size"].isna().tolist() == [False, True, False]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ARFF + "{0 1.5, 2 oak}", "Line 12 is a sparse"),
        (ARFF + "1,2", "Line 12 has 2 cell"),
        (ARFF.replace("@DATA", ""), "no @data"),
        (ARFF.partition("1.5")[0], "no rows"),
        ("@attribute a real\n" * 600, "500 columns"),
    ],
    ids=range(5),
)
def test_a_bad_arff_file_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_table(text.encode())


def mat(**variables):
    scipy.io.savemat(saved := io.BytesIO(), variables, do_compression=True)
    return saved.getvalue()


def test_matrices_are_sheets_and_those_of_one_height_are_joined():
    X, y = np.random.default_rng(0).normal(size=(6, 2)).round(3), np.arange(6) % 2
    data = mat(y=y, X=X, about="words", other=np.eye(2), cube=np.ones((2, 2, 2)))
    table = parse_table(data)
    assert (table.sheet, table.sheets) == ("X + y", ("y", "X", "other", "X + y"))
    assert list(table.frame) == ["X 1", "X 2", "y"]
    np.testing.assert_array_equal(table.frame, np.column_stack([X, y]))
    np.testing.assert_array_equal(parse_table(data, sheet="X", decimal=",").frame, X)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (mat(A=np.zeros((2000, 30))), "limit of 41,943 numbers"),
        (mat(about="words"), "no numeric matrix"),
        (mat(A=np.eye(9))[:-9], "damaged"),
    ],
    ids=range(3),
)
def test_a_bad_mat_file_names_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        parse_table(data, limits=Limits(megabytes=1))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the bound on memory")
def test_a_small_xls_file_that_stands_for_too_much_is_refused():
    data = bytearray((SAVED / "rent-de.xls").read_bytes())
    first_name = data.index(b"\xfd\x00\x0a\x00\x00\x00\x00\x00")  # the record of the cell A1
    struct.pack_into("<HH", data, first_name + 4, 65_000, 250)
    with pytest.raises(InputError, match="unpacks to more than"):
        parse_table(bytes(data))


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "xls"])
def test_a_german_spreadsheet_from_reading_to_predicting(suffix):
    """The CSV has cells as shown: 1.733 meters, 1.580,91 € and 5%."""
    table = parse_table(SAVED / f"rent-de.{suffix}")
    frame, number = table.frame, np.arange(24)
    area, way = 20 + 4.25 * number, 1000 + 733 * number % 8000
    np.testing.assert_allclose(frame[["Fläche", "Weg"]], np.column_stack([area, way]))
    np.testing.assert_allclose(frame["Miete"], 14 * area - way / 100)
    np.testing.assert_allclose(frame["Rabatt"], number % 4 * (5 if suffix == "csv" else 0.05))
    assert frame["Lage"].tolist() == ["Süd", "Nord", "Höhe"] * 8
    study = run_study(frame, planning.propose(frame))
    assert study.model.target == "Miete"
    assert np.abs(study.predicted - study.y_test).max() < 0.3 * frame["Miete"].std()


@pytest.mark.parametrize("end", ["; % a row", ";%", "; ..."])
@pytest.mark.parametrize("gap", [" ", ", "])
def test_what_follows_a_matrix_rows_semicolon_is_no_data(gap, end):
    text = "X = [" + "".join(f"{n}.5{gap}{n * n}{end}\n" for n in range(6)) + "]; % done\n"
    assert parse_table(text.encode()).frame.to_numpy().tolist() == [
        [n + 0.5, n * n] for n in range(6)
    ]


def test_a_column_name_may_start_with_a_percent_sign_after_a_semicolon():
    assert list(parse_table(b"x;% fat\n1;2\n").frame) == ["x", "% fat"]


def test_a_comment_may_end_an_arff_row():
    text = b"@relation r\n@attribute a real\n@attribute b string\n@data\n1,x % why\n2,'5 % off'\n"
    assert parse_table(text).frame["b"].tolist() == ["x", "5 % off"]


def test_one_unit_between_dashes_is_no_row_of_data():
    text = "site,heat,kind\n-,°C,-\n" + "".join(f"a,{n},{'uv'[n % 2]}\n" for n in range(8))
    assert parse_table(text.encode()).frame["heat"].tolist() == list(range(8))
