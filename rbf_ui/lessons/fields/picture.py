"""The circles over the data, beside each input's pattern of activations."""

from itertools import combinations

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.recipe import Recipe
from rbf_core.training import place_units
from rbf_core.units import SILENT, likeness
from rbf_ui.charts import maps
from rbf_ui.charts.basics import GRAY, RULE, VIOLET, Axis, dots, note, plot, ticks
from rbf_ui.controls import common
from rbf_ui.course.lab import Layout, Picture
from rbf_ui.lessons.fields.settings import Figures, Settings
from rbf_ui.player.scene import BESIDE_MAP, Handle, Key, Plot, Shade, Table
from rbf_ui.text import percent

NAMES = "ABC"
ROW = 1.35  # the height of one input's bars, with the gap above them


def _bars(activations: Floats) -> Plot:
    count, names = activations.shape[1], NAMES[: len(activations)]
    floors = ROW * np.arange(len(names))[::-1]
    traces = [
        {
            "type": "bar",
            "x": np.arange(1.0, count + 1),
            "y": row,
            "base": float(floor),
            "customdata": row,
            "marker": {"color": VIOLET},
            "hovertemplate": f"unit %{{x}} answers {name} with %{{customdata:.3f}}<extra></extra>",
            "offset": -0.4,
            "width": 0.8,
        }
        for name, row, floor in zip(names, activations, floors, strict=True)
    ]
    marks = ticks(np.add.outer(floors, [0, 1]).ravel(), ["0", "1"] * len(names))
    labels = [
        note(f"Input {name}", 0.5, floor + 1, xanchor="left", yanchor="bottom")
        for name, floor in zip(names, floors, strict=True)
    ]
    return plot(
        "How each unit answers",
        "For each of the inputs A, B and C, a bar per unit shows its activation.",
        Axis("unit", 0.4, count + 0.6, style={"dtick": 1 + count // 20, "tickangle": 0}),
        Axis(
            "activation φ",
            0,
            len(names) * ROW,
            style={**marks, "showgrid": True, "gridcolor": RULE},
        ),
        traces,
        labels,
    )


def draw(settings: Settings) -> Picture[Figures]:
    """The circles over the data, beside the three patterns of activation."""
    data = common.dataset(settings)
    k, remark = common.capped(settings.k, data)
    units = place_units(data.X, Recipe(k, settings.sigma), np.random.default_rng(settings.seed))
    inputs = np.array(settings.inputs[: len(NAMES)] or Settings.inputs)
    activations = units(inputs)
    fires = activations.max(axis=1) >= SILENT
    covered = float((units.reach(data.X) <= 1).mean())

    grid = maps.grid_for(settings.sigma)
    glow = Shade((90 * grid.strongest(units)).astype(np.uint8), VIOLET, maps.box(grid))
    fields = maps.plane(
        "Seen from above",
        "Data points under the units' numbered circles, and the three inputs.",
        [dots("point", data.X[:, 0], data.X[:, 1], GRAY, size=6)],
        data.axes,
        legend=[Key("●", GRAY, "data"), maps.CIRCLE_KEY],
        under=[glow],
        over=[maps.circles([units])[0], maps.unit_numbers(units)],
        handles=[
            Handle("inputs", i, at, f"Input {NAMES[i]}", NAMES[i])
            for i, at in enumerate(inputs.tolist())
        ],
    )
    alike, rows = {}, []
    for i, j in combinations(range(len(inputs)), 2):
        pair = NAMES[i] + NAMES[j]
        alike[pair] = likeness(activations[i], activations[j])
        shown = f"{alike[pair]:.2f}" if fires[i] and fires[j] else "no unit fires"
        rows.append([" and ".join(pair), f"{np.linalg.norm(inputs[i] - inputs[j]):.2f}", shown])
    table = Table("", ["Inputs", "Distance", "Patterns alike (cosine, 0 to 1)"], rows)

    if not fires.all():
        silent = " or ".join(name for name, on in zip(NAMES, fires, strict=False) if not on)
        sentence = f"No unit fires for {silent}: there the bias alone would decide."
    elif not alike:
        sentence = f"The strongest unit answers A with {activations.max():.3f}."
    elif min(alike.values()) > 0.95:
        sentence = "The patterns are nearly identical, so these inputs are hard to tell apart."
    else:
        most, least = max(alike, key=alike.__getitem__), min(alike, key=alike.__getitem__)
        sentence = (
            f"{most[0]} and {most[1]} give the most similar patterns ({alike[most]:.2f}); "
            f"{least[0]} and {least[1]} the least similar ({alike[least]:.2f})."
        )
    sentence += f" {percent(covered)} of the points lie inside at least one circle.{remark}"
    nearest = int(activations[0].argmax())
    distance = float(np.linalg.norm(inputs[0] - units.centers[nearest]))
    figures = Figures(
        covered,
        inputs[0, 0],
        inputs[0, 1],
        nearest + 1,
        units.centers[nearest, 0],
        units.centers[nearest, 1],
        distance,
        distance**2,
        activations[0, nearest],
        alike.get("AB"),
        alike.get("AC"),
    )
    return Picture(
        {"map": fields, "bars": lambda: _bars(activations), "alike": table},
        Layout(["map bars", "map alike"], BESIDE_MAP, "1fr auto"),
        sentence,
        [figures],
    )
