"""G, T and W as pictures, and one row of GW worked out."""

from dataclasses import replace

import numpy as np

from rbf_ui.charts import activations, maps
from rbf_ui.charts.basics import (
    COLORS,
    GRAY,
    VIOLET,
    Axis,
    around,
    line_key,
    plot,
    scale_key,
    ticks,
)
from rbf_ui.charts.digits import fixed, point
from rbf_ui.charts.worked import sum_table
from rbf_ui.lessons.least_squares.fit import Fit
from rbf_ui.player.scene import INK, NUMBER, Bars, Cells, Layer, Lines, Plot, Shade, Table, Tips

_ZERO = f"{VIOLET}0a"  # nearly transparent


def _unit_ticks(k: int, most: int) -> dict[float, str]:
    step = -(-k // most)
    return {j + 1.0: str(j + 1) for j in range(0, k - step // 2, step)}


def design(fit: Fit, marked: bool = False, most_ticks: int = 8) -> Plot:
    """G, and beside it the scores GW and the targets T that they should match."""
    rows, columns = fit.G.shape
    places = fit.data.X[fit.order]
    names = [f"Row {i + 1} at {point(at, 2)}" for i, at in enumerate(places)]
    layers: list[Layer] = [activations.matrix(fit.G[fit.order], names, bias=True)]
    labels, left = _unit_ticks(fit.k, most_ticks) | {columns: "b"}, columns + 0.5
    gap, wide = 0.06 * columns, 0.16 * columns / np.sqrt(len(fit.outputs))
    for name, meaning, values in (("GW", "score", fit.scores), ("T", "target", fit.T)):
        labels[left + gap + wide * len(fit.outputs) / 2] = name
        left += gap
        for label, column in enumerate(values[fit.order].T, -len(fit.outputs)):
            color, box = COLORS[: len(fit.data.classes)][label], (left, left + wide, 0, rows)
            heading = f"{meaning} of {fit.data.classes[label]}"
            # Cells would shade a score below 0 like one above, so here they only tell the values.
            depth = (255 * np.clip(column[:, None], 0, 1)).astype(np.uint8)
            layers.append(Shade(depth, color, box, cells=True))
            layers.append(Cells(column[:, None], color, box, names, [heading], high=1e9))
            left += wide
    legend = [scale_key([_ZERO, VIOLET], "0", "1")]
    if marked and fit.row is not None:
        layers.append(Lines(np.array([0.5, left]), np.full(2, fit.row + 0.5), 1.5, dashed=True))
        legend.append(line_key("?", INK, "dash"))
    style = {**ticks(list(labels), list(labels.values())), "tickangle": 0}
    return plot(
        f"G ({rows} × {columns}), GW and T",
        "G has a row per point and a column per unit. Beside it are the scores and the targets.",
        Axis("unit", 0.5, left, style=style),
        Axis("point, by class", rows, 0),
        legend=legend,
        over=layers,
    )


def weights(fit: Fit) -> Plot:
    """A bar for each weight, in the color of the class that it votes for."""
    W, count = fit.W, len(fit.outputs)
    items, width = np.arange(len(W)), 0.8 / count
    bars = [
        Bars(
            items + 1 + width * (k - (count - 1) / 2),
            column,
            width=width,
            colors=COLORS,
            color=k if count > 1 else (column > 0).astype(np.int8),
            items=items,
            tips=Tips([f"weight to {name}: {NUMBER}"], column),
        )
        for k, (name, column) in enumerate(zip(fit.outputs, W.T, strict=True))
    ]
    labels = _unit_ticks(fit.k, 14) | {len(W): "bias"}
    return plot(
        "W, the weights that bring GW closest to T",
        "A bar for each weight.",
        Axis("unit", 0.5, len(W) + 0.5, style=ticks(list(labels), list(labels.values()))),
        around("weight", W, 0, zeroline=True, zerolinecolor=GRAY),
        legend=maps.class_keys(fit.data),
        over=bars,
    )


def worked_row(fit: Fit, most: int) -> Table:
    """The sum at the ?. A training point also has a target to compare it with."""
    table = sum_table(fit.network, fit.query, fit.data.classes, most=most)
    scores = fit.network.scores(fit.query[None])[0]
    winner = int(scores.argmax())
    if len(scores) > 1:  # there is room for one class's sum, and for the others' results
        kept = [0, 1, 2, 3 + 2 * winner, 4 + 2 * winner]
        table = replace(
            table,
            header=[table.header[at] for at in kept],
            rows=[[row[at] for at in kept] for row in table.rows],
            note=f"The scores are {point(scores, 2)}, so {fit.outputs[winner]} wins.",
        )
    if fit.row is None:
        return table
    last = ["target", "", "", "", f"{fit.T[fit.order[fit.row], winner]:.0f}"]
    title = f"Row {fit.row + 1} of GW: the point {point(fit.query)}"
    return replace(table, title=title, rows=[*table.rows, last], totals=table.totals + 1)


def center_table(fit: Fit) -> Table:
    """Every center and its weights."""
    names = [*(str(j + 1) for j in range(fit.k)), "bias"]
    places = [*map(point, fit.units.centers), ""]
    return Table(
        "The centers and W",
        ["Unit", "Center", *(f"w to {name}" for name in fit.outputs)],
        [[name, at, *map(fixed, w)] for name, at, w in zip(names, places, fit.W, strict=True)],
        items=list(range(len(names))),
    )
