"""How a series becomes examples, and the network that learns from them."""

import numpy as np

from rbf_core.applications.forecasting import Forecaster, Series
from rbf_ui.charts import network
from rbf_ui.charts.basics import GRAY, GREEN, VIOLET, Axis, around, dots, line, plot
from rbf_ui.lessons.forecast.settings import Source
from rbf_ui.player.scene import Key, Labels, Lines, Plot


def opening(series: Series, window: int) -> list[str]:
    """Enough values for six examples."""
    return [f"{value:.2f}" for value in series.values[: window + 6]]


def first_example(series: Series, source: Source, window: int) -> Plot:
    """The start of the series, with a frame around the first window."""
    texts = opening(series, window)
    places, values = np.arange(1.0, len(texts) + 1), series.values[: len(texts)]
    y = around(source.value, values, margin=0.25)
    low, high = y.low + 0.03 * (y.high - y.low), y.high - 0.08 * (y.high - y.low)
    sides = np.array([0.55, window + 0.45])
    frame = Lines(sides[[0, 1, 1, 0, 0]], np.array([low, low, high, high, low]), 2, colors=[GREEN])
    return plot(
        "The first example",
        f"The series begins {', '.join(texts)}. A frame holds the first {window}.",
        Axis("place in the series", 0.4, len(texts) + 0.6, style={"dtick": 1 + len(texts) // 12}),
        y,
        [
            line("", places, values, GRAY, width=1.5),
            dots("input", places[:window], values[:window], GREEN, size=13),
            dots("target", places[[window]], values[[window]], VIOLET, "square", 13),
            dots("later", places[window + 1 :], values[window + 1 :], GRAY, size=9),
        ],
        legend=[Key("●", GREEN, "inputs"), Key("■", VIOLET, "target")],
        over=[
            frame,
            Labels(places, values, texts, (0, 1.3)),
            Labels(sides.mean(), high, ["window"], colors=[GREEN]),
        ],
    )


def diagram(forecaster: Forecaster, window: int) -> Plot:
    """For a window of one or two values, whose units can be drawn."""
    names = ("older", "newer") if window == 2 else ("last",)
    return network.diagram(forecaster.network, names, output="next", title="The network")
