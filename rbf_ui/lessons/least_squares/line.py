"""XOR against a straight line that the student draws."""

import numpy as np

from rbf_ui.charts import maps
from rbf_ui.course.lab import Layout, Picture
from rbf_ui.lessons.least_squares.fit import CORNER_NAMES, XOR, XOR_GRID
from rbf_ui.lessons.least_squares.settings import Figures, Settings
from rbf_ui.player.scene import BESIDE_MAP, Handle, Lines, Table


def line_view(settings: Settings) -> Picture[Figures]:
    """The line through two handles. Its sides get the classes that suit it best."""
    first, second = np.array(settings.line, dtype=float)
    along = (second - first) / (np.linalg.norm(second - first) or 1)
    across = np.array([along[1], -along[0]])
    across = max(across, -across, key=lambda it: (((XOR.X - first) @ it > 0) == XOR.y).sum())
    sides = ((XOR.X - first) @ across > 0).astype(int)
    right = int((sides == XOR.y).sum())

    scores = XOR_GRID.fold(0.5 + (XOR_GRID.points - first) @ across[:, None])
    ends = first + np.outer([-3, 3], along)
    plane = maps.decision_map(
        "Drag the rings to move the line",
        XOR,
        maps.surface(scores[None], False, XOR_GRID),
        [Lines(ends[:, 0], ends[:, 1], 2)],
        grid=XOR_GRID,
        legend=maps.class_keys(XOR),
        handles=[
            Handle("line", i, at, f"Point {i + 1} of the line")
            for i, at in enumerate(settings.line)
        ],
    )
    rows = [
        [name, XOR.classes[own], XOR.classes[side], "right" if own == side else "wrong"]
        for name, own, side in zip(CORNER_NAMES, XOR.y, sides, strict=True)
    ]
    return Picture(
        {"map": plane, "sides": Table("XOR", ["Point", "It is", "The line says", "Result"], rows)},
        Layout(["map sides"], BESIDE_MAP),
        f"The line gets {right} of the 4 points right.",
        [Figures(len(XOR.y), right, right / len(XOR.y))],
    )
