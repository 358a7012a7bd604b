import re

import pytest
from playwright.sync_api import expect

from benchmarks import harness


def test_it_opens_playing_and_the_transport_needs_no_server(visit):
    user = visit("/")
    expect(user.player).not_to_have_attribute("data-frame", "0")
    messages = len(user.sent)
    user.press("Pause")
    paused = user.frame
    user.page.wait_for_timeout(200)
    assert user.frame == paused
    user.press("Step")
    assert user.frame == paused + 1
    user.press("Back")
    assert user.frame == paused
    user.press("Restart")
    expect(user.sentence).to_contain_text("After 0 epochs")
    user.player.get_by_label("Speed").select_option("4")
    user.press("Play")
    expect(user.sentence).to_contain_text("After 300 epochs")
    user.scrub(9)
    assert user.frame == 9
    for key, frame in (("ArrowLeft", 8), ("ArrowRight", 9), ("Home", 0)):
        user.player.press(key)
        assert user.frame == frame
    user.player.press("Space")
    expect(user.player).not_to_have_attribute("data-frame", "0")
    assert len(user.sent) == messages


def test_the_surface_takes_each_class_color_and_fades_where_nothing_fires(visit):
    user = visit("/?sigma=0.08&lr=0.2")
    user.scrub(0)
    assert min(user.color_at(0.4, 0.86)) > 230
    user.player.press("End")
    blue, orange = user.color_at(0.4, 0.86), user.color_at(0.7, 0.18)
    assert blue[2] > blue[0] + 40
    assert orange[0] > orange[2] + 40
    assert min(user.color_at(1.02, 1.02)) > 250
    expect(user.panel("map").locator(".point")).to_have_count(300)


def test_a_slider_never_blanks_or_remounts_the_picture(visit):
    user = visit("/")
    user.player.evaluate(
        """(root) => {
          window.blanks = 0;
          const canvas = root.querySelector("canvas");
          requestAnimationFrame(function look() {
            const { data } = canvas.getContext("2d").getImageData(200, 200, 40, 40);
            window.blanks += !root.isConnected || !data.some(Boolean);
            requestAnimationFrame(look);
          });
        }"""
    )
    for label in ("K", "σ", "Learning rate", "Epochs"):
        user.slide(label, 0.7)
    assert user.page.evaluate("window.blanks") == 0


def test_controls_that_load_late_show_the_settings(visit, server):
    user, held = visit(""), []
    user.page.route(re.compile("/(Slider|ButtonGroup)"), lambda route: held.append(route))  # noqa: PLW0108
    user.open(f"{server.url}/?k=33&solver=adam&epochs=nonsense")
    expect(user.page.get_by_text("How it works")).to_be_visible()
    for route in held:
        route.continue_()
    expect(user.page.get_by_role("slider", name="K")).to_have_value("33")
    expect(user.page.get_by_role("radio", name="Adam")).to_be_checked()
    expect(user.page.get_by_test_id("stAlert")).to_have_text(re.compile("epochs is not a valid"))


def test_only_the_kinds_of_chart_in_use_are_started(visit):
    waiting = [
        visit(address).page.evaluate("Plotly.unregistered.length")
        for address in ("/", "/least_squares", "/least_squares?view=relief")
    ]
    assert waiting[0] > waiting[1] > waiting[2] > 0


def test_the_newest_scene_wins_when_the_player_arrives_late(visit, server):
    user, held = visit(""), []
    user.page.route("**/player-*.js", lambda route: held.append(route))  # noqa: PLW0108
    user.page.goto(f"{server.url}/fields")
    for k in (13, 14, 15, 16):
        user.page.get_by_role("slider", name="K").press("ArrowRight")
        expect(user.page).to_have_url(re.compile(f"k={k}&"))
    held[0].continue_()
    expect(user.panel("bars").locator(".point")).to_have_count(3 * 16)


def test_reload_back_and_forward_keep_the_settings(visit):
    user = visit("/kmeans")
    user.slide("K", 0.5)
    link, scene = user.link, user.scene
    user.slide("K", 0.9)
    user.page.go_back()
    expect(user.player).to_have_attribute("data-scene", scene)
    expect(user.page.get_by_role("slider", name="K")).to_have_value(link["k"])
    user.page.get_by_role("link", name="Next").click()
    expect(user.page.get_by_role("heading", level=1)).to_have_text("Weights by least squares")
    expect(user.panel("design")).to_be_visible()
    user.page.go_back()
    expect(user.player).to_have_attribute("data-scene", scene)
    user.page.reload()
    expect(user.player).to_have_attribute("data-scene", scene)
    assert user.link == link


def test_back_gets_past_a_partial_link(visit, server):
    user = visit("/neuron")
    user.open(f"{server.url}/fields?k=7&seed=3")
    user.page.go_back()
    expect(user.page).to_have_url(re.compile("sigma="))
    user.page.go_back()
    expect(user.panel("bump")).to_be_visible()


def test_more_settings_and_a_pinned_run(visit):
    user = visit("/")
    user.press("Pin this run")
    user.page.get_by_text("More", exact=True).click()
    expect(user.panel("pinned")).to_contain_text("SGD, K = 15")
    user.choose("Basis function", "Thin-plate")
    user.slide("Batch size (1 is online)", 0.5)
    assert (user.link["basis"], user.link["batch"] != "1") == ("thin_plate", True)
    assert "basis=gaussian" in user.link["pin"]
    user.press("Unpin")
    expect(user.panel("pinned")).to_have_count(0)


def test_a_deep_link_as_first_visit_and_a_dropped_connection(visit):
    port = harness.free_port()
    with harness.serve(port=port) as fresh:
        user = visit(f"{fresh.url}/fields?k=7")
        user.slide("σ", 0.5)
        link = user.link
        assert link["k"] == "7"
    expect(user.page.get_by_role("slider", name="K")).to_be_disabled()
    with harness.serve(port=port):
        expect(user.page.get_by_role("slider", name="K")).to_be_enabled()
        user.settle()
        user.drag((0.26, 0.72), (0.5, 0.5))
        assert user.link | {"inputs": link["inputs"]} == link
        user.complaints[:] = [
            c for c in user.complaints if not re.search("WebSocket|Client Error", c)
        ]


@pytest.mark.parametrize(
    ("address", "start", "end", "key"),
    [
        ("/fields", (0.26, 0.72), (0.8, 0.3), "inputs"),
        ("/training", (0.15, 0.25), (0.5, 0.5), "query"),
        ("/kmeans?k=2&start=0.1_0.1_0.9_0.9", (0.1, 0.1), (0.3, 0.6), "start"),
        ("/least_squares?k=2&placed=0.1_0.1_0.9_0.9", (0.1, 0.1), (0.3, 0.6), "placed"),
        ("/least_squares?view=xor", (0, 0), (0, 0.5), "pair"),
        ("/anomalies", (0.82, 0.8), (0.3, 0.7), "point"),
        ("/bank?view=far", (2.1, -1), (0.3, 0.7), "probe"),
    ],
)
def test_a_drag_reaches_python_and_the_link(visit, address, start, end, key):
    user = visit(address)
    user.drag(start, end)
    assert [float(n) for n in user.link[key].split("_")[:2]] == pytest.approx(end, abs=0.02)


def test_handles_work_by_keyboard_and_a_hand_fit_is_solved(visit):
    user = visit("/neuron")
    with user.new_scene():
        user.page.get_by_role("button", name="The input").press("ArrowLeft")
    assert user.link["x"] == "0.63"
    user.drag((0.55, 0.607), (0.63, 0.607), "bump")
    expect(user.sentence).to_contain_text("= 0.607")

    user = visit("/neuron?view=sum")
    user.drag((0.5, 0.5), (0.7, -0.8), "fit")
    expect(user.sentence).to_contain_text("Negative weights: 2 of 3")
    user.press("Solve")
    expect(user.panel("fit")).to_contain_text("3 bumps, solved")


def test_kmeans_takes_a_click_and_ends_with_sigma(visit):
    user = visit("/kmeans?k=1")
    with user.new_scene():
        user.page.mouse.click(*user.pixel(0.05, 0.95))
    assert [float(n) for n in user.link["start"].split("_")] == pytest.approx(
        [0.05, 0.95], abs=0.01
    )
    expect(user.sentence).to_contain_text("σ falls back")


def test_the_width_follows_the_hand_and_reaches_the_link_on_release(visit):
    user = visit("/width")
    bar = user.player.get_by_role("slider", name="σ")
    box, messages, scene = bar.bounding_box(), len(user.sent), user.scene
    user.page.mouse.move(box["x"] + 3, box["y"] + box["height"] / 2)
    user.page.mouse.down()
    expect(user.sentence).to_contain_text("Gaps")
    user.page.mouse.move(box["x"] + box["width"] - 3, box["y"] + box["height"] / 2, steps=10)
    expect(user.sentence).to_contain_text("Ill-conditioned")
    assert len(user.sent) == messages
    user.page.mouse.up()
    expect(user.page).to_have_url(re.compile("sigma=10&"))
    assert user.scene == scene
    user.page.go_back()
    expect(user.panel("fit")).to_contain_text("σ = 0.12")


def test_a_click_on_the_map_loads_that_network(visit):
    user = visit("/width?map=1")
    with user.new_scene():
        user.page.mouse.click(*user.pixel(20, 6, "grid"))
    assert (user.link["k"], user.link["sigma"]) == ("30", "1")
    expect(user.panel("fit").locator(".rbf-title")).to_have_text("σ = 1")


def test_a_challenge_loads_its_setting_until_a_slider_moves(visit):
    user = visit("/fields")
    user.page.get_by_text("Nearly the same", exact=True).click()
    user.page.get_by_role("button", name="Load it and check").first.click()
    expect(user.page.get_by_text("Their likeness is")).to_be_visible()
    assert user.link["sigma"] == "2"
    user.page.get_by_role("heading", level=1).scroll_into_view_if_needed()
    user.slide("K", 0.8)
    expect(user.page.get_by_text("Their likeness is")).to_have_count(0)


def test_the_code_on_show_is_the_code_that_runs(visit):
    user = visit("/training")
    user.page.get_by_text("The code that runs").click()
    expect(user.page.get_by_test_id("stCode")).to_contain_text("def run_epochs(")


def test_a_saved_animation_plays_offline(visit, tmp_path):
    author = visit("/")
    author.slide("K", 0.1)
    (tmp_path / "slide.html").write_bytes(author.download("Save this picture"))
    audience = visit((tmp_path / "slide.html").as_uri(), offline=True)
    assert audience.scene == author.scene
    expect(audience.player).not_to_have_attribute("data-frame", "0")
    expect(audience.panel("map").locator(".point")).to_have_count(300)
