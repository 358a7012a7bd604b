"""The plane: data points, decision surfaces, and the units' circles."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

import numpy as np

from rbf_core.arrays import Floats, Ints, spaced
from rbf_core.data.datasets import Dataset
from rbf_core.fast.grid import Grid
from rbf_core.network import History, Network, Units
from rbf_ui.charts.basics import COLORS, Axis, Trace, looks, plot
from rbf_ui.charts.frames import Frames, Run
from rbf_ui.charts.points import class_keys, class_points
from rbf_ui.charts.responses import GAUSSIAN, responses
from rbf_ui.player.scene import (
    INK,
    Array,
    Box,
    Glows,
    Handle,
    Json,
    Key,
    Labels,
    Layer,
    Marks,
    Plot,
    Rings,
    Stamps,
    Surface,
    Texts,
    Track,
    Values,
)

GRID, FINE_GRID = Grid(64), Grid(100)
KEY_FRAMES = 17
CENTER_KEY = Key("✕", INK, "center")
CIRCLE_KEY = Key("◯", INK, "radius σ (φ = 0.61)")


def box(grid: Grid) -> Box:
    """The square that a grid covers."""
    return grid.low, grid.high, grid.low, grid.high


def grid_for(sigma: float | Floats) -> Grid:
    """Narrow units need a finer grid."""
    return FINE_GRID if np.min(sigma) < 0.035 else GRID


def animation_grid(size: int, outputs: int) -> Grid:
    """A grid for many frames. More classes get fewer points, so that as many bytes travel."""
    return Grid(round(size * min(1, np.sqrt(2.2 / outputs))))


def plane(
    title: Texts,
    alt: str,
    traces: Sequence[Trace],
    axes: tuple[str, str] | None = ("x₁", "x₂"),
    grid: Grid = GRID,
    **panel: Any,
) -> Plot:
    """A square plot over the grid. Without `axes` it is a thumbnail."""
    style = (
        {"mirror": True, "nticks": 6}
        if axes
        else {"mirror": True, "showticklabels": False, "ticks": ""}
    )
    x, y = (Axis(name, grid.low, grid.high, style=style) for name in axes or ("", ""))
    panel.setdefault("margins", (3.1, 0.4, 0.3, 2.95) if axes else (0.1, 0.1, 0.2, 0.1))
    over = panel.pop("over", ())  # washes of color belong under the points
    washes = [layer for layer in over if isinstance(layer, Glows | Stamps)]
    panel["under"] = [*panel.get("under", ()), *washes]
    panel["over"] = [layer for layer in over if not isinstance(layer, Glows | Stamps)]
    return plot(title, alt, x, y, traces, square=True, thumbnail=not axes, **panel)


def _lags(scores: Floats, most: float) -> tuple[Array, Floats]:
    """Bytes for each class's lag behind the winner, and the lag that fills a byte in each frame.

    Only differences between scores decide. The square root gives small lags, which place the
    border, the finest steps. Two classes need one number: how far the second one leads.
    """
    if scores.shape[1] > 2:
        gaps = reduce(np.maximum, scores.swapaxes(0, 1))[:, None] - scores
    else:  # a lone output turns at 0.5
        gaps = np.diff(scores, axis=1) if scores.shape[1] == 2 else 2 * scores - 1
    gaps = gaps.astype(np.float32)
    sizes = np.abs(gaps)
    largest = np.clip(sizes.max(axis=(1, 2, 3)), 1e-6, most)
    sizes *= (127**2 / largest)[:, None, None, None]
    np.sqrt(sizes.clip(0, 127**2, out=sizes), out=sizes)
    sizes += 0.9
    steps = sizes.astype(np.uint8)
    if scores.shape[1] <= 2:  # 128 ± steps; `np.where` would be the slowest line of the picture
        steps = 128 - steps + 2 * steps * (gaps > 0)
    return steps, largest


def surface(
    scores: Floats,
    softmax: bool,
    grid: Grid,
    firing: Floats | None = None,
    at: Ints | None = None,
    blend: bool = True,
    colors: Sequence[str] = COLORS,
) -> Surface:
    """A decision surface from scores (F, C, size, size). It fades where `firing`, φ, is low."""
    deepest = 4 if softmax else 1
    lags, largest = _lags(scores, 3 * deepest)
    places = None if at is None else at.tolist()
    fade: Values = 255
    if firing is not None:
        seen = (255 * np.sqrt(np.minimum(firing / 0.3, 1))).astype(np.uint8)
        # Sixteen levels pack much smaller, which matters only for many frames.
        fade = Track(seen | 15, blend, places) if len(seen) > 1 else np.maximum(seen[0], 15)
    track = Track(lags, blend, places)
    return Surface(track, (largest / deepest).tolist(), fade, colors, box(grid))


def firing(layers: Sequence[Units], grid: Grid) -> Floats | None:
    """The strongest φ over the grid for each hidden layer, if units can fall silent at all."""
    return np.array([grid.strongest(units) for units in layers]) if layers[0].local else None


def network_surface(network: Network, grid: Grid | None = None) -> Surface:
    """The surface of one network."""
    grid = grid or grid_for(network.units.sigma)
    return surface(grid.scores(network)[None], network.softmax, grid, firing([network.units], grid))


def key_frames(count: int) -> Ints:
    """The frames from which all the others of a training run can be blended."""
    return spaced(count - 1, KEY_FRAMES)


def history_surface(history: History, blend: bool = True) -> Surface:
    """The surface through training. Close snapshots are blended from fewer key frames."""
    size = 80 if np.min(history[-1].units.sigma) < 0.035 else GRID.size
    grid, at = animation_grid(size, history.bias.shape[1]), None
    if blend:
        at = key_frames(len(history))
        history = history.select(at)
    if history.bias.shape[1] == 2:  # half the sums, as the lone output that makes the same picture
        weights, bias = np.diff(history.weights) / 2, (np.diff(history.bias) + 1) / 2
        history = replace(history, weights=weights, bias=bias)
    scores = grid.history_scores(history)
    return surface(scores, history.softmax, grid, firing(history.units, grid), at, blend)


def circles(
    run: Run | Sequence[Units], blend: bool = True, follows: str = "", classes: Sequence[str] = ()
) -> list[Layer]:
    """Circles of radius σ, their centers, and what each unit adds, shown while it is pointed at.

    Given networks, not bare units, a circle has the color of its vote and is as thick as it is
    strong. `classes` names the outputs; without them, a lone output is a number.
    """
    frames = Frames.of(run, blend, classes)
    places = frames.centers
    if blend and len(places) > 1:  # on the way, half a pixel is fine enough and packs much smaller
        places = np.concatenate([np.round(places[:-1] * 1024) / 1024, places[-1:]])
    x, y, rx, ry = (
        frames.values(it[..., axis]) for it in (places, frames.sigma) for axis in (0, 1)
    )
    few, items = frames.count <= 40, np.arange(frames.count)
    opacity = float(np.clip(2.2 / np.sqrt(frames.count), 0.25, 0.55))
    width = frames.values(np.round(8 * (0.7 + (2.8 if few else 1.5) * frames.strength)) / 8, False)
    shared: Json = {"follows": follows, "items": items, "tips": frames.tips}
    return [
        Rings(
            x, y, rx, ry, width if frames.weighted else 1, opacity=opacity, **frames.pen, **shared
        ),
        Marks(x, y, 7 if few else 5, cross=True, color=frames.shown, opacity=0.75, **shared),
        responses(frames, box(GRID), revealed=True),
    ]


def unit_numbers(units: Units, beside: bool = False) -> Labels:
    """Each unit's number, on its center or beside a handle there."""
    x, y = units.centers.T
    texts, shift = [str(j + 1) for j in range(len(units))], (1.3, 0.7) if beside else (0, 0)
    return Labels(x, y, texts, shift, opacity=0.9, follows="center", items=np.arange(len(units)))


def center_handles(units: Units) -> list[Handle]:
    """A ring to drag around each center."""
    places = enumerate(units.centers.tolist())
    return [Handle("center", j, (x, y), f"Center {j + 1}", item=j) for j, (x, y) in places]


def circle_keys(units: Sequence[Layer]) -> list[Key]:
    """The legend of `circles`. Only a plain Gaussian answers 0.61 on its circle."""
    washes = [layer for layer in units if isinstance(layer, Glows | Stamps)]
    plain = all(isinstance(layer, Glows) and layer.profile is GAUSSIAN for layer in washes)
    key = CIRCLE_KEY if plain else Key("◯", INK, "radius σ")
    if any(isinstance(layer, Rings) and len(layer.colors) > 1 for layer in units):
        return [replace(key, text=f"{key.text}, colored by vote")]
    return [CENTER_KEY, key] if units else []


def in_class_colors(regions: Surface, data: Dataset) -> Surface:
    """The surface in the colors of this data's points."""
    return replace(regions, colors=looks(COLORS, data.classes))


def decision_map(
    title: Texts,
    data: Dataset,
    regions: Surface,
    units: Sequence[Layer] = (),
    test: bool = False,
    **panel: Any,
) -> Plot:
    """The main picture of most pages: a surface, the points, and the units."""
    alt = "The training points, over regions colored by the class that is predicted there."
    legend = [*class_keys(data, test), *circle_keys(units)]
    panel = {"legend": legend, "under": [in_class_colors(regions, data)], "over": units, **panel}
    size = 15 if len(data.y) <= 40 else 9  # a few points should show around the centers on them
    return plane(title, alt, class_points(data, test, size), data.axes, **panel)
