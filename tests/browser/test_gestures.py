"""What the hand does reaches Python: in time, once, and whatever the server is doing."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks import harness

TOY = (*harness.STREAMLIT[:-1], str(Path(__file__).with_name("toy_app.py")))
IMPORTS = {"PYTHONPATH": str(harness.ROOT)}


@pytest.fixture(scope="module")
def toy(browser):
    with harness.serve(TOY, env=IMPORTS) as running:
        yield running.url


def place(user):
    return [float(it) for it in user.panel("map").locator(".rbf-title").inner_text().split()]


def heard(user):
    return user.sentence.inner_text().split()


def grab(user, x, y):
    user.page.mouse.move(*user.pixel(x, y))
    user.page.mouse.down()


def test_a_held_handle_is_answered_and_its_last_place_kept_once(visit, toy):
    user = visit(toy)
    grab(user, 0.5, 0.5)
    user.page.mouse.move(*user.pixel(0.7, 0.7))
    expect(user.sentence).to_have_text("knob?")
    assert place(user) == pytest.approx([0.7, 0.7], abs=0.01)
    user.page.mouse.move(*user.pixel(0.9, 0.2), steps=10)
    user.page.mouse.up()
    expect(user.sentence).to_have_text(re.compile("knob$"))
    assert heard(user).count("knob") == 1
    assert place(user) == pytest.approx([0.9, 0.2], abs=0.01)


def test_a_slow_server_is_asked_only_on_release(visit, toy):
    user = visit(f"{toy}/?delay=1")
    grab(user, 0.5, 0.5)
    user.page.mouse.move(*user.pixel(0.6, 0.5), steps=10)
    expect(user.sentence).to_have_text("knob?")
    user.page.mouse.move(*user.pixel(0.8, 0.5), steps=10)
    user.page.mouse.up()
    expect(user.sentence).to_have_text("knob? knob")
    assert place(user) == pytest.approx([0.8, 0.5], abs=0.01)


def test_a_nudge_keeps_a_value_that_lies_beyond_its_axis(visit, toy):
    user = visit(f"{toy}/?y=7")
    left, top = user.pixel(0.5, 1)
    grab(user, 0.5, 1)
    user.page.mouse.move(left + 3, top + 3)
    user.page.mouse.up()
    user.page.get_by_role("button", name="Knob").press("ArrowRight")
    expect(user.sentence).to_have_text(re.compile("knob knob$"))
    assert place(user) == [pytest.approx(0.525, abs=0.004), 7]
    with user.new_scene():
        user.page.get_by_role("button", name="Knob").press("ArrowDown")
    assert place(user)[1] == pytest.approx(0.98, abs=0.001)


def test_a_drag_keeps_a_pause_and_quick_steps_add_up(visit, toy):
    user = visit(toy)
    user.press("Pause")
    user.drag((0.5, 0.5), (0.2, 0.2))
    expect(user.sentence).to_have_text(re.compile("knob$"))
    expect(user.player.get_by_role("button", name="Play")).to_be_visible()
    assert user.frame == 0
    user.player.get_by_role("button", name="Step").click(click_count=4)
    expect(user.player).to_have_attribute("data-frame", "4")


def test_r_restarts_without_a_rerun(visit, toy):
    user = visit(toy)
    messages = len(user.sent)
    for key in "rR":
        user.scrub(30)
        user.player.press(key)
        user.page.wait_for_timeout(100)
        assert (user.frame, len(user.sent)) == (0, messages)


def test_a_setting_has_a_named_scrubber_alone_and_a_held_key_is_told_once(visit, toy):
    user = visit(f"{toy}/?setting=1")
    transport = user.player.locator(".rbf-transport")
    expect(transport).to_have_text(re.compile(r"Knack\s*Frame 20"), use_inner_text=True)
    expect(transport.get_by_role("button")).to_have_count(0)
    user.player.get_by_role("slider", name="Knack").focus()
    for key in ["r", "Space", *["ArrowRight"] * 15]:
        user.page.keyboard.down(key)
    user.page.keyboard.up("ArrowRight")
    expect(user.sentence).to_have_text("frame frame")
    assert user.frame == 35


def test_a_fast_stroke_skips_nothing_and_waits_for_a_server_that_is_away(visit):
    port = harness.free_port()
    with harness.serve(TOY, port=port, env=IMPORTS) as first:
        user = visit(first.url)
    app, dots = user.page.get_by_test_id("stApp"), user.player.locator(".rbf-dot")
    expect(app).not_to_have_attribute("data-test-connection-state", "CONNECTED")
    user.page.keyboard.press("Escape")
    grab(user, 0.1, 0.2)
    user.page.mouse.move(*user.pixel(0.91, 0.2))
    user.page.mouse.up()
    expect(user.player.get_by_role("status")).to_contain_text("The server is away")
    expect(dots).to_have_count(25)
    with harness.serve(TOY, port=port, env=IMPORTS):
        expect(user.panel("map").locator(".point")).to_have_count(25)
        expect(dots).to_have_count(0)
        expect(user.player.get_by_role("status")).to_be_empty()
        assert heard(user) == ["brush"]
        user.page.goto("about:blank")
    user.complaints[:] = [c for c in user.complaints if not re.search("WebSocket|Client Error", c)]
