"""XOR's matrices as boxes of numbers, laid out the way their products are written."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rbf_core.arrays import Floats
from rbf_ui.charts.basics import GRAY, HIDDEN, ORANGE, VIOLET, Axis, plot
from rbf_ui.charts.digits import fixed
from rbf_ui.lessons.least_squares.fit import CORNER_NAMES, Fit
from rbf_ui.player.scene import Labels, Layer, Lines, Plot, Shade

HEIGHT, GAP = 0.75, 0.5  # of a cell and between boxes, where a cell is 1 wide
UNKNOWNS = ("w₁", "w₂", "b")


@dataclass(frozen=True)
class Box:
    """A matrix with its name above it, and the sign that stands before it."""

    name: str
    texts: Sequence[Sequence[str]]
    sign: str = ""
    shade: Floats | None = None  # 0 to 1
    color: str = VIOLET
    items: Floats | int = -1  # the unit that each cell lights up with


def _numbers(values: Floats, digits: int = 2) -> list[list[str]]:
    return [[fixed(value, digits) for value in row] for row in values]


def _text(x: float, y: float, text: str) -> Labels:
    return Labels(x, y, [text], patch=False)


def _product(boxes: Sequence[Box], middle: float, left: float = 0.1) -> list[Layer]:
    """Boxes in a row, centered on one height."""
    layers: list[Layer] = []
    for box in boxes:
        rows, columns = np.shape(box.texts)
        right, top, bottom = left + columns, middle + HEIGHT * rows / 2, middle - HEIGHT * rows / 2
        if box.shade is not None:
            depth = (110 * np.clip(box.shade[::-1], 0, 1)).astype(np.uint8)
            layers.append(Shade(depth, box.color, (left, right, bottom, top), cells=True))
        x, y = np.meshgrid(left + 0.5 + np.arange(columns), top - HEIGHT * (0.5 + np.arange(rows)))
        items = np.broadcast_to(box.items, x.shape).ravel()
        outline = np.array([[left, right, right, left, left], [top, top, bottom, bottom, top]])
        layers += [
            Lines(outline[0], outline[1], 1.5, colors=[GRAY]),
            Labels(x.ravel(), y.ravel(), np.ravel(box.texts).tolist(), patch=False, items=items),
            _text((left + right) / 2, top + 0.35, box.name),
            _text(left - GAP / 2, middle, box.sign),
        ]
        left = right + GAP
    return layers


def _figure(title: str, alt: str, layers: list[Layer], width: float, low: float) -> Plot:
    x, y = Axis("", 0, width, style=HIDDEN), Axis("", low, 2.4, style=HIDDEN)
    return plot(title, alt, x, y, over=layers, square=True, margins=(0, 0, 0.3, 0))


def _g(fit: Fit) -> Box:
    texts = [[*row, "1"] for row in _numbers(fit.G[:, :2])]
    return Box("G", texts, shade=fit.G, items=np.arange(3.0))


def _t(fit: Fit, sign: str = "") -> Box:
    return Box("T", _numbers(fit.T, 0), sign, fit.T, ORANGE)


def _w(texts: Sequence[str], sign: str) -> Box:
    return Box("W", [[text] for text in texts], sign, items=np.arange(3.0)[:, None])


def _read_aloud(name: str, values: Floats) -> str:
    return f"The rows of {name}: {'; '.join(', '.join(row) for row in _numbers(values))}."


def matrix(fit: Fit) -> Plot:
    """G beside T, with their rows and columns named."""
    heights = HEIGHT * (1.5 - np.arange(4))
    rows = Labels(
        0.8, heights, [f"{i + 1}: {it}" for i, it in enumerate(CORNER_NAMES)], patch=False
    )
    columns = Labels(2.1 + np.arange(3), -1.85, ["unit 1", "unit 2", "bias"], items=np.arange(3))
    layers = [*_product([_g(fit), _t(fit)], 0, 1.6), rows, columns, _text(0.8, 1.85, "row: point")]
    alt = f"{_read_aloud('G', fit.G)} They belong to the points {', '.join(CORNER_NAMES)}."
    return _figure("The answers G and the targets T", alt, layers, 6.3, -2.3)


def misses(fit: Fit) -> Plot:
    """G × W gives the scores, which are compared with T."""
    squares = (fit.scores - fit.T) ** 2
    boxes = [
        _g(fit),
        _w([fixed(w, 1) for w in fit.W[:, 0]], "×"),
        Box("scores", _numbers(fit.scores), "=", fit.scores, ORANGE),
        _t(fit),
        Box("miss²", _numbers(squares), shade=squares, color=GRAY),
    ]
    layers = [*_product(boxes, 0), _text(8.3, -1.9, f"sum {squares.sum():.2f}")]
    alt = f"{_read_aloud('G', fit.G)} {_read_aloud('the scores', fit.scores)}"
    return _figure("Each row of G, times W, gives one score", alt, layers, 9.2, -2.3)


def solution(fit: Fit) -> Plot:
    """The equations, and under them G⁺ × T with the first weight left for the student."""
    inverse = np.linalg.pinv(fit.G)
    found = ["?", *(fixed(w, 2) for w in fit.W[1:, 0])]
    wanted = [_g(fit), _w(UNKNOWNS, "×"), _t(fit, "=")]
    best = [
        Box("G⁺", _numbers(inverse), items=np.arange(3.0)[:, None]),
        _t(fit, "×"),
        _w(found, "="),
    ]
    layers = [*_product(wanted, 0, 1.1), *_product(best, -4.1)]
    alt = f"{_read_aloud('G', fit.G)} {_read_aloud('G⁺', inverse)}"
    return _figure("What we want (top), and the best we can get", alt, layers, 7.3, -5.8)
