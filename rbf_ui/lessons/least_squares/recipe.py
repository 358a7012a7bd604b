"""The whole recipe in numbers: centers and σ, G, W, and the map."""

from dataclasses import replace

import numpy as np

from rbf_core.least_squares import textbook_weights
from rbf_core.metrics import accuracy, class_mse
from rbf_core.units import farthest_pair
from rbf_ui.course.lab import Layout, Picture
from rbf_ui.lessons.least_squares import matrices
from rbf_ui.lessons.least_squares.fit import Fit
from rbf_ui.lessons.least_squares.plane import fit_diagram, fit_map, regions
from rbf_ui.lessons.least_squares.settings import Figures
from rbf_ui.player.scene import Table
from rbf_ui.text import condition, counted, number, percent


def _textbook(fit: Fit) -> tuple[float, float] | None:
    """The MSE and accuracy of the explicit inverse, if it can be computed at all."""
    try:
        with np.errstate(all="ignore"):
            scores = fit.G @ textbook_weights(fit.G, fit.T)
            error = float(class_mse(scores, fit.T))
    except np.linalg.LinAlgError:
        return None
    return (error, float(accuracy(scores, fit.T))) if np.isfinite(error) else None


def _solvers(fit: Fit, textbook: tuple[float, float] | None) -> Table:
    literal = [number(textbook[0]), percent(textbook[1])] if textbook else ["fails", "fails"]
    return Table(
        "Two ways to solve for W",
        ["Method", "Training MSE", "Training accuracy"],
        [
            ["A stable solver", number(fit.mse), percent(fit.figures.accuracy)],
            ["(GᵀG)⁻¹GᵀT, literally", *literal],
        ],
        f"The condition number cond(G) is {condition(fit.cond)}: G can magnify rounding errors "
        "that many times. Forming GᵀG squares it, and past about 10¹⁶ no digit of the inverse can "
        "be trusted.",
    )


def recipe_view(fit: Fit) -> Picture[Figures]:
    """The map beside G and the network, over one worked row."""
    figures, textbook, d = fit.figures, _textbook(fit), farthest_pair(fit.units.centers)[2]
    heuristic = f"{d:.3f}/√{2 * fit.k} = " if fit.settings.heuristic and d > 0 else ""
    title = f"{counted(fit.k, 'unit')}, σ = {heuristic}{number(float(fit.units.sigma))}"
    lone = len(fit.outputs) == 1
    rule = f"A score above 0.5 means {fit.outputs[0]}" if lone else "The largest score wins"
    tested = ""
    if fit.settings.tests and figures.test_accuracy is not None:
        tested = f" So are {percent(figures.test_accuracy)} of the test points."
    return Picture(
        {
            "map": lambda: fit_map(fit, title, query=True),
            "design": lambda: matrices.design(fit, marked=True, most_ticks=4),
            "net": lambda: fit_diagram(fit),
            "row": lambda: matrices.worked_row(fit, 3),
            "numbers": lambda: matrices.center_table(fit),
            "weights": lambda: matrices.weights(fit),
            "solvers": lambda: _solvers(fit, textbook),
            "regions": lambda: regions(fit),
            "matrix": lambda: matrices.design(fit),
            "votes": lambda: fit_map(fit, "Drag the ?", centers=False, query=True),
            "sum": lambda: matrices.worked_row(fit, 12),
        },
        Layout(
            ["map design net", "map row row"],
            "min(var(--height), 46%) 1.1fr 1fr",
            "1fr auto",
            ["numbers", "weights", "solvers"],
        ),
        f"{rule}. With an MSE of {number(fit.mse)}, {percent(figures.accuracy)} of the training "
        f"points are right.{tested}{fit.remark()}",
        [replace(figures, literal_mse=textbook[0] if textbook else None)],
    )
