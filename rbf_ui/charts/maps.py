"""The plane: data points, decision surfaces, and the units' circles."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

import numpy as np

from rbf_core.arrays import Floats, Ints
from rbf_core.data.datasets import Dataset
from rbf_core.fast.grid import Grid
from rbf_core.network import History, Network, Units
from rbf_ui.charts.basics import BLUE, GREEN, ORANGE, PINK, RED, Axis, Trace, dots, plot
from rbf_ui.player.scene import (
    INK,
    Box,
    Handle,
    Key,
    Labels,
    Layer,
    Marks,
    Plot,
    Rings,
    Surface,
    Texts,
    Track,
)

# A class keeps its color and its shape in every chart.
COLORS = (BLUE, ORANGE, GREEN, PINK, RED)
SYMBOLS = ("circle", "square", "triangle-up", "diamond", "star")
SIGNS = ("●", "■", "▲", "◆", "★")
GRID, FINE_GRID = Grid(64), Grid(100)
MOST_TEST_POINTS = 250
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


def class_points(data: Dataset, test: bool = True, size: float = 9) -> list[Trace]:
    """Training points filled, test points hollow."""
    shown = slice(None, None, max(1, -(-len(data.y_test) // MOST_TEST_POINTS)))
    parts = [(data.X_test[shown], data.y_test[shown], "-open", 0.8)] if test else []
    return [
        dots(
            name,
            X[y == label, 0],
            X[y == label, 1],
            COLORS[label],
            SYMBOLS[label] + hollow,
            size * scale,
        )
        for X, y, hollow, scale in [*parts, (data.X, data.y, "", 1)]
        for label, name in enumerate(data.classes)
        if (y == label).any()
    ]


def class_keys(data: Dataset, test: bool = True) -> list[Key]:
    """The legend of `class_points`."""
    keys = [Key(SIGNS[label], COLORS[label], data.classes[label]) for label in np.unique(data.y)]
    if test and len(data.y_test):
        some = len(data.y_test) > MOST_TEST_POINTS
        keys.append(Key("□", INK, "hollow: some test points" if some else "hollow: test"))
    return keys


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
    return plot(title, alt, x, y, traces, square=True, thumbnail=not axes, **panel)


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
    if scores.shape[1] == 1:  # the lone output of two classes, which turns at 0.5
        scores = np.concatenate([1 - scores, scores], axis=1)
    # Only differences between scores decide, so bytes are spent on each class's lag behind the
    # winner. The square root gives small lags, which place the border, the finest steps.
    deepest = 4 if softmax else 1
    lags = (reduce(np.maximum, scores.swapaxes(0, 1))[:, None] - scores).astype(np.float32)
    largest = np.clip(lags.max(axis=(1, 2, 3)), 1e-6, 3 * deepest)
    lags *= (127**2 / largest)[:, None, None, None]
    np.sqrt(np.minimum(lags, 127**2, out=lags), out=lags)
    lags += 0.9
    places = None if at is None else at.tolist()
    fade: Any = 255
    if firing is not None:
        fade = (255 * np.sqrt(np.minimum(firing / 0.3, 1))).astype(np.uint8)
        # Sixteen levels pack much smaller, which matters only for many frames.
        fade = Track(fade | 15, blend, places) if len(fade) > 1 else np.maximum(fade[0], 15)
    track = Track(lags.astype(np.uint8), blend, places)
    return Surface(track, (largest / deepest).tolist(), fade, colors, box(grid))


def firing(layers: Sequence[Units], grid: Grid) -> Floats | None:
    """The strongest φ over the grid for each hidden layer, if units can fall silent at all."""
    return np.array([grid.strongest(units) for units in layers]) if layers[0].local else None


def network_surface(network: Network, grid: Grid | None = None) -> Surface:
    """The surface of one network."""
    grid = grid or grid_for(network.units.sigma)
    return surface(grid.scores(network)[None], network.softmax, grid, firing([network.units], grid))


def history_surface(history: History, blend: bool = True) -> Surface:
    """The surface through training. Close snapshots are blended from fewer key frames."""
    size = 80 if np.min(history[-1].units.sigma) < 0.035 else GRID.size
    grid, at = animation_grid(size, history.bias.shape[1]), None
    if blend:
        at = np.unique(np.linspace(0, len(history) - 1, KEY_FRAMES).round().astype(int))
        history = history.select(at)
    scores = grid.history_scores(history)
    return surface(scores, history.softmax, grid, firing(history.units, grid), at, blend)


def circles(layers: Sequence[Units], blend: bool = True, follows: str = "") -> list[Layer]:
    """Centers and circles of radius σ: of one hidden layer, or of one per frame."""
    most = max(len(units) for units in layers)
    centers, radii = np.zeros((len(layers), most, 2)), np.zeros((len(layers), 2))
    hidden = np.full((len(layers), most), -1.0)
    for frame, units in enumerate(layers):
        centers[frame, : len(units)], radii[frame] = units.centers, units.sigma
        hidden[frame, : len(units)] = 0

    if len(layers) > 1:  # half a pixel is fine enough, and packs much smaller
        centers = np.round(centers * 1024) / 1024

    def values(array: Floats) -> Any:
        return Track(array, blend) if len(layers) > 1 else array[0]

    x, y, color = values(centers[:, :, 0]), values(centers[:, :, 1]), values(hidden)
    rx, ry = values(radii[:, :1]), values(radii[:, 1:])
    opacity = float(np.clip(2.2 / np.sqrt(most), 0.2, 0.55))
    return [
        Rings(x, y, rx, ry, color=color, opacity=opacity, follows=follows),
        Marks(x, y, size=8 if most <= 40 else 5, cross=True, color=color, follows=follows),
    ]


def unit_numbers(units: Units, beside: bool = False) -> Labels:
    """Each unit's number, on its center or beside a handle there."""
    x, y = units.centers.T
    texts, shift = [str(j + 1) for j in range(len(units))], (1.3, 0.7) if beside else (0, 0)
    return Labels(x, y, texts, shift, opacity=0.9, follows="center")


def center_handles(units: Units) -> list[Handle]:
    """A ring to drag around each center."""
    places = enumerate(units.centers.tolist())
    return [Handle("center", j, (x, y), f"Center {j + 1}") for j, (x, y) in places]


def decision_map(
    title: Texts, data: Dataset, regions: Surface, units: Sequence[Layer] = (), **panel: Any
) -> Plot:
    """The main picture of most pages: a surface, the points, and the units."""
    alt = "The training points, over regions colored by the class that is predicted there."
    legend = [*class_keys(data), *([CENTER_KEY, CIRCLE_KEY] if units else [])]
    panel = {"legend": legend, "under": [regions], "over": units, **panel}
    size = 15 if len(data.y) <= 40 else 9  # a few points should show around the centers on them
    return plane(title, alt, class_points(data, size=size), data.axes, **panel)
