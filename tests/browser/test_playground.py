import pytest
from playwright.sync_api import expect

from rbf_core.data import drawing


def drawn(user):
    user.settle()
    return drawing.decode(user.link["points"])


def test_a_click_works_a_point_out_and_more_settings_fold_away(visit):
    user = visit("/", reduced_motion="reduce")
    assert user.page.locator(".st-key-controls").get_by_role("slider").count() == 5
    with user.new_scene():
        user.page.mouse.click(*user.pixel(0.3, 0.9))
    assert [float(it) for it in user.link["point"].split("_")] == pytest.approx(
        [0.3, 0.9], abs=0.01
    )
    expect(user.panel("sum")).to_contain_text("The largest score wins: class A")
    user.press("Hide the sum")
    user.slide("Units K", 0.5)  # this reruns the picture alone, and Pin must still know of it
    user.settle()
    user.press("Pin this run")
    expect(user.panel("pinned")).to_contain_text(f"K = {user.link['k']},")
    user.page.get_by_text("More", exact=True).click()
    user.choose("Centers", "Greedy")
    expect(user.panel("pinned")).to_contain_text("k-means centers")
    expect(user.panel("map")).to_contain_text("Greedy centers")
    user.press("Unpin")
    expect(user.panel("pinned")).to_have_count(0)


def test_a_drawing_is_undone_a_stroke_at_a_time_and_outlasts_reloads(visit):
    user = visit("/")
    user.choose("Data", "Draw your own")
    user.drag((0.1, 0.8), (0.9, 0.8))
    expect(user.sentence).to_contain_text("Add points of a second class")
    first = drawn(user)
    user.choose("Tool", "class E")
    user.drag((0.1, 0.2), (0.9, 0.2))
    expect(user.sentence).to_contain_text("100% of the points")
    both = drawn(user)
    user.choose("Tool", "Move")
    user.drag((0.1, 0.8), (0.5, 0.5))
    assert abs(drawn(user)[0][1] - 500) < 10
    for button, expected in (("Undo", both), ("Undo", first), ("Redo", both)):
        with user.new_scene():
            user.press(button)
        assert drawn(user) == expected

    user.open(user.page.url)
    expect(user.page.get_by_role("button", name="Undo")).to_be_disabled()
    user.choose("Data", "Two moons")
    user.open(user.page.url)
    user.settle()
    user.choose("Data", "Draw your own")
    assert drawn(user) == both

    user.press("File")
    saved, other = user.download("Download the drawing"), visit("/width?data=drawn")
    assert drawn(other) == ()
    other.press("File")
    with other.new_scene():
        other.upload(saved, "drawing.csv", "Load a drawing")
    assert drawn(other) == both


def test_quick_taps_and_the_keyboard_all_draw(visit):
    user = visit("/?data=drawn", has_touch=True)
    for place in [user.pixel(step / 10, 0.3) for step in range(1, 9)]:
        user.page.touchscreen.tap(*place)
    user.page.get_by_role("application").press("Enter")
    expect(user.panel("map").locator(".point")).to_have_count(9)


def test_export_comes_back_with_the_picture(visit, server):
    user = visit("")
    user.page.goto(f"{server.url}/?data=yours")
    expect(user.page.get_by_text("uploads never travel in links")).to_be_visible()
    user.page.get_by_role("combobox", name="Data").click()
    user.page.get_by_role("option", name="Two moons").click()
    expect(user.sentence).to_be_visible()
    user.press("Export")
    assert b"rbf-player" in user.download("The animation")
