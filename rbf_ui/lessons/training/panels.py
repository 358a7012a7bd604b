"""The maps and the learning curves."""

from dataclasses import replace
from typing import Literal

import numpy as np

from rbf_ui.charts import learning, maps
from rbf_ui.charts.basics import VIOLET
from rbf_ui.lessons.training.run import DATA, Run, linear_scores
from rbf_ui.lessons.training.settings import Settings
from rbf_ui.player.scene import INK, Handle, Key, Labels, Layer, Plot, Rings, Surface, Track
from rbf_ui.text import number, percent


def _map(
    title: str, regions: Surface, over: list[Layer], keys: list[Key], query: Settings | None
) -> Plot:
    return maps.decision_map(
        title,
        DATA,
        regions,
        over,
        legend=[*maps.class_keys(DATA), *keys],
        handles=[Handle("query", 0, query.query[0], "The query", "?")] if query else [],
        pointer="click" if query else "",
        pointer_hint="Click a place to ask about it.",
    )


def _marks(run: Run, numbered: bool) -> list[Layer]:
    """A ring on the item of each frame's update, and perhaps one on the unit it follows."""
    places = DATA.X[[update.item for update in run.updates]]
    x, y = (Track(places[:, [axis]], False) for axis in (0, 1))
    ring, unit = Rings(x, y, 0.036, 0.036, 4, colors=[VIOLET]), run.updates[0].unit
    at = run.history.units[0].centers[unit]
    sigma = float(run.history.units[0].sigma)
    circle = Rings(at[0], at[1], sigma, sigma, 2, dashed=True, items=unit)
    label = Labels(at[0], at[1], [str(unit + 1)], items=unit)
    return [circle, ring, label] if numbered else [ring]


def network_map(
    run: Run,
    settings: Settings,
    title: str,
    query: bool = True,
    marked: bool = True,
    full: bool = False,
) -> Plot:
    """The regions and the votes as they are learned. Only the `full` lab has room for all keys."""
    blend = run.smooth and not settings.slow
    layers = maps.circles(run.history, blend, classes=DATA.classes)
    keys = maps.circle_keys(layers) if full else [Key("◯", INK, "radius σ")]
    if marked:
        layers += _marks(run, numbered=not full and not settings.slow)
        keys = [Key("◎", VIOLET, "updated item"), *keys]
    regions = maps.history_surface(run.history, blend)
    return _map(title, regions, layers, keys, settings if query else None)


def linear_map(settings: Settings, accuracy: float) -> Plot:
    """The best that straight borders do."""
    regions = maps.surface(maps.GRID.fold(linear_scores(maps.GRID.points))[None], True, maps.GRID)
    return _map(f"Linear model: {percent(accuracy)} right", regions, [], [], settings)


def curve(
    run: Run, settings: Settings, which: Literal["mse", "accuracy", "size"], small: bool = True
) -> Plot:
    """One measure against time, with its present value in the title."""
    curves, steps = run.curves, run.history.steps
    name, values, y = {
        "mse": ("MSE", curves.mse["train"], learning.mse_axis(curves)),
        "accuracy": ("Accuracy", curves.accuracy["train"], learning.accuracy_axis(curves)),
        "size": ("Largest |w|", run.sizes, learning.from_zero("", float(np.max(run.sizes)))),
    }[which]
    x = learning.step_axis(steps, "items seen" if settings.slow else "epoch")
    spell = percent if which == "accuracy" else number
    return learning.growing(
        [f"{name}: {spell(value)}" for value in values.tolist()],
        f"{name} against {x.title}.",
        x,
        replace(y, title="" if small else name),
        [],
        steps,
        blend=not settings.slow,
        strokes=[learning.stroke(steps, values)],
        margins=(2.9 if small else 3.8, 1.4, 0.4, 2.9),
    )
