"""XOR in input space, beside the space of two units' answers, where a line can separate it."""

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.data.datasets import all_training, lettered
from rbf_core.fast.grid import Grid
from rbf_core.recipe import Recipe
from rbf_core.training import train
from rbf_ui.charts import maps
from rbf_ui.charts.basics import note
from rbf_ui.lab import Picture
from rbf_ui.player.scene import Plot, Scene, Table
from rbf_ui.text import percent

CORNERS = np.array([[0.0, 0.0], [1.0, 1.0], [0.0, 1.0], [1.0, 0.0]])
DATA = all_training(CORNERS, np.array([0, 0, 1, 1]), lettered(2))
GRID, FEATURES = Grid(64, -0.4, 1.4), Grid(32, -0.15, 1.15)


def draw(centers: Floats, sigma: float | str) -> Picture:
    """Fit two units with these centers to the four corners."""
    network = train(DATA.X, DATA.y, 2, Recipe(sigma=sigma, centers=centers, alpha=0))[-1]
    answers, units = network.units(DATA.X), network.units
    right = int((network.classify(DATA.X) == DATA.y).sum())
    inputs = maps.plane(
        f"Input space, σ = {units.sigma:.3g}",
        "The four corners of XOR, the two centers, and the curved border.",
        maps.class_points(DATA, size=16),
        grid=GRID,
        legend=[*maps.class_keys(DATA), maps.CENTER_KEY, maps.CIRCLE_KEY],
        under=[maps.network_surface(network, GRID)],
        over=[*maps.circles([units], follows="center"), maps.unit_numbers(units, beside=True)],
        handles=maps.center_handles(units),
    )
    plane = FEATURES.fold(FEATURES.points @ network.weights + network.bias)
    labels = [
        note(f"({x:g}, {y:g})", *at, yshift=20 if row % 2 else -20)
        for row, ((x, y), at) in enumerate(zip(CORNERS, answers.tolist(), strict=True))
    ]
    features = maps.plane(
        "Feature space: the border is a straight line",
        "The same four points, placed by the two units' answers.",
        maps.class_points(all_training(answers, DATA.y, DATA.classes), size=16),
        ("φ₁, the answer of unit 1", "φ₂, the answer of unit 2"),
        FEATURES,
        notes=labels,
        under=[maps.surface(plane[None], False, FEATURES)],
    )
    if right == 4:
        reason = "The units have moved the points to where one line separates the classes."
    elif np.abs(answers[:2, None] - answers[2:]).max(axis=2).min() < 1e-6:
        reason = (
            "Points of different classes get the same two answers and land on the same spot, so "
            "no line can separate them."
        )
    else:
        reason = (
            "The least-squares line does not separate them here. Try centers on opposite corners."
        )
    sentence = f"{right} of the 4 points are right ({percent(right / 4)}). {reason}"
    panels: dict[str, Plot | Table] = {"map": inputs, "features": features}
    return Picture.of(Scene(panels, ["map features"], sentence), right=right)
