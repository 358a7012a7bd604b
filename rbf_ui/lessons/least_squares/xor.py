"""XOR in input space, beside the space of two units' answers, where a line can separate it."""

from dataclasses import replace

import numpy as np

from rbf_core.fast.grid import Grid
from rbf_core.least_squares import pseudo_inverse_weights
from rbf_core.network import weighted_sum
from rbf_ui.charts import maps
from rbf_ui.charts.basics import COLORS, SYMBOLS
from rbf_ui.course.lab import Layout, Picture
from rbf_ui.lessons.least_squares import boxes, matrices, xor_tables
from rbf_ui.lessons.least_squares.fit import CORNER_NAMES, XOR, XOR_GRID, Fit
from rbf_ui.lessons.least_squares.plane import center_handles, fit_diagram, fit_map, unit_numbers
from rbf_ui.lessons.least_squares.settings import Figures
from rbf_ui.player.scene import Labels, Marks, Plot
from rbf_ui.text import number, percent

FEATURES = Grid(32, -0.15, 1.15)


def _corners(fit: Fit, title: str, border: bool) -> Plot:
    """The points and the units, before there is any talk of weights."""
    circles = maps.circles([fit.units], follows=fit.key)
    return maps.plane(
        title,
        "The four corners of XOR, and the circles of two units.",
        maps.class_points(XOR, size=15),
        grid=XOR_GRID,
        legend=[*maps.class_keys(XOR), replace(maps.CIRCLE_KEY, text="radius σ")],
        under=[maps.network_surface(fit.network, XOR_GRID)] if border else [],
        over=[*circles, *unit_numbers(fit)],
        handles=center_handles(fit),
    )


def _features(fit: Fit) -> Plot:
    x, y, _ = fit.G.T
    scores = FEATURES.fold(weighted_sum(FEATURES.points, fit.network.weights, fit.network.bias))
    return maps.plane(
        "Feature space",
        "The same four points, placed by the two units' answers. Here the border is straight.",
        [],
        ("φ₁, the answer of unit 1", "φ₂, the answer of unit 2"),
        FEATURES,
        under=[maps.surface(scores[None], False, FEATURES)],
        over=[
            Marks(x, y, 16, colors=COLORS, symbols=SYMBOLS, color=XOR.y, apart=True),
            Labels(x, y, CORNER_NAMES, (0, 1.5), apart=True),
        ],
    )


def _reason(fit: Fit) -> str:
    if fit.settings.view == "hand":
        return f"The squared misses add up to {number(((fit.scores - fit.T) ** 2).sum())}."
    if fit.figures.right == 4:
        return "The units have moved the points to where one line separates the classes."
    if np.abs(fit.G[:2, None] - fit.G[2:]).max(axis=2).min() < 1e-6:
        return (
            "Points of different classes get the same two answers and land on the same spot, so "
            "no line can separate them."
        )
    return "The computer's line does not separate them here."


def xor_view(fit: Fit) -> Picture[Figures]:
    """Two units on the four corners, with weights that are solved or set by hand."""
    scores, title = fit.scores[:, 0], f"The map, σ = {fit.units.sigma:.3g}"
    figures = replace(
        fit.figures,
        entry=fit.G[2, 1],
        first_weight=pseudo_inverse_weights(fit.G, fit.T)[0, 0],
        mean_miss=float((fit.scores - fit.T).mean()),
        gap=float(scores[2:].mean() - scores[:2].mean()),
    )
    return Picture(
        {
            "map": lambda: fit_map(fit, title, query=True),
            "features": lambda: _features(fit),
            "net": lambda: fit_diagram(fit),
            "numbers": lambda: xor_tables.whole(fit),
            "row": lambda: matrices.worked_row(fit, 2),
            "corners": lambda: _corners(fit, title, border=False),
            "border": lambda: _corners(fit, title, border=True),
            "matrix": lambda: boxes.matrix(fit),
            "misses": lambda: boxes.misses(fit),
            "solution": lambda: boxes.solution(fit),
            "products": lambda: xor_tables.products(fit),
        },
        Layout(["map features net", "numbers numbers row"], "1fr 1fr 1fr", "1fr auto"),
        f"{figures.right} of the 4 points are right ({percent(figures.accuracy)}). {_reason(fit)}",
        [figures],
    )
