"""How twelve units answer three inputs, and how alike the three patterns are."""

from itertools import combinations

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.placing import place_units
from rbf_core.recipe import Recipe
from rbf_core.units import SILENT, activations, likeness, squared_distances
from rbf_ui.charts.digits import fixed
from rbf_ui.charts.unweighted import unweighted_diagram
from rbf_ui.controls import common
from rbf_ui.course.lab import Layout, Picture
from rbf_ui.lessons.fields import panels
from rbf_ui.lessons.fields.panels import NAMES
from rbf_ui.lessons.fields.settings import Figures, Settings, inputs_of
from rbf_ui.player.scene import Table
from rbf_ui.text import percent


def _sentence(phi: Floats, alike: dict[str, float]) -> str:
    if silent := [name for name, row in zip(NAMES, phi, strict=False) if row.max() < SILENT]:
        return f"No unit fires for {' or '.join(silent)}: there the bias alone would decide."
    if not alike:
        return f"The strongest unit answers A with {phi.max():.3f}."
    if phi.shape[1] == 1:
        return "One unit makes no pattern: it can only tell near from far."
    if min(alike.values()) > 0.95:
        return "The patterns are nearly identical, so these inputs are hard to tell apart."
    if max(alike.values()) < 0.05:
        return "The patterns have almost nothing in common."
    most, least = max(alike, key=alike.__getitem__), min(alike, key=alike.__getitem__)
    if most == least:
        return f"The patterns of {most[0]} and {most[1]} have a likeness of {alike[most]:.2f}."
    return (
        f"{most[0]} and {most[1]} give the most similar patterns ({alike[most]:.2f}); "
        f"{least[0]} and {least[1]} the least similar ({alike[least]:.2f})."
    )


def draw(settings: Settings) -> Picture[Figures]:
    """The circles over the data, beside the network and the patterns of activation."""
    data, inputs = common.dataset(settings), inputs_of(settings)
    k, remark = common.capped(settings.k, data)
    units = place_units(data.X, Recipe(k, settings.sigma), np.random.default_rng(settings.seed))
    squares = squared_distances(inputs, units.centers)
    phi = activations(inputs, units.centers, settings.sigma)
    covered = float((units.reach(data.X) <= 1).mean())

    alike, rows = {}, []
    for i, j in combinations(range(len(inputs)), 2):
        pair, shown = NAMES[i] + NAMES[j], "no unit fires"
        if phi[[i, j]].max(axis=1).min() >= SILENT:
            alike[pair] = likeness(phi[i], phi[j])
            shown = fixed(alike[pair], 2)
        rows.append([" and ".join(pair), fixed(np.hypot(*(inputs[i] - inputs[j])), 2), shown])
    nearest = int(squares[0].argmin())
    figures = Figures(
        covered,
        inputs[0, 0],
        inputs[0, 1],
        nearest + 1,
        units.centers[nearest, 0],
        units.centers[nearest, 1],
        np.sqrt(squares[0, nearest]),
        squares[0, nearest],
        phi[0, nearest],
        alike.get("AB"),
        alike.get("AC"),
        bool(phi.max(axis=1).min() >= SILENT),
    )
    reached = f"{percent(covered)} of the points lie inside at least one circle."
    return Picture(
        {
            "map": lambda: panels.field_map(data, units, inputs),
            "bars": lambda: panels.bars(phi),
            "net": lambda: unweighted_diagram([units], data.axes),
            "alike": Table("", ["Inputs", "Distance", "Likeness of their patterns"], rows),
            "numbers": lambda: panels.numbers(units, inputs, np.sqrt(squares), phi),
        },
        Layout(
            ["map net bars", "map alike alike"],
            "min(var(--height), 46%) 1fr 1fr",
            "1fr auto",
            ["numbers"],
        ),
        f"{_sentence(phi, alike)} {reached}{remark}",
        [figures],
    )
