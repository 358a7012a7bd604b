"""A whole class on one server. All traffic stays on loopback. For Linux.

`python -m benchmarks.classroom` takes about eight minutes. Name parts to run only those:
move, hundred, floor, course, cold, held.
"""

import asyncio
import random
import sys
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import numpy as np

from benchmarks.harness import Server, serve, serve_script
from benchmarks.quota import cpu_seconds, limited_to, megabytes
from benchmarks.report import chosen, heading, row
from benchmarks.viewer import Viewer
from rbf_ui.course.contents import STOPS, path
from rbf_ui.course.rehearsal import QUIET

FLOOR = 0.078  # the cores that Community Cloud guarantees
SECONDS = 20
COLUMNS = ("Viewers", "Answers", "Median (ms)", "p95 (ms)", "Errors", "Memory (MB)")
BARE_SLIDERS = """
import streamlit as st

@st.fragment
def sliders():
    for name in "abcde":
        st.slider(name, 0, 100)

sliders()
"""
Action = Callable[[Viewer, random.Random], Awaitable[float]]


async def seat(server: Server, count: int, page: str = "") -> list[Viewer]:
    """Everyone gets a seed of their own, so that no one is served from another's cache."""
    seeds = random.sample(range(99_000), count)
    return [await Viewer.open(server.url, page, f"seed={seed}") for seed in seeds]


async def leave(viewers: Sequence[Viewer]) -> None:
    """Close their tabs."""
    await asyncio.gather(*(viewer.socket.close() for viewer in viewers))


async def at_rest(server: Server) -> float:
    """Wait until the server has done its own preparations, and give the seconds that they took."""
    started, spent = time.monotonic(), -1.0
    while cpu_seconds(server) - spent > 0.1:
        spent = cpu_seconds(server)
        await asyncio.sleep(QUIET + 1)
    return time.monotonic() - started - QUIET - 1


async def tour(server: Server) -> None:
    """Visit every page, so that all is imported and compiled."""
    await leave([await Viewer.open(server.url, slug, "seed=0") for slug in STOPS])
    await at_rest(server)


async def work(
    viewers: Sequence[Viewer],
    seconds: float = SECONDS,
    act: Action = Viewer.slide,
    every: tuple[float, float] = (1, 3),
) -> list[float]:
    """Each viewer acts every few seconds. Gives the milliseconds that each answer took."""
    times, end = list[float](), time.monotonic() + seconds

    async def keep_acting(viewer: Viewer, rng: random.Random) -> None:
        pause = rng.uniform(0, sum(every) / 2)
        while time.monotonic() + pause < end:
            await asyncio.sleep(pause)
            times.append(took := await asyncio.wait_for(act(viewer, rng), 120))
            pause = max(0, rng.uniform(*every) - took / 1000)

    await asyncio.gather(*(keep_acting(viewer, random.Random()) for viewer in viewers))
    return times


def _report(name: str, server: Server, viewers: Sequence[Viewer], times: list[float]) -> None:
    errors = sum(viewer.errors for viewer in viewers)
    row(name, len(times), *np.percentile(times, [50, 95]).tolist(), errors, megabytes(server))


async def _cpu_per_move(server: Server, viewer: Viewer, moves: int = 40) -> float:
    started, rng = cpu_seconds(server), random.Random()
    for _ in range(moves):
        await viewer.slide(rng)
    return 1000 * (cpu_seconds(server) - started) / moves


async def move(server: Server) -> None:
    """The server's CPU time for one move of a slider. The servers take turns, to even out noise."""
    heading("Server CPU per move", "Page", "ms", "The Playground takes (times)")
    with serve_script(BARE_SLIDERS, uvloop=False) as plain, serve_script(BARE_SLIDERS) as tuned:
        servers = {"Playground": server, "Five bare sliders": plain, "Those on uvloop": tuned}
        seats = [(it, (await seat(it, 1))[0]) for it in servers.values()]
        rounds = [[await _cpu_per_move(*it) for it in seats] for _ in range(11)]
        await leave([viewer for _, viewer in seats])
    spent = np.mean(rounds[1:], axis=0).tolist()  # the first round warms them up
    for name, each in zip(servers, spent, strict=True):
        row(name, each, spent[0] / each)


async def hundred(server: Server) -> None:
    """A lecture hall, with all of this computer's cores."""
    heading("A move every 1 to 3 s", *COLUMNS)
    viewers = await seat(server, 100)
    _report("100 on the Playground", server, viewers, await work(viewers))
    await leave(viewers)


async def floor(server: Server) -> None:
    """The smallest server."""
    heading(f"A move every 1 to 3 s, on {FLOOR} cores", *COLUMNS)
    for count in (10, 15):
        viewers = await seat(server, count)
        with limited_to(server, FLOOR):
            _report(f"{count} on the Playground", server, viewers, await work(viewers))
        await leave(viewers)


async def course(_: Server) -> None:
    """The smallest server, with students spread over the guided steps."""
    heading(f"A step or an answer every 10 to 20 s, on {FLOOR} cores", *COLUMNS)
    steps = [(slug, f"card={step}") for slug, step in path() if step]

    def study(viewer: Viewer, rng: random.Random) -> Awaitable[float]:
        return viewer.send("step-card", rng.choice(["next", "answer"]), f"{rng.random():.2f}")

    for in_advance in (True, False):
        with serve() as server:
            name = "30, on a server that has just started"
            if in_advance:
                await leave([await Viewer.open(server.url, "")])
                with limited_to(server, FLOOR):
                    name = f"30, when one page was opened {await at_rest(server):.0f} s before"
            places = random.choices(steps[:-5], k=30)  # no one gets to the end
            viewers = [await Viewer.open(server.url, *step) for step in places]
            with limited_to(server, FLOOR):
                _report(name, server, viewers, await work(viewers, 60, study, (10, 20)))
            await leave(viewers)


async def cold(_: Server) -> None:
    """A teacher's link, on a server that has had no visitor."""
    heading("100 open one link on a cold server", "Link", "All have it (s)", "CPU (s)", "Errors")
    for page, query in (("", ""), ("bank", ""), ("bank", "step=published")):
        with serve() as server:
            started, spent = time.perf_counter(), cpu_seconds(server)
            visit = partial(Viewer.open, server.url, page, query)
            viewers = await asyncio.gather(*(visit() for _ in range(100)))
            took, spent = time.perf_counter() - started, cpu_seconds(server) - spent
            row(f"`/{page}{query and '?'}{query}`", took, spent, sum(it.errors for it in viewers))
            await leave(viewers)


async def held(server: Server) -> None:
    """One visitor holds an arrow key on a slider."""
    heading("A move every 1 to 3 s, on a quarter of a core", *COLUMNS)
    holder, *viewers = await seat(server, 11)
    calm, pressed = list[float](), list[float]()
    with limited_to(server, 0.25):
        for _ in range(3):  # in turns, to even out noise
            calm += await work(viewers)
            pressed += (await asyncio.gather(work(viewers), holder.hold_key(SECONDS)))[0]
    _report("10 on the Playground", server, viewers, calm)
    _report("The same, while one more holds a key", server, viewers, pressed)
    await leave([holder, *viewers])


PARTS = {part.__name__: part for part in (move, hundred, floor, course, cold, held)}


def main(names: Sequence[str] = ()) -> None:
    names = chosen(names, PARTS)
    with serve() as server:
        asyncio.run(tour(server))
        for name in names:
            asyncio.run(PARTS[name](server))


if __name__ == "__main__":
    main(sys.argv[1:])
