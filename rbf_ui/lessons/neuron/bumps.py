"""Weighted bumps that add up to a curve, and the network that they make."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from rbf_core.data.datasets import Dataset
from rbf_core.network import Network
from rbf_ui.charts import curve_layers, curves
from rbf_ui.charts.basics import VIOLET, Axis, dots, line, line_key, line_keys, plot
from rbf_ui.charts.curve_layers import Window
from rbf_ui.charts.network import diagram
from rbf_ui.charts.sweep import LOOKS
from rbf_ui.controls import common
from rbf_ui.course.lab import Layout, Panel, Picture
from rbf_ui.lessons.neuron import fitting
from rbf_ui.lessons.neuron.settings import Figures, Settings
from rbf_ui.player.scene import INK, Handle, Key, Labels, Plot
from rbf_ui.text import counted, number


def _handles(settings: Settings, network: Network) -> list[Handle]:
    if not fitting.has_handles(settings):
        return []
    peaks = np.column_stack([network.units.centers, network.weights]).tolist()
    return [
        Handle("bumps", j, at, f"Bump {j + 1}", str(j + 1), item=j) for j, at in enumerate(peaks)
    ]


def _window(data: Dataset) -> Window:
    """Room for the points, and for peaks on both sides of zero."""
    y = Window.around([data]).y
    return Window(Axis(data.axes[0], -0.03, 1.03), replace(y, low=min(y.low, -1.4)))


def _sum_alone(settings: Settings, network: Network) -> Plot:
    """The bumps and their sum, before there are any points to fit."""
    window = Window(Axis("input x", -0.03, 1.03), Axis("output", -1.65, 1.65))
    name = Labels(settings.x, window.y.low, [f"x = {settings.x:g}"], (0, 1))
    return replace(
        curves.canvas("Drag the peaks", "Weighted bumps, and their sum.", window),
        legend=[line_key("sum", VIOLET), *curves.BUMP_KEYS],
        under=[*curve_layers.bumps([network], window), curve_layers.sums([network], window)],
        over=[*curves.probe(settings.x, [network], window), name],
        handles=_handles(settings, network),
    )


def _error_plot(settings: Settings, data: Dataset, k: int, now: tuple[float, float]) -> Plot:
    errors = fitting.errors_by_k(data, settings.bias)
    counts = np.arange(1, len(errors) + 1)
    top = 1.3 * float(np.sqrt(np.mean((data.y - settings.bias) ** 2)))
    parts = list(enumerate(("train", "test")))
    lines = [line(part, counts, errors[:, at], *LOOKS[part]) for at, part in parts]
    return plot(
        "Error after Solve",
        "Training and test error against the number of bumps.",
        Axis("Units K, with σ narrowing as K grows", 0, len(errors) + 1),
        Axis("RMSE", -0.02 * top, top),
        [*lines, *(dots("now", [k], [now[at]], LOOKS[part][0], size=12) for at, part in parts)],
        legend=[*line_keys(lines), Key("●", INK, "this fit")],
    )


def _figures(settings: Settings, network: Network, data: Dataset) -> Figures:
    x, weights = np.array([[settings.x]]), network.weights[:, 0].tolist()
    phi, misses = network.units(x)[0].tolist(), network.scores(data.X)[:, 0] - data.y
    worst, several = int(np.abs(misses).argmax()), len(weights) > 1
    return Figures(
        float(network.scores(x)[0, 0]),
        phi[0],
        float(abs(settings.x - network.units.centers[0, 0])),
        weights[0],
        len(weights),
        phi[1] if several else None,
        weights[1] if several else None,
        *fitting.errors(network, data),
        mean_miss=float(misses.mean()),
        worst_x=float(data.X[worst, 0]),
        worst_miss=float(misses[worst]),
    )


def _sentence(settings: Settings, network: Network, data: Dataset, by_hand: bool) -> str:
    (train, test), k = fitting.errors(network, data), len(network.units)
    sentence = (
        f"The sum misses the training points by {train:.3f} and unseen points by {number(test)} "
        f"(RMSE). Negative weights: {int((network.weights < 0).sum())} of {k}."
    )
    if by_hand:
        sentence += " Get as close as you can, then press Solve."
    elif train < 1e-6 and k == len(data.y):
        noise = ", noise and all" * (settings.noise > 0)
        sentence += f" With K = N the curve passes through every training point{noise}."
    elif k == data.distinct < len(data.y):
        sentence += " Some inputs have several outputs, so no curve can pass through them all."
    elif k == data.distinct:
        sentence += " Bumps this wide are too alike for the computer to reach every point."
    return sentence + common.capped(settings.k, data)[1]


def bumps_added(settings: Settings) -> Picture[Figures]:
    """The bumps and their sum, beside the network and the error for each K."""
    data, network = fitting.points_of(settings), fitting.network_of(settings)
    k, by_hand = len(network.units), fitting.has_handles(settings) and not settings.solved
    heaviest = max(1.5, float(np.abs(network.weights).max()))

    def fit() -> Plot:
        title = "Drag the peaks" if by_hand else f"{counted(k, 'bump')}, solved"
        name = "sum + bias" if settings.bias else "sum"
        plain = curves.fit_plot(
            title,
            data,
            [network],
            test=settings.tests,
            misses=fitting.has_handles(settings),
            name=name,
            window=_window(data),
        )
        return replace(plain, handles=_handles(settings, network))

    panels: dict[str, Callable[[], Panel]] = {
        "fit": fit,
        "network": lambda: diagram(network, ["input x"], output="output", heaviest=heaviest),
        "errors": lambda: _error_plot(settings, data, k, fitting.errors(network, data)),
        "sum": lambda: _sum_alone(settings, network),
    }
    return Picture(
        panels,
        Layout(["fit network", "fit errors"], "3fr 2fr", "1fr 1fr"),
        _sentence(settings, network, data, by_hand),
        [_figures(settings, network, data)],
    )
