"""The Playground's maps and curves."""

from dataclasses import replace
from typing import Literal

import numpy as np

from rbf_core.arrays import Floats
from rbf_ui.charts import learning, maps, values
from rbf_ui.charts.basics import BLUE, GRAY, ORANGE, Axis, line_key, scale_key
from rbf_ui.lessons.playground.run import Run
from rbf_ui.player.scene import Lines, Marks, Pen, Plot, Table, Texts, Track
from rbf_ui.text import number, percent

Metric = Literal["mse", "accuracy", "rmse"]
_MISSES = (BLUE, "#78b1dd", "#b4c9d9", "#c4c4c4", "#dcc9a6", "#e8b55c", ORANGE)


def map_of(title: Texts, run: Run, tests: bool, at_end: bool = False) -> Plot:
    """The network's answer everywhere, under the points and the units' circles."""
    data, blend = run.data, run.by_epoch
    history = run.history.select(np.array([-1])) if at_end else run.history
    units = maps.circles(history if data.classes else history.units, blend, classes=data.classes)
    if run.settings.solver == "kernel":  # a circle around every point would hide them all
        units = [replace(layer, reveal=True) for layer in units if isinstance(layer, Pen)]
    if not data.classes:
        return values.value_map(title, data, history, units, blend, tests)
    return maps.decision_map(title, data, maps.history_surface(history, blend), units, tests)


def misses(run: Run) -> Plot:
    """Where the fit of a surface lies too high or too low."""
    data, tested = run.data, len(run.data.y_test) > 0
    X, y = (data.X_test, data.y_test) if tested else (data.X, data.y)
    gaps = run.history.outputs(X)[..., 0] - y
    largest = float(f"{np.abs(gaps[-1]).max():.2g}") or 1.0
    shades = np.round(3 + 3 * np.clip(gaps / largest, -1, 1)).astype(np.uint8)
    return maps.plane(
        f"Fit − {'test' if tested else 'training'} value",
        "The points, colored by how far the fit misses them.",
        [],
        data.axes,
        legend=[scale_key(_MISSES, number(-largest), number(largest))],
        over=[Marks(X[:, 0], X[:, 1], 7, colors=_MISSES, color=Track(shades, False))],
    )


def _series(run: Run, metric: Metric) -> dict[str, Floats]:
    if metric == "rmse":
        return {part: np.sqrt(errors) for part, errors in run.curves.mse.items()}
    return run.curves.mse if metric == "mse" else run.curves.accuracy


def _y_axis(metric: Metric, runs: list[Run]) -> Axis:
    if metric == "accuracy":
        return learning.accuracy_axis(*(run.curves for run in runs))
    if metric == "mse":
        return learning.mse_axis(*(run.curves for run in runs))
    return learning.from_zero(
        "RMSE", max(it[0] for run in runs for it in _series(run, metric).values())
    )


def curve(metric: Metric, now: Run, pinned: Run | None) -> Plot:
    """A learning curve. The axes are long and high enough for the pinned run too."""
    steps, name = now.history.steps, "epoch" if now.by_epoch else "units used"
    if pinned is None or bool(pinned.data.classes) != bool(now.data.classes):
        x, y = learning.step_axis(steps, name), _y_axis(metric, [now])
        return learning.metric_plot(_series(now, metric), steps, x, y, blend=now.by_epoch)
    part, heights = list(_series(pinned, metric).items())[-1]
    shares_axis = pinned.by_epoch == now.by_epoch and len(pinned.history) > 1
    x = learning.step_axis(np.union1d(steps, pinned.history.steps) if shares_axis else steps, name)
    y, label = _y_axis(metric, [now, pinned]), f"pinned, {part}"
    places = pinned.history.steps.astype(float)
    if not shares_axis:
        places, heights = np.array([x.low, x.high], dtype=float), heights[[-1, -1]]
        label += ", at its end"
    if heights.max() > y.high:  # a run that diverged goes on along the edge
        label += ", beyond the top"
    line = Lines(places, np.clip(heights, y.low, 0.995 * y.high), 2, colors=[GRAY])
    keys = [line_key(label, GRAY)]
    return learning.metric_plot(
        _series(now, metric), steps, x, y, keys, blend=now.by_epoch, over=[line]
    )


def scores(run: Run) -> Table:
    """In place of curves, for a network that is not trained."""
    metrics: dict[str, Metric] = {"RMSE": "rmse"}
    if run.data.classes:
        metrics = {"Accuracy": "accuracy", learning.MSE_NAME: "mse"}
    rows = [
        [
            name,
            *((percent if it == "accuracy" else number)(v[-1]) for v in _series(run, it).values()),
        ]
        for name, it in metrics.items()
    ]
    note = "Each point votes with its own target, and the nearer it is, the more its vote counts."
    return Table("Nothing is trained", ["", *map(str.title, run.curves.mse)], rows, note)
