"""One point's way through a network, in numbers."""

from collections.abc import Sequence

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.network import decode_classes, softmax
from rbf_ui.charts.digits import fixed
from rbf_ui.charts.frames import Frames, Run
from rbf_ui.player.scene import Cell, Table, Texts
from rbf_ui.text import counted, number

Row = list[Texts | Cell]


def sum_table(
    run: Run,
    point: Sequence[float] | Floats,
    classes: Sequence[str] = (),
    *,
    most: int = 6,
    digits: int = 3,
    title: Texts = "",
) -> Table:
    """Distance, φ, weight and product for the `most` units that add most, then bias and score."""
    frames, x = Frames.of(run, classes=classes), np.asarray(point, dtype=float)
    phi = np.zeros(frames.present.shape)
    for row, units in zip(phi, frames.units, strict=True):
        row[: len(units)] = units(x[None])[0]
    distances = np.linalg.norm(frames.centers - x, axis=2)
    products = phi[:, :, None] * frames.weights
    scores = products.sum(axis=1) + frames.bias
    order = np.argsort(-np.abs(products[-1]).max(axis=1), kind="stable")
    listed = frames.count if frames.count <= most + 1 else most
    shown = sorted(order[:listed].tolist(), key=lambda j: distances[-1, j])

    def cell(values: Floats, unit: int | None = None) -> Texts:
        texts = [fixed(value, digits) for value in values.tolist()]
        if unit is not None and len(frames.present) > 1:
            texts = np.where(frames.present[:, unit], texts, "").tolist()
        return texts[0] if len(set(texts)) == 1 else texts

    def total(name: str, values: Floats) -> Row:
        return [name, "", "", *(text for column in values.T for text in ("", cell(column)))]

    rows: list[Row] = []
    for j in shown:
        pairs = zip(frames.weights[:, j].T, products[:, j].T, strict=True)
        columns = [distances[:, j], phi[:, j], *(column for pair in pairs for column in pair)]
        rows.append([str(j + 1), *(cell(column, j) for column in columns)])
    if listed < frames.count:
        others = counted(frames.count - listed, "other")
        rows.append(total(others, products[:, order[listed:]].sum(axis=1)))
    rows += [total("+ bias", frames.bias), total("= score" if classes else "= output", scores)]
    if frames.softmax:
        rows.append(total("softmax", softmax(scores)))
    names = [f"w to {name}" for name in frames.outputs] if scores.shape[1] > 1 else ["weight w"]
    return Table(
        title or f"The sum at ({', '.join(map(number, x.tolist()))})",
        ["Unit", "Distance", "φ", *(text for name in names for text in (name, "φ × w"))],
        rows,
        _verdicts(scores, classes),
        items=shown,
        totals=1 + frames.softmax,
    )


def _verdicts(scores: Floats, classes: Sequence[str]) -> Texts:
    if not classes:
        return ""
    winners = decode_classes(scores).tolist()
    if scores.shape[1] > 1:
        return [f"The largest score wins: {classes[k]}." for k in winners]
    sides = ("is not above", "is above")
    return [f"The score {sides[k]} 0.5, so the answer is {classes[k]}." for k in winners]
