"""The units' answers as bars and as the matrix G. Both light up with the units' circles."""

from collections.abc import Sequence

import numpy as np

from rbf_core.arrays import Floats
from rbf_ui.charts.basics import VIOLET, Axis
from rbf_ui.player.scene import NUMBER, ORDINAL, Bars, Cells, Tips, Track, Values


def unit_axis(count: int, name: str = "unit") -> Axis:
    """Unit j stands at j + 1."""
    step = 1 if count <= 12 else 2 if count <= 24 else 10 if count <= 80 else 20
    return Axis(name, 0.5, count + 0.5, style={"dtick": step, "tickangle": 0})


def bars(
    heights: Floats, name: str = "φ", base: float = 0, color: str = VIOLET, blend: bool = True
) -> Bars:
    """A bar per unit over a `unit_axis`, from heights (K,), or (F, K) for every frame."""
    values: Values = Track(heights, blend) if heights.ndim > 1 else heights
    items, tips = np.arange(heights.shape[-1]), Tips([f"Unit {ORDINAL}\n{name}: {NUMBER}"], values)
    return Bars(items + 1, values, base, colors=[color], items=items, tips=tips)


def matrix(G: Floats, rows: Sequence[str] = (), bias: bool = False) -> Cells:
    """G (N, K) over a `unit_axis`, with row i between i and i + 1. With `bias`, that is last."""
    count = G.shape[1] - bias
    columns = [f"unit {j + 1}" for j in range(count)] + ["bias"] * bias
    names = rows or [f"Point {i + 1}" for i in range(len(G))]
    box = (0.5, G.shape[1] + 0.5, 0, len(G))
    return Cells(G, VIOLET, box, names, columns, np.arange(G.shape[1]), max(1, float(G.max())))
