"""The width lab in a real browser."""

from playwright.sync_api import expect


def test_scrubbing_fifty_repeats_asks_the_server_nothing_until_release(visit):
    user = visit("/width?repeat=1")
    user.settle()
    expect(user.panel("rules")).to_contain_text("Do per-unit widths beat one good σ?")
    box, scene = user.player.locator("input[type=range]").bounding_box(), user.scene
    middle, sent = box["y"] + box["height"] / 2, len(user.sent)
    user.page.mouse.move(box["x"] + box["width"] / 2, middle)
    user.page.mouse.down()
    user.page.mouse.move(box["x"] + 2, middle, steps=10)
    expect(user.sentence).to_contain_text("The one sample on show: gaps.")
    assert len(user.sent) == sent
    user.page.mouse.up()
    user.page.wait_for_url("**sigma=0.01&**")
    assert user.scene == scene


def test_another_setting_goes_on_the_scrubber_and_survives_a_reload(visit):
    user = visit("/width?k=15")
    user.choose("Sweep", "Units K")
    user.scrub(18)
    expect(user.sentence).to_contain_text("Memorizing")
    user.page.wait_for_url("**k=150&**")
    user.open(user.page.url)
    expect(user.sentence).to_contain_text("Memorizing")
    user.choose("Sweep", "Width σ")
    expect(user.panel("fit")).to_contain_text("150 units")


def test_a_click_on_the_map_loads_that_network(visit):
    user = visit("/width?map=1")
    user.settle()
    with user.new_scene():
        user.page.mouse.click(*user.pixel(1, 2, "grid"))
    expect(user.sentence).to_contain_text("Gaps")
    user.page.wait_for_url("**k=5&sigma=0.02&**")
