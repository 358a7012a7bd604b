"""Softmax in three steps, as bars."""

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.network import softmax
from rbf_ui.charts import maps
from rbf_ui.charts.basics import COLORS, GRAY, HIDDEN, Axis, plot
from rbf_ui.charts.digits import fixed
from rbf_ui.lessons.training.run import DATA
from rbf_ui.player.scene import Bars, Labels, Layer, Lines, Plot

GROUP = 4  # three bars and a gap


def raised(scores: Floats) -> Floats:
    """exp(score). A wild run's scores are cut off where their exp would overflow."""
    return np.exp(np.minimum(scores, 700))


def softmax_bars(scores: Floats, query: Floats) -> Plot:
    """Scores, their exp and the shares, each on a scale of its own. The last share is left out."""
    powers = raised(scores)
    groups = [
        ("scores", "", scores, 1.6 * max(float(np.abs(scores).max()), 1e-9)),
        ("exp(score)", f"total {fixed(powers.sum(), 2)}", powers, max(float(powers.max()), 1e-9)),
        ("outputs o", "total 1", softmax(scores), 1.0),
    ]
    layers: list[Layer] = []
    for group, (name, total, values, top) in enumerate(groups):
        x, heights = GROUP * group + np.arange(3.0), values / top
        texts = [fixed(value, 2) for value in values]
        if group == len(groups) - 1:
            texts[-1] = "?"
        layers += [
            Bars(x, heights, colors=COLORS, color=np.arange(3)),
            Lines(x[[0, -1]] + [-0.55, 0.55], np.zeros(2), 1, colors=[GRAY]),
            Labels(x, np.maximum(heights, 0), texts, (0, 0.8), patch=False),
            Labels(x[1], np.array([1.28, 1.19]), [name, total], patch=False),
        ]
    layers.append(Labels(np.array([3.0, 7.0]), 1.28, ["→", "→"], patch=False))
    return plot(
        f"One person: age {query[0]:g}, income {query[1]:g}",
        f"The three scores are {', '.join(fixed(score, 2) for score in scores)}. Bars show them, "
        "their exp, and each exp as a share of the total.",
        Axis("", -0.7, 2 * GROUP + 2.7, style=HIDDEN),
        Axis("", min(-0.1, float(scores.min()) / groups[0][3] - 0.05), 1.36, style=HIDDEN),
        legend=maps.class_keys(DATA),
        over=layers,
        margins=(0, 0.8, 0.3, 0.3),
    )
