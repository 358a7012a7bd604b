"""Tables in the forms that people save."""

import csv
import io
import random
import warnings

import numpy as np
import pandas as pd
import pytest

from rbf_core.errors import InputError
from rbf_core.tables import Limits, TableWarning, as_numbers, parse_table, read_table

CLEAN = "size,count,kind\n1.5,10,oak\n2.25,20,elm\n3.5,30,oak\n"
VALUES = {"size": [1.5, 2.25, 3.5], "count": [10, 20, 30], "kind": ["oak", "elm", "oak"]}


def parse(text, **options):
    return parse_table(text.encode(), **options)


def values(table):
    return {name: [None if pd.isna(v) else v for v in cells] for name, cells in table.frame.items()}


FORMS = {
    "semicolons and decimal commas": (CLEAN.replace(",", ";").replace(".", ","), None),
    "spaces and decimal commas": (CLEAN.replace(",", " ").replace(".", ","), None),
    "tabs": (CLEAN.replace(",", "\t"), None),
    "bars": (CLEAN.replace(",", "|"), None),
    "aligned": (CLEAN.replace(",", "  \t "), None),
    "padded": (CLEAN.replace(",", " , "), None),
    "CRLF": (CLEAN.replace("\n", "\r\n"), None),
    "CR": (CLEAN.replace("\n", "\r"), None),
    "blank end": (CLEAN + ",,\n\n", None),
    "trailing separator": (CLEAN.replace("\n", ",\n"), "column 4"),
    "blank row": (CLEAN.replace("elm\n", "elm\n \n"), "line 4: blank"),
    "title": ("Trees, by size\n\n" + CLEAN, "line 1: above the header"),
    "padded title": ("Trees,,\nYear,2020,\n" + CLEAN, "line 2: above the header"),
    "wordy title": ("My three trees\n\n" + CLEAN.replace(",", " "), "line 1: above the header"),
    "comments": ("# a, b, c\n#\n" + CLEAN + "#4.5,40,ash\n", "lines 1-2, 7: comment"),
    "long comment": ("# a\n" * 300 + CLEAN, "lines 1-300: comment"),
    "NumPy header": ("# " + CLEAN.replace(",", " "), "comment on line 1"),
    "Excel hint": ("sep=;\n" + CLEAN.replace(",", ";"), "line 1: markup"),
    "code fence": ("```csv\n" + CLEAN + "```\n", "lines 1, 6: markup"),
    "units": (CLEAN.replace("kind\n", "kind\nm,pieces,\n"), "line 2: units"),
    "one unit": (CLEAN.replace("kind\n", "kind\n(m),,-\n"), "line 2: units"),
    "final period": (CLEAN.replace("30,oak", "30,oak."), '"oak." on line 4 became "oak"'),
    "totals": (CLEAN + "Total,60,\n", "line 5: a row of totals"),
    "footnote": (CLEAN + "Source: a survey\n", "line 5: a title or remark"),
    "header again": (CLEAN.replace("elm\n", "elm\nsize,count,kind\n"), "line 4: the header"),
    "letter case": (CLEAN.replace("30,oak", "30, OAK "), '"OAK" on line 4 became "oak"'),
    "runs of tabs": (CLEAN.replace(",", "\t").replace("\t20", "\t\t\t20"), None),
    "percent comments": ("% a, b, c\n" + CLEAN + "%4.5,40,ash\n", "lines 1, 6: comment"),
    "MATLAB header": ("% " + CLEAN.replace(",", " "), "comment on line 1"),
    "semicolons that end rows": (CLEAN.replace("\n", ";\n"), None),
    "dashes for units": (CLEAN.replace("kind\n", "kind\n-,–,\n"), "line 2: units"),
    "full-width digits": (CLEAN.replace("20", "２０"), None),
}


@pytest.mark.parametrize(("text", "note"), FORMS.values(), ids=FORMS)
def test_saved_forms_give_the_clean_table(text, note):
    table = parse(text)
    assert values(table) == VALUES
    assert [str(dtype) for dtype in table.frame.dtypes] == ["float64", "int64", "str"]
    assert note in " ".join(table.notes) if note else table.notes == ()


@pytest.mark.parametrize(
    ("encoding", "labels"),
    [
        *((name, ["Käse", "北京"]) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le")),
        ("cp1252", ["España", "São Paulo"]),
        ("cp1252", ["Pièces", "Périphérie"]),
        ("cp1250", ["Plzeň", "Třebíč"]),
        ("cp1250", ["mężczyzna", "Łódź"]),
        ("cp1251", ["Москва", "Казань"]),
        ("cp932", ["りんご", "みかん"]),
        ("cp949", ["화요일", "수요일"]),
    ],
)
def test_encodings(encoding, labels):
    data = "x,name\n1,{}\n2,{}\n".format(*labels).encode(encoding)
    assert values(parse_table(data)) == {"x": [1, 2], "name": labels}


@pytest.mark.parametrize("rows", [3, 200])
@pytest.mark.parametrize(
    "header",
    ["Fläche;Miete", "Größe;Höhe", "Pièces;Loyer", "T (°C);d (µm)", "año;niños", "m²;€", "løn;år"],
)
def test_few_western_letters_among_many_digits(header, rows):
    text = header + "\n" + "".join(f"{n * 37 % 101},5;{n * 53 % 997}\n" for n in range(rows))
    assert list(parse_table(text.encode("cp1252")).frame) == header.split(";")


def test_an_accent_far_down_a_file_counts():
    assert parse("x,y\n" + f"1,{'a' * 100}\n" * 3000 + "2,café\n").frame["y"].iloc[-1] == "café"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('x,y\n"1,234.5",1\n"2,000",2', [1234.5, 2000]),
        ('x,y\n"1,234",1\n567,2', [1234, 567]),
        ("x;y\n1.234,5;1\n2.000;2", [1234.5, 2000]),
        ("x;y\n1.234;0,5\n2.000;2", [1234, 2000]),
        ("x;y\n1,234;0,5\n2,000;2", [1.234, 2]),
        ("x;y\n1\u202f234,5;1\n2 000;2", [1234.5, 2000]),
        ("x;y\n1'234.5;1\n−2e3;2", [1234.5, -2000]),
        ("x,y\n1.234,1\n2.345,2", [1.234, 2.345]),
        ('x,y\n"$1,200.50",1\n-$3,2', [1200.5, -3]),
        ("x,y\n12%,1\n3.5 %,2", [12, 3.5]),
        ("x,y\n12 kg,1\n3 g,2", ["12 kg", "3 g"]),
        ("x,y\n?,1\nNA,2\n-,3\n4,4", [None, None, None, 4]),
        ("x,y\nNone,1\nNA,2\n-,3\n+,4", ["None", None, "-", "+"]),
        ("x,y\n#N/A,1\n2,2\n3,3", [None, 2, 3]),
        ("x,y\n01.02.2020,1\n02.02.2020,2", ["01.02.2020", "02.02.2020"]),
        ("x,y\n9007199254740993,1\n1,2", ["9007199254740993", "1"]),
        ("x,y\n#F00,1\n#0F0,2", ["#F00", "#0F0"]),
        ("x,y\nred,1\n#0F0,2", ["red", "#0F0"]),
        ("x,y\nTotal,1\nPart,2\nTotal,3", ["Total", "Part", "Total"]),
        ('x,y\n"a\nb",1\n"c, ""d""",2', ["a\nb", 'c, "d"']),
        ("x,y\ncafé,1\ncafe\u0301,2", ["café", "café"]),
        ("x\n1,5\n2,5", [1.5, 2.5]),
        ("x\nAda King\nAlan Turing", ["Ada King", "Alan Turing"]),
        ("x\n1 234\n2 345", [1234, 2345]),
        ("x,y\nlow,oak\n1,elm\n2,oak", [None, 1, 2]),
        ("x,y\n(1.5),1\n2,2\n3.5-,3", [-1.5, 2, -3.5]),
        ('x,y\n"($1,200.50)",1\n$(3),2\n$4,3', [-1200.5, -3, 4]),
        ("x,y\nDr.,1\ndr,2\nDr.,3", ["Dr.", "Dr.", "Dr."]),
        ('"x","y"\n"1",5,6\n"2",7,8', [5, 7]),
        ("x\ty\tz\nAda King\t\t1\t2\nAl\t3\t4\nBo Li\t5\t6", ["Ada King", "Al", "Bo Li"]),
        ("w\tx\ty\n1\t\t3\n4\t5\t6", [None, 5]),
        ("x\n7", [7]),
        ("x,y\n7,oak", [7]),
        ("x\ty\nRoute 66\ta\nRoute 1\tb", ["Route 66", "Route 1"]),
        ('"x" "y"\n"1" 5 6\n"2" 7 8', [5, 7]),
    ],
)
def test_cells(text, expected):
    assert values(parse(text))["x"] == expected


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("1,2,3\n4,5,6", ["column 1", "column 2", "column 3"], 2),
        ("5.1,3.5,oak", ["column 1", "column 2", "column 3"], 1),
        ("?,3.5,oak\n1,2,elm\n3,4,elm", ["column 1", "column 2", "column 3"], 3),
        ("1,5;2,5\n3,5;4,5", ["column 1", "column 2"], 2),
        ("1,5 2,5\n3,5 4,5", ["column 1", "column 2"], 2),
        ("a,x\nb,y\na,y\nb,x", ["column 1", "column 2"], 4),
        ("color,shape\nred,box\nblue,box", ["color", "shape"], 2),
        ("land,2019,2020\nPeru,5,6\nChad,7,8", ["land", "2019", "2020"], 2),
        ("0,1,2\n0.5,0.1,0.2\n0.3,0.4,0.6", ["0", "1", "2"], 2),
        ("% fat,y\n1,2\n3,4", ["% fat", "y"], 2),
        ("1, 2;\n3, 4;", ["column 1", "column 2"], 2),
        ("A = [1 2 3;\n 4 5 6;\n 7 8 10];", ["column 1", "column 2", "column 3"], 3),
        ("[m],[s]\n1,2", ["[m]", "[s]"], 1),
        ("#,x\n1,2\n3,4", ["column 1", "x"], 2),
        (",a,a,a (2)\n1,2,3,4", ["column 1", "a", "a (3)", "a (2)"], 1),
    ],
)
def test_headers(text, names, rows):
    frame = parse(text).frame
    assert (list(frame), len(frame)) == (names, rows)


def test_wide_table_saved_by_numpy():
    numbers = np.random.default_rng(0).normal(size=(8, 500))
    np.savetxt(data := io.BytesIO(), numbers)
    np.testing.assert_array_equal(parse_table(data.getvalue()).frame, numbers)


def test_options_correct_what_was_worked_out():
    assert values(parse("7,9\n1,2", header=True)) == {"7": [1], "9": [2]}
    assert values(parse("a,b\nc,d", header=False))["column 1"] == ["a", "c"]
    assert len(parse(CLEAN, header=False).frame) == 4
    assert values(parse("x:y\n1:2", separator=":")) == {"x": [1], "y": [2]}
    assert values(parse("x;y\n1.234;1", decimal=","))["x"] == [1234]
    assert values(parse("x;y\n1.234;1", decimal="."))["x"] == [1.234]
    assert list(parse_table("價格\n1".encode("big5"), encoding="big5").frame) == ["價格"]


@pytest.mark.parametrize("stray", ["about 3", "inf", "1e999"])
def test_stray_cell_is_missing_and_warned_about(stray):
    with pytest.warns(TableWarning, match=f'"{stray}" on line 3'):
        frame = read_table(f"x,y\n1,1\n{stray},2\n3,3\n4,4".encode())
    np.testing.assert_array_equal(frame["x"], [1, np.nan, 3, 4])
    assert stray in frame.attrs["notes"][0]


def test_scale_with_an_open_end_stays_text():
    table = parse("x\n" + "0\n1\n2\n" * 30 + "3+\n" * 6)
    assert set(table.frame["x"]) == {"0", "1", "2", "3+"}
    assert "kept as text" in table.notes[0]


def test_clean_file_reads_from_a_path_without_warning(tmp_path):
    (path := tmp_path / "trees.csv").write_text(CLEAN)
    with warnings.catch_warnings(action="error"):
        assert read_table(path).to_dict("list") == read_table(str(path)).to_dict("list") == VALUES


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (b"", {}, "empty"),
        (b" \n\n", {}, "empty"),
        (b"x,y\n", {}, "no rows of data"),
        (bytes(range(256)) * 4, {}, "neither text nor"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", {}, r"\.xls workbook is damaged"),
        (b"PK\x03\x04broken", {}, "damaged"),
        ("no such file.csv", {}, "no such file.csv"),
        (b"x;y\n1;1\n1.234;2", {}, 'Line 3: "1.234" in "x" could be 1.234 or 1234'),
        (b"x\ty\n1,234\t2", {}, "Choose the decimal mark"),
        (b"x,y\n1,2\n1,2,3\n4,5", {}, "Line 3 has 3 cell"),
        (b"x,y,z\n1,2,3\n1,2\n4,5,6", {}, "Line 3 has 2 cell"),
        (b"x,y\n1,5,2\n2,5,3", {}, "header on line 1 has 2 cell"),
        (b'x,y\n1,a\n2,"b\n3,c\n4,d', {}, "Line 3 has a quote"),
        (b"x,y\n1,2\n3,4\n\nu,v\n5,6\n7,8", {}, "Line 5 looks like the header of a second"),
        (b"x\n\xff", {"encoding": "utf-8"}, "not valid utf-8"),
        (b"x\n1", {"encoding": "morse"}, "not a text encoding"),
        (b"x\n1", {"separator": "::"}, "one character"),
        (b"x\n1", {"decimal": ";"}, "decimal mark"),
        (b"x\n1\n2\n3", {"limits": Limits(rows=2)}, "2 rows"),
        (b'[\n{"a": 1, "b": 2},\n{"a": 3, "b": 4}]', {}, "JSON, not a table"),
        (b'{"format":"rbf-playground-model"}', {}, "saved model"),
        (b"1,2\n3,4\n5,6", {"limits": Limits(cells=5)}, "5 cells"),
        (b"1,2", {"names": ["a"]}, "2 columns, but 1 names"),
        (b"1,2", {"like": "model.json"}, "like must be a model"),
        (b"1,2,3", {"limits": Limits(columns=2)}, "2 columns"),
        pytest.param(b"1\n" * 600_000, {"limits": Limits(megabytes=1)}, "1 MB", id="bytes"),
        pytest.param(b"1," * 600_000, {}, "Line 1 is over the limit", id="line"),
    ],
)
def test_refusals_name_the_cause(source, options, message):
    with pytest.raises(InputError, match=message):
        parse_table(source, **options)


def test_too_many_cells_are_refused_before_the_rows_are_parsed():
    unclosed = b'1,"2\n'
    with pytest.raises(InputError, match="limit of 1,000 cells"):
        parse_table(b"1,2,,,,,,,,\n" * 240 + unclosed * 9, limits=Limits(cells=1000))


def test_limits_come_from_the_environment(monkeypatch):
    monkeypatch.setenv("RBF_MAX_COLUMNS", "3")
    monkeypatch.setenv("RBF_MAX_ROWS", "3")
    assert values(parse(CLEAN)) == VALUES
    with pytest.raises(InputError, match="3 rows"):
        parse(CLEAN + "4,40,ash")
    monkeypatch.setenv("RBF_MAX_ROWS", "many")
    with pytest.raises(InputError, match="RBF_MAX_ROWS"):
        Limits.from_environment()


def test_as_numbers():
    column = pd.Series(["1.234,5", " 2 ", "oak", None, "inf"], index=list("abcde"), name="x")
    expected = pd.Series([1234.5, 2, np.nan, np.nan, np.nan], index=column.index, name="x")
    pd.testing.assert_series_equal(as_numbers(column, ","), expected)
    assert as_numbers(pd.Series([1.234]), ",").tolist() == [1.234]
    assert as_numbers(pd.Series([], dtype="str")).empty


@pytest.mark.parametrize("seed", range(150))
def test_random_table_in_a_random_form_reads_back(seed):
    rng = random.Random(seed)
    separator, decimal = rng.choice(",;\t| "), rng.choice(".,")
    header, grouping = rng.random() < 0.7, rng.choice(["", ","])
    makers = [
        lambda: rng.randint(-900_000, 900_000) / 100,
        lambda: rng.randint(3, 99),
        lambda: rng.choice(["oak", "red elm", "ash, white", "None", "Föhre"]),
    ]
    kinds = [makers[0], *rng.choices(makers, k=rng.randint(1, 5))]
    rng.shuffle(kinds)
    rows = [[make() for make in kinds] for _ in range(rng.randint(5, 30))]
    rng.choice(rows)[rng.randrange(len(kinds))] = None
    names = [f"{'name' if header else 'column'} {i + 1}" for i in range(len(kinds))]

    def spell(value):
        if isinstance(value, float):
            marks = str.maketrans(".,", ".," if decimal == "." else ",.")
            return f"{value:{grouping}.2f}".translate(marks)
        return rng.choice(["?", "NA"]) if value is None else value

    text = io.StringIO()
    text.write(rng.choice(["", "Survey\n\n", "# from the field\n", "A survey of trees\n"]))
    writer = csv.writer(text, delimiter=separator, lineterminator=rng.choice(["\n", "\r\n"]))
    writer.writerows([names] * header + [[spell(value) for value in row] for row in rows])
    table = parse_table(text.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"])))
    assert values(table) == dict(zip(names, map(list, zip(*rows, strict=True)), strict=True))
    assert (table.separator, table.decimal, table.header) == (separator, decimal, header)


def test_random_scraps_are_read_or_refused_with_input_error():
    rng = random.Random(0)
    pieces = [*',,;\t \n\n\n"#.-?$', "1", "2.5", "1,234", "a", "é", "\0", "Total", "\r", "²"]
    read = 0
    for _ in range(400):
        text = "".join(rng.choices(pieces, k=rng.randint(1, 25)))
        try:
            frame = parse(text, header=rng.choice([None, True, False])).frame
        except InputError:
            continue
        assert frame.size > 0 and frame.columns.is_unique, repr(text)
        read += 1
    assert read > 50
