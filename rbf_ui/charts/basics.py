"""Plotly figures as plain dicts. Building a `go.Figure` would cost more than the training."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rbf_core.data.datasets import lettered
from rbf_ui.player.scene import FONT_SIZE, INK, PAPER, Json, Key, Lines, Plot, Span, Texts, Track
from rbf_ui.text import plotly_text

Trace = Json

# Color-blind-safe hues, at a lightness that shows on white and on black.
BLUE, ORANGE, GREEN, PINK, RED = "#1f88d9", "#e69500", "#009e73", "#cc79a7", "#d1451b"
VIOLET, GRAY = "#9470f0", "#8a8f99"
RULE = "rgba(138,143,153,0.25)"
# A class keeps its color and its shape in every chart.
COLORS = (BLUE, ORANGE, GREEN, PINK, RED)
SYMBOLS = ("circle", "square", "triangle-up", "diamond", "star")
SIGNS = ("●", "■", "▲", "◆", "★")
_STROKES = {"solid": "solid", "dash": "dashed", "dot": "dotted"}


def looks(options: Sequence[str], classes: Sequence[str]) -> Sequence[str]:
    """COLORS, SYMBOLS or SIGNS for these classes. Class E keeps its own when B to D are absent."""
    names = lettered(len(options))
    if classes and set(classes) <= set(names):
        return [options[names.index(name)] for name in classes]
    return options


@dataclass(frozen=True)
class Axis:
    """A named axis with a fixed range. `style` takes any other Plotly axis setting."""

    title: str
    low: float
    high: float
    log: bool = False
    style: Json = field(default_factory=dict)
    stretched: bool = False  # an x axis that gives its first values more room, by log(1 + x)

    def layout(self) -> Json:
        warp = np.log10 if self.log else np.log1p if self.stretched else np.array
        ends = warp([self.low, self.high]).tolist()
        return {
            "title": {"text": plotly_text(self.title), "standoff": 4, "font": {"size": FONT_SIZE}},
            "type": "log" if self.log else "linear",
            "range": ends,
            "fixedrange": True,
            "showgrid": False,
            "zeroline": False,
            "linecolor": GRAY,
            "ticks": "outside",
            "ticklen": 3,
            "tickcolor": GRAY,
            "exponentformat": "power",
            **({"dtick": 1, "tickformat": "~g"} if self.log else {}),
            **self.style,
        }


HIDDEN = {"visible": False}
PERCENT = {"tickformat": ".0%"}
WIDE_TICKS = (4.2, 0.8, 0.4, 3.0)  # margins with room for labels such as 100%


def around(title: str, *values: ArrayLike, margin: float = 0.06, **style: Any) -> Axis:
    """An axis that just holds all the values."""
    low, high = min(float(np.min(v)) for v in values), max(float(np.max(v)) for v in values)
    pad = margin * (high - low) if high > low else 0.5 * max(1, abs(high))
    return Axis(title, float(low - pad), float(high + pad), style=style)


def ticks(places: Iterable[float], labels: Sequence[str]) -> Json:
    """An axis style with words at given places."""
    return {
        "tickvals": list(places),
        "ticktext": [plotly_text(label) for label in labels],
    }


def plot(
    title: Texts,
    alt: str,
    x: Axis,
    y: Axis,
    traces: Sequence[Trace] = (),
    notes: Sequence[Json] = (),
    **panel: Any,
) -> Plot:
    """A panel for the player. Unless a `legend` is given, the named lines make one."""
    if x.stretched:  # Plotly has no such axis, so it gets the places ready-made
        traces = [_stretched(trace) for trace in traces]
        notes = [{**label, "x": float(np.log1p(label["x"]))} for label in notes]
    layout = {
        "xaxis": x.layout(),
        "yaxis": y.layout(),
        "annotations": list(notes),
        "showlegend": False,
        "dragmode": False,
        "hovermode": "closest",
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
    }
    panel.setdefault("legend", line_keys(traces))
    spans = Span(x.low, x.high, x.log, x.stretched), Span(y.low, y.high, y.log)
    return Plot(title, alt, {"data": list(traces), "layout": layout}, *spans, **panel)


def _stretched(trace: Trace) -> Trace:
    hover = trace["hovertemplate"].replace("%{x", "%{customdata")
    return {**trace, "x": np.log1p(trace["x"]), "customdata": trace["x"], "hovertemplate": hover}


def line(
    name: str, x: ArrayLike, y: ArrayLike, color: str = INK, dash: str = "solid", width: float = 2.5
) -> Trace:
    """A curve. Curves that share a chart differ in their dashes as well as in color."""
    return {
        "type": "scatter",
        "mode": "lines",
        "name": name,
        "x": np.asarray(x, dtype=float),
        "y": np.asarray(y, dtype=float),
        "line": {"color": color, "dash": dash, "width": width},
        "hovertemplate": f"{name}: %{{y:.3g}} at %{{x:.4g}}<extra></extra>",
    }


def line_key(text: str, color: str = INK, dash: str = "solid") -> Key:
    """A line's entry in a legend."""
    return Key("", color, text, _STROKES[dash])


def scale_key(colors: Sequence[str], low: str, high: str) -> Key:
    """A color scale's entry in a legend."""
    return Key(low, INK, high, ramp=colors)


def line_keys(traces: Sequence[Trace]) -> list[Key]:
    """The legend of the named lines among the traces."""
    lines = (trace for trace in traces if trace.get("mode") == "lines" and trace["name"])
    return [line_key(it["name"], it["line"]["color"], it["line"]["dash"]) for it in lines]


def dots(
    name: str, x: ArrayLike, y: ArrayLike, color: str = INK, symbol: str = "circle", size: float = 7
) -> Trace:
    """Points."""
    return {
        "type": "scatter",
        "mode": "markers",
        "x": np.asarray(x, dtype=float),
        "y": np.asarray(y, dtype=float),
        "marker": {
            "color": color,
            "symbol": symbol,
            "size": size,
            "line": {"color": PAPER, "width": 1 if size > 5 else 0},
        },
        "hovertemplate": f"{plotly_text(name)} (%{{x:.3g}}, %{{y:.3g}})<extra></extra>",
    }


def heat_map(z: ArrayLike, hover: str, color: str = VIOLET, **more: Any) -> Trace:
    """Values as the depth of one color, from none at `zmin` to full at `zmax`."""
    red, green, blue = (int(color[at : at + 2], 16) for at in (1, 3, 5))
    return {
        "type": "heatmap",
        "z": np.asarray(z, dtype=float),
        "colorscale": [[end, f"rgba({red},{green},{blue},{0.04 + 0.96 * end})"] for end in (0, 1)],
        "showscale": False,
        "hovertemplate": f"{hover}<extra></extra>",
        **more,
    }


def level(value: float, x: Axis, **pen: Any) -> Lines:
    """A dashed line across the plot at one height."""
    return Lines(np.array([x.low, x.high], dtype=float), np.full(2, value), 2, dashed=True, **pen)


def note(text: str, x: float, y: float, color: str = INK, **more: Any) -> Json:
    """A label inside a figure. On a log axis, Plotly wants the logarithm of the place."""
    font = {"color": color}
    return {"text": plotly_text(text), "x": x, "y": y, "showarrow": False, "font": font, **more}


def cursor(places: ArrayLike, y: Axis, blend: bool = True, **pen: Any) -> Lines:
    """An upright line that stands at one x per frame."""
    ends = np.repeat(np.asarray(places, dtype=float)[:, None], 2, axis=1)
    return Lines(Track(ends, blend), np.array([y.low, y.high], dtype=float), **pen)
