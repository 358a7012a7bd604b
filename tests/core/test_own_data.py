import inspect
import io
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from rbf_core import InputError, load_model, planning, read_table
from rbf_core.data import drawing
from rbf_core.data.bundled import FOLDER
from rbf_core.recipe import Recipe
from rbf_core.study import predict_script
from rbf_core.study.exploring import two_columns
from rbf_core.study.trial import run_study
from rbf_core.tables import Limits, parse_table, spreadsheet

PENGUINS = read_table(FOLDER / "penguins.csv")
SAVED = Path(__file__).parent / "saved"


def study_of(frame, target=None, recipe=None):
    return run_study(frame, planning.propose(frame, target), recipe)


def test_preprocessing_matches_sklearn_fitted_on_the_training_part():
    frame = PENGUINS[["body_mass_g", "island", "species"]]
    study = study_of(frame)
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    oracle = make_column_transformer((numbers, [0]), (OneHotEncoder(sparse_output=False), [1]))
    expected = oracle.fit(frame.iloc[study.train_rows]).transform(frame)
    np.testing.assert_allclose(study.model.encoder.transform(frame), expected)


def test_held_out_rows_change_nothing_in_the_model():
    study = study_of(PENGUINS)
    spoiled = PENGUINS.copy()
    spoiled.loc[study.test_rows, ["bill_length_mm", "island"]] = [999.0, "Elsewhere"]
    assert study_of(spoiled).model.to_json() == study.model.to_json()


def test_ids_text_and_constants_are_left_out_with_a_reason():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {
            "row": range(1, 61),
            "CustomerID": rng.permutation(9000)[:60],
            "comment": [f"note {n}" for n in range(60)],
            "year": 2020,
            "paid": rng.permutation(9000)[:60],
            "color": ["red", "blue"] * 30,
            "price": rng.random(60),
        }
    )
    assert planning.propose(frame) == planning.Plan(
        "price", False, {"paid": "number", "color": "category"}
    )
    assert all(why for kind, why in planning.roles(frame).values() if kind == planning.LEFT_OUT)


def test_one_hot_target_columns_are_one_class_column():
    rows = ["0.4, 0.6, 1, 0, 0", "0.5, 0.7, 0, 1, 0", "0.2, 0.1, 0, 0, 1"] * 5
    frame = read_table("\n".join(rows).encode())
    plan = planning.propose(frame)
    assert plan.classify
    assert list(plan.inputs) == ["column 1", "column 2"]
    assert run_study(frame, plan).model.predict(frame[:3]).tolist() == [
        "column 3",
        "column 4",
        "column 5",
    ]


def test_reference_files_get_their_target_and_beat_the_baseline(shared):
    for entry in json.loads((shared / "files" / "expected.json").read_bytes())["files"]:
        frame, target = parse_table(shared / "files" / entry["file"]).frame, entry["target"]
        names = [target] if isinstance(target, str) else list(frame.columns[np.ravel(target)])
        # Nothing in this file tells that its first column is the target.
        plan = planning.propose(frame, "Ozone" if entry["file"] == "air_cp949.csv" else None)
        assert planning.targets(frame)[plan.target] == names, entry["file"]
        assert entry["task"] == "either" or plan.classify == entry["task"].startswith("class")
        study = run_study(frame, plan)
        if plan.classify:
            assert (study.predicted == study.y_test).mean() > np.bincount(study.y_test).max() / len(
                study.y_test
            )
        else:
            assert np.mean((study.predicted - study.y_test) ** 2) < 0.7 * study.y_test.var(), entry[
                "file"
            ]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("x,y\n" + "1,a\n2,a\n" * 9, "only one class"),
        ("x,y\n1,a\n2,b\n3,a\n", "Only 3 rows"),
        ("x,y\n" + "1,a\n1,b\n" * 9, "No column is left"),
        ("x,y\n" + "".join(f"{n % 7},c{n}\n" for n in range(60)), "60 different values"),
        ("x,y\n" + "1e60,a\n2,b\n" * 9, "beyond"),
    ],
    ids=lambda value: value[:14],
)
def test_unusable_tables_name_the_cause(rows, cause):
    with pytest.raises(InputError, match=cause):
        study_of(read_table(rows.encode()), "y")


def test_cells_after_one_hot_encoding_are_bounded():
    with pytest.raises(InputError, match="After one-hot encoding the table has 344 rows × 11"):
        run_study(PENGUINS, planning.propose(PENGUINS), limits=Limits(cells=3000))


def awkward_penguins():
    names = {"island": '=HYPERLINK("x")', "sex": "'); import os #", "year": "größe\\n"}
    labels = {"Adelie": "=1+1", "Gentoo": '<b>"G"</b>', "Dream": "-dream"}
    return PENGUINS.replace(labels).rename(columns=names)


@pytest.mark.parametrize("target", ["species", "body_mass_g", "'); import os #"])
@pytest.mark.parametrize("solver", ["lstsq", "sgd", "adam"])
def test_the_file_and_the_script_repeat_the_predictions(target, solver, tmp_path):
    frame = awkward_penguins()
    model = study_of(frame, target, Recipe(20, solver=solver, epochs=30)).model
    expected = model.predict(frame)
    (tmp_path / "model.json").write_text(model.to_json(), encoding="utf-8")
    assert (load_model(tmp_path / "model.json").predict(frame) == expected).all()

    (tmp_path / "predict.py").write_text(inspect.getsource(predict_script), encoding="utf-8")
    (tmp_path / "rows.csv").write_bytes(spreadsheet.to_csv(frame))
    command = [sys.executable, "-I", "predict.py", "model.json", "rows.csv"]
    lines = subprocess.run(
        command, cwd=tmp_path, capture_output=True, check=True
    ).stdout.splitlines()
    assert list(map(json.loads, lines)) == pytest.approx(expected.tolist())
    assert (model.predict(read_table(tmp_path / "rows.csv")) == expected).all()


def test_exported_text_is_no_formula():
    frame = pd.DataFrame({"@name": ["=1+1", " +2", "plain", None], "n": [-1, 2, 3, 4]})
    saved = pd.read_csv(io.BytesIO(spreadsheet.to_csv(frame)), keep_default_na=False)
    assert saved.to_dict("list") == {"'@name": ["'=1+1", "' +2", "plain", ""], "n": [-1, 2, 3, 4]}


def test_new_rows_may_differ_in_case_order_and_type():
    model, notes = study_of(PENGUINS).model, []
    rows = PENGUINS.dropna().head(40)
    other = rows.assign(island=rows.island.str.upper(), year=rows.year.astype(str))
    other = other.rename(columns=str.title).iloc[:, ::-1]
    np.testing.assert_array_equal(model.scores(other, notes), model.scores(rows))
    assert notes == []
    model.predict(rows.assign(island="Atlantis"), notes)
    assert notes == [
        "Cells of “island” with a value that training never saw, which count as no category: 40."
    ]
    with pytest.raises(InputError, match="needs the column “sex”"):
        model.predict(rows.drop(columns="sex"))


def test_a_version_1_model_file_still_opens():
    rows = pd.DataFrame({"size": [3.0, np.nan], "color": ["Red", "blue"]})
    model = load_model(SAVED / "model-v1.json")
    # The first row sits on the first center, and both lie at z = 3 from the other one.
    far = np.exp(-1.5)
    np.testing.assert_allclose(model.scores(rows)[:, 0], [0.25 + 1 - far, 0.25 + far - 1])
    assert model.predict(rows).tolist() == ["yes", "no"]


def test_damaged_model_files_get_a_message():
    text = (SAVED / "model-v1.json").read_text(encoding="utf-8")
    damaged = [text[:100], "", "[]", "\x80\x04pickle", text.replace('"version": 1', '"version": 2')]

    def spoil(node):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            kept = node[key]
            for wrong in (None, {}, [[]], float("nan") if key != "classes" else 1):
                if wrong == wrong or not (isinstance(kept, str) and isinstance(key, int)):
                    node[key] = wrong
                    damaged.append(json.dumps(content))
            node[key] = kept
            if isinstance(kept, dict | list):
                spoil(kept)

    spoil(content := json.loads(text))
    assert len(damaged) > 100
    for bad in damaged:
        with pytest.raises(InputError, match="model file"):
            load_model(bad.encode())


def test_two_columns_become_points_in_the_unit_square():
    data = two_columns(
        PENGUINS, planning.propose(PENGUINS, "body_mass_g"), "bill_length_mm", "year", 100
    )
    points = np.vstack([data.X, data.X_test])
    assert (len(points), points.min(), points.max(), len(data.classes)) == (100, 0, 1, 3)


@pytest.mark.parametrize("seed", range(5))
def test_a_drawing_survives_its_link_and_its_file(seed):
    rng, points = np.random.default_rng(seed), ()
    for label in rng.integers(0, 5, 1 + 24 * seed):
        points = drawing.add(points, rng.uniform(-0.1, 1.1, (2, 2)), int(label))
    assert drawing.decode(drawing.encode(points)) == points
    text = drawing.to_csv(points)
    assert drawing.from_file(text.encode()) == points
    assert (
        drawing.from_file(text.replace(",", ";").replace(".", ",").upper().encode("utf-16"))
        == points
    )


def test_version_1_drawings_still_open():
    points = ((250, 750, 0), (1000, 0, 4))
    assert drawing.decode("1EyZYTF7M") == points
    assert drawing.from_file(b"x,y,class\n0.25,0.75,A\n1,0,E\n") == points


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b\n1,2\n", "three columns"),
        ("x,y,class\n0.5,7,A\n", "Point 1 is at"),
        ("x,y,class\n0,0,Z\n", "class Z"),
        ("x,y,class\n0.5,0.5,A\n,0.5,B\n", r"Point 2 is at \(missing, 0.5\)"),
    ],
)
def test_a_bad_drawing_file_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        drawing.from_file(text.encode())
