"""The first picture and the animations, timed in Chromium."""

import time
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from benchmarks.harness import PLAYER, chromium, new_page, serve, visit
from benchmarks.report import heading, row
from rbf_ui.course.contents import STOPS

ANIMATED = (
    "/?",
    "/?solver=adam",
    "/kmeans?k=12",
    "/least_squares?view=descent",
    "/training?",
    "/forecast?",
)
SCRUBBED = ("/width?", "/width?data=sine", "/bank?")
# Notes the frame after the first layers are painted, and the one after the whole scene is drawn.
FIRST_PAINT = """
new MutationObserver((changes) => requestAnimationFrame(() => {
  for (const { attributeName } of changes) window[attributeName] ??= performance.now() / 1000;
})).observe(document, { subtree: true, attributeFilter: ["data-frame", "data-scene"] });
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
    for slug in STOPS:
        with TemporaryDirectory() as empty, serve(env={"NUMBA_CACHE_DIR": empty}) as server:
            whole, early = [], []
            for _ in range(6):
                page = new_page(browser)
                page.add_init_script(FIRST_PAINT)
                visit(page, f"{server.url}/{slug}")
                whole.append(page.wait_for_function("window['data-scene']").json_value())
                early.append(page.evaluate("window['data-frame']"))
                page.get_by_role("button", name="Save this picture").wait_for()
                page.context.close()
                time.sleep(2 if len(whole) == 1 else 0.5)  # the server compiles after a first visit
        row(f"`/{slug}`", whole[0], median(whole[1:]), median(early[1:]))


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


def main() -> None:
    with chromium() as browser:
        first_picture(browser)
        with serve() as server:
            playback(browser, server.url)
