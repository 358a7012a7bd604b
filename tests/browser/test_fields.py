"""Lesson 2 under the hand."""

import pytest
from playwright.sync_api import expect


def test_a_unit_lights_up_in_every_panel_and_a_click_is_worked_out(visit):
    user = visit("/fields?k=12", reduced_motion="reduce")
    table = user.panel("numbers")
    center = table.locator("tr[data-item='4'] td").nth(1).inner_text().strip("()").split(",")
    before = {name: user.panel(name).screenshot() for name in ("net", "bars")}
    user.page.mouse.move(*user.pixel(*map(float, center)))
    expect(user.player).to_have_attribute("data-lit", "4")
    expect(table.locator("tr.rbf-lit td").first).to_have_text("5")
    assert all(user.panel(name).screenshot() != shot for name, shot in before.items())

    with user.new_scene():
        user.page.mouse.click(*user.pixel(*map(float, center)))
    assert float(table.locator("tr[data-item='4'] td").last.inner_text()) == pytest.approx(1, 0.01)
