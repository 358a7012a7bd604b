import pytest
from playwright.sync_api import expect


def type_in(user, label, text):
    with user.new_scene():
        box = user.page.get_by_role("spinbutton", name=label, exact=True)
        box.fill(text)
        box.press("Enter")


def test_values_are_typed_scrubbed_and_clicked(visit):
    user = visit("/curves?points=63&noise=0&solver=kernel&sigma=0.2")
    user.settle()
    type_in(user, "Read the fit at x", "0.75")
    expect(user.panel("table")).to_contain_text("At x = 0.75 the fit is 0.920834.")
    with user.new_scene():
        user.page.mouse.click(*user.pixel(4, 0, "fit"))
    assert float(user.link["x"]) == pytest.approx(4, abs=0.02)

    type_in(user, "Width σ", "0.2137")
    expect(user.player).to_contain_text("σ = 0.2137")
    with user.new_scene():
        user.scrub(int(user.frame) + 2)
    expect(user.panel("fit")).to_contain_text("63 units, σ = 0.3")
    expect(user.page.get_by_role("spinbutton", name="Width σ")).to_have_value("0.3")


def test_folded_controls_stay_open_while_they_are_used(visit):
    user = visit("/curves?points=63&noise=0")
    user.settle()
    user.page.get_by_role("button", name="Centers and widths").click()
    user.choose("Centers", "Greedy")
    type_in(user, "Error goal", "0.004")
    expect(user.sentence).to_contain_text("Greedy selection stops at 6 units.")
    expect(user.page.get_by_test_id("stDataFrame")).to_be_attached()


def test_a_drawing_is_fitted_and_undone_after_a_reload(visit):
    user = visit("/curves?data=drawn")
    user.settle()
    user.drag((1, -1), (5, 2), "fit")
    expect(user.panel("errors")).to_be_visible()
    one_stroke = user.link["drawing"]
    with user.new_scene():
        user.page.mouse.click(*user.pixel(8, 0, "fit"))
    user.page.wait_for_url(lambda url: url.count("%2A") + url.count("*") == 2)
    user.open(user.page.url)
    with user.new_scene():
        user.press("Undo")
    user.page.wait_for_url(lambda url: url.count("%2A") + url.count("*") == 1)
    assert user.link["drawing"] == one_stroke
