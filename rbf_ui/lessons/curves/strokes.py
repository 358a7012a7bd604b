"""Points drawn by hand. The link keeps the strokes apart, so Undo survives a reload."""

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.data.datasets import Dataset, all_training
from rbf_ui.charts.basics import Axis
from rbf_ui.charts.curve_layers import Window
from rbf_ui.controls.fields import Field, Places, Points

# An empty last stroke stands for Clear, which can so be undone like any other.
Strokes = tuple[Places, ...]

MOST_DRAWN = 100
PAPER = Window(Axis("x", 0, 10), Axis("y", -3, 3))
_STROKE = Points("Stroke")


class StrokesField(Field[Strokes]):
    """Spelled x_y_x_y..., with a * after each stroke."""

    def parse(self, text: str) -> Strokes:
        return tuple(map(_STROKE.parse, text.removesuffix("*").split("*"))) if text else ()

    def clamp(self, value: Strokes) -> Strokes:
        corners = (PAPER.x.low, PAPER.y.low), (PAPER.x.high, PAPER.y.high)
        kept, room = [], MOST_DRAWN
        for stroke in value:
            if stroke and room:
                inside = np.clip(stroke[:room], *corners).round(2) + 0.0
                kept.append(tuple((x, y) for x, y in inside.tolist()))
                room -= len(inside)
        return (*kept, ()) if kept and not value[-1] else tuple(kept)

    def format(self, value: Strokes) -> str:
        return "".join(f"{_STROKE.format(stroke)}*" for stroke in value)

    def allowed(self) -> str:
        return f"up to {MOST_DRAWN} [x, y] pairs, with x from 0 to 10 and y from −3 to 3"


def visible(strokes: Strokes) -> Places:
    """The points on the paper."""
    return tuple(point for stroke in strokes for point in stroke) if all(strokes) else ()


def added(strokes: Strokes, points: Floats) -> Strokes:
    """One more stroke. The first one after Clear starts a new drawing."""
    return (*(strokes if all(strokes) else ()), tuple((x, y) for x, y in points.tolist()))


def cleared(strokes: Strokes) -> Strokes:
    """An empty paper."""
    return (*strokes, ()) if visible(strokes) else strokes


def as_dataset(strokes: Strokes) -> Dataset:
    """All the points as training points."""
    table = np.array(visible(strokes)).reshape(-1, 2)
    return all_training(table[:, :1], table[:, 1], (), axes=("x", "y"))
