"""A network as a diagram: a thumbnail per unit, and edges as thick as their weights."""

import numpy as np

from rbf_core.data.datasets import Dataset
from rbf_core.fast.grid import Grid
from rbf_core.network import History
from rbf_ui.charts.basics import GRAY, HIDDEN, VIOLET, Axis, dots, line_key, note, plot
from rbf_ui.charts.maps import COLORS, SYMBOLS
from rbf_ui.player.scene import INK, Layer, Lines, Plot, Shade, Track

THUMBNAIL = Grid(20)
TOP, MIDDLE, BOTTOM = 0.56, 0.42, 0.06  # heights of the three layers, in a picture 1 wide


def _edges(
    upper: np.ndarray, lower: np.ndarray, top: float, bottom: float
) -> tuple[np.ndarray, np.ndarray]:
    """The x and y of a line from every upper node to every lower one."""
    x = np.stack(np.meshgrid(upper, lower, indexing="ij"), axis=-1).reshape(-1, 2)
    return x, np.array([top, bottom])


def network_diagram(history: History, data: Dataset) -> Plot:
    """Inputs on top, units in the middle, classes at the bottom."""
    units, classes = history.units[0], len(data.classes)
    inputs, outputs = np.array([0.35, 0.65]), (np.arange(classes) + 0.5) / classes
    hidden, half = (np.arange(len(units)) + 0.5) / len(units), min(0.04, 0.45 / len(units))
    layers: list[Layer] = [Lines(*_edges(inputs, hidden, TOP, MIDDLE + half), 0.6, colors=[GRAY])]

    fields = THUMBNAIL.fold(units(THUMBNAIL.points))
    for x, field in zip(hidden.tolist(), fields, strict=True):
        place = (x - half, x + half, MIDDLE - half, MIDDLE + half)
        layers.append(Shade((25 + 230 * field).astype(np.uint8), VIOLET, place))

    weights = history.weights.reshape(len(history), -1)
    widths = 6 * weights / max(float(np.abs(weights).max()), 3)
    edges = _edges(hidden, outputs, MIDDLE - half, BOTTOM + 0.018)
    color = np.arange(classes, dtype=float)
    learned: list[Layer] = [
        Lines(*edges, Track(-widths), colors=COLORS, color=color, dashed=True, opacity=0.55),
        Lines(*edges, Track(widths), colors=COLORS, color=color, opacity=0.9),
    ]
    nodes = [dots("input", inputs, [TOP, TOP], size=12)]
    nodes += [
        dots(name, [outputs[k]], [BOTTOM], COLORS[k], SYMBOLS[k], 20)
        for k, name in enumerate(data.classes)
    ]
    labels = [
        note(name, x, TOP, yanchor="bottom", yshift=4)
        for name, x in zip(data.axes, inputs, strict=True)
    ]
    labels += [
        note(name, x, BOTTOM, yanchor="top", yshift=-9)
        for name, x in zip(data.classes, outputs, strict=True)
    ]
    return plot(
        f"The 2-{len(units)}-{classes} network",
        "Two inputs feed the units, and weighted edges lead from each unit to each class.",
        Axis("", 0, 1, style=HIDDEN),
        Axis("", -0.01, 0.62, style=HIDDEN),
        [{**node, "hovertemplate": None, "hoverinfo": "skip"} for node in nodes],
        labels,
        legend=[line_key("weight > 0", INK), line_key("weight < 0", INK, "dash")],
        under=layers,
        over=learned,
        square=True,
        margins=(0, 0, 0, 0),
    )
