"""The recipe's four steps in numbers: centers and σ, G, W, and the map."""

from dataclasses import replace

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.fast.least_squares import design_matrix, textbook_weights
from rbf_core.metrics import accuracy, mse
from rbf_core.units import farthest_pair
from rbf_ui.charts import maps
from rbf_ui.charts.basics import GRAY, VIOLET, Axis, around, plot, ticks
from rbf_ui.lab import Picture
from rbf_ui.lessons.least_squares_fit import Fit
from rbf_ui.player.scene import BESIDE_MAP, Key, Plot, Scene, Shade, Table
from rbf_ui.text import condition, counted, number, percent

HATCHING = ("", "/", ".", "x", "-")  # so that bars differ by more than color


def _design_plot(fit: Fit, G: Floats) -> Plot:
    rows, columns = G.shape
    order = np.lexsort((G[:, :-1].argmax(axis=1), fit.data.y))
    cells = (-0.5, columns - 0.5, -0.5, rows - 0.5)
    return plot(
        f"Step 2: G, each unit's answer to each point ({rows} × {columns})",
        "The matrix G as a heat map, with a row per point and a column per unit.",
        _unit_axis(columns),
        Axis("point, by class", rows - 0.5, -0.5),
        legend=[Key("□", GRAY, "φ = 0"), Key("■", VIOLET, "φ = 1")],
        under=[Shade((10 + 245 * G[order]).astype(np.uint8), VIOLET, cells, cells=True)],
    )


def _weights_plot(fit: Fit, W: Floats) -> Plot:
    first = len(fit.data.classes) - W.shape[1]
    traces = [
        {
            "type": "bar",
            "y": column,
            "marker": {"color": maps.COLORS[label], "pattern": {"shape": HATCHING[label - first]}},
            "hovertemplate": f"{name}: %{{y:.4g}}<extra></extra>",
        }
        for label, (name, column) in enumerate(zip(fit.outputs, W.T, strict=True), first)
    ]
    return plot(
        "Step 3: W solves GW ≈ T",
        "A bar for each weight.",
        _unit_axis(len(W)),
        around("weight", W, 0, zeroline=True, zerolinecolor=GRAY),
        traces,
        legend=[
            replace(key, symbol=f"■{hatch}")
            for key, hatch in zip(
                maps.class_keys(fit.data, test=False)[first:], HATCHING, strict=False
            )
        ],
    )


def _unit_axis(columns: int) -> Axis:
    shown = range(0, columns - 1 - columns // 14, 1 + columns // 14)
    labels = ticks([*shown, columns - 1], [*(str(j + 1) for j in shown), "bias"])
    return Axis("unit", -0.5, columns - 0.5, style={**labels, "tickangle": 0})


def _textbook(G: Floats, T: Floats) -> tuple[float, float] | None:
    """The MSE and accuracy of the explicit inverse, if it can be computed at all."""
    try:
        with np.errstate(all="ignore"):
            outputs = G @ textbook_weights(G, T)
            error = float(mse(outputs, T))
    except np.linalg.LinAlgError:
        return None
    return (error, float(accuracy(outputs, T))) if np.isfinite(error) else None


def recipe_view(fit: Fit) -> Picture:
    """The map beside G and W, over the tables of numbers."""
    data, units = fit.data, fit.units
    G, W = design_matrix(units, data.X), np.vstack([fit.network.weights, fit.network.bias])
    d, sigma, cond = farthest_pair(units.centers)[2], float(units.sigma), np.linalg.cond(G)
    rule = f"{d:.3f}/√{2 * len(units)} = " if fit.settings.heuristic and d > 0 else ""
    places = [*([f"{x:.3f}", f"{y:.3f}"] for x, y in units.centers), ["", ""]]
    names = [*(str(j + 1) for j in range(len(units))), "bias"]
    rows = [[name, *at, *map(number, w)] for name, at, w in zip(names, places, W, strict=True)]
    textbook = _textbook(G, fit.T)
    solvers = [
        ["Stable: QR and SVD", number(fit.error), percent(fit.accuracy)],
        [
            "(GᵀG)⁻¹GᵀT, literally",
            *([number(textbook[0]), percent(textbook[1])] if textbook else ["fails", "fails"]),
        ],
    ]
    panels: dict[str, Plot | Table] = {
        "map": fit.map(
            f"Step 1: {counted(len(units), 'center')}, σ = {rule}{number(sigma)}",
            numbered=len(units) <= 16,
        ),
        "design": _design_plot(fit, G),
        "weights": _weights_plot(fit, W),
        "numbers": Table(
            "The centers and W", ["Unit", *data.axes, *(f"w, {c}" for c in fit.outputs)], rows
        ),
        "solvers": Table(
            "Two ways to solve for W",
            ["Method", "Training MSE", "Training accuracy"],
            solvers,
            f"cond(G) is {condition(cond)}. Forming GᵀG squares it, and past about 10¹⁶ no digit "
            "of the inverse can be trusted.",
        ),
    }
    rule = (
        f"a score above 0.5 means {fit.outputs[0]}"
        if len(fit.outputs) == 1
        else "the largest score wins"
    )
    sentence = (
        f"Step 4: {rule}, which colors the map. {percent(fit.accuracy)} "
        f"of the training points are right, with an MSE of {number(fit.error)}.{fit.remark()}"
    )
    scene = Scene(
        panels, ["map design", "map weights"], sentence, columns=BESIDE_MAP, rows="3fr 2fr"
    )
    literal = textbook[0] if textbook else np.inf
    return Picture.of(scene, error=fit.error, literal=literal, cond=condition(cond))
