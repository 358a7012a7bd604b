"""A number over two inputs, as a map of colors."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.data.datasets import Dataset
from rbf_core.network import Network
from rbf_ui.charts import maps
from rbf_ui.charts.basics import Trace, dots, scale_key
from rbf_ui.charts.frames import Frames, Run
from rbf_ui.player.scene import INK, Heat, Key, Layer, Plot, Texts, Track
from rbf_ui.text import number

# Viridis: even in lightness, and safe for color-blind eyes.
SCALE = ("#46327e", "#365c8d", "#277f8e", "#1fa187", "#4ac16d", "#a0da39", "#fde725")


def heat(
    values: Floats, low: float, high: float, blend: bool = True, at: Sequence[int] = ()
) -> Heat:
    """Values (F, size, size) over the maps' square. Those past `low` or `high` get its color."""
    shares = np.clip((values - low) / (high - low or 1), 0, 1)
    levels = Track(np.round(255 * shares).astype(np.uint8), blend, list(at) or None)
    return Heat(levels, SCALE, maps.box(maps.GRID))


def value_surface(run: Run, low: float, high: float, blend: bool = True) -> Heat:
    """A network's lone output, for each frame. Close frames are blended from fewer."""
    frames = Frames.of(run, blend)
    last = len(frames.weights) - 1
    at = maps.key_frames(last + 1).tolist() if blend else list(range(last + 1))
    grid = maps.grid_for(min(float(np.min(units.sigma)) for units in frames.units))
    values = []
    for frame in at:
        units = frames.units[min(frame, len(frames.units) - 1)]
        network = Network(units, frames.weights[frame, : len(units)], frames.bias[frame])
        values.append(grid.scores(network)[0])
    return heat(np.array(values), low, high, blend, at)


def value_points(X: Floats, y: Floats, low: float, high: float, symbol: str = "circle") -> Trace:
    """Points in the colors of their values, so that a good fit lets them melt into the map."""
    trace = dots("", X[:, 0], X[:, 1], symbol=symbol, size=8 if len(y) <= 400 else 4)
    stops = [[at / (len(SCALE) - 1), color] for at, color in enumerate(SCALE)]
    trace["marker"] |= {"color": y, "colorscale": stops, "cmin": low, "cmax": high}
    return trace | {"hovertemplate": "%{marker.color:.3g} at (%{x:.3g}, %{y:.3g})<extra></extra>"}


def value_map(
    title: Texts,
    data: Dataset,
    run: Run,
    units: Sequence[Layer] = (),
    blend: bool = True,
    test: bool = False,
    **panel: Any,
) -> Plot:
    """The fit of a number over two inputs, its points, and a color scale that spans them."""
    low, high = float(data.y.min()), float(data.y.max())
    traces, keys = [value_points(data.X, data.y, low, high)], [Key("●", INK, "train")]
    if test and len(data.y_test):
        traces.append(value_points(data.X_test, data.y_test, low, high, "diamond"))
        keys.append(Key("◆", INK, "test"))
    legend = [scale_key(SCALE, number(low), number(high)), *keys, *maps.circle_keys(units)]
    panel = {"legend": legend, "under": [value_surface(run, low, high, blend)], **panel}
    alt = "The points, over a map that is colored by the value that is predicted there."
    return maps.plane(title, alt, traces, data.axes, **{"over": units, **panel})
