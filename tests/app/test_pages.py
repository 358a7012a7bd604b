"""Every full lab, run without a browser."""

import random
import re
from urllib.parse import urlencode

import plotly.graph_objects as go
import pytest

from rbf_ui.controls.fields import Choice, Ladder, Number
from rbf_ui.course.contents import LABS, STOPS, step_ids
from rbf_ui.lessons import lab_of
from tests.app.support import (
    ROOT,
    checked,
    control,
    link,
    open_page,
    payload,
    scene,
    sentence,
    sheets,
    words,
)
from tests.lessons.sampling import random_link

SLUGS = [stop.slug for stop in LABS]
VIEWS = [
    f"/{slug}?view={view}" if view else f"/{slug}?present=0"
    for slug in SLUGS
    for view in getattr(lab_of(slug).form.fields.get("view"), "options", [""])
]
# The only reasons for which allowed values may give no picture.
REFUSALS = re.compile(
    "Kernel smoothing|Adam trains one width|Greedy selection needs|An error goal needs|"
    "pinned run cannot be shown"
)
WIDGETS = ("slider", "select_slider", "toggle", "number_input", "selectbox", "button_group")


def assert_sound(app):
    texts = [
        it.value for kind in ("markdown", "text", "success", "warning") for it in app.get(kind)
    ]
    if payload(app):
        assert not app.error
        texts += words(scene(app))
    else:
        assert REFUSALS.search(app.error[0].value), app.error[0].value
    assert not [text for text in texts if re.search(r"\b(nan|NaN|inf|None)\b", text)]


def test_the_course_lists_every_page():
    assert {path.stem for path in (ROOT / "pages").glob("*.py")} | {""} == set(STOPS)


def themed(node):
    if isinstance(node, dict):
        return {key: themed(value) for key, value in node.items()}
    if isinstance(node, list):
        return list(map(themed, node))
    colors = {"var(--ink)": "black", "var(--paper)": "white", "var(--font-size)": 14}
    return colors.get(node, node) if isinstance(node, str) else node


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


@pytest.mark.parametrize("slug", SLUGS)
def test_random_and_extreme_links(slug):
    rng = random.Random(slug)
    for attempt in range(10):
        values = random_link(lab_of(slug).form, rng, nonsense=0.2 * (attempt % 3))
        print(values)
        assert_sound(open_page(f"/{slug}?{urlencode(values)}"))


def extremes(field):
    if isinstance(field, Number):
        ends = field.rungs if isinstance(field, Ladder) else (field.low, field.high)
        return [field.clamp(ends[0]), field.clamp(ends[-1])]
    if isinstance(field, Choice):
        words = [word for word in field.options if word not in ("yours", "drawn")]
        return [words[0], words[-1]]
    return [False, True]


@pytest.mark.parametrize("address", VIEWS)
def test_every_control_at_both_its_extremes(address):
    app, fields = open_page(address), lab_of(address[1:].partition("?")[0]).form.fields

    def widgets():
        found = (it for kind in WIDGETS for it in app.get(kind) if it.key and not it.disabled)
        return {it.key.removeprefix("setting-"): it for it in found if "setting-" in it.key}

    for key in [key for key in widgets() if key != "view"]:
        start = link(app)
        for value in extremes(fields[key]):
            assert_sound(checked(widgets()[key].set_value(value).run()))
            assert link(app)[key] == fields[key].format(value)
            if not widgets():  # the picture ran alone, and AppTest forgets what did not run
                app.run()
        app.query_params.clear()
        app.query_params.update(start)
        app.run()


def test_a_bad_link_is_repaired_with_a_notice():
    app = open_page("/?k=9999&sigma=banana&epochs=1e99&lr=0.0123")
    assert [link(app)[key] for key in ("k", "sigma", "epochs", "lr")] == [
        "60",
        "0.12",
        "2000",
        "0.0123",
    ]
    assert len(app.warning) == 3
    assert control(app, "Learning rate η").value == 0.0123
    assert not control(app, "Units K").set_value(5).run().warning


def test_new_data_brings_its_own_settings():
    app = open_page("/?k=3&seed=7")
    control(app, "Data").set_value("spiral").run()
    assert (link(app)["k"], link(app)["seed"]) == ("40", "7")


@pytest.mark.parametrize("slug", [slug for slug in SLUGS if step_ids(slug)])
def test_a_bare_link_opens_the_first_step_and_one_with_settings_the_lab(slug):
    first = f'data-step="{step_ids(slug)[0]}"'
    assert first in sheets(open_page(f"/{slug}"))
    assert first in sheets(open_page(f"/{slug}?utm_source=mail"))
    for query in ("seed=0", "present=1"):
        assert "rbf-step" not in sheets(open_page(f"/{slug}?{query}"))
    lost = open_page(f"/{slug}?card=gone")
    assert first in sheets(lost)
    assert "names no step" in lost.warning[0].value


def test_presenter_mode_hides_the_formula_and_the_code():
    assert open_page("/fields?present=0").latex
    assert not open_page("/fields?present=1").latex


def test_a_released_link_keeps_its_meaning():
    for address in (ROOT / "tests" / "app" / "released_links.txt").read_text().split():
        app = open_page(address)
        given = dict(pair.split("=", 1) for pair in address.partition("?")[2].split("&"))
        assert not app.warning, address
        assert given.items() <= link(app).items(), address
        assert_sound(app)
