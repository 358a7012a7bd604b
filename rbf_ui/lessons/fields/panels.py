"""The circles over the data, and the inputs' activations as bars and as numbers."""

from dataclasses import replace

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.data.datasets import Dataset
from rbf_core.network import Units
from rbf_ui.charts import activations, maps
from rbf_ui.charts.basics import GRAY, RULE, VIOLET, Axis, dots, note, plot, ticks
from rbf_ui.charts.digits import fixed, point
from rbf_ui.player.scene import Handle, Key, Plot, Shade, Table

NAMES = "ABC"
ROW = 1.35  # the height of one input's bars, with the gap above them


def field_map(data: Dataset, units: Units, inputs: Floats) -> Plot:
    """The data under the numbered circles, and a handle for each input."""
    grid = maps.grid_for(units.sigma)
    glow = Shade((90 * grid.strongest(units)).astype(np.uint8), VIOLET, maps.box(grid))
    rings, centers, lit = maps.circles([units])
    return maps.plane(
        "Seen from above",
        "Data points under the units' numbered circles, and the inputs.",
        [dots("point", data.X[:, 0], data.X[:, 1], GRAY, size=6)],
        data.axes,
        legend=[Key("●", GRAY, "data"), maps.CIRCLE_KEY],
        under=[glow],
        over=[rings, centers, lit, maps.unit_numbers(units)],
        handles=[
            Handle("inputs", i, at, f"Input {NAMES[i]}", NAMES[i])
            for i, at in enumerate(inputs.tolist())
        ],
        pointer="click",
        pointer_hint="Click to bring the nearest input here.",
    )


def bars(phi: Floats) -> Plot:
    """A row of bars for each input, the first on top."""
    floors = (ROW * np.arange(len(phi))[::-1]).tolist()
    marks = ticks(np.add.outer(floors, [0, 1]).ravel(), ["0", "1"] * len(phi))
    rows = list(zip(NAMES, phi, floors, strict=False))
    style = {**marks, "showgrid": True, "gridcolor": RULE}
    return plot(
        "How each unit answers",
        "For each input, a bar per unit shows its activation.",
        replace(activations.unit_axis(phi.shape[1]), low=0.4),
        Axis("activation φ", 0, (len(phi) - 1) * ROW + 1.2, style=style),
        notes=[
            note(f"Input {name}", 0.5, floor + 1, xanchor="left", yanchor="bottom")
            for name, _, floor in rows
        ],
        over=[activations.bars(row, f"φ for {name}", floor) for name, row, floor in rows],
    )


def numbers(units: Units, inputs: Floats, distances: Floats, phi: Floats) -> Table:
    """Each center, its distance from each input, and the activation that follows."""
    names = NAMES[: len(inputs)]
    columns = np.stack([distances, phi], axis=1).reshape(-1, len(units))
    places = (f"{name} at {point(at)}" for name, at in zip(names, inputs, strict=True))
    return Table(
        f"In numbers: {', '.join(places)}",
        ["Unit", "Center", *(text for it in names for text in (f"r to {it}", f"φ for {it}"))],
        [
            [str(j + 1), point(center), *map(fixed, columns[:, j])]
            for j, center in enumerate(units.centers)
        ],
        f"φ = exp(−r² / (2σ²)), with σ = {units.sigma:g}.",
        items=list(range(len(units))),
    )
