"""One input and one output: a fitted curve over its points and the bumps that it is made of."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.data.datasets import Dataset
from rbf_core.network import Network
from rbf_ui.charts import curve_layers as layers
from rbf_ui.charts.basics import (
    BLUE,
    GRAY,
    GREEN,
    HIDDEN,
    ORANGE,
    RED,
    VIOLET,
    Axis,
    dots,
    line_key,
    plot,
)
from rbf_ui.charts.curve_layers import Window
from rbf_ui.player.scene import INK, Key, Layer, Lines, Marks, Plot, Texts, Track

Formula = Callable[[Floats], Floats]

BUMP_KEYS = (line_key("bump, w > 0", BLUE), line_key("w < 0", ORANGE, "dash"))
TRUTH_KEY = line_key("truth", GREEN, "dash")
ZERO_LINE = {"zeroline": True, "zerolinecolor": GRAY}


def canvas(title: Texts, alt: str, window: Window) -> Plot:
    """Bare axes, with a line at y = 0."""
    return plot(title, alt, window.x, replace(window.y, style=window.y.style | ZERO_LINE))


def _true_line(truth: Formula, window: Window) -> Lines:
    x = window.across(2 * layers.LINE_POINTS)
    return Lines(x, truth(x), 2, colors=[GREEN], dashed=True)


def _bumps_on_bias(networks: Sequence[Network], window: Window) -> list[Layer]:
    around_zero = replace(window, y=Axis("", 0, window.y.high - window.y.low))
    bias = np.array([network.bias for network in networks])[:, None]
    lifted: list[Layer] = []
    for lines in layers.bumps(networks, around_zero):
        assert isinstance(lines, Lines)
        heights = np.asarray(lines.y.frames if isinstance(lines.y, Track) else lines.y, float)
        lifted.append(replace(lines, y=window.heights(bias + heights, reach=20)))
    return lifted


def fit_plot(
    title: Texts,
    data: Dataset | Sequence[Dataset],
    networks: Sequence[Network],
    *,
    test: bool = True,
    truth: Formula | None = None,
    bumps: bool = True,
    misses: bool = False,
    name: str = "fit",
    window: Window | None = None,
) -> Plot:
    """The fit of one network, or of one per frame. The points may differ by frame too."""
    samples = [data] * len(networks) if isinstance(data, Dataset) else data
    first, window = samples[0], window or Window.around(samples)
    still = all(sample is first for sample in samples)
    traces = [dots("training point", first.X[:, 0], first.y)] if still else []
    legend = [Key("●", INK, "training")]
    if test and len(first.y_test):
        traces[:0] = [dots("test point", first.X_test[:, 0], first.y_test, GRAY, "circle-open", 6)]
        legend.append(Key("○", INK, "test"))
    legend.append(line_key(name, VIOLET))
    # Points far from y = 0 leave no room for bumps that stand there.
    lifted = not window.y.low <= 0 <= window.y.high and any(it.bias.any() for it in networks)
    under = (_bumps_on_bias if lifted else layers.bumps)(networks, window) if bumps else []
    if under:
        above = "b + bump, w > 0" if lifted else "bump, w > 0"
        legend += [line_key(above, BLUE), BUMP_KEYS[1]]
    if truth:
        under.append(_true_line(truth, window))
        legend.append(TRUTH_KEY)
    if misses:
        under.append(layers.misses(samples, networks))
        legend.append(Key("|", RED, "miss"))
    return plot(
        title,
        "Points, and the curve that weighted bumps add up to.",
        window.x,
        replace(window.y, style=ZERO_LINE),
        traces,
        legend=legend,
        under=[*under, layers.sums(networks, window)],
        over=[] if still else [layers.training_points(samples)],
    )


def fan_plot(
    title: Texts, x: Floats, fits: Floats, window: Window, truth: Formula | None = None
) -> Plot:
    """Many fits (frames, repeats, len(x)) as thin lines, with their mean."""
    lines = [
        Lines(x, window.heights(fits), 1, colors=[VIOLET], opacity=0.3),
        Lines(x, window.heights(fits.mean(axis=1)), 2.5),
    ]
    legend = [line_key("one fit", VIOLET), line_key("their mean")]
    alt = f"{fits.shape[1]} fitted curves on top of each other, and their mean."
    return replace(
        canvas(title, alt, window),
        legend=[*legend, TRUTH_KEY] if truth else legend,
        under=[*lines, _true_line(truth, window)] if truth else lines,
    )


def fit_thumbnail(title: str, data: Dataset, network: Network) -> Plot:
    """A small picture of one fit."""
    window = Window.around([data])
    return plot(
        title,
        f"The fitted curve: {title}.",
        Axis("", window.x.low, window.x.high, style=HIDDEN),
        Axis("", window.y.low, window.y.high, style=HIDDEN),
        [dots("training point", data.X[:, 0], data.y, size=3)],
        over=[layers.sums([network], window, 2)],
        thumbnail=True,
        margins=(0, 0, 0.2, 0),
    )


def probe(x: float, networks: Sequence[Network], window: Window) -> list[Layer]:
    """A dashed line up to the curve at one input."""
    heights = np.array([network.scores(np.array([[x]]))[:, 0] for network in networks])
    upright = np.array([window.y.low, window.y.high])
    return [
        Lines(np.full(2, x), upright, 1, colors=[GRAY], dashed=True),
        Marks(x, window.heights(heights), 12, colors=[VIOLET], symbols=["diamond"]),
    ]
