"""The links of docs/teaching.md, opened as written, give the textbook exercises' values."""

import re
from dataclasses import replace

import pytest

from rbf_ui.lessons.curves import LAB
from tests.app.support import ROOT, control, link, open_page, scene, sentence

MANUAL = (ROOT / "docs/curves.md").read_text(encoding="utf-8")
TEACHING = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
LINKS = dict(re.findall(r"\[([^\]]*)\]\(http://localhost:8501(/curves\?data.*?)\)", TEACHING))


def opened(name):
    app = open_page(LINKS[name])
    assert not app.warning and not app.error
    return app


def stops_of(app):
    return [float(label.split(" = ")[1]) for label in scene(app)["timeline"]["labels"]]


def mean_absolute_test_errors(app):
    """By K, as the table on the page writes them."""
    table = scene(app)["panels"]["table"]
    texts = next(row for row in table["rows"] if row[0] == "Test")[2]
    assert table["header"][2] == "Mean absolute"
    return {k: float(text) for k, text in zip(stops_of(app), texts, strict=True) if "×" not in text}


def numbers_in(text):
    return [float(it) for it in re.findall(r"-?\d+\.?\d*", text.replace("−", "-"))]


@pytest.mark.parametrize(("name", "fewest"), [("σ = 0.5", [8, 13, 20]), ("σ = 1", [6, 9, 12])])
def test_the_fewest_units_for_the_sine(name, fewest):
    errors = mean_absolute_test_errors(opened(name))
    assert [min(k for k in errors if errors[k] < goal) for goal in (0.1, 0.01, 0.001)] == fewest
    if name == "σ = 0.5":
        assert [round(errors[k], 5) for k in fewest] == [0.04619, 0.00951, 0.00091]


@pytest.mark.parametrize("name", ["Square, σ = 0.5", "Square, σ = 1"])
def test_no_k_is_enough_for_the_square_wave(name):
    app = opened(name)
    errors, settings = mean_absolute_test_errors(app), LAB.form.parse(link(app))[0]
    for typed in set(range(1, 64)) - errors.keys():
        errors[typed] = LAB.measure(replace(settings, k=typed)).test_mae
    assert min(errors.values()) > 0.1


def test_greedy_centers_in_the_order_chosen():
    app, centers = opened("Greedy"), [0.7, 3.9, 1.2, 2.2, 5.5, 2.7]
    errors = [0.3478, 0.03799, 0.03003, 0.02262, 0.005712, 0.003394]
    said = [numbers_in(text) for text in scene(app)["sentence"][:6]]
    assert said == [[j + 1, centers[j], errors[j]] for j in range(6)]
    table = app.dataframe[0].value
    assert table["Center c"].tolist() == pytest.approx(centers)
    assert table["Training MSE after it"].tolist() == pytest.approx(errors, rel=2e-4)

    control(app, "Error goal").set_value(0.025).run()
    assert app.dataframe[0].value["Center c"].tolist() == pytest.approx(centers[:4])
    assert "stops at 4 units" in sentence(app)


@pytest.mark.parametrize(("name", "value"), [("At 0.75", "0.920834"), ("At 2", "−0.698617")])
def test_kernel_smoothing_at_a_point(name, value):
    app = opened(name)
    notes = scene(app)["panels"]["table"]["note"]
    assert notes[stops_of(app).index(0.2)] == f"At x = {name[3:]} the fit is {value}."


def test_bias_and_variance_of_mackays_curve():
    app = opened("MacKay")
    said = dict(zip(stops_of(app), scene(app)["sentence"], strict=True))
    for sigma, parts in {0.1: (0.3366, 0.0239), 0.8: (0.0001, 0.0121), 3: (0.1583, 0.0053)}.items():
        bias, variance, noise, total = numbers_in(said[sigma])
        assert (bias, variance) == pytest.approx(parts, abs=6e-5)
        assert (noise, total) == pytest.approx((0.04, bias + variance + 0.04), abs=1e-4)


def test_the_manual_has_these_links_and_names_every_setting_and_figure():
    assert len(LINKS) == 8
    assert {*LAB.form.fields, *LAB.figures} <= set(re.findall(r"`(\w+)`", MANUAL))
