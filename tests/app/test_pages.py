import random
import re
from importlib import import_module
from urllib.parse import urlencode

import numpy as np
import plotly.graph_objects as go
import pytest

from rbf_core.data import datasets, drawing
from rbf_ui import common
from rbf_ui.course.contents import STOPS
from rbf_ui.fields import Choice, Ladder, Number, Points, Switch
from rbf_ui.lessons import playground
from tests.app.support import (
    ROOT,
    checked,
    control,
    link,
    open_page,
    payload,
    scene,
    sentence,
    words,
)

MODULES = {"": "lessons.playground", "your_data": "lessons.your_data.results"}
LABS = {slug: import_module(f"rbf_ui.{MODULES.get(slug, f'lessons.{slug}')}").LAB for slug in STOPS}
VIEWS = [
    f"/{slug}?view={view}" if view else f"/{slug}"
    for slug, lab in LABS.items()
    for view in getattr(lab.form.fields.get("view"), "options", [""])
]
NONSENSE = [
    "",
    "nan",
    "inf",
    "-1",
    "0",
    "1e308",
    "-1e308",
    "1e-320",
    "9" * 5000,
    "<b>",
    "1_2_3",
    "🙂",
    "0.5_nan",
]


def assert_sound(app):
    texts = [
        element.value
        for kind in ("markdown", "text", "success", "warning")
        for element in app.get(kind)
    ]
    if payload(app):
        texts += words(scene(app))
    else:
        assert app.error
    assert not [text for text in texts if re.search(r"\b(nan|NaN|inf|None)\b", text)]


def test_the_course_lists_every_page():
    assert {path.stem for path in (ROOT / "pages").glob("*.py")} | {""} == set(STOPS)


@pytest.mark.parametrize("address", VIEWS)
def test_every_view_is_valid_plotly_and_its_link_reproduces_it(address):
    app = open_page(address)
    assert_sound(app)
    assert not app.warning
    for panel in scene(app)["panels"].values():
        if panel["kind"] == "plot":
            assert panel["alt"]
            go.Figure(themed(panel["figure"]))
    again = open_page(f"{address.partition('?')[0]}?{urlencode(link(app))}")
    assert link(again) == link(app)
    assert sentence(again) == sentence(app)


def themed(node):
    if isinstance(node, dict):
        return {key: themed(value) for key, value in node.items()}
    if isinstance(node, list):
        return list(map(themed, node))
    if isinstance(node, str):
        return {"var(--ink)": "black", "var(--paper)": "white", "var(--font-size)": 14}.get(
            node, node
        )
    return node


def allowed_value(field, rng):
    if isinstance(field, Choice):
        return rng.choice(list(field.options))
    if isinstance(field, Switch):
        return rng.choice("01")
    if isinstance(field, Number):
        between = (
            rng.choice(field.rungs)
            if isinstance(field, Ladder)
            else rng.uniform(field.low, field.high)
        )
        return rng.choice([field.low, field.high, between, between])
    if isinstance(field, Points):
        count = 2 * (len(field.default) or rng.randint(1, 9))
        return "_".join(str(rng.choice([0, 1, rng.random(), 99])) for _ in range(count))
    if field.key == "points":
        places = [
            (rng.choice([0, 500, rng.randrange(1001)]), 500, rng.randrange(5))
            for _ in range(rng.choice([0, 1, 2, 3, 30]))
        ]
        return drawing.encode(tuple(places))
    return f"solver={rng.choice(list(common.SOLVERS))}&k={rng.randint(1, 60)}"


@pytest.mark.parametrize("slug", STOPS)
def test_random_and_extreme_links(slug):
    rng = random.Random(slug)
    for attempt in range(14):
        values = {
            key: rng.choice(NONSENSE)
            if rng.random() < 0.2 * (attempt % 3)
            else allowed_value(field, rng)
            for key, field in LABS[slug].form.fields.items()
        }
        print(values)
        assert_sound(open_page(f"/{slug}?{urlencode(values)}"))


@pytest.mark.parametrize(
    "address", [*VIEWS, "/your_data?auto=0", "/?data=drawn", "/width?solver=sgd"]
)
def test_every_control_at_its_extremes(address):
    app, rng = open_page(address), random.Random(address)
    kinds = ("slider", "select_slider", "toggle", "number_input", "selectbox")
    slug = address[1:].partition("?")[0]
    keys = [
        w.key for kind in kinds for w in app.get(kind) if w.key and w.key.startswith(f"{slug}.")
    ]
    for key in (key for key in keys if key != f"{slug}.view"):
        field = LABS[slug].form.fields[key.partition(".")[2]]
        widget = next(
            (w for kind in kinds for w in app.get(kind) if w.key == key and not w.disabled), None
        )
        if widget is None:
            continue
        if isinstance(field, Number):
            value = field.clamp(rng.choice([field.low, field.high]))
        else:
            value = (
                rng.choice(list(field.options)[:4])
                if isinstance(field, Choice)
                else not widget.value
            )
        assert_sound(checked(widget.set_value(value).run()))
        assert link(app)[field.key] == field.format(value)


def test_a_bad_link_is_repaired_with_a_notice():
    app = open_page("/?k=9999&sigma=banana&epochs=1e99&lr=0.0123")
    assert [link(app)[key] for key in ("k", "sigma", "epochs", "lr")] == [
        "60",
        "0.12",
        "2000",
        "0.0123",
    ]
    assert len(app.warning) == 3
    assert control(app, "Learning rate").value == 0.0123


def test_new_data_brings_its_own_settings():
    app = open_page("/?k=3&seed=7")
    control(app, "Data").set_value("spiral").run()
    assert (link(app)["k"], link(app)["seed"]) == ("40", "7")


@pytest.mark.parametrize("data", common.PLANE_SETS)
@pytest.mark.parametrize("solver", common.SOLVERS)
def test_each_set_opens_with_settings_that_learn_it(data, solver):
    facts = playground.draw(playground.FORM.resolve({"data": data, "solver": solver})).facts
    assert facts.get("test", facts["train"]) >= 0.88


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("/?data=items28&k=50", "K is capped at 28"),
        ("/?sigma=0.01", "no unit fires .* the bias alone decides"),
        ("/?sigma=10&solver=lstsq", r"nearly identical; the largest weight ends at [\d.]+×10"),
        ("/?lr=100&loss=squared", "diverged in epoch 1"),
        ("/?lr=100&sigma=1", r"diverged by epoch \d+"),
        ("/?data=drawn", "no points yet. Add"),
        ("/width?data=drawn&points=1EyZY", "Add points of a second class"),
        ("/kmeans?k=1", "falls back on the data's spread"),
        ("/least_squares?view=xor&pair=0_0.5_1_0.5", r"\(50%\).*same two answers"),
        ("/least_squares?view=xor", "4 of the 4"),
        ("/training", r"\(0.15, 0.25\) gives .* so liberal"),
        ("/neuron?view=sum&k=30", "passes through every training point"),
        ("/fields?sigma=0.01", "No unit fires for A"),
    ],
)
def test_awkward_settings_are_explained(address, expected):
    assert re.search(expected, sentence(open_page(address)))


@pytest.mark.parametrize(
    "query", ["data=blobs3", "data=moons&solver=lstsq", "data=iris&solver=adam"]
)
def test_the_surface_that_travels_is_the_networks(query):
    settings = playground.FORM.parse(dict(pair.split("=") for pair in query.split("&")))[0]
    network = playground.run(settings, datasets.load(settings.data)).history[-1]
    surface = scene(open_page(f"/?{query}"))["panels"]["map"]["under"][0]
    winners = surface["lags"]["frames"][-1].argmin(axis=0)
    ticks = np.linspace(*surface["box"][:2], len(winners))
    expected = network.classify(np.array([(x, y) for y in ticks for x in ticks]))
    assert (winners.ravel() == expected).mean() > 0.999


@pytest.mark.parametrize(
    ("address", "kilobytes"),
    [
        ("/", 100),
        ("/?data=blobs5&k=60&sigma=0.03", 100),
        ("/?data=blobs5&k=60&epochs=2000&solver=adam", 100),
        ("/training?k=28", 100),
        ("/width?data=blobs5&k=150", 250),
    ],
)
def test_a_scene_is_small(address, kilobytes):
    assert len(payload(open_page(address))) < 1000 * kilobytes - 10_000


def test_a_pinned_run_stays_beside_the_next_one():
    app = open_page("/")
    control(app, "Pin this run").click().run()
    control(app, "K").set_value(4).run()
    titles = [scene(app)["panels"][name]["title"] for name in ("map", "pinned")]
    assert titles == ["SGD, K = 4, σ = 0.12", "Pinned: SGD, K = 15, σ = 0.12"]
    assert payload(open_page(f"/?{urlencode(link(app))}")) == payload(app)


def test_presenter_mode_hides_the_prose():
    assert open_page("/fields").latex
    assert not open_page("/fields?present=1").latex


def test_a_failed_download_leaves_the_bank_page_on_the_sample():
    app = open_page("/bank")
    checked(control(app, "Download all 45,211 rows from UCI").click().run())
    assert "download failed" in app.error[0].value
    assert "sample of 4,521 rows" in scene(app)["panels"]["roc"]["title"]


def test_the_bank_page_shows_the_full_data_when_it_is_configured(shared, monkeypatch):
    monkeypatch.setenv("RBF_BANK_FULL", str(shared / "data" / "bank-full.csv"))
    app = open_page("/bank")
    assert "all 45,211 rows" in scene(app)["panels"]["roc"]["title"]
    assert "always saying “no” is right on 88.8%" in sentence(app)


def test_work_on_a_full_drawing_is_bounded_and_says_so():
    rng = np.random.default_rng(0)
    points = drawing.encode(
        drawing.add((), rng.random((250, 2)), 0) + drawing.add((), rng.random((250, 2)), 1)
    )
    app = open_page(f"/?data=drawn&points={points}&solver=adam&k=60&epochs=2000")
    assert "After 1,200 epochs" in sentence(app)
    assert "Adam gets 1,200 epochs at most" in sentence(app)
    app = open_page(f"/width?data=drawn&points={points}&solver=sgd&k=150")
    assert "K is capped at 80 for SGD" in sentence(app)
