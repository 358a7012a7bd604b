"""Lesson 3 under the hand."""

import re

import pytest
from playwright.sync_api import expect


def test_a_drag_and_a_click_keep_the_pause(visit):
    user = visit("/kmeans?k=2&start=0.1_0.1_0.9_0.9")
    user.player.press("Home")
    user.drag((0.1, 0.1), (0.3, 0.6))
    user.page.mouse.click(*user.pixel(0.95, 0.5))
    expect(user.page).not_to_have_url(re.compile("_0.9_0.9"))
    user.settle()
    start = [float(it) for it in user.link["start"].split("_")]
    assert start == pytest.approx([0.3, 0.6, 0.95, 0.5], abs=0.01)
    user.page.wait_for_timeout(300)
    assert user.frame == 0
    expect(user.page.get_by_role("button", name="Play", exact=True)).to_be_visible()

    for _ in range(3):
        user.press("Step")
    expect(user.player).to_have_attribute("data-frame", "3")
    expect(user.panel("map")).to_contain_text("Round 2: assign")
