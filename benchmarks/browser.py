"""Every page and control, timed in Chromium."""

import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page
from playwright.sync_api import TimeoutError as NoAnswer

from benchmarks.harness import PLAYER, chromium, new_page, serve, slide, visit
from benchmarks.report import heading, row

ANIMATED = (
    "/?",
    "/?solver=adam",
    "/kmeans?k=12",
    "/least_squares?view=descent",
    "/training?",
    "/forecast?",
)
SCRUBBED = ("/width?", "/width?data=sine", "/bank?")
USUAL = (
    "/?",
    "/?solver=lstsq",
    "/?solver=adam",
    "/neuron?",
    "/neuron?view=sum",
    "/fields?",
    "/kmeans?",
    "/least_squares?",
    "/least_squares?view=descent",
    "/least_squares?view=svm",
    "/training?",
    "/width?",
    "/width?solver=ridge",
    "/width?solver=sgd",
    "/width?data=sine",
    "/bank?",
    "/forecast?",
    "/anomalies?",
    "/your_data?auto=0",
)
LARGEST = (
    "/?data=blobs5&k=60&epochs=2000",
    "/?data=blobs5&k=60&epochs=2000&solver=adam",
    "/?data=blobs5&k=60&solver=lstsq",
    "/kmeans?k=20",
    "/least_squares?data=blobs5&k=40",
    "/training?k=28&epochs=5000",
    "/width?data=blobs5&k=150",
    "/width?data=blobs5&k=150&solver=sgd",
    "/forecast?k=100&window=24",
    "/anomalies?k=100",
)

# Notes the time from the last release of the pointer to the frame after a new scene is drawn.
STOPWATCH = """
addEventListener("pointerup", (event) => (window.released = event.timeStamp), true);
new MutationObserver(() =>
  requestAnimationFrame(() => (window.took ??= performance.now() - window.released)),
).observe(document, { subtree: true, attributeFilter: ["data-scene"] });
"""
FIRST_PAINT = """
new MutationObserver(() => requestAnimationFrame(() => (window.painted ??= performance.now())))
  .observe(document, { subtree: true, attributeFilter: ["data-frame"] });
"""
# Counts the frames in which the picture moved, for three seconds.
FRAME_RATE = """(root) => new Promise((done) => {
  let [moves, last, start] = [0, null, null];
  requestAnimationFrame(function tick(now) {
    start ??= now;
    moves += last !== null && root.dataset.frame !== last;
    last = root.dataset.frame;
    now - start < 3000 ? requestAnimationFrame(tick) : done((1000 * moves) / (now - start));
  });
})"""
# Sets the scrubber to a new place in every frame, and gives the mean time of a picture.
SCRUBBING = """async (root) => {
  const [bar, count] = [root.querySelector("input[type=range]"), 90];
  const start = await new Promise(requestAnimationFrame);
  for (let step = 1; step <= count; step++) {
    bar.value = step % (Number(bar.max) + 1);
    bar.dispatchEvent(new Event("input"));
    await new Promise(requestAnimationFrame);
  }
  return (performance.now() - start) / count;
}"""


def first_picture(browser: Browser) -> None:
    """With an empty browser cache, on a server that has had no visitor and on one that has."""
    heading(
        "First picture (s)", "Page", "Cold server", "Warm server", "Warm, before axes and points"
    )
    for path in ("/", "/kmeans", "/training", "/width", "/bank", "/your_data"):
        with TemporaryDirectory() as empty, serve(env={"NUMBA_CACHE_DIR": empty}) as server:
            times, early = [], []
            for _ in range(4):
                page = new_page(browser)
                page.add_init_script(FIRST_PAINT)
                started = time.perf_counter()
                visit(page, server.url + path)
                times.append(time.perf_counter() - started)
                early.append(page.evaluate("window.painted") / 1000)
                page.context.close()
                time.sleep(0.5)
        row(f"`{path}`", times[0], median(times[1:]), median(early[1:]))


def playback(browser: Browser, url: str) -> None:
    """Frames per second, and milliseconds per scrubbed picture."""
    heading("Playback and scrubbing", "Page", "Frames/s", "CPU ÷ 4", "Scrub (ms)", "CPU ÷ 4")
    page = new_page(browser)
    devtools = page.context.new_cdp_session(page)
    for path in (*ANIMATED, *SCRUBBED):
        visit(page, url + path)
        player, rates, scrubs = page.locator(PLAYER), [], []
        for slowdown in (1, 4):
            devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
            scrubs.append(float(player.evaluate(SCRUBBING)))
            if path in ANIMATED:
                page.get_by_role("button", name="Restart").click()
                page.get_by_role("button", name="Play", exact=True).click()
            rates.append(float(player.evaluate(FRAME_RATE)) if path in ANIMATED else "")
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        row(f"`{path.rstrip('?')}`", *rates, *scrubs)
    page.context.close()


def _timed(page: Page, action: Callable[[], None]) -> float | None:
    page.evaluate("window.took = null")
    action()
    try:
        page.wait_for_function("window.took !== null", timeout=1500, polling=100)
    except NoAnswer:  # the control landed on the value that it had
        return None
    page.wait_for_timeout(120)
    return float(page.evaluate("window.took"))


def _drag(page: Page, by: int) -> None:
    box = page.locator(".rbf-handle").first.bounding_box()
    if box:
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + by, y + by / 2)
        page.mouse.up()


def _actions(page: Page) -> Iterator[tuple[str, list[Callable[[], None]]]]:
    """Each control of the page, with some uses of it."""
    controls = page.locator(".st-key-controls")
    for slider in controls.get_by_test_id("stSlider").all():
        if slider.locator("input").is_enabled():
            name = slider.get_by_test_id("stWidgetLabel").inner_text().split(" (")[0].strip()
            yield name, [partial(slide, page, slider, at) for at in (0.1, 0.7, 0.2, 0.55, 0.3)]
    if page.locator(".rbf-handle").count():
        yield "drag", [partial(_drag, page, by) for by in (30, -50, 40)]


def _choose(page: Page, label: str, place: int) -> None:
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option").nth(place).click()


def _reseed(page: Page) -> None:
    page.get_by_role("spinbutton", name="Seed").fill(str(random.randrange(99_000)))
    page.get_by_test_id("stNumberInputStepUp").first.click()


def controls(browser: Browser, url: str) -> None:
    """From the release of a control to the new picture, on seeds that no cache has seen."""
    page, sizes = new_page(browser), [0]
    page.add_init_script(STOPWATCH)

    def count(frame: bytes | str) -> None:
        sizes[-1] += len(frame)

    page.on("websocket", lambda socket: socket.on("framereceived", count))

    def measure(actions: list[Callable[[], None]]) -> list[float]:
        times = []
        for action in actions:
            sizes.append(0)
            times.append(_timed(page, action))
        return [time for time in times if time is not None]

    def open_fresh(path: str) -> None:
        seed = random.randrange(1, 90) if "bank" in path else random.randrange(1, 99_000)
        visit(page, f"{url}{path}&seed={seed}")
        page.wait_for_timeout(700)
        sizes[:] = [0]

    heading("Release to new picture (ms)", "Page", "Median", "By control", "Most KB")
    for path in USUAL:
        open_fresh(path)
        times = {name: measure(actions) for name, actions in _actions(page)}
        if page.get_by_role("combobox", name="Data").count():
            times["Data"] = measure([partial(_choose, page, "Data", place) for place in (1, 0)])
        each = ", ".join(f"{name} {median(some):.0f}" for name, some in times.items() if some)
        overall = median(time for some in times.values() for time in some)
        row(f"`{path.rstrip('?')}`", round(overall), each, round(max(sizes) / 1000))
    heading("At the largest settings, on a new seed", "Page", "Median (ms)", "Most KB")
    for path in LARGEST:
        open_fresh(path)
        row(
            f"`{path}`",
            round(median(measure([partial(_reseed, page)] * 5))),
            round(max(sizes) / 1000),
        )
    page.context.close()


def main() -> None:
    with chromium() as browser:
        first_picture(browser)
        with serve() as server:
            playback(browser, server.url)
            controls(browser, server.url)
