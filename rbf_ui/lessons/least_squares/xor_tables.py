"""XOR is small enough to write out whole."""

import numpy as np

from rbf_ui.charts.digits import fixed, point
from rbf_ui.lessons.least_squares.boxes import UNKNOWNS
from rbf_ui.lessons.least_squares.fit import CORNER_NAMES, Fit
from rbf_ui.player.scene import Cell, Table, Texts


def _columns(texts: list[str]) -> list[Cell]:
    """Cells that light up with unit 1, unit 2 and the bias."""
    return [Cell(text, item) for item, text in enumerate(texts)]


def whole(fit: Fit) -> Table:
    """G with W under its columns, then GW and T."""
    rows: list[list[Texts | Cell]] = [
        [name, *_columns([fixed(phi, 4) for phi in row]), fixed(score, 4), f"{target:.0f}"]
        for name, row, (score,), (target,) in zip(
            CORNER_NAMES, fit.G, fit.scores, fit.T, strict=True
        )
    ]
    rows.append(["× W", *_columns([fixed(w, 4) for w in fit.W[:, 0]]), "", ""])
    header = _columns(["G: unit 1", "G: unit 2", "G: bias"])
    return Table("G, W and T", ["Point", *header, "Score GW", "Target T"], rows, totals=1)


def products(fit: Fit) -> Table:
    """G⁺T row by row. The first row is left for the student."""
    inverse, targets = np.linalg.pinv(fit.G), fit.T[:, 0]
    rows = [[f"Row 1 is {point(inverse[0], 2)}", "w₁ = ?"]]
    for j in (1, 2):
        terms = (f"({fixed(it, 2)} × {t:.0f})" for it, t in zip(inverse[j], targets, strict=True))
        rows.append([" + ".join(terms), f"{UNKNOWNS[j]} = {fixed(fit.W[j, 0], 2)}"])
    note = f"T is {point(targets, 0)}. Multiply entry by entry, and add up."
    return Table("W = G⁺T, row by row", ["A row of G⁺, times T", "Weight"], rows, note, [0, 1, 2])
