"""Two pictures that only the guided steps show."""

from dataclasses import replace

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.least_squares import with_bias
from rbf_core.sweeps import Sweep
from rbf_core.units import activations
from rbf_core.validation import leave_one_out
from rbf_ui.charts import curves
from rbf_ui.charts import sweep as charts
from rbf_ui.charts.activations import bars, unit_axis
from rbf_ui.charts.basics import BLUE, ORANGE, Axis, line_key, plot, ticks
from rbf_ui.charts.frames import Frames
from rbf_ui.player.scene import Lines, Plot, Track
from rbf_ui.text import counted, number


def left_out(sweep: Sweep) -> Plot:
    """A curve's fit, and how far each point is missed when the weights are fitted without it."""
    data, misses = sweep.samples[0], []
    for method, network in zip(sweep.methods, sweep.networks, strict=True):
        G = with_bias(activations(data.X, network.units.centers, network.units.sigma))
        misses.append(np.column_stack([data.y, leave_one_out(G, data.y, method.alpha)]))
    x, ends = np.repeat(data.X, 2, axis=1), Track(np.clip(misses, -60, 60), False)
    picture = curves.fit_plot(
        counted(len(sweep.networks[0].units), "unit"), data, sweep.networks, test=False, bumps=False
    )
    return replace(
        picture,
        under=[*picture.under, Lines(x, ends, 2.5, colors=[charts.VALIDATION])],
        legend=[*picture.legend, line_key("miss when left out", charts.VALIDATION)],
    )


def weights(sweep: Sweep) -> Plot:
    """A bar for each unit's weight to the first output, on a scale that holds 1 and a million."""
    sizes = Frames.of(sweep.networks).weights[:, :, 0]
    top = max(2, int(np.ceil(np.log10(1 + np.abs(sizes).max()))))
    powers = 10.0 ** np.arange(0, top + 1, 1 + top // 7)
    marks = np.concatenate([-powers, powers])

    def height(weight: Floats) -> Floats:
        return np.sign(weight) * np.log10(1 + np.abs(weight))

    style = ticks(height(marks), [number(mark).replace("1.0×", "") for mark in marks])
    signed = replace(
        bars(sizes, "weight", blend=False),
        height=Track(height(sizes), False),
        colors=[BLUE, ORANGE],
        color=Track((sizes < 0).astype(np.int8), False),
    )
    return plot(
        "Each unit's weight",
        "A bar for each unit shows its weight.",
        unit_axis(sizes.shape[1]),
        Axis("weight (log scale)", -top - 0.2, top + 0.2, style=style | curves.ZERO_LINE),
        over=[signed],
        margins=(5.4, 0.8, 0.4, 3.0),
    )
