import gc
import weakref

import numpy as np
import pytest
from sklearn.metrics import r2_score

from rbf_core.data.bundled import FOLDER
from rbf_ui.course import scenes
from rbf_ui.lessons.your_data import results
from rbf_ui.lessons.your_data.panels import told_apart
from rbf_ui.lessons.your_data.scores import _share
from rbf_ui.server import jobs
from rbf_ui.text import number, percent
from tests.app.support import _split, checked, control, link, open_page, unpack, words

IRIS = (FOLDER / "iris.csv").read_bytes()
XOR = b"a,b,y\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n"


@pytest.fixture(autouse=True)
def quick_rivals(request, monkeypatch):
    if "rivals" not in request.node.name:
        monkeypatch.setattr(results, "RIVALS", {"linear": results.RIVALS["linear"]})
        monkeypatch.setattr("rbf_ui.lessons.your_data.scores.RIVALS", results.RIVALS)


def scene(app):
    return unpack(_split(app.session_state["shown"].payload)[1])


def sentence(app):
    return scene(app)["sentence"]


def own(app):
    return app.session_state["workspace"]


def with_file(content, app=None, slot="table", tab=None):
    app = app or open_page("/your_data")
    getattr(own(app), slot).offer(f"{slot}.csv", content)
    return on_tab(app, tab)


def on_tab(app, tab, widget=None):
    if tab:
        app.session_state["tab"] = tab
    return checked((widget or app).run())


def inputs(app, kind):
    return next(box for box in app.multiselect if kind in box.label)


def text(app):
    found = (it.value for kind in ("text", "caption", "success") for it in app.get(kind))
    return "\n".join(found).replace("\\", "").replace("\u2060", "")


def houses():
    area = np.random.default_rng(0).integers(50, 300, 80)
    return ("area,price\n" + "".join(f"{it},{9000 * it + it % 7}\n" for it in area)).encode()


def test_the_example_is_compared_with_its_rivals():
    app = open_page("/your_data")
    marks = {row[0]: float(row[1].rstrip("%")) for row in scene(app)["panels"]["scores"]["rows"]}
    assert marks.pop("Always the commonest class") < 50
    assert list(marks) == ["RBF network", "Linear model", "MLP", "RBF-kernel SVM"]
    assert min(marks.values()) > 95
    assert "The target “species” is a guess: its name suggests it." in text(app)


def test_rivals_take_tiny_tables_and_several_targets():
    app = with_file(XOR)
    assert "100.0% of the training rows" in sentence(app)
    assert "Nothing was held out" in sentence(app)
    assert not any("held-out" in it for it in words(scene(app)))
    checked(control(with_file(IRIS, app), "Predict").set_value("petal_width").run())
    checked(inputs(app, "More numbers").set_value(["petal_length"]).run())
    study = results.trained(own(app).project, own(app).settings)
    shares = r2_score(study.y_test, study.predicted, multioutput="raw_values")
    rows = scene(app)["panels"]["scores"]["rows"]
    assert rows[0][1:3] == [f"{shares.mean():.3f}", f"{shares.min():.3f}"]
    assert all(float(row[1]) > 0.8 for row in rows[2:])
    assert "“petal_width” and “petal_length”" in sentence(app)


def test_a_pasted_table_and_a_corrected_target():
    app = open_page("/your_data")
    app.text_area("pasted").set_value(IRIS.decode().replace(",", "\t"))
    checked(control(app, "Use these rows").click().run())
    assert "Predicting “species”" in sentence(app)
    checked(control(app, "Predict").set_value("petal_width").run())
    assert "RMSE" in sentence(app) and "guess:" not in text(app)
    assert scene(app)["panels"]["errors"]["title"].startswith("Residuals")


def test_a_file_that_cannot_be_used_loses_nothing():
    app = with_file(IRIS)
    checked(control(app, "Predict").set_value("petal_width").run())
    before = sentence(app)
    letter = b"Dear Ada,\nhere it is, at last.\nIt was hard, but fun.\nThanks, Bo\nBye, now\n"
    for bad in (b"", letter, b'[{"a": 1}]', b"a,b\n1,2\n", b"a\n1\n2\n3\n"):
        assert "was not loaded" in with_file(bad, app).error[0].value
        assert sentence(app) == before
    refused = own(app).table.incoming
    assert not checked(control(app, "Dismiss").click().run()).error
    assert refused.released


def test_options_of_a_refused_file_and_of_the_one_in_use_are_apart():
    doubtful = "a;b\n" + "".join(f"1,{n:03};{'xy'[n % 2]}\n" for n in range(100, 130))
    app = with_file(doubtful.encode(), with_file(IRIS))
    for_refused, for_iris = (box for box in app.selectbox if box.label == "Decimal mark")
    assert for_iris.options[0].startswith("Found: point")
    assert not checked(for_refused.set_value(",").run()).error
    assert own(app).project.table.frame["a"][0] == 1.1


def test_a_reading_option_keeps_the_target_and_the_roles():
    app = with_file(IRIS.decode().replace("petal_width", "pétale").encode("cp1252"))
    checked(control(app, "Predict").set_value("pétale").run())
    checked(inputs(app, "are numbers").unselect("sepal_width").run())
    assert "“sepal_width” is left out: you left it out." in text(app)
    checked(control(app, "Encoding").set_value("cp1251").run())
    plan = own(app).project.plan
    assert (plan.target, "sepal_width" in plan.inputs) == ("pйtale", False)
    checked(control(app, "Separator").set_value("|").run())
    assert "stays as it was" in app.error[0].value and own(app).project.plan == plan


def test_only_roles_that_do_something_are_offered():
    app = open_page("/your_data")
    assert not {"species", "island", "sex"} & set(inputs(app, "are numbers").options)
    assert "species" not in inputs(app, "categories").options
    checked(inputs(app, "categories").select("year").run())
    assert own(app).project.plan.inputs["year"] == "category"
    assert "year" not in inputs(app, "are numbers").value


def test_the_example_can_be_undone_and_a_second_file_goes_with_its_table():
    app = with_file(b"a,b\n0,1\n", with_file(XOR), "rows", "Predict")
    rows, before = own(app).rows.current, sentence(app)
    on_tab(app, "Predict", control(app, "Use the example").click())
    assert "species" in sentence(app) and own(app).rows.current is None
    on_tab(app, "Predict", control(app, "Back to my table").click())
    assert sentence(app) == before and own(app).rows.current.upload is rows.upload
    assert "needs the column" in with_file(b"c,d\n0,1\n", app, "rows", "Predict").error[0].value
    assert own(app).rows.current.upload is rows.upload
    assert own(with_file(IRIS, app)).rows.current is None and rows.upload.released


def test_columns_without_a_header_can_be_matched_again():
    app = with_file(b"1,5.1,3.5,1.4,0.2\n2,7.7,3,6.1,2.3\n", with_file(IRIS), "rows", "Predict")
    assert app.dataframe[0].value["predicted species"].tolist() == ["setosa", "virginica"]
    place = next(box for box in app.selectbox if "sepal" in box.label)
    assert place.value == 1
    on_tab(app, "Predict", place.set_value(0))
    assert own(app).rows.current.table.frame["sepal_length"].tolist() == [1, 2]
    on_tab(app, "Predict", control(app, "Remove this file").click())
    assert not app.dataframe


def test_one_input_is_drawn_as_its_curve_and_prices_are_written_out():
    app = on_tab(with_file(houses()), "Predict")
    training, held_out, fit = scene(app)["panels"]["curve"]["figure"]["data"]
    assert len(training["x"]) + len(held_out["x"]) == 80
    np.testing.assert_allclose(fit["y"], 9000 * fit["x"], rtol=0.01)
    on_tab(app, "Predict", control(app, "area").set_value(250))
    assert "Predicted price: 2,2" in text(app)


@pytest.mark.parametrize("auto", [0, 1])
@pytest.mark.parametrize(
    "query", ["method=greedy", "method=kernel&neighbors=1", "neighbors=1&solver=lstsq"]
)
def test_the_classic_methods_learn_the_example(query, auto):
    app = open_page(f"/your_data?{query}&auto={auto}&sigma=1")
    units = results.trained(own(app).project, own(app).settings).model.network.units
    assert (units.normalized, units.own_widths) == ("kernel" in query, "lstsq" in query)
    assert float(scene(app)["panels"]["scores"]["rows"][0][1].rstrip("%")) > 90


def test_a_link_from_a_lost_session_says_so():
    assert link(with_file(IRIS))["uploaded"] == "1"
    app = open_page("/your_data?uploaded=1")
    assert "Your table was lost" in app.warning[0].value and "lost" in sentence(app)
    assert not with_file(IRIS, app).warning and "lost" not in sentence(app)


def test_a_visitors_table_reaches_no_shared_cache_and_goes_when_replaced():
    app = open_page("/your_data")
    before = [set(cache._results) for cache in (scenes._recent, jobs._results)]
    assert "secret" in sentence(with_file(IRIS.replace(b"species", b"secret"), app))
    assert "secret" not in sentence(open_page("/your_data"))
    assert [set(cache._results) for cache in (scenes._recent, jobs._results)] == before
    table = weakref.ref(own(app).project.table)
    with_file(XOR, app)
    gc.collect()
    assert table() is None


def test_names_stay_apart_and_r_squared_has_no_minus_zero():
    for names in (
        [f"Overweight_Level_{n}" for n in ("I", "II")],
        [f"{'a' * 30}{n}{'b' * 30}" for n in range(3)],
    ):
        short = told_apart(names, 12)
        assert len(set(short)) == len(names) and max(map(len, short)) <= 12
    assert [_share(it) for it in (-1e-5, 0.99999, 1, -0.25)] == [
        "0.000",
        "> 0.999",
        "1.000",
        "−0.250",
    ]


def test_rounding_never_claims_all_or_nothing():
    assert [percent(share) for share in (0, 0.004, 0.5, 0.9996, 1)] == [
        "0%",
        "0.4%",
        "50%",
        "99.96%",
        "100%",
    ]
    assert [number(value) for value in (0, -0.12345, 999.7, 2.5e10)] == [
        "0",
        "−0.123",
        "1,000",
        "2.5×10¹⁰",
    ]
