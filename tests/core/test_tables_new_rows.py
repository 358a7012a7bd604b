"""New rows are read as the training table was, by the library and by the exported script."""

import csv
import io
import json
import random
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from rbf_core import InputError, load_model, read_table
from rbf_core.data.bundled import FOLDER
from rbf_core.planning import Plan, propose
from rbf_core.recipe import Recipe
from rbf_core.study import exports, predict_script, run_study
from rbf_core.tables import TableWarning, parse_table, spreadsheet


def saved_model(content, plan=None, recipe=None):
    frame = parse_table(content).frame
    study = run_study(frame, plan or propose(frame), recipe or Recipe(12, 1.5))
    return load_model(study.model.to_json().encode())


def rents(separator=";"):
    rows = [
        f"{20 + n},5;{1 + n % 7}.{n * 37 % 900 + 100};{['0', '1', '2', '3+'][n % 4]};{9 * n},25"
        for n in range(60)
    ]
    return "\n".join(["Pièces;Weg;Kinder;Miete", *rows]).replace(";", separator).encode("cp1252")


def like(model, text, encoding="utf-8", **options):
    return parse_table(text.encode(encoding), like=model, **options).frame


@pytest.mark.parametrize("separator", [";", "\t"])
def test_kinds_decimal_mark_and_encoding_carry_over(separator):
    text = "Pièces;Weg;Kinder\n60;8.500;1\n70;1.250;2\n80;4.000;3+\n".replace(";", separator)
    rows = like(saved_model(rents(separator)), text, "cp1252")
    expected = {"Pièces": [60, 70, 80], "Weg": [8500, 1250, 4000], "Kinder": ["1", "2", "3+"]}
    assert rows.to_dict("list") == expected


def test_a_named_encoding_carries_over_unless_the_new_file_is_unicode():
    text = "Łódź,y\n" + "".join(f"{n % 7}.5,{n}\n" for n in range(20))
    frame = parse_table(text.encode("cp1250"), encoding="cp1250").frame
    model = run_study(frame, propose(frame)).model
    for encoding in ("cp1250", "utf-8", "utf-16"):
        assert list(like(model, "Łódź\n1\n", encoding)) == ["Łódź"]


def test_the_new_files_own_marks_win_and_a_conflict_is_asked_about():
    model = saved_model(rents())
    assert like(model, "Pièces,Weg,Kinder\n60.5,8.500,1")["Weg"][0] == 8.5
    with pytest.raises(InputError, match="Choose the decimal mark"):
        like(model, "Pièces,Weg,Kinder\n60,8.500,1")


def test_a_column_that_the_model_ignores_is_no_reason_to_refuse():
    model = saved_model(b"x,y\n" + b"".join(b"%d,%d\n" % (n, n * n) for n in range(20)))
    assert like(model, "x;code\n1;1.234\n").to_dict("list") == {"x": [1], "code": ["1.234"]}


def test_another_unit_is_refused():
    model = saved_model(b"x,y\n" + b"".join(b"%d kg,%d\n" % (n, n * n) for n in range(20)))
    assert like(model, "x\n1\n2 kg\n3\n4")["x"].tolist() == [1, 2, 3, 4]
    with pytest.raises(InputError, match='in "g", but the model learned it in "kg"'):
        like(model, "x\n1 kg\n200 g")


@pytest.mark.parametrize(
    "row",
    ["5.1,3.5,1.4,0.2", "1,5.1,3.5,1.4,0.2", "5.1,3.5,1.4,0.2,setosa", "A7,5.1,3.5,1.4,0.2,?"],
)
def test_columns_without_a_header_are_matched_by_their_values(row):
    model = saved_model((FOLDER / "iris.csv").read_bytes())
    with pytest.warns(TableWarning, match='as "sepal_length"'):
        rows = read_table(row.encode(), like=model)
    assert rows[list(model.numeric)].to_numpy().tolist() == [[5.1, 3.5, 1.4, 0.2]]


def test_the_match_can_be_corrected():
    model = saved_model((FOLDER / "iris.csv").read_bytes())
    rows = like(model, "0.2,1.4,3.5,5.1,9", names=[*reversed(model.numeric), ""])
    assert rows["sepal_length"][0] == 5.1
    with pytest.raises(InputError, match=r"3 column.*needs 4"):
        like(model, "1,2,3")


def test_a_download_has_the_users_cells_row_for_row():
    text = 'id;age;sign;note\n00301;34;+;=1+1\n\n00302;;-;"a;b"\nEnd of list\n007;-2,50;+;-x\n'
    table = parse_table(text.encode())
    added = {"@p": np.array([1.5, 2.0, -3.25])}
    assert spreadsheet.with_columns(text.encode(), table, added, gaps=True).decode("utf-8-sig") == (
        "id;age;sign;note;'@p\r\n00301;34;+;'=1+1;1,5\r\n;;;;\r\n"
        '00302;;-;"a;b";2\r\nEnd of list;;;;\r\n007;-2,50;+;\'-x;-3,25\r\n'
    )


LABELS = ["Na", "NA", "Li", "Dr.", "dr", "-", "+", "3+", "1", "1.0", "", "?", "null", "=x", "Größe"]
RECIPES = [
    Recipe(8, 1.5),
    Recipe(8, "neighbors"),
    Recipe(8, 1.5, "greedy"),
    Recipe(sigma=0.01, solver="kernel"),
    Recipe(8, solver="adam", epochs=2),
    Recipe(8, "neighbors", normalized=True),
]


def random_file(rng, rows, separator, decimal, unit):
    def number(grouped):
        value = rng.choice([rng.randint(-9000, 9000), round(rng.uniform(-50, 50), 2)])
        text = f"{value:,}" if grouped else str(value)
        text = text.translate(str.maketrans(".,", ".," if decimal == "." else ",."))
        return f"({text[1:]})" if value < 0 and rng.random() < 0.2 else text

    def cell():
        absent = rng.choice(["", "?", "NA", "-", "n.a.", "about 3"])
        return absent if rng.random() < 0.1 else number(True).replace("(", "-").rstrip(")") + unit

    made = [
        [cell(), rng.choice(LABELS), rng.choice(["1", f"2{decimal}5", "007", ""]), number(False)]
        for _ in range(rows)
    ]
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(
        [["Amount", "the label", "code", "y"], *made]
    )
    return text.getvalue().encode()


@pytest.mark.parametrize("seed", range(30))
def test_the_script_agrees_with_the_library(seed, tmp_path):
    rng = random.Random(seed)
    form = rng.choice(",;\t"), rng.choice(".,"), rng.choice(["", " €", "%", " kg"])
    plan = Plan("y", False, {"Amount": "number", "the label": "category", "code": "category"})
    model = saved_model(random_file(rng, 80, *form), plan, RECIPES[seed % len(RECIPES)])
    (tmp_path / "model.json").write_text(model.to_json())
    for rows in (2, 30):
        new = random_file(rng, rows, *form)
        table = parse_table(new, like=model)
        expected = model.predict(table.frame)
        for content in (new, spreadsheet.with_columns(new, table, {"predicted": expected})):
            (tmp_path / "rows.csv").write_bytes(content)
            got = predict_script.predict_file(tmp_path / "model.json", tmp_path / "rows.csv")
            np.testing.assert_allclose(got, expected, rtol=1e-6, atol=1e-6)


@pytest.fixture
def run_script(tmp_path):
    (tmp_path / "predict.py").write_text(exports.script(), encoding="utf-8")

    def run(model, rows):
        (tmp_path / "model.json").write_text(model)
        (tmp_path / "rows.csv").write_bytes(rows)
        command = [sys.executable, "-I", "predict.py", "model.json", "rows.csv"]
        return subprocess.run(
            command, cwd=tmp_path, capture_output=True, check=False, encoding="utf-8"
        )

    return run


@pytest.mark.parametrize("target", ["species", "'); import os #", ["body_mass_g", "größe\\n"]])
def test_the_exported_files_repeat_the_predictions(target, run_script):
    names = {"island": '=HYPERLINK("x")', "sex": "'); import os #", "year": "größe\\n"}
    labels = {"Adelie": "=1+1", "Gentoo": '<b>"G"</b>', "Dream": "-dream"}
    penguins = pd.read_csv(FOLDER / "penguins.csv").replace(labels).rename(columns=names)
    table = parse_table(content := penguins.to_csv(index=False).encode())
    study = run_study(table.frame, propose(table.frame, target), Recipe(20))
    expected, rows = study.model.predict(table.frame), exports.study_csv(study, content, table)
    assert "rbf_core" not in exports.script()
    printed = run_script(study.model.to_json(), rows).stdout.splitlines()
    assert np.array(list(map(json.loads, printed))).ravel().tolist() == pytest.approx(
        expected.ravel().tolist()
    )
    assert (study.model.predict(parse_table(rows, like=study.model).frame) == expected).all()


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (b"60;8.500;1\n", "must be a header"),
        ("Pièces;Weg;Kinder\n1;2\n".encode(), "Line 2 has 2 cell"),
        ("Pièces;Weg;Kinder\n1;2 km;0\n".encode(), "Line 2: '2 km' in 'Weg'"),
        ("Pièces,Weg,Kinder\n1,8.500,0\n".encode(), "two ways"),
        ("Pièces;Weg;Kinder\n".encode(), "no rows"),
        ("Pièces;Weg;Kinder\n1,5;2;0\n1.5;2;0".encode(), "Line 3: '1.5' in 'Pièces'"),
        (rents(), "name its encoding"),
    ],
    ids=range(7),
)
def test_what_the_script_cannot_read_gets_a_message(rows, cause, run_script):
    result = run_script(saved_model(rents()).to_json(), rows)
    assert (result.returncode, result.stdout) == (1, "")
    assert cause in result.stderr and "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("training", "new", "column", "values"),
    [
        ("loan.csv", "loan_new.csv", "Dependents", ["0", "1", "2", "3+"]),
        ("miete.txt", "miete_neu.txt", "Entfernung", [1250, 8500, 4000]),
        ("miete.csv", "miete_neu.csv", "Entfernung", [1250, 8500, 4000]),
        ("fr.csv", "fr_new.csv", "Pièces", [88, 52, 125, 105]),
        ("shop.csv", "shop_new.csv", "income", [84139, 42462, 26526, 26235]),
    ],
)
def test_reference_pairs(training, new, column, values, shared):
    model, notes = saved_model((shared / "cases" / training).read_bytes()), []
    rows = parse_table(shared / "cases" / new, like=model).frame
    assert rows[column].tolist()[:4] == values
    model.predict(rows, notes)
    assert notes == []


def test_a_lone_column_without_a_header_is_the_input_however_far_off_it_lies():
    model = saved_model(b"x,y\n" + b"".join(b"%d,%d\n" % (n, n * n) for n in range(20)))
    assert like(model, "1\n200\n").to_dict("list") == {"x": [1, 200]}


@pytest.mark.parametrize("last", ["Average,5", "#1,"])
def test_a_category_is_neither_a_total_nor_a_comment(last):
    grades = ["Good", "Average", "#1"]
    text = "grade,x,y\n" + "".join(f"{grades[n % 3]},{n},{n * n}\n" for n in range(30))
    rows = like(saved_model(text.encode()), f"grade,x\nGood,3\nGood,4\n{last}\n")
    assert rows["grade"].tolist() == ["Good", "Good", last.split(",")[0]]


def test_a_guessed_code_page_warns_with_its_spelling_unless_it_is_the_models():
    czech = "Věk;Příjem\n1;2\n3;4\n".encode("cp1250")
    assert 'cp1250 text, which gives "Věk", "Příjem"' in parse_table(czech).warnings[0]
    assert not parse_table(czech, encoding="cp1250").warnings
    new = "Pièces;Weg;Kinder\n60;8;1\n".encode("cp1252")
    assert not parse_table(new, like=saved_model(rents())).warnings
