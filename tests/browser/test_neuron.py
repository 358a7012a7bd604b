import pytest
from playwright.sync_api import expect


def middle_of(handle):
    box = handle.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_width_handle_keeps_its_side_and_returns_to_the_curve_at_its_limit(visit):
    user = visit("/neuron?center=0.7&width=0.24")
    user.settle()
    handle = user.player.locator("[data-handle=width-0]")
    with user.new_scene():
        handle.press("ArrowRight")
    expect(user.sentence).to_contain_text("0.22²")
    assert middle_of(handle) == pytest.approx(user.pixel(0.48, 0.607, "bump"), abs=2)

    for _ in range(2):  # the second drag changes no setting
        user.page.mouse.move(*middle_of(handle))
        user.page.mouse.down()
        user.page.mouse.move(*user.pixel(0.02, 0.607, "bump"), steps=4)
        user.page.mouse.up()
        expect(user.sentence).to_contain_text("0.5²")
        user.settle()
        user.page.wait_for_timeout(300)
        assert middle_of(handle) == pytest.approx(user.pixel(0.2, 0.607, "bump"), abs=2)


def test_a_nudge_keeps_the_weight_of_a_bump_beyond_the_axis(visit):
    user = visit("/neuron?view=sum&bumps=0.15_0.5_0.5_8_0.85_-0.4")
    user.settle()
    left, top = middle_of(user.player.locator("[data-handle=bumps-1]"))
    with user.new_scene():
        user.page.mouse.move(left, top)
        user.page.mouse.down()
        user.page.mouse.move(left + 6, top, steps=2)
        user.page.mouse.up()
    user.settle()
    center, weight = map(float, user.link["bumps"].split("_")[2:4])
    assert center > 0.5 and weight == pytest.approx(8, abs=0.05)


def test_a_hand_fit_is_solved(visit):
    user = visit("/neuron?view=sum")
    user.drag((0.5, 0.5), (0.7, -0.8), "fit")
    expect(user.sentence).to_contain_text("Negative weights: 2 of 3")
    user.press("Solve")
    expect(user.panel("fit")).to_contain_text("3 bumps, solved")
