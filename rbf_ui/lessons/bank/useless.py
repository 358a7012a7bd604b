"""Local units against an MLP, as useless columns are added.

scikit-learn takes a second to load, so it is imported inside the jobs, behind their progress bar.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from rbf_core.arrays import Floats, Ints
from rbf_ui.charts.basics import (
    BLUE,
    COLORS,
    GRAY,
    GREEN,
    PERCENT,
    SIGNS,
    SYMBOLS,
    VIOLET,
    WIDE_TICKS,
    Axis,
    cursor,
    line,
    plot,
)
from rbf_ui.course.lab import Layout, Picture
from rbf_ui.lessons.bank.settings import Figures
from rbf_ui.player.scene import Key, Marks, Plot, Table, Timeline, Track
from rbf_ui.server import jobs
from rbf_ui.text import counted, percent

MODELS = {
    "common": ("RBF, one σ", VIOLET, "solid"),
    "trained": ("RBF, a trained σ per column", GREEN, "dash"),
    "mlp": ("MLP", BLUE, "dot"),
}
POINTS_SHOWN = 400


@dataclass(frozen=True)
class Contest:
    """How three models did on one problem."""

    accuracy: Mapping[str, float]
    places: Floats  # some test points, in the first two columns
    named: Ints  # the classes that the network with one σ gives them
    units: int


def _contest(useless: int | None) -> Contest:
    from rbf_core.applications import dimensions

    data = dimensions.digits() if useless is None else dimensions.noisy_xor(useless)
    named = dimensions.contest(data)
    accuracy = {str(name): float(np.mean(it == data.y_test)) for name, it in named.items()}
    shown = slice(POINTS_SHOWN)
    return Contest(
        accuracy, data.X_test[shown, :2].copy(), named["common"][shown], dimensions.UNITS
    )


def _named_points(contests: Sequence[Contest]) -> Plot:
    x, y = contests[0].places.T  # the columns that matter are the same in every problem
    named = Track(np.array([contest.named for contest in contests], dtype=float), False)
    style = {"zeroline": True, "zerolinecolor": GRAY, "mirror": True}
    return plot(
        "How the network with one σ classifies",
        "Test points in the two columns that matter, colored by the class that they are given.",
        Axis("x₁", -3.2, 3.2, style=style),
        Axis("x₂", -3.2, 3.2, style=style),
        legend=[Key(SIGNS[i], COLORS[i], it) for i, it in enumerate(("signs differ", "same sign"))],
        over=[Marks(x, y, 7, colors=COLORS, symbols=SYMBOLS, color=named)],
        square=True,
    )


def _accuracy_curves(stops: Sequence[float], contests: Sequence[Contest]) -> Plot:
    traces = [
        line(label, stops, [contest.accuracy[name] for contest in contests], color, dash, 3.5)
        for name, (label, color, dash) in MODELS.items()
    ]
    y = Axis("test accuracy", 0.45, 1.02, style=PERCENT)
    return plot(
        "XOR, with useless columns added",
        "Test accuracy of three models against the number of useless columns.",
        Axis("useless columns", -0.5, stops[-1] + 0.5),
        y,
        [*traces, line("guessing", stops, np.full(len(stops), 0.5), GRAY, "dot", 1.5)],
        over=[cursor(stops, y, blend=False)],
        margins=WIDE_TICKS,
    )


def _accuracy_table(contests: Sequence[Contest]) -> Table:
    digits = jobs.once_for_all("digits", "Training on the digits", partial(_contest, None), 0.85)
    return Table(
        f"Test accuracy, with {digits.units} hidden units each",
        ["Model", "This XOR", "Handwritten digits"],
        [
            [
                label,
                [percent(it.accuracy[name], 1) for it in contests],
                percent(digits.accuracy[name], 1),
            ]
            for name, (label, *_) in MODELS.items()
        ],
        "The digits have 64 columns, but most of them matter, so one σ does well. Trained widths "
        "let useless columns grow so wide that they drop out of the distance.",
    )


def many_dimensions(stops: Sequence[float]) -> Picture[Figures]:
    """A frame for each number of useless columns."""
    works = {counted(int(it), "useless column"): partial(_contest, int(it)) for it in stops}
    contests = jobs.each_once("dimensions", "Training with {}", works)
    results, figures, sentences = list(contests.values()), [], []
    for name, contest in contests.items():
        common, trained, mlp = (contest.accuracy[model] for model in MODELS)
        figures.append(
            Figures(
                common_accuracy=common,
                trained_accuracy=trained,
                mlp_accuracy=mlp,
                mlp_lead=mlp - common,
            )
        )
        sentences.append(
            f"With {name}, the network with one σ gets {percent(common, 1)}, the MLP "
            f"{percent(mlp, 1)}, and the network with a σ per column {percent(trained, 1)}."
        )
    return Picture(
        {
            "named": lambda: _named_points(results),
            "curves": lambda: _accuracy_curves(stops, results),
            "table": lambda: _accuracy_table(results),
        },
        Layout(["named curves", "named table"], "5fr 6fr", "1fr auto"),
        sentences,
        figures,
        Timeline([f"{it:g}" for it in stops], "noise", "Useless columns", 6, False, False),
    )
