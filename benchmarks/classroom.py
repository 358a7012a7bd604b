"""A whole class on one server: response times and memory. All traffic stays on loopback."""

import asyncio
import random
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import psutil

from benchmarks import tables
from benchmarks.harness import Server, chromium, new_page, serve, visit
from benchmarks.report import heading, row
from benchmarks.viewer import Viewer
from rbf_ui.course.contents import STOPS

LESSONS = (
    "",
    "neuron",
    "fields",
    "kmeans",
    "least_squares",
    "training",
    "width",
    "forecast",
    "anomalies",
)
SECONDS = 20
COLUMNS = ("Changes", "Median (ms)", "p95 (ms)", "Errors", "Memory (MB)")


async def _seat(url: str, pages: list[str]) -> list[Viewer]:
    """Everyone gets a seed of their own, so that no one is served from another's cache."""
    return [await Viewer.open(url, page, f"seed={random.randrange(99_000)}") for page in pages]


async def _lesson(url: str, pages: list[str], seated: threading.Event) -> tuple[list[float], int]:
    viewers, times = await _seat(url, pages), list[float]()
    seated.set()
    end = time.monotonic() + SECONDS

    async def work(viewer: Viewer, rng: random.Random) -> None:
        await asyncio.sleep(rng.uniform(0, 2))
        while time.monotonic() < end:
            times.append(await asyncio.wait_for(viewer.slide(rng), 120))
            await asyncio.sleep(max(0, rng.uniform(1, 3) - times[-1] / 1000))
        await viewer.socket.close()

    await asyncio.gather(*(work(viewer, random.Random(n)) for n, viewer in enumerate(viewers)))
    return times, sum(viewer.errors for viewer in viewers)


def _megabytes(server: Server) -> int:
    return round(psutil.Process(server.pid).memory_info().rss / 1e6)


def lesson(
    server: Server,
    name: str,
    count: int,
    pages: tuple[str, ...],
    seated: threading.Event | None = None,
) -> None:
    """`count` viewers, spread over `pages`, each move a slider every 1 to 3 seconds."""
    seats = [pages[number % len(pages)] for number in range(count)]
    times, errors = asyncio.run(_lesson(server.url, seats, seated or threading.Event()))
    row(name, len(times), *np.percentile(times, [50, 95]).tolist(), errors, _megabytes(server))


@contextmanager
def peak_memory(server: Server) -> Iterator[list[int]]:
    """Samples of the server's memory while the block runs."""
    samples, done = [_megabytes(server)], threading.Event()

    def watch() -> None:
        while not done.wait(0.02):
            samples.append(_megabytes(server))

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield samples
    finally:
        done.set()


@contextmanager
def quarter_core(server: Server) -> Iterator[None]:
    """Let the server run on one core for 25 ms in every 100, as a container's quota would."""
    process, done = psutil.Process(server.pid), threading.Event()
    for thread in process.threads():
        psutil.Process(thread.id).cpu_affinity([0])

    def throttle() -> None:
        while not done.wait(0.025):
            process.suspend()
            time.sleep(0.075)
            process.resume()

    throttler = threading.Thread(target=throttle)
    throttler.start()
    try:
        yield
    finally:
        done.set()
        throttler.join()


def upload(
    server: Server, content: bytes, rows: int, ready: threading.Event | None = None, times: int = 1
) -> tuple[float, float]:
    """Seconds from choosing a file to the first result, and to the last comparison."""
    with chromium() as browser:
        page = new_page(browser)
        visit(page, server.url + "/your_data")
        page.get_by_text("error of a ridge fit").wait_for(timeout=120_000)
        if ready:
            ready.wait(120)
        for _ in range(times):
            file = {"name": "table.csv", "mimeType": "text/csv", "buffer": content}
            started = time.perf_counter()
            page.locator("input[type=file]").first.set_input_files(file)  # type: ignore[arg-type]
            page.get_by_text("It follows in a moment").wait_for(timeout=120_000)
            first = time.perf_counter() - started
            page.get_by_text("error of a ridge fit").wait_for(timeout=120_000)
            page.get_by_text(f"{rows:,} rows.").first.wait_for()
        return first, time.perf_counter() - started


def _visit_everything(server: Server) -> None:
    async def tour() -> None:
        views = [("bank", f"view={view}") for view in ("rivals", "dimensions", "far")]
        for page, query in [*((slug, "") for slug in STOPS), *views]:
            await (await Viewer.open(server.url, page, query)).socket.close()

    asyncio.run(tour())


async def _endure(server: Server) -> list[int]:
    viewers, rng = await _seat(server.url, list(LESSONS)), random.Random(0)
    sizes = []
    for done in range(5001):
        await viewers[done % len(viewers)].slide(rng)
        if done % 1000 == 0:
            sizes.append(_megabytes(server))
    return sizes


@contextmanager
def used_server() -> Iterator[Server]:
    """A server on which every page has been visited."""
    with serve() as server:
        _visit_everything(server)
        yield server


def _classes(bank: bytes) -> None:
    heading("A class", "Viewers", *COLUMNS)
    with used_server() as server:
        lesson(server, "30 on the Playground", 30, ("",))
        lesson(server, "30 in the width lab", 30, ("width",))
        seated = threading.Event()
        uploader = threading.Thread(target=upload, args=(server, bank, 45_211, seated, 5))
        uploader.start()
        lesson(server, "30 on the Playground, one more uploading 45,211 rows", 30, ("",), seated)
        uploader.join()
    with used_server() as server:
        lesson(server, "100 on the Playground", 100, ("",))
    with used_server() as server:
        lesson(server, "100 over all lessons", 100, LESSONS)
        heading("Memory over 5,000 more reruns (MB)", *(f"{n:,}" for n in range(0, 5001, 1000)))
        row(*asyncio.run(_endure(server)))


def _uploads(bank: bytes) -> None:
    heading("Uploads", "Table", "First result (s)", "All (s)", "Peak memory (MB)")
    for rows, columns in ((45_211, 17), (10_000, 55), (100_000, 55), (11_000, 500)):
        with used_server() as server:
            content = bank if rows == 45_211 else tables.generated_csv(rows, columns)
            with peak_memory(server) as samples:
                seconds = upload(server, content, rows)
            row(f"{rows:,} × {columns}, {len(content) / 1e6:.1f} MB", *seconds, max(samples))


def _small_server() -> None:
    heading("On a quarter of one core", "Viewers", *COLUMNS)
    with used_server() as server, quarter_core(server):
        for count in (15, 30, 100):
            lesson(server, f"{count} on the Playground", count, ("",))


def main() -> None:
    bank = tables.bank().to_csv(index=False).encode()
    _classes(bank)
    _uploads(bank)
    if sys.platform == "linux":
        _small_server()
