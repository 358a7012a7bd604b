"""The network beside its map and its curves, with a pinned run or a worked point on request."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rbf_core.errors import InputError
from rbf_ui.charts import network, worked
from rbf_ui.controls import sketch
from rbf_ui.course.lab import Layout, Panel, Picture
from rbf_ui.lessons.playground import panels, words
from rbf_ui.lessons.playground.run import Run, run_of
from rbf_ui.lessons.playground.settings import Figures, Settings, pinned
from rbf_ui.player.scene import BESIDE_MAP, SQUARE, Handle, Plot
from rbf_ui.server.caching import remember


def _pinned_run(settings: Settings) -> Run | None:
    """Trained once, however often the run beside it changes."""
    if not settings.pin:
        return None
    kept = pinned(settings)
    try:
        return remember("pinned_run", (kept, sketch.own_data(kept)), partial(run_of, kept))
    except InputError as error:
        raise InputError(f"The pinned run cannot be shown, so press Unpin. {error}") from None


def _map(now: Run, before: Run | None) -> Plot:
    settings = now.settings
    plot = replace(
        panels.map_of(words.title(now, before), now, settings.tests),
        pointer="click",
        pointer_hint="Click to work a point out in numbers.",
        handles=[
            Handle("point", 0, at, "The point that is worked out", "?") for at in settings.point[:1]
        ],
    )
    return sketch.with_tool(plot, settings, now.data)


def _layout(settings: Settings, beside: list[str]) -> Layout:
    if settings.pin:
        below = ["net", *["sum"] * bool(settings.point)]
        return Layout(
            [f"map pinned {it}" for it in beside], "5fr 5fr 3fr", "1fr " * len(beside), below
        )
    if settings.point:
        return Layout(["map sum", "map net"], BESIDE_MAP, "auto 1fr", beside)
    return Layout([f"net map {it}" for it in beside], "2.7fr 4.6fr 2.7fr", "1fr " * len(beside))


def draw(settings: Settings) -> Picture[Figures]:
    if unfinished := sketch.unfinished(settings, sketch.dataset(settings)):
        return Picture({"map": unfinished[0]}, Layout(["map"], SQUARE), unfinished[1])
    now, before = run_of(settings), _pinned_run(settings)
    data, history = now.data, now.history
    shown: dict[str, Callable[[], Panel]] = {
        "map": partial(_map, now, before),
        "net": partial(network.diagram, history, data.axes, data.classes, blend=now.by_epoch),
    }
    if before:
        title = f"Pinned: {words.title(before, now, at_end=True)}"
        shown["pinned"] = partial(panels.map_of, title, before, settings.tests, at_end=True)
    if settings.point:
        shown["sum"] = partial(worked.sum_table, history, settings.point[0], data.classes, most=4)
    beside: dict[str, Callable[[], Panel]] = (
        {} if data.classes else {"misses": partial(panels.misses, now)}
    )
    metrics: list[panels.Metric] = ["mse", "accuracy"] if data.classes else ["rmse"]
    if settings.solver == "kernel":
        beside["scores"] = partial(panels.scores, now)
    else:
        beside |= {metric: partial(panels.curve, metric, now, before) for metric in metrics}
    layout, sentences = _layout(settings, list(beside)), words.sentences(now, before)
    return Picture(shown | beside, layout, sentences, now.figures, words.timeline(now))
