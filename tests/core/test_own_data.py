import json
import subprocess
import sys
import tracemalloc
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
from rbf_core.study import model_file
from rbf_core.study.exploring import amount, one_column, two_columns, width_curve
from rbf_core.study.trial import run_study
from rbf_core.tables import Limits, parse_table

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
    assert all(why for kind, why in planning.roles(frame).values() if kind is None)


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
        ("x,y\n1,a\n", "one row"),
        ("x,y\n1,a\n2,b\n3,c\n", "No two rows share"),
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


def test_the_guess_passes_over_remarks_and_respects_a_name():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.random((44, 2)), columns=["sand", "strength"])
    remarks = frame.assign(Remarks=["redo", *[None] * 43])
    assert planning.propose(remarks).target == "strength"
    eleven = np.arange(44) % 11
    assert planning.propose(frame.assign(**{"class": eleven})).classify
    assert not planning.propose(frame.assign(rings=eleven)).classify


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: planning.propose(PENGUINS, "Label"), "no column “Label”.*species"),
        (lambda: planning.propose(np.eye(3)), "Expected a DataFrame"),
        (lambda: planning.propose(pd.DataFrame(np.eye(3))), "name of its own"),
        (lambda: planning.propose(PENGUINS[:0]), "no rows"),
        (lambda: run_study(PENGUINS, planning.Plan("sex", True, {"x": "number"})), "no column"),
        (lambda: run_study(PENGUINS, planning.Plan("sex", True, {"year": "word"})), "category"),
        (lambda: run_study(PENGUINS, planning.Plan("sex", True, {"sex": "category"})), "target"),
        (lambda: study_of(PENGUINS, ["year", "sex"]), "“sex” holds no numbers"),
        (lambda: study_of(PENGUINS, recipe=Recipe(random_state=-1)), "random_state"),
        (lambda: load_model(SAVED / "model-v1.json").predict(np.eye(2)), "Expected a DataFrame"),
        (lambda: load_model(None), "path or bytes"),
    ],
)
def test_bad_arguments_raise_input_error(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_a_study_takes_any_seed_and_any_letter_case():
    seeds = None, None, np.random.default_rng(0), np.random.RandomState(0)
    studies = [study_of(PENGUINS, "SPECIES", Recipe(10, 2, random_state=seed)) for seed in seeds]
    assert len({study.test_rows.tobytes() for study in studies}) == 4


@pytest.mark.parametrize(("inputs", "copies"), [(3, 4), (1, 4), (3, 2)])
def test_copies_of_rows_with_random_labels_score_as_chance(inputs, copies):
    rng = np.random.default_rng(0)
    rows = pd.DataFrame(rng.random((160, inputs))).add_prefix("x")
    frame = pd.concat([rows.assign(y=rng.choice(["a", "b"], 160))] * copies, ignore_index=True)
    study = study_of(frame, "y")
    assert not set(frame.x0[study.test_rows]) & set(frame.x0[study.train_rows])
    assert len(study.test_rows) == pytest.approx(len(frame) / 4, abs=copies)
    assert (study.predicted == study.y_test).mean() < 0.75


@pytest.mark.parametrize("levels", [2, 6])
def test_a_table_of_few_distinct_inputs_is_still_learned(levels):
    rng = np.random.default_rng(0)
    a, b = rng.integers(0, levels, (2, 600))
    frame = pd.DataFrame({"a": a, "b": b, "y": (a + b) % 2})
    study = run_study(frame, planning.Plan("y", True, {"a": "category", "b": "category"}))
    assert (study.predicted == study.y_test).all()
    assert "150 of 150" in study.notes[0]


def test_xor_is_learned_with_nothing_held_out():
    frame = read_table(b"a,b,y\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n")
    study = study_of(frame)
    assert study.model.predict(frame).tolist() == [0, 1, 1, 0]
    assert len(study.test_rows) == 0 and "Nothing was held out" in study.cautions[0]


def test_several_targets_keep_their_own_scales():
    u, v = np.random.default_rng(0).random((2, 120))
    frame = pd.DataFrame({"u": u, "v": v, "sum": 1e6 * (u + v), "product": 1e-3 * u * v})
    model = load_model(study_of(frame, ["sum", "product"]).model.to_json().encode())
    predicted = model.predict(pd.DataFrame({"u": [0.5], "v": [0.4]}))
    np.testing.assert_allclose(predicted, [[9e5, 2e-4]], rtol=0.01)


def test_rivals_leave_the_warning_filters_alone():
    program = """
import warnings, numpy, sklearn.svm, sklearn.neural_network, sklearn.compose
import rbf_core.study
before = list(warnings.filters)
from rbf_core.study import rivals
X = numpy.eye(4)
with warnings.catch_warnings(action="error"):
    rivals.timed_fit(rivals.rival("mlp", False, X[0]).set_params(regressor__max_iter=1), X, X[0])
assert warnings.filters == before
"""
    subprocess.run([sys.executable, "-c", program], cwd=SAVED.parents[2], check=True)


def test_new_rows_may_differ_in_case_order_and_type():
    model, notes = study_of(PENGUINS).model, []
    rows = PENGUINS.dropna().head(40)
    other = rows.assign(island=rows.island.str.upper(), year=rows.year.astype(str))
    other = other.rename(columns=lambda name: name.title().replace("_", " ")).iloc[:, ::-1]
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


def test_version_1_levels_and_files_still_match():
    text = (SAVED / "model-v1.json").read_text().replace('"blue", "red"', '"dr", "dr."')
    model = load_model(text.encode())
    rows = parse_table(b"3,Dr.\n", like=model).frame
    assert model.encoder.transform(rows).tolist() == [[1, 0, 1]]
    assert model.encoder.transform(rows.assign(color="DR")).tolist() == [[1, 1, 0]]


def test_a_version_2_model_file_still_opens():
    """It has as many units as inputs, so its widths could be taken for one per feature."""
    model = load_model(SAVED / "model-v2.json")
    rows = parse_table(b"7;1.500 m;3+\n", like=model).frame
    phi = np.exp(-np.array([3 / 1, 0, 3 / 16]) / 2)
    mean = phi @ [1, 2, 4] / phi.sum()
    np.testing.assert_allclose(model.predict(rows), [[100 * mean + 10, mean]])
    assert json.loads(model.to_json()) == json.loads((SAVED / "model-v2.json").read_text())


@pytest.mark.parametrize(
    "recipe",
    [Recipe(3, "neighbors"), Recipe(3, solver="adam", epochs=3), Recipe(solver="kernel")],
    ids=["per unit", "per feature", "kernel"],
)
def test_every_kind_of_width_survives_its_file(recipe):
    frame = PENGUINS[["bill_length_mm", "bill_depth_mm", "body_mass_g", "species"]]
    model = study_of(frame, recipe=recipe).model
    loaded = load_model(model.to_json().encode())
    np.testing.assert_array_equal(loaded.scores(frame), model.scores(frame))


@pytest.mark.parametrize("item", [b"{}", b"[]", b"0", b'"a"'])
@pytest.mark.parametrize("size", [4_000_000, 24_000_000])
def test_a_file_of_filler_is_refused_before_it_is_parsed(item, size):
    data = b"[" + (item + b",") * (size // (len(item) + 1)) + b"0]"
    tracemalloc.start()
    with pytest.raises(InputError, match=r"limit of 5 MB|more entries"):
        load_model(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000


def test_the_widest_table_gives_a_model_that_fits_its_file():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(700, 500))).add_prefix("x")
    study = study_of(frame, recipe=Recipe(sigma=30, solver="kernel"))
    text = study.model.to_json()
    assert study.trained_on < len(study.train_rows)
    assert 0.7 < len(text) / model_file.most_bytes(Limits()) < 1
    assert len(load_model(text.encode()).network.units) == study.trained_on


@pytest.mark.parametrize("version", [1, 2])
def test_damaged_model_files_get_a_message(version):
    text = (SAVED / f"model-v{version}.json").read_text(encoding="utf-8")
    newer = text.replace(f'"version": {version}', '"version": 3')
    damaged = [text[:100], "", "[]", "\x80\x04pickle", newer]

    def spoil(node):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            kept = node[key]
            if key == "reading":  # Parts of it may be null.
                wrongs = ({**kept, name: [1]} for name in kept)
                damaged.extend(json.dumps({**content, key: wrong}) for wrong in wrongs)
                continue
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


def test_columns_are_sent_as_a_surface_as_thirds_or_as_a_curve():
    plan = planning.propose(PENGUINS, "body_mass_g")
    surface = two_columns(PENGUINS, plan, "bill_length_mm", "year", 100)
    points = np.vstack([surface.X, surface.X_test])
    assert (len(points), points.min(), points.max(), surface.classes) == (100, 0, 1, ())
    assert set(surface.y) <= set(PENGUINS.body_mass_g)
    assert len(two_columns(PENGUINS, plan, "bill_length_mm", "year", 100, True).classes) == 3
    curve = one_column(PENGUINS, plan, "bill_length_mm", 400)
    assert curve.axes == ("bill_length_mm", "body_mass_g")
    pairs = zip([*curve.X[:, 0], *curve.X_test[:, 0]], [*curve.y, *curve.y_test], strict=True)
    assert sorted(pairs) == sorted(map(tuple, PENGUINS[list(curve.axes)].dropna().to_numpy()))


def test_the_smoothing_curve_is_leave_one_out():
    frame = PENGUINS[["bill_length_mm", "body_mass_g"]].dropna().iloc[::9]
    study = study_of(frame, recipe=Recipe(solver="kernel"))
    curve, network = width_curve(frame, study, smoothing=True), study.model.network
    x, y = network.units.centers[:, 0], study.y_train
    shares = np.exp(-((x[:, None] - x) ** 2) / (2 * curve.sigmas[-3] ** 2)) - np.eye(len(x))
    assert curve.errors[-3] == pytest.approx(np.mean((shares @ y / shares.sum(axis=1) - y) ** 2))


def test_amounts_are_written_out():
    assert [amount(value) for value in (2301761.2, -0.0, 590.0812, -1e-7, 1234.5)] == [
        *("2,301,760", "0", "590.081", "−1e−07", "1,234.5")
    ]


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
    assert drawing.from_file(b"x,y,class\n-,-,\n0.25,0.75,A\n1,0,E\n") == points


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


def test_a_study_says_what_it_takes_in_place_of_a_name():
    with pytest.raises(InputError, match="propose"):
        run_study(read_table(FOLDER / "iris.csv"), "species")
