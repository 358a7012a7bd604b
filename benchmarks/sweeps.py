"""Sweeps, with and without 50 repeats: from settings to a packed scene, and through the page."""

import random
from functools import partial
from statistics import median
from urllib.parse import parse_qsl

from benchmarks import harness
from benchmarks.controls import Stopwatch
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


def _through_the_page(watch: Stopwatch, address: str) -> float:
    """From a new seed, which no cache knows, to its picture."""
    watch.open(address)
    watch.page.get_by_role("button", name="More").click()
    box = watch.page.get_by_role("spinbutton", name="Seed")

    def reseed() -> None:
        box.fill(str(random.randrange(99_000)))
        box.press("Enter")

    return median(took for took, _ in watch.time([reseed] * 5))


def main() -> None:
    columns = "Python", "Page", "Python, 50 repeats", "Page, 50 repeats"
    heading("Sweeps in the width lab (ms)", "Link", *columns)
    with harness.serve() as server, harness.chromium() as browser:
        watch = Stopwatch(harness.new_page(browser), server.url)
        for link in LINKS:
            times = []
            for query in (link, f"{link}&repeat=1"):
                times.append(milliseconds(partial(_scene, query), 3))
                times.append(_through_the_page(watch, f"/width?{query}"))
            row(f"`/width?{link}`", *times)


if __name__ == "__main__":
    main()
