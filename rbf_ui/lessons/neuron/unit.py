"""One Gaussian unit, with handles for its input, center, width and weight."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.network import Network, Units
from rbf_core.units import ON_CIRCLE, activations
from rbf_ui.charts import network
from rbf_ui.charts.basics import BLUE, GRAY, ORANGE, VIOLET, Axis, line_key, plot
from rbf_ui.charts.curves import ZERO_LINE
from rbf_ui.course.lab import Layout, Panel, Picture
from rbf_ui.lessons.neuron import conventions
from rbf_ui.lessons.neuron.settings import Figures, Settings
from rbf_ui.player.scene import Handle, Labels, Layer, Lines, Marks, Plot
from rbf_ui.text import number

X = np.linspace(0, 1, 401)
INPUT_AXIS = Axis("input x", -0.03, 1.03)


def width_side(center: float) -> int:
    """σ is measured toward the roomier side, so that its handle is on the axis at every σ."""
    return 1 if center <= 0.5 else -1


def _answers(settings: Settings, x: Floats) -> Floats:
    return activations(x[:, None], np.array([[settings.center]]), settings.width)[:, 0]


def _reading(settings: Settings, name: str, height: float, color: str) -> list[Layer]:
    """From the input up to the curve, with the value written beside it."""
    x, outward = settings.x, 1 if settings.x >= settings.center else -1
    side = outward if 0.15 < x < 0.85 else 1 if x < 0.5 else -1
    text = f"{name} = {height:z.2f}".replace("-", "−")
    return [
        Lines(np.full(2, x), np.array([0, height]), colors=[GRAY], dashed=True),
        Marks(x, height, 13, colors=[color]),
        Labels(x, height, [text], (side * (0.8 + 0.25 * len(text)), 1 if height >= 0 else -1)),
    ]


def _ruler(start: float, end: float, height: float, text: str, color: str) -> list[Layer]:
    line = Lines(np.array([start, end]), np.full(2, height), 2.5, colors=[color])
    return [line, Labels((start + end) / 2, height, [text], (0, 1))]


def _bump(settings: Settings, phi: float, title: str, grips: tuple[str, ...]) -> Plot:
    """The bare bump, with the handles that are named."""
    c, sigma, x = settings.center, settings.width, settings.x
    edge = c + width_side(c) * sigma
    layers: list[Layer] = [
        Lines(np.full(2, c), np.array([0, 1.0]), 1, colors=[GRAY]),
        Lines(X, _answers(settings, X), 4, colors=[VIOLET], items=0 if "center" in grips else -1),
        *_ruler(c, x, 0, f"r = {abs(x - c):.2f}", ORANGE),
    ]
    if "width" in grips:
        layers += _ruler(c, edge, ON_CIRCLE, f"σ = {sigma:g}", BLUE)
    if "center" not in grips:
        layers.append(Labels(c, 1, ["center"], (0, 1)))
    if "x" not in grips:
        layers.append(Labels(x, 0, ["x"], (0, -0.8)))
    handles = [
        Handle("center", 0, (c, 1), "The center", "c", "x"),
        Handle("width", 0, (edge, ON_CIRCLE), "The width", "σ", "x"),
        Handle("x", 0, (x, 0), "The input", "x", "x"),
    ]
    return plot(
        title,
        "A bell curve: the unit's answer for each input.",
        INPUT_AXIS,
        Axis("answer φ", -0.06, 1.12),
        over=[*layers, *_reading(settings, "φ", phi, VIOLET)],
        handles=[handle for handle in handles if handle.name in grips],
    )


def _weighted(settings: Settings, output: float) -> Plot:
    weight, answers = settings.weight, _answers(settings, X)
    color = BLUE if weight >= 0 else ORANGE
    return plot(
        "Drag the weight w up or down",
        "The bump, and the bump times its weight.",
        INPUT_AXIS,
        Axis("output", -1.65, 1.65, style=ZERO_LINE),
        legend=[line_key("φ", VIOLET), line_key("w × φ", color)],
        over=[
            Lines(X, answers, 1.5, colors=[VIOLET]),
            Lines(X, weight * answers, 4, colors=[color], items=0),
            *_reading(settings, "w × φ", output, color),
        ],
        handles=[Handle("weight", 0, (settings.center, weight), "The weight", "w", "y")],
    )


def one_unit(settings: Settings) -> Picture[Figures]:
    """The bump with its handles, beside the smallest network there is."""
    sigma, weight = settings.width, settings.weight
    r = round(abs(settings.x - settings.center), 9)
    phi = float(_answers(settings, np.array([settings.x]))[0])
    alone = Network(Units(np.array([[settings.center]]), sigma), np.array([[weight]]), np.zeros(1))
    everything = "Drag the center c, the width σ and the input x"
    panels: dict[str, Callable[[], Panel]] = {
        "bump": lambda: _bump(settings, phi, everything, ("center", "width", "x")),
        "network": lambda: network.diagram(alone, ["x"], output="w × φ", heaviest=1.5),
        "weighted": lambda: _weighted(settings, weight * phi),
        "table": lambda: conventions.table(sigma, r),
        "others": lambda: conventions.pasted_plot(settings.center, sigma),
        # For steps, which offer one handle at a time.
        "input": lambda: _bump(settings, phi, "Drag the input x", ("x",)),
        "width": lambda: _bump(settings, phi, "Drag the width σ", ("width",)),
    }
    layout = Layout(["bump weighted", "bump network"], "3fr 2fr", "3fr 2fr")
    if settings.conventions:
        layout = replace(
            layout, areas=["bump table", "bump others"], columns="1fr 1fr", rows="auto 1fr"
        )
    sentence = (
        f"The input lies r = {number(r)} from the center, which is {r / sigma:.2f} σ, so the "
        f"unit answers φ = exp(−{number(r)}² / (2 · {sigma:g}²)) = {phi:.3f}."
    )
    if weight != 1:
        sentence += f" Times its weight, that is {weight * phi:z.3f}.".replace("-", "−")
    return Picture(panels, layout, sentence, [Figures(weight * phi, phi, r, weight)])
