"""The first picture, animations and gestures, timed in Chromium.

One part runs alone as `python -m benchmarks.browser first|line|playback|held|released`.
"""

import math
import random
import sys
import time
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Locator, Page

from benchmarks.harness import PLAYER, chromium, new_page, serve, serve_script, slide, visit
from benchmarks.report import heading, row

FIRST = ("/", "/neuron", "/width?k=15", "/bank")
ANIMATED = ("/?k=15", "/?solver=adam", "/?data=blobs5&k=60", "/kmeans?k=12", "/training?k=15")
SCRUBBED = ("/width?k=15", "/width?data=sine")
DRAGGED = ("/fields?k=12", "/neuron?view=sum", "/kmeans?k=4", "/training?k=15")
SLID = ("k", "sigma", "lr", "epochs")
SLOW_LINE = {"offline": False, "latency": 100, "downloadThroughput": 5e5, "uploadThroughput": 5e5}
# Notes when the first usable picture is on screen, each new one, and each that plotly.js has
# finished; and the last release of the pointer.
WATCH = """
Object.assign(window, { drawn: [], scene: [] });
addEventListener("pointerup", (event) => (window.released = event.timeStamp), true);
new MutationObserver((changes) => {
  window.usable ?? requestAnimationFrame(() => (window.usable ??= performance.now()));
  for (const { attributeName: name, oldValue, target } of changes) {
    if (name === "data-frame" || oldValue === target.getAttribute(name)) continue;
    requestAnimationFrame(() => window[name.slice(5)].push(performance.now()));
  }
}).observe(document, {
  subtree: true,
  attributeOldValue: true,
  attributeFilter: ["data-frame", "data-drawn", "data-scene"],
});
"""
FETCHED = """(part) => performance.getEntriesByType("resource")
  .filter(({ name }) => name.includes(part)).reduce((sum, it) => sum + it.transferSize, 0) / 1000"""
# Counts the frames in which the picture moved, for two seconds.
FRAME_RATE = """(root) => new Promise((done) => {
  let [moves, last, start] = [0, null, null];
  requestAnimationFrame(function tick(now) {
    start ??= now;
    moves += last !== null && root.dataset.frame !== last;
    last = root.dataset.frame;
    now - start < 2000 ? requestAnimationFrame(tick) : done((1000 * moves) / (now - start));
  });
})"""
# Sets the scrubber to a new place in every frame, and gives the mean time of a picture.
SCRUBBING = """async (root) => {
  const [bar, count] = [root.querySelector("input[type=range]"), 60];
  const start = await new Promise(requestAnimationFrame);
  for (let step = 1; step <= count; step++) {
    bar.value = step % (Number(bar.max) + 1);
    bar.dispatchEvent(new Event("input"));
    await new Promise(requestAnimationFrame);
  }
  return (performance.now() - start) / count;
}"""


def _watched(browser: Browser) -> Page:
    page = new_page(browser)
    page.add_init_script(WATCH)
    return page


def _seconds_to_picture(page: Page, url: str) -> tuple[float, float]:
    """Until it can be used, and until plotly.js has finished it."""
    visit(page, url)
    whole = page.wait_for_function("scene[0]").json_value()
    return page.evaluate("usable") / 1000, whole / 1000


def _settled(page: Page, url: str) -> None:
    """Open a lab on a seed that no cache has seen, and let the server finish warming up."""
    visit(page, f"{url}&seed={random.randrange(1, 99_000)}")
    page.wait_for_timeout(2000)


def first(browser: Browser) -> None:
    """With an empty browser cache, on a server that has had no visitor and on one that has."""
    heading("First picture (s)", "Page", "Cold server", "Warm server", "Warm, with plotly.js")
    for path in FIRST:
        with TemporaryDirectory() as empty, serve(env={"NUMBA_CACHE_DIR": empty}) as server:
            times = []
            for rest in (3, 0.5, 0.5, 0):  # the server compiles after a first visit
                page = _watched(browser)
                times.append(_seconds_to_picture(page, server.url + path))
                time.sleep(rest)
                page.context.close()
        row(f"`{path}`", times[0][0], *map(median, zip(*times[1:], strict=True)))


def _on_slow_line(browser: Browser) -> Page:
    page = _watched(browser)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", SLOW_LINE)
    return page


def line(browser: Browser) -> None:
    """A first and a second visit on a slow line, against a page with one bare slider."""
    heading("At 4 Mbit/s and 100 ms", "Visit", "Usable (s)", "Whole (s)", "Our scripts (KB)", "All")
    with serve() as server:
        _settled(warm := new_page(browser), f"{server.url}/?k=15")
        warm.context.close()
        page = _on_slow_line(browser)
        for name in ("First", "Second"):
            times = _seconds_to_picture(page, server.url)
            row(name, *times, *(float(page.evaluate(FETCHED, it)) for it in ("/component/", "")))
        page.context.close()
    with serve_script("import streamlit\nstreamlit.slider('K')") as server:
        (page := _on_slow_line(browser)).goto(server.url)
        page.get_by_role("slider").wait_for(state="attached", timeout=60_000)
        seconds = page.evaluate("performance.now()") / 1000
        row("Bare Streamlit, first", seconds, seconds, "", float(page.evaluate(FETCHED, "")))
        page.context.close()


def playback(browser: Browser) -> None:
    """Frames per second, and milliseconds per scrubbed picture."""
    heading("Playback and scrubbing", "Page", "Frames/s", "CPU ÷ 4", "Scrub (ms)", "CPU ÷ 4")
    page = new_page(browser)
    devtools = page.context.new_cdp_session(page)
    with serve() as server:
        for path in (*ANIMATED, *SCRUBBED):
            _settled(page, server.url + path)
            player, rates, scrubs = page.locator(PLAYER), [], []
            for slowdown in (1, 4):
                devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
                scrubs.append(float(player.evaluate(SCRUBBING)))
                if path in ANIMATED:
                    player.press("Home")
                    player.press("Space")
                rates.append(float(player.evaluate(FRAME_RATE)) if path in ANIMATED else "")
            devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
            row(f"`{path}`", *rates, *scrubs)
        page.context.close()


def _wave(page: Page, knob: Locator, across: float, up: float) -> float:
    """New pictures per second while a hand swings something to and fro for three seconds."""
    knob.hover()
    box = knob.evaluate("(it) => it.getBoundingClientRect().toJSON()")
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.down()
    before, started = page.evaluate("drawn.length"), time.perf_counter()
    while (seconds := time.perf_counter() - started) < 3:
        swing = 2 / math.pi * math.asin(math.sin(8 * seconds))  # at an even speed
        page.mouse.move(x + across * swing, y + up * swing)
        time.sleep(0.008)
    rate: float = (page.evaluate("drawn.length") - before) / seconds
    page.mouse.up()
    return rate


def held(browser: Browser) -> None:
    """How often the picture answers a hand that has not let go."""
    heading("Under the hand", "Page", "Held", "Pictures/s")
    page = _watched(browser)
    with serve() as server:
        for path in DRAGGED:
            _settled(page, server.url + path)
            row(f"`{path}`", "a handle", _wave(page, page.locator(".rbf-handle").last, 50, 30))
        for key in SLID:
            _settled(page, f"{server.url}/?k=25")
            knob = page.locator(f".st-key-setting-{key} input").locator("xpath=../..")
            row("`/`", f"the slider of {key}", _wave(page, knob, 70, 0))
        page.context.close()


def released(browser: Browser) -> None:
    """From the end of a click on a Playground slider. Its picture is asked for at the press."""
    heading("A released slider (median ms)", "Setting", "To its picture", "To its link, too")
    page = _watched(browser)
    with serve() as server:
        for key in SLID:
            _settled(page, f"{server.url}/?k=15")
            times = []
            for share in (0.1, 0.6, 0.2, 0.7, 0.05, 0.5, 0.15):
                count = page.evaluate("scene.length")
                slide(page, page.locator(f".st-key-setting-{key}"), share)
                page.wait_for_timeout(500)
                page.wait_for_function(f"scene.length > {count}")
                times.append(page.evaluate("[drawn, scene].map((it) => it.at(-1) - released)"))
            row(key, *(max(0.0, float(median(it))) for it in zip(*times, strict=True)))
        page.context.close()


PARTS = {part.__name__: part for part in (first, line, playback, held, released)}


def main(*names: str) -> None:
    if unknown := set(names) - set(PARTS):
        sys.exit(f"Unknown part: {', '.join(sorted(unknown))}. Choose from {', '.join(PARTS)}.")
    with chromium() as browser:
        for name in names or PARTS:
            PARTS[name](browser)


if __name__ == "__main__":
    main(*sys.argv[1:])
