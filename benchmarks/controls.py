"""Every control of every page, from its release to the new picture, timed in Chromium.

One part runs alone as `python -m benchmarks.controls steps|bank|usual|largest`.
"""

import random
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from statistics import median
from typing import Any
from urllib.parse import quote

import numpy as np
from playwright.sync_api import Locator, Page

from benchmarks.harness import chromium, new_page, serve, slide, visit
from benchmarks.report import chosen, heading, row
from rbf_core.data import datasets, drawing
from rbf_ui.course.contents import path
from rbf_ui.lessons.bank.settings import STAGES, VIEWS

Uses = Iterable[Callable[[], None]]

USUAL = (
    "/?",
    "/?solver=lstsq",
    "/?solver=adam",
    "/?data=drawn",
    "/neuron?",
    "/neuron?view=sum",
    "/fields?",
    "/kmeans?",
    "/least_squares?",
    "/least_squares?view=descent",
    "/least_squares?view=relief",
    "/least_squares?view=xor",
    "/least_squares?view=svm",
    "/training?",
    "/width?",
    "/width?solver=ridge",
    "/width?solver=sgd",
    "/width?data=sine",
    "/curves?",
    "/bank?",
    "/bank?view=far",
    "/forecast?",
    "/anomalies?",
    "/your_data?auto=0",
)
LARGEST = (
    "/?data=blobs5&k=60&epochs=2000",
    "/?data=blobs5&k=60&epochs=2000&solver=adam",
    "/?data=blobs5&k=60&solver=lstsq",
    "/?data=drawn&k=60&epochs=2000",
    "/?data=drawn&k=60&epochs=2000&solver=adam",
    "/?data=drawn&k=60&epochs=2000&solver=adam&normalized=1",
    "/?data=drawn&k=60&epochs=2000&solver=adam&normalized=1&basis=thin_plate",
    "/neuron?view=sum&data=motorcycle&k=94",
    "/fields?data=ripley&k=28&sigma=0.01",
    "/kmeans?k=20",
    "/least_squares?data=blobs5&k=40",
    "/least_squares?data=blobs5&k=40&view=descent&epochs=2000",
    "/least_squares?data=blobs5&k=40&view=svm",
    "/training?k=28&epochs=5000",
    "/training?k=28&epochs=5000&validate=1",
    "/width?data=blobs5&k=150",
    "/width?data=blobs5&k=150&solver=sgd&epochs=2000",
    "/width?data=drawn&k=150",
    "/width?data=drawn&k=150&solver=sgd&epochs=2000",
    "/forecast?k=100&window=24",
    "/anomalies?k=100",
)

# Notes the time from the last release or key to the frame after a new scene is drawn.
STOPWATCH = """
for (const name of ["pointerup", "keydown"]) {
  addEventListener(name, (event) => (window.released = event.timeStamp), true);
}
new MutationObserver(() =>
  requestAnimationFrame(() => (window.took ??= performance.now() - window.released)),
).observe(document, { subtree: true, attributeFilter: ["data-scene"] });
"""
RESEED = """(seed) => {
  history.replaceState(null, "", location.href.replace(/([?&]seed=)\\d+/, `$1${seed}`));
  window.released = performance.now();
  dispatchEvent(new PopStateEvent("popstate"));
}"""
WATCH_PROGRESS = """() => {
  window.progressed = false;
  const look = () => (window.progressed ||= !!document.querySelector("[data-testid=stProgress]"));
  new MutationObserver(look).observe(document, { subtree: true, childList: true });
}"""
# A control that lands on the value that it had brings no new picture.
ANSWERED = """window.took !== null || (performance.now() - window.released > 1200 &&
  document.querySelector("[data-test-script-state=notRunning]"))"""


class Stopwatch:
    """Times uses of a page's controls, and counts the bytes that each one brings."""

    def __init__(self, page: Page, url: str) -> None:
        self.page, self.url, self.sizes = page, url, [0]
        page.add_init_script(STOPWATCH)
        page.on("websocket", lambda socket: socket.on("framereceived", self._count))

    def _count(self, frame: bytes | str) -> None:
        self.sizes[-1] += len(frame)

    def open(self, address: str, drawn: int = 150) -> None:
        """On a seed that no cache has seen."""
        seed = random.randrange(1, 90 if "bank" in address else 99_000)
        points = f"&points={quote(_drawing(drawn))}" if "drawn" in address else ""
        visit(self.page, f"{self.url}{address}&seed={seed}{points}")
        self.page.get_by_role("button", name="Export", exact=True).wait_for()
        self.page.wait_for_timeout(500)

    def time(self, uses: Uses) -> list[tuple[float, int]]:
        """The milliseconds and bytes of each use that changed the picture."""
        results = []
        for use in uses:
            self.sizes.append(0)
            self.page.evaluate("window.took = null")
            use()
            self.page.wait_for_function(ANSWERED, timeout=120_000, polling=100)
            self.page.wait_for_timeout(120)
            if (took := self.page.evaluate("window.took")) is not None:
                results.append((took, self.sizes[-1]))
        return results


def _drawing(count: int) -> str:
    points: drawing.Drawing = ()
    for seed in range(4):
        data = datasets.load("blobs5", 0.3, seed)
        for label in np.unique(data.y):
            points = drawing.add(points, data.X[data.y == label], int(label))
    return drawing.encode(points[:count])


def _drag(page: Page, by: int) -> None:
    if box := page.locator(".rbf-handle").first.bounding_box():
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + by, y + by / 2)
        page.mouse.up()


def _choose(page: Page, box: Locator, place: int) -> None:
    box.click()
    options = page.get_by_role("option")
    options.first.wait_for()
    options.nth(place % options.count()).click()


def _reseed(page: Page) -> None:
    """Through the link, because some labs fold their Seed away."""
    page.evaluate(RESEED, random.randrange(99_000))


def _type(box: Locator, number: int) -> None:
    box.get_by_role("spinbutton").fill(str(number))
    box.page.get_by_role("heading", level=1).click()


def _label(control: Locator) -> str:
    labels = control.get_by_test_id("stWidgetLabel")
    return (labels if labels.count() else control).first.inner_text().split(" (")[0].strip()


def _by_hand(page: Page, area: Locator) -> Iterator[tuple[str, Uses]]:
    """The sliders, the handles, and clicks on the picture."""
    for slider in area.get_by_test_id("stSlider").all():
        if slider.is_visible() and slider.locator("input").is_enabled():
            places = (0.1, 0.7, 0.2, 0.55, 0.3, 0.62, 0.15, 0.47)
            yield _label(slider), [partial(slide, page, slider, at) for at in places]
    if page.locator(".rbf-handle").count():
        yield "drag", [partial(_drag, page, by) for by in (30, -50, 40, -25, 35, -45)]
    if (pad := page.locator(".rbf-pad").filter(visible=True)).count():
        spots: list[Any] = [{"x": 60 * n, "y": 420 - 50 * n} for n in range(1, 7)]
        yield "click", [partial(pad.click, position=spot) for spot in spots]


def _others(page: Page, area: Locator) -> Iterator[tuple[str, Uses]]:
    """Lists, typed numbers, switches and buttons."""
    for box in area.get_by_test_id("stSelectbox").filter(visible=True).all():
        if (opener := box.get_by_role("combobox")).is_enabled():
            uses = 3 if _label(box) in ("Data", "Stage") else 1
            yield _label(box), [partial(_choose, page, opener, 1 + n) for n in range(uses)]
    for box in area.get_by_test_id("stNumberInput").filter(visible=True).all():
        if box.get_by_role("spinbutton").is_enabled():
            yield _label(box), [partial(_type, box, random.randrange(1, 27))]
    pressed = "[data-testid=stCheckbox] label, [data-testid=stButton] button:enabled"
    unchosen = "[data-testid=stButtonGroup] button[aria-checked=false]"
    for button in area.locator(f"{pressed}, {unchosen}").filter(visible=True).all():
        yield _label(button), [button.click]


def _each_control(watch: Stopwatch, address: str, more: bool) -> None:
    page, area = watch.page, watch.page.locator(".st-key-controls")

    def open_fresh() -> None:
        watch.open(address)
        if more:
            area.get_by_text("More").click()
            area.get_by_text("Basis function").wait_for()
            page.wait_for_timeout(300)

    open_fresh()
    count = len(list(_others(page, area)))
    sliders = {name: watch.time(uses) for name, uses in _by_hand(page, area)}
    others = {}
    for place in range(count):  # one of these can replace the rest, so each gets a fresh page
        open_fresh()
        name, uses = list(_others(page, area))[place]
        others[name] = watch.time(uses)

    def medians(group: dict[str, list[tuple[float, int]]]) -> str:
        timed = {name: [took for took, _ in results] for name, results in group.items() if results}
        return ", ".join(f"{name} {median(times):,.0f}" for name, times in timed.items())

    row(
        f"`{address.rstrip('?')}`" + ", under More" * more,
        round(median(took for results in sliders.values() for took, _ in results)),
        medians(sliders),
        medians(others),
        round(max(size for results in sliders.values() for _, size in results) / 1000),
    )


def usual(watch: Stopwatch) -> None:
    """Each control, from the settings that a page opens with."""
    columns = "Page", "Median", "Sliders and drags", "Other controls", "Most KB"
    heading("Release to new picture (ms)", *columns)
    _each_control(watch, "/?", more=True)
    for address in USUAL:
        _each_control(watch, address, more=False)


def largest(watch: Stopwatch) -> None:
    """A new seed changes the centers, the weights and generated data all at once."""
    heading("At the largest settings, on a new seed", "Page", "Median (ms)", "Most KB")
    for address in LARGEST:
        watch.open(address, drawn=drawing.MOST_POINTS)
        times, sizes = zip(*watch.time([partial(_reseed, watch.page)] * 5), strict=True)
        row(f"`{address}`", round(median(times)), round(max(sizes) / 1000))


def steps(watch: Stopwatch) -> None:
    """Next through the whole course. The first visitor has every picture computed."""
    columns = "Visitor", "Within a lesson: median", "p95", "Slowest", "To the next lesson: median"
    heading("From Next to the step's picture (ms)", *columns)
    page, route = watch.page, path()[1:-1]
    within = np.array([here[0] == after[0] for here, after in pairwise(route)])
    onward = page.get_by_test_id("rbf-step").get_by_role("button", name="Next")
    for visitor in ("The first", "Any other"):
        visit(page, f"{watch.url}/{route[0][0]}")
        page.get_by_role("button", name="Export", exact=True).wait_for()
        page.wait_for_timeout(2000)
        times = np.array([took for took, _ in watch.time([onward.click] * len(within))])
        inside = np.percentile(times[within], [50, 95, 100])
        row(visitor, *(round(took) for took in (*inside, np.median(times[~within]))))


def bank(watch: Stopwatch) -> None:
    """Every stage and view of Bank's lab, which its first visitor has to train."""
    heading("Bank (ms)", "Choice", "The first visitor", "With a progress bar", "Any other")
    page, seed, visits = watch.page, random.randrange(1, 90), []
    choices = [("Stage of the recipe", it) for it in [*STAGES.values()][1:]]
    choices += [("View", it) for it in [*VIEWS.values()][1:]]
    for _ in range(2):
        visit(page, f"{watch.url}/bank?seed={seed}")
        page.get_by_role("button", name="Export", exact=True).wait_for()
        visits.append(results := list[tuple[float, bool]]())
        for label, option in choices:
            page.get_by_role("combobox", name=label).click()
            page.evaluate(WATCH_PROGRESS)
            ((took, _),) = watch.time([page.get_by_role("option", name=option).click])
            results.append((took, page.evaluate("window.progressed")))
    for (_, option), (first, progressed), (other, _) in zip(choices, *visits, strict=True):
        row(option, round(first), "yes" if progressed else "no", round(other))


PARTS = {part.__name__: part for part in (steps, bank, usual, largest)}


def main(names: Sequence[str] = ()) -> None:
    with chromium() as browser, serve() as server:
        watch = Stopwatch(new_page(browser), server.url)
        for name in chosen(names, PARTS):
            PARTS[name](watch)


if __name__ == "__main__":
    main(sys.argv[1:])
