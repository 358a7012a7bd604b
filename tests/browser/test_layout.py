import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from rbf_ui.course import STOPS

PAGES = [f"/{slug}" for slug in STOPS]
OVERFLOWING = """(root) => [...root.querySelectorAll(".rbf-stage > *")]
  .filter((panel) => panel.scrollHeight > panel.clientHeight + 2).map((p) => p.dataset.panel)"""


@pytest.mark.parametrize("address", PAGES)
def test_a_page_fits_a_projector_and_a_phone_and_passes_axe(visit, address):
    dark = PAGES.index(address) % 2
    user = visit(address, color_scheme="dark" if dark else "light", reduced_motion="reduce")
    for part in (user.sentence, user.page.locator(".st-key-controls")):
        box = part.bounding_box()
        assert box["y"] + box["height"] <= 768
    assert user.player.evaluate(OVERFLOWING) == []
    violations = Axe().run(user.page, context=".rbf-player").response["violations"]
    assert [
        (v["id"], v["nodes"][0]["html"])
        for v in violations
        if v["impact"] in ("serious", "critical")
    ] == []

    user.page.set_viewport_size({"width": 390, "height": 844})
    user.page.wait_for_function("document.querySelector('.rbf-graph .main-svg').clientWidth < 390")
    assert user.page.get_by_test_id("stMain").evaluate("(it) => it.scrollWidth") <= 390


def test_reduced_motion_shows_the_result_without_playing(visit):
    user = visit("/", reduced_motion="reduce")
    assert "After 300 epochs" in user.sentence.inner_text()


def test_presenter_mode_enlarges_the_picture_and_lasts_through_the_course(visit):
    user = visit("/training")

    def sizes():
        tick = user.panel("map").locator(".xtick text").first
        font = tick.evaluate("(it) => parseFloat(it.style.fontSize)")
        return font, user.player.locator(".rbf-stage").bounding_box()["height"]

    before = sizes()
    user.page.get_by_text("Presenter").click()
    expect(user.page.get_by_text("How it works")).to_have_count(0)
    user.page.wait_for_function(
        f"parseFloat(document.querySelector('.xtick text').style.fontSize) > {before[0]}"
    )
    assert sizes()[1] > before[1]
    user.page.get_by_role("link", name="Next").click()
    expect(user.panel("fit")).to_be_visible()
    assert user.link["present"] == "1"
