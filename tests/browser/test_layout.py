import pytest
from playwright.sync_api import expect

from rbf_ui.course.contents import LABS
from tests.test_docs import PLAN

PAGES = [f"/{stop.slug}?present=0" for stop in LABS]
CROWDED = (
    "/?data=drawn&present=1",
    "/?data=penguins&pin=k%3D5",
    "/least_squares?view=descent&heuristic=0",
    "/width?data=motorcycle&solver=sgd&map=1&present=1",
    "/bank?step=honest&present=1",
    "/bank?view=rivals",
)
CLIPPED = """() => [...document.querySelectorAll(".rbf-stage > *, .st-key-controls, .rbf-menu")]
  .filter((it) => it.scrollHeight > it.clientHeight + 2 || it.scrollWidth > it.clientWidth + 2)
  .map((it) => it.dataset.panel ?? it.className)"""


def assert_fits(user):
    user.settle()
    for part in (user.sentence, user.page.locator(".st-key-controls, .rbf-card")):
        box = part.bounding_box()
        assert box["y"] + box["height"] <= user.page.viewport_size["height"], user.page.url
    assert user.page.evaluate(CLIPPED) == [], user.page.url


def resize(user, width, height):
    user.page.set_viewport_size({"width": width, "height": height})
    user.page.wait_for_function(
        """[...document.querySelectorAll(".rbf-graph .svg-container > svg:first-child")]
        .every((it) => it.clientWidth === it.closest(".rbf-box").clientWidth)"""
    )


@pytest.mark.parametrize("address", PAGES)
def test_a_page_fits_two_projectors_and_a_phone_and_passes_axe(visit, address):
    dark = PAGES.index(address) % 2
    user = visit(address, color_scheme="dark" if dark else "light", reduced_motion="reduce")
    assert_fits(user)
    user.assert_accessible()

    resize(user, 1920, 1080)
    assert_fits(user)
    resize(user, 390, 844)
    assert user.page.evaluate(CLIPPED) == []
    assert user.page.get_by_test_id("stMain").evaluate("(it) => it.scrollWidth") <= 390


@pytest.mark.parametrize(
    "addresses", [[link for *_, link in PLAN[:-1]], CROWDED], ids=["plan", "crowded"]
)
def test_each_step_of_a_class_fits_a_projector(visit, server, addresses):
    user = visit("", reduced_motion="reduce")
    for address in addresses:
        user.open(server.url + address)
        assert_fits(user)


def test_in_presenter_mode_nothing_covers_a_control(visit, server):
    user = visit("", reduced_motion="reduce", viewport={"width": 1280, "height": 720})
    for address in ("/?data=drawn", "/training?k=15", "/bank?step=honest", "/curves?k=10"):
        user.open(f"{server.url}{address}&present=1")
        assert_fits(user)
        header, controls = (
            user.page.locator(it).bounding_box() for it in ("header.rbf-header", ".st-key-controls")
        )
        assert header["y"] + header["height"] <= controls["y"]


def test_a_finger_drags_a_handle_on_a_phone(visit):
    user = visit("/fields?k=12", viewport={"width": 390, "height": 844}, has_touch=True)
    screen = user.page.context.new_cdp_session(user.page)
    with user.new_scene():
        for kind, at in (("Start", (0.82, 0.25)), ("Move", (0.6, 0.4)), ("Move", (0.5, 0.5))):
            point = dict(zip("xy", user.pixel(*at), strict=True))
            screen.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [point]}
            )
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    moved = [float(number) for number in user.link["inputs"].split("_")[-2:]]
    assert moved == pytest.approx([0.5, 0.5], abs=0.02)


def test_reduced_motion_shows_the_result_without_playing(visit):
    user = visit("/", reduced_motion="reduce")
    assert "After 300 epochs" in user.sentence.inner_text()


def test_presenter_mode_enlarges_the_picture_and_lasts_through_the_course(visit):
    user = visit("/training?k=15")

    def sizes():
        tick = user.panel("map").locator(".xtick text").first
        font = tick.evaluate("(it) => parseFloat(it.style.fontSize)")
        return font, user.panel("map").locator(".nsewdrag").bounding_box()["height"]

    before = sizes()
    user.page.get_by_text("Presenter").click()
    expect(user.page.get_by_text("The code that runs")).to_have_count(0)
    user.page.wait_for_function(
        f"parseFloat(document.querySelector('.xtick text').style.fontSize) > {before[0]}"
    )
    assert sizes()[1] > before[1]
    user.press("Export")
    assert user.download("The animation").count(b"rbf-player")
    user.page.keyboard.press("Escape")
    user.page.get_by_role("link", name="Next").click()
    expect(user.panel("fit")).to_be_visible()
    assert user.link["present"] == "1"
