"""Lesson 4 under the hand."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from rbf_core.data import datasets


def test_g_tells_its_values_and_keeps_its_rows_when_a_center_is_dragged(visit):
    user = visit("/least_squares?k=2&placed=0.1_0.1_0.9_0.9&heuristic=0&sigma=0.4")
    data, tip = datasets.load("moons"), user.player.locator(".rbf-tooltip:visible")
    leftmost = min(data.X[data.y == 1].tolist())  # the first point of class B has row 76

    def expect_entry(center):
        user.page.mouse.move(*user.pixel(1, 75.5, "design"))
        expect(tip).to_contain_text(f"Row 76 at ({leftmost[0]:.2f}, {leftmost[1]:.2f}), unit 1")
        expect(user.player).to_have_attribute("data-lit", "0")
        phi = np.exp(-(np.subtract(leftmost, center) ** 2).sum() / 0.32)
        assert float(tip.inner_text().rpartition(": ")[2]) == pytest.approx(phi, abs=0.01)

    expect_entry((0.1, 0.1))
    user.drag((0.1, 0.1), (0.3, 0.8))
    expect(user.page).not_to_have_url(re.compile("placed=0.1_0.1"))
    user.settle()
    expect_entry((0.3, 0.8))
    with user.new_scene():
        user.page.mouse.click(*user.pixel(*leftmost))
    expect(user.panel("row")).to_contain_text("Row 76 of GW")
    expect(user.panel("row").locator("tr").last).to_have_text(re.compile(r"target\s*1"))


def test_xor_is_solved_again_when_a_center_is_dragged(visit):
    user = visit("/least_squares?view=xor&pair=0_0.5_1_0.5")
    expect(user.sentence).to_contain_text("land on the same spot")
    user.drag((0, 0.5), (0, 0))
    user.drag((1, 0.5), (1, 1))
    expect(user.sentence).to_contain_text("4 of the 4")
    expect(user.panel("numbers").locator("tr").last).to_contain_text("−2.")
