"""Lesson 2: twelve receptive fields and three inputs."""

from itertools import combinations

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.recipe import Recipe
from rbf_core.training import place_units
from rbf_core.units import SILENT, likeness
from rbf_ui import common
from rbf_ui.challenges import Challenge
from rbf_ui.charts import maps
from rbf_ui.charts.basics import GRAY, RULE, VIOLET, Axis, dots, note, plot, ticks
from rbf_ui.fields import Points, moved
from rbf_ui.lab import Lab, Picture
from rbf_ui.player.scene import BESIDE_MAP, Handle, Key, Plot, Scene, Shade, Table
from rbf_ui.settings import Form, Settings
from rbf_ui.text import percent

NAMES = "ABC"
ROW = 1.35  # the height of one input's bars, with the gap above them

FORM = Form(
    "fields",
    common.data_field("moons", common.PLANE_SETS),
    common.k_field(12, 28, follows=()),
    common.sigma_field(0.15, follows=()),
    Points("inputs", "Inputs", ((0.26, 0.72), (0.32, 0.77), (0.82, 0.25))),
    common.NOISE,
    common.SEED,
)


def _bars(activations: Floats) -> Plot:
    count = activations.shape[1]
    floors = ROW * np.arange(len(NAMES))[::-1]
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
        for name, row, floor in zip(NAMES, activations, floors, strict=True)
    ]
    marks = ticks(np.add.outer(floors, [0, 1]).ravel(), ["0", "1"] * len(NAMES))
    labels = [
        note(f"Input {name}", 0.5, floor + 1, xanchor="left", yanchor="bottom")
        for name, floor in zip(NAMES, floors, strict=True)
    ]
    return plot(
        "How each unit answers",
        "For each of the inputs A, B and C, a bar per unit shows its activation.",
        Axis("unit", 0.4, count + 0.6, style={"dtick": 1 + count // 20, "tickangle": 0}),
        Axis("activation φ", 0, 3 * ROW, style={**marks, "showgrid": True, "gridcolor": RULE}),
        traces,
        labels,
    )


def draw(settings: Settings) -> Picture:
    """The circles over the data, beside the three patterns of activation."""
    data = common.dataset(settings)
    k, remark = common.capped(settings.k, data)
    units = place_units(data.X, Recipe(k, settings.sigma), np.random.default_rng(settings.seed))
    inputs = np.array(settings.inputs)
    activations = units(inputs)
    fires = activations.max(axis=1) >= SILENT
    covered = float((units.reach(data.X) <= 1).mean())

    grid = maps.grid_for(settings.sigma)
    glow = Shade((90 * grid.strongest(units)).astype(np.uint8), VIOLET, maps.box(grid))
    fields = maps.plane(
        f"{percent(covered)} of the data is covered",
        "Data points under the units' numbered circles, and the three inputs.",
        [dots("point", data.X[:, 0], data.X[:, 1], GRAY, size=6)],
        data.axes,
        legend=[Key("●", GRAY, "data"), maps.CIRCLE_KEY],
        under=[glow],
        over=[maps.circles([units])[0], maps.unit_numbers(units)],
        handles=[
            Handle("input", i, at, f"Input {NAMES[i]}", NAMES[i])
            for i, at in enumerate(settings.inputs)
        ],
    )
    alike, rows = {}, []
    for i, j in combinations(range(len(NAMES)), 2):
        pair = NAMES[i] + NAMES[j]
        alike[pair] = likeness(activations[i], activations[j])
        shown = f"{alike[pair]:.2f}" if fires[i] and fires[j] else "no unit fires"
        rows.append([" and ".join(pair), f"{np.linalg.norm(inputs[i] - inputs[j]):.2f}", shown])
    table = Table("", ["Inputs", "Distance", "Patterns alike (cosine, 0 to 1)"], rows)

    if not fires.all():
        silent = " or ".join(name for name, on in zip(NAMES, fires, strict=True) if not on)
        sentence = f"No unit fires for {silent}: there the bias alone would decide."
    elif min(alike.values()) > 0.95:
        sentence = (
            "The three patterns are nearly identical, so these inputs are hard to tell apart."
        )
    else:
        most, least = max(alike, key=alike.__getitem__), min(alike, key=alike.__getitem__)
        sentence = (
            f"{most[0]} and {most[1]} give the most similar patterns ({alike[most]:.2f}); "
            f"{least[0]} and {least[1]} the least similar ({alike[least]:.2f})."
        )
    sentence += f" {percent(covered)} of the points lie inside at least one circle.{remark}"
    panels: dict[str, Plot | Table] = {"map": fields, "bars": _bars(activations), "alike": table}
    scene = Scene(panels, ["map bars", "map alike"], sentence, columns=BESIDE_MAP, rows="1fr auto")
    return Picture.of(scene, covered=covered, strongest=activations.max(axis=1).min(), **alike)


CHALLENGES = (
    Challenge(
        "Widen every unit to σ = 2. How alike are the patterns of A and the distant C?",
        ("Still very different", "Nearly the same"),
        {"sigma": 2},
        lambda facts: int(facts["AC"] > 0.9),
        "Their likeness is {AC:.3f}. Every unit now answers almost everything.",
    ),
    Challenge(
        "Shrink σ from 0.15 to 0.05, a third. How much of the data stays covered?",
        ("More than half", "Less than half"),
        {"sigma": 0.05},
        lambda facts: int(facts["covered"] < 0.5),
        "{covered:.0%} is covered. A third of the radius is a ninth of the area.",
    ),
    Challenge(
        "Move C into the empty top right corner. What do the units say about it?",
        ("The nearest one answers strongly", "They all stay nearly silent"),
        {"inputs": ((0.26, 0.72), (0.32, 0.77), (1.02, 1.02))},
        lambda facts: int(facts["strongest"] < 0.1),
        "The strongest answer is {strongest:.3f}. The network knows only where it has seen data.",
    ),
)
LAB = Lab(
    FORM,
    draw,
    lambda settings, event: {"inputs": moved(settings.inputs, event.index, event.points[0])},
    challenges=CHALLENGES,
)
