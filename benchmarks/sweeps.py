"""Sweeps, with and without 50 repeats: from settings to a packed scene, and through the page."""

import time
from functools import partial
from statistics import median
from urllib.parse import parse_qsl

from playwright.sync_api import Page

from benchmarks import harness
from benchmarks.report import heading, milliseconds, row
from rbf_ui.course.scenes import scene_of
from rbf_ui.lessons.width import LAB
from rbf_ui.player.packing import pack

LINKS = (
    "solver=lstsq",
    "solver=ridge",
    "solver=sgd",
    "solver=kernel",
    "centers=greedy",
    "sweep=k",
    "sweep=alpha",
    "sweep=n",
    "data=sine",
    "data=spiral",
    "k=150",
)


def _scene(link: str) -> bytes:
    settings = LAB.form.parse(dict(parse_qsl(link)))[0]
    return pack(scene_of(LAB, settings, LAB.draw(settings)))


def _through_the_page(page: Page, address: str) -> float:
    """From a new seed, which no cache knows, to its picture."""
    harness.visit(page, address)
    page.get_by_role("button", name="More").click()
    box, times = page.get_by_role("spinbutton", name="Seed"), []
    for seed in range(1, 6):
        before = page.get_attribute(harness.PLAYER, "data-scene")
        box.fill(str(seed))
        started = time.perf_counter()
        box.press("Enter")
        page.wait_for_function(
            "([player, old]) => document.querySelector(player).dataset.scene !== old",
            arg=[harness.PLAYER, before],
        )
        times.append(1000 * (time.perf_counter() - started))
        page.wait_for_timeout(300)
    return median(times)


def main() -> None:
    columns = "Python", "Page", "Python, 50 repeats", "Page, 50 repeats"
    heading("Sweeps in the width lab (ms)", "Link", *columns)
    with harness.serve() as server, harness.chromium() as browser:
        page = harness.new_page(browser)
        for link in LINKS:
            times = []
            for query in (link, f"{link}&repeat=1"):
                times.append(milliseconds(partial(_scene, query), 3))
                times.append(_through_the_page(page, f"{server.url}/width?{query}"))
            row(f"`/width?{link}`", *times)


if __name__ == "__main__":
    main()
