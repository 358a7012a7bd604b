"""Lesson 5 under the hand."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("width", [1366, 390])
def test_a_click_is_worked_out_in_tables_that_are_not_cut_off(visit, width):
    size = {"width": width, "height": 768}
    user = visit("/training?k=15", viewport=size, reduced_motion="reduce")
    with user.new_scene():
        user.page.mouse.click(*user.pixel(0.5, 0.76))
    expect(user.sentence).to_contain_text("so moderate")
    nearest = user.panel("trace").locator("tbody tr").first
    expect(nearest).to_contain_text("3 at (0.5, 0.7)")
    nearest.hover()
    expect(user.player).to_have_attribute("data-lit", "2")
    hidden = "(all) => all.map((it) => it.scrollWidth - it.clientWidth)"
    assert user.player.locator(".rbf-table").evaluate_all(hidden) == [0, 0, 0]
