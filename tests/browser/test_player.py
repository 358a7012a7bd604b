"""The player inside the app: loading, sliders and the browser's history."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks import harness

LAB = "/fields?k=12"


def slider(user, key="k"):
    return user.page.locator(f".st-key-setting-{key} input")


def hold_slider(user, key="k"):
    """Press on the knob, and give where it is."""
    box = slider(user, key).locator("xpath=../..").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    user.page.mouse.move(x, y)
    user.page.mouse.down()
    return x, y


def entries(user):
    return user.page.evaluate("history.length")


def test_a_held_slider_draws_but_only_its_release_reaches_the_link(visit):
    user = visit(LAB)
    first, before = user.scene, entries(user)
    x, y = hold_slider(user)
    user.page.mouse.move(x + 60, y, steps=6)
    expect(user.player).not_to_have_attribute("data-drawn", first)
    assert (user.link["k"], user.scene) == ("12", first)
    user.page.mouse.move(x, y, steps=2)
    user.page.mouse.up()  # where it began, so the slider itself says nothing
    expect(user.player).to_have_attribute("data-drawn", first)

    x, y = hold_slider(user)
    user.page.mouse.move(x + 300, y, steps=12)
    user.page.mouse.up()
    expect(user.page).to_have_url(re.compile("k=28&"))
    expect(user.player).to_have_attribute("data-scene", visit("/fields?k=28").scene)
    assert entries(user) == before + 1


def test_a_held_arrow_key_makes_few_requests_and_one_entry(visit):
    user = visit("/fields?k=2")
    user.page.get_by_text("The code that runs").wait_for()
    slider(user).focus()
    messages, before = len(user.sent), entries(user)
    devtools = user.page.context.new_cdp_session(user.page)
    for press in range(24):
        key = {"key": "ArrowRight", "windowsVirtualKeyCode": 39, "autoRepeat": press > 0}
        devtools.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", **key})
    user.page.keyboard.up("ArrowRight")
    expect(user.page).to_have_url(re.compile("k=26&"))
    assert len(user.sent) - messages <= 12
    assert entries(user) == before + 1


def test_a_slider_never_blanks_or_remounts_the_picture(visit):
    user = visit(LAB)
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
    for key in ("k", "sigma"):
        with user.new_scene():
            harness.slide(user.page, user.page.locator(f".st-key-setting-{key}"), 0.7)
    assert user.page.evaluate("window.blanks") == 0


def test_back_takes_one_gesture_at_a_time_across_links_steps_and_pages(visit, server):
    user = visit("/fields")
    scenes = [user.scene]
    for name in ("Next", "Open the full lab"):
        with user.new_scene():
            user.page.locator("[data-send]").filter(has_text=name).last.click()
        scenes.append(user.scene)
    address = user.page.url
    user.page.get_by_role("button", name="Input A").hover()
    user.page.mouse.down()
    user.page.mouse.move(*user.pixel(0.1, 0.1), steps=5)
    user.page.mouse.up()
    expect(user.page).not_to_have_url(address)
    scenes.append(visit(user.page.url).scene)
    user.page.get_by_role("link", name="Playground").first.click()
    expect(user.page).to_have_url(re.compile("solver="))
    for scene in reversed(scenes):
        user.page.go_back()
        expect(user.player).to_have_attribute("data-scene", scene)
    user.page.go_forward()
    expect(user.player).to_have_attribute("data-scene", scenes[1])


def test_back_gets_past_a_partial_link(visit, server):
    user = visit("/fields")
    user.open(f"{server.url}/fields?k=7&seed=3")
    expect(user.page).to_have_url(re.compile("sigma="))
    for _ in range(entries(user) - 2):  # all but the blank page and the first one
        user.page.go_back()
        user.page.wait_for_timeout(300)
    expect(user.page).to_have_url(f"{server.url}/fields")


def test_the_newest_scene_wins_when_the_player_arrives_late(visit, server):
    user, held = visit(""), []
    user.page.route("**/player-*.js", lambda route: held.append(route))  # noqa: PLW0108
    user.page.goto(server.url + LAB)
    for k in (13, 14):
        slider(user).press("ArrowRight")
        expect(user.page).to_have_url(re.compile(f"k={k}&"))
    held[0].continue_()
    expect(user.player).to_have_attribute("data-scene", visit("/fields?k=14").scene)


def test_points_and_axes_show_and_handles_work_before_plotly_arrives(visit, server):
    user, held = visit(""), []
    user.page.route("**/plotly-*", lambda route: held.append(route))  # noqa: PLW0108
    user.page.goto(server.url + LAB)
    user.page.get_by_role("button", name="Input A").press("ArrowRight")
    expect(user.page).to_have_url(re.compile(r"inputs=0\.28"))
    draft = user.panel("map").locator(".rbf-draft")
    inked = draft.evaluate_handle(
        "(canvas) => canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height)"
    )
    held[0].continue_()
    expect(user.panel("map").locator(".point")).to_have_count(150)
    expect(draft).to_be_hidden()
    missed = user.panel("map").evaluate(
        """(panel, { data, width }) => {
          const corner = panel.querySelector(".rbf-box").getBoundingClientRect();
          return [...panel.querySelectorAll(".point")].filter((point) => {
            const box = point.getBoundingClientRect();
            const x = Math.floor(box.x + box.width / 2 - corner.x);
            const y = Math.floor(box.y + box.height / 2 - corner.y);
            return data[4 * (y * width + x) + 3] < 250;
          }).length;
        }""",
        inked,
    )
    assert missed == 0


@pytest.mark.parametrize(
    ("script", "answer", "words"),
    [
        ("player", {"status": 503}, r"picture's script did not load \(the server answered 503"),
        ("plotly", {"body": "<html>Please log in"}, "charts' script did not load"),
    ],
)
def test_a_failed_script_is_reported_and_fetched_again(visit, server, script, answer, words):
    user = visit("")
    user.page.route(f"**/{script}-*", lambda route: route.fulfill(**answer))
    user.page.goto(server.url + LAB)
    expect(user.page.get_by_role("alert")).to_have_text(re.compile(words))
    user.page.unroute_all()
    expect(user.panel("map").locator(".point")).to_have_count(150)
    expect(user.page.get_by_role("alert")).to_have_count(0)
    user.complaints[:] = [c for c in user.complaints if "503" not in c]


def test_a_second_visit_fetches_neither_script_and_starts_few_kinds_of_chart(visit, server):
    user = visit(LAB)
    user.open(server.url + LAB)
    sizes = user.page.evaluate(
        """performance.getEntriesByType("resource")
          .filter(({ name }) => name.includes("/component/")).map((it) => it.transferSize)"""
    )
    assert sizes == [0, 0]
    assert user.page.evaluate("Plotly.unregistered.length") > 20
