"""The panels that only this lab has: residuals, greedy candidates, and the errors in numbers."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from rbf_core.greedy import training_error
from rbf_core.sweeps import Sweep
from rbf_ui.charts.basics import GRAY, PERCENT, RED, VIOLET, WIDE_TICKS, Axis, ticks
from rbf_ui.charts.curve_layers import Window, per_frame, stacked, stems
from rbf_ui.charts.curves import canvas
from rbf_ui.lessons.curves.settings import Figures, Settings, all_digits, digits
from rbf_ui.player.scene import Bars, Key, Labels, Layer, Marks, Plot, Table, Texts
from rbf_ui.text import number

_ROUND = np.array([1, 2, 5, 10])


def _rounded_up(size: float) -> float:
    power = 10 ** np.floor(np.log10(size))
    return float(power * _ROUND[np.searchsorted(_ROUND * (1 + 1e-9), size / power)])


def residual_plot(sweep: Sweep, window: Window, test: bool, zoom: bool) -> Plot:
    """Each point's y minus the fit. With `zoom`, every frame has a scale of its own."""
    parts = [("training", RED, [(data.X, data.y) for data in sweep.samples])]
    if test and sweep.test is not None:
        parts.insert(0, ("test", GRAY, [(data.X_test, data.y_test) for data in sweep.samples]))
    residuals = [
        stacked([y - it.scores(X)[:, 0] for (X, y), it in zip(points, sweep.networks, strict=True)])
        for _, _, points in parts
    ]
    room = window.y.high - window.y.low
    largest = np.maximum(np.abs(np.hstack(residuals)).max(axis=1), 1e-6 * room)
    scales = np.array([_rounded_up(size) for size in largest] if zoom else [room / 2])
    layers: list[Layer] = []
    for (_, color, points), values in zip(parts, residuals, strict=True):
        x = stacked([X[:, 0] for X, _ in points])
        lines = stems(x, np.zeros(1), values / scales[:, None] if zoom else values, color)
        # Zoomed lines are not to the axis's scale, so their dots stay unseen, for Export.
        dots = Marks(per_frame(x), per_frame(values), 7, colors=[color], opacity=0 if zoom else 1)
        layers += [replace(lines, width=3 if zoom and x.shape[1] <= 100 else 1.5), dots]
    across, y = window.x, Axis("y − fit", -scales[0], scales[0])
    if zoom:
        across = replace(across, title="", style={"showticklabels": False})  # the fit's is above
        y = Axis("y − fit", -1.3, 1.3, style=ticks([0], ["0"]))
        texts = [[number(sign * scale) for scale in scales] for sign in (1, -1)]
        layers.append(Labels(window.x.low, np.array([1.0, -1.0]), texts, (2, 0)))
    plot = canvas("Residuals", "Each point's y minus the fit.", Window(across, y))
    if zoom:
        plot = replace(plot, margins=(*plot.margins[:3], 0.6))
    return replace(plot, over=layers, legend=[Key("●", color, name) for name, color, _ in parts])


def candidate_plot(sweep: Sweep, window: Window) -> Plot:
    """What each point would have gained as the last center, with all weights solved again."""
    gains, chosen = [], []
    for data, network in zip(sweep.samples, sweep.networks, strict=True):
        earlier, sigma = network.units.centers[:-1], float(np.mean(network.units.sigma))
        before = training_error(data.X, data.y, earlier, sigma)
        after = [training_error(data.X, data.y, np.vstack([earlier, c]), sigma) for c in data.X]
        gains.append(np.maximum(1 - np.array(after) / max(before, 1e-30), 0))
        chosen.append(data.X[:, 0] == network.units.centers[-1, 0])
    x = per_frame(stacked([data.X[:, 0] for data in sweep.samples]))
    width = 0.6 * (window.x.high - window.x.low) / len(sweep.samples[-1].y)
    colors = per_frame(stacked(chosen).astype(np.int8))
    bars = Bars(x, per_frame(stacked(gains)), width=width, colors=[GRAY, VIOLET], color=colors)
    plot = canvas(
        [f"Where should unit {len(network.units)} go?" for network in sweep.networks],
        "A bar at each point: the share of the training MSE that a unit there would remove.",
        Window(window.x, Axis("MSE that it would remove", 0, 1, style=PERCENT)),
    )
    return replace(plot, over=[bars], legend=[Key("■", VIOLET, "chosen")], margins=WIDE_TICKS)


def _cell(figures: Sequence[Figures], name: str) -> Texts:
    values = (getattr(it, name) for it in figures)
    return ["—" if value is None else digits(value) for value in values]


def error_table(settings: Settings, figures: Sequence[Figures]) -> Table:
    """RMSE, mean absolute and largest error, and the fit at one x."""
    parts = {"Training": "train", "Test": "test"}
    if all(it.test_rmse is None for it in figures):
        del parts["Test"]
    rows = [
        [label, *(_cell(figures, f"{part}_{kind}") for kind in ("rmse", "mae", "max"))]
        for label, part in parts.items()
    ]
    x = f"{settings.x:.12g}".replace("-", "−")
    notes = [
        "" if it.value is None else f"At x = {x} the fit is {all_digits(it.value)}."
        for it in figures
    ]
    return Table("", ["Error", "RMSE", "Mean absolute", "Largest"], rows, notes)
