"""Scenes as saved files: what the player shows and does with no server at all."""

import io
from base64 import b64decode
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from rbf_core.data.datasets import Dataset
from rbf_core.network import History, Units
from rbf_ui.charts import activations, maps, network, worked
from rbf_ui.charts.basics import Axis, plot
from rbf_ui.player.packing import envelope, pack
from rbf_ui.player.scene import Scene, Table, Timeline
from rbf_ui.player.standalone import standalone_html

X = np.array([[0.1, 0.1], [0.2, 0.5], [0.8, 0.5], [0.5, 0.9]])
DATA = Dataset(X, np.array([0, 0, 1, 1]), X[:0], np.zeros(0, int), ("A", "B"))
UNITS = Units(np.array([[0.25, 0.3], [0.75, 0.3], [0.5, 0.7]]), 0.1)
GROWTH = np.linspace(0, 1, 21)[:, None, None]
WEIGHTS = GROWTH * np.array([[3, -3], [-2.5, 2.5], [-0.125, 0.125]])
RUN = History(np.arange(21), (UNITS,), WEIGHTS, np.zeros((21, 2)), softmax=True)
SCENE = Scene(
    {
        "map": maps.decision_map(
            "Map", DATA, maps.history_surface(RUN), maps.circles(RUN, classes=DATA.classes)
        ),
        "net": network.diagram(RUN, classes=DATA.classes),
        "g": plot(
            "G",
            "A matrix.",
            activations.unit_axis(3),
            Axis("point", 0, 4),
            under=[activations.matrix(UNITS(X))],
        ),
        "sum": worked.sum_table(RUN, (0.3, 0.3), DATA.classes),
    },
    ["map net g", "map sum sum"],
    [f"After {frame}." for frame in range(21)],
    Timeline([f"Frame {frame}" for frame in range(21)], "", autoplay=False),
    "2fr 1fr 1fr",
    "1fr 1fr",
)


@pytest.fixture
def show(visit, tmp_path):
    def open_file(scene=SCENE, **options):
        file = tmp_path / "scene.html"
        file.write_text(standalone_html("A scene", envelope(pack(scene))), encoding="utf-8")
        return visit(file.as_uri(), offline=True, **options)

    return open_file


def test_the_transport_by_mouse_and_keyboard(show):
    user = show(replace(SCENE, timeline=replace(SCENE.timeline, autoplay=True, seconds=60)))
    expect(user.player).not_to_have_attribute("data-frame", "0")
    user.press("Pause")
    paused = user.frame
    expect(user.player.get_by_role("button", name="Pause")).to_have_count(0)
    for button, frame in (("Step", paused + 1), ("Back", paused), ("Restart", 0)):
        user.press(button)
        assert user.frame == frame
    user.scrub(9)
    for key, frame in (("ArrowLeft", 8), ("ArrowRight", 9), ("End", 20), ("Home", 0)):
        user.player.press(key)
        expect(user.sentence).to_have_text(f"After {frame}.")
    user.player.press("Space")
    expect(user.player).not_to_have_attribute("data-frame", "0")


def test_a_hidden_timeline_shows_its_end_and_an_empty_sentence_no_box(show):
    timeline = replace(SCENE.timeline, autoplay=True, hidden=True)
    user = show(replace(SCENE, timeline=timeline, sentence=""))
    user.player.press("Home")
    assert user.frame == 20
    expect(user.player.locator(".rbf-transport")).to_be_hidden()
    expect(user.sentence).to_be_hidden()


def test_a_row_of_plots_ends_where_its_map_does(show):
    panels = {name: SCENE.panels[name] for name in ("map", "g")}
    user = show(Scene(panels, ["map g"], "Level.", columns="1fr 2fr"))
    feet = [user.pixel(0, foot, name)[1] for name, foot in (("map", -0.06), ("g", 0))]
    assert feet[0] == pytest.approx(feet[1], abs=4)


def test_pointing_anywhere_lights_the_unit_everywhere(show):
    user = show()
    tip, row = user.player.locator(".rbf-tooltip:visible"), user.player.locator("tr.rbf-lit")
    blue, orange = user.color_at(0.25, 0.35), user.color_at(0.75, 0.35)
    assert blue[2] > blue[0] + 40
    assert orange[0] > orange[2] + 40
    assert min(user.color_at(1.02, 1.02)) > 250  # no unit fires there
    diagram = user.panel("net").screenshot()

    user.page.mouse.move(*user.pixel(0.75, 0.3))
    expect(tip).to_have_text("Unit 2 weight to A: −2.5 weight to B: 2.5")
    expect(row).to_contain_text("−2.500")
    assert min(user.color_at(0.25, 0.35)) > min(blue) + 40
    assert user.color_at(0.75, 0.35)[2] < orange[2] - 20  # its own contribution
    assert user.panel("net").screenshot() != diagram
    user.player.press("Home")
    expect(tip).to_have_text("Unit 2 weight to A: 0 weight to B: 0")

    user.page.mouse.move(*user.pixel(1, 1.5, "g"))
    expect(tip).to_have_text(f"Point 2, unit 1: {np.exp(-(0.05**2 + 0.2**2) / 0.02):.4f}")
    expect(user.player).to_have_attribute("data-lit", "0")
    user.panel("sum").locator("tr[data-item='2']").hover()
    expect(user.player).to_have_attribute("data-lit", "2")
    expect(tip).to_have_count(0)
    user.sentence.hover()
    expect(user.player).to_have_attribute("data-lit", "")


def test_units_by_keyboard_screen_reader_and_touch(show):
    user = show(has_touch=True)
    parts = user.player.get_by_role("spinbutton", name="The network")
    parts.press("End")
    expect(parts).to_have_attribute(
        "aria-valuetext", "Unit 3\nweight to A: −0.125\nweight to B: 0.125"
    )
    parts.press("ArrowLeft")
    assert (user.player.get_attribute("data-lit"), user.frame) == ("1", 20)
    user.panel("sum").press("ArrowDown")
    expect(user.player).to_have_attribute("data-lit", "0")
    user.page.touchscreen.tap(*user.pixel(0.5, 0.7))
    expect(user.player).to_have_attribute("data-lit", "2")
    user.page.touchscreen.tap(*user.pixel(1, 1))
    expect(user.player).to_have_attribute("data-lit", "")


@pytest.mark.parametrize("width", [1366, 390])
def test_no_table_is_cut_off(show, width):
    long = Table("Long", ["Row", "Value"], [[str(row), "1"] for row in range(45)])
    wide = Table("Wide", [f"Column {at}" for at in range(7)], [["Unit 1", *["−0.1234"] * 6]])
    panels = {**SCENE.panels, "sum": long, "below": wide, "beside": SCENE.panels["sum"]}
    user = show(replace(SCENE, panels=panels), viewport={"width": width, "height": 768})
    hidden = user.player.locator(".rbf-table").evaluate_all(
        """(tables) => tables.map((it) =>
          Math.max(it.scrollWidth - it.clientWidth, it.scrollHeight - it.clientHeight))"""
    )
    assert max(hidden) <= 1


def snapshot(user, **options):
    address = user.player.evaluate(
        """async (root, options) => {
          const reader = new FileReader();
          reader.readAsDataURL(await root.rbfPlayer.snapshot(options));
          return new Promise((done) => (reader.onload = () => done(reader.result)));
        }""",
        options,
    )
    return Image.open(io.BytesIO(b64decode(address.partition(",")[2])))


def test_a_snapshot_is_the_screen_at_a_larger_scale(show):
    user = show(device_scale_factor=2)
    image = snapshot(user, scale=2)
    screen = Image.open(io.BytesIO(user.player.locator(".rbf-stage").screenshot()))
    assert (image.format, image.width) == ("PNG", pytest.approx(screen.width + 48, abs=2))
    stage = image.crop((24, 24, 24 + screen.width, 24 + screen.height))
    ours, theirs = (np.array(it.convert("RGB").reduce(24), float) for it in (stage, screen))
    assert np.abs(ours - theirs).max() < 30
    assert np.array(image.convert("L"))[screen.height + 48 :].min() < 80  # the sentence
    small = snapshot(user, thumbnail=True)
    assert (small.format, max(small.size)) == ("JPEG", 320)
