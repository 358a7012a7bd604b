"""One input and one output: a fitted curve over its points and the bumps that it is made of."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.data.datasets import Dataset
from rbf_core.network import Network
from rbf_core.units import gaussian
from rbf_ui.charts.basics import (
    BLUE,
    GRAY,
    HIDDEN,
    ORANGE,
    VIOLET,
    Axis,
    around,
    dots,
    line_key,
    plot,
)
from rbf_ui.player.scene import INK, Key, Layer, Lines, Plot, Texts, Track

X = np.linspace(-0.02, 1.02, 313)
BUMP_POINTS = 61
MOST_BUMP_VALUES = 60_000  # more than this would not travel quickly, nor be readable


def _heights(values: Floats) -> Any:
    """One slice per network. Far outside the plot, only the direction matters."""
    values = np.round(np.clip(values, -60, 60) * 512) / 512
    return Track(values, blend=False) if len(values) > 1 else values[0]


def _sums(networks: Sequence[Network], width: float) -> Lines:
    return Lines(
        X, _heights(np.array([n.scores(X[:, None]).T for n in networks])), width, colors=[VIOLET]
    )


def _bump_lines(networks: Sequence[Network]) -> list[Layer]:
    """Each unit times its weight, over the stretch where it is not flat."""
    if len(networks) * len(networks[0].units) * BUMP_POINTS > MOST_BUMP_VALUES:
        return []
    xs, ys = [], []
    for network in networks:
        centers, sigma = network.units.centers, network.units.sigma
        reach = sigma * np.sqrt(2 * np.log(500 * np.maximum(np.abs(network.weights), 1)))
        ends = np.clip(centers + reach * [-1, 1], X[0], X[-1])
        xs.append(np.round(np.linspace(ends[:, 0], ends[:, 1], BUMP_POINTS, axis=1) * 4096) / 4096)
        ys.append(network.weights * gaussian(((xs[-1] - centers) / sigma) ** 2))
    x = Track(np.array(xs), blend=False)
    positive = np.array([network.weights[:, 0] >= 0 for network in networks])
    return [
        Lines(x, _heights(np.array(ys)), Track(1.5 * shown, False), colors=[color], dashed=dashed)
        for shown, color, dashed in ((positive, BLUE, False), (~positive, ORANGE, True))
    ]


def _y_axis(data: Dataset, **style: Any) -> Axis:
    return around(data.axes[1], data.y, data.y_test, margin=0.2, **style)


def fit_plot(title: Texts, data: Dataset, networks: Sequence[Network], **panel: Any) -> Plot:
    """The fit of one network, or of one per frame."""
    bumps = _bump_lines(networks)
    traces = [dots("test", data.X_test[:, 0], data.y_test, GRAY, "circle-open", 6)]
    traces.append(dots("train", data.X[:, 0], data.y))
    legend = [
        Key("●", INK, "train"),
        Key("○", INK, "test"),
        line_key("sum + bias" if networks[0].bias.any() else "sum", VIOLET),
    ]
    if bumps:
        legend += [line_key("bump, w > 0", BLUE), line_key("w < 0", ORANGE, "dash")]
    x, alt = Axis(data.axes[0], X[0], X[-1]), "Points, and the curve that weighted bumps add up to."
    y = _y_axis(data, zeroline=True, zerolinecolor=GRAY)
    over = [*bumps, _sums(networks, 3.5)]
    return plot(title, alt, x, y, traces, legend=legend, over=over, **panel)


def fit_thumbnail(title: str, data: Dataset, network: Network) -> Plot:
    """A small picture of one fit."""
    return plot(
        title,
        f"The fitted curve: {title}.",
        Axis("", X[0], X[-1], style=HIDDEN),
        _y_axis(data, **HIDDEN),
        [dots("train", data.X[:, 0], data.y, size=3)],
        over=[_sums([network], 2)],
        thumbnail=True,
        margins=(0, 0, 0.2, 0),
    )
