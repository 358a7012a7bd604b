"""Points drawn by hand: editing them, and spelling them in a link or a CSV file."""

from base64 import b64decode, urlsafe_b64encode

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.data.datasets import Dataset, all_training, lettered
from rbf_core.errors import InputError

Drawing = tuple[tuple[int, int, int], ...]  # x and y in thousandths, and the class

MOST_POINTS = 500
CLASSES = "ABCDE"
ERASER = 0.04
_SIZES = (1001, 1001, len(CLASSES))


def _on_grid(points: Floats) -> list[list[int]]:
    return list(np.round(np.clip(points, 0, 1) * 1000).astype(int).tolist())


def add(drawing: Drawing, points: Floats, label: int) -> Drawing:
    """The drawing with more points of one class, as far as there is room."""
    return (*drawing, *((x, y, label) for x, y in _on_grid(points)))[:MOST_POINTS]


def move(drawing: Drawing, index: int, to: Floats) -> Drawing:
    """The drawing with one point somewhere else."""
    x, y = _on_grid(to[None])[0]
    return tuple((x, y, old[2]) if at == index else old for at, old in enumerate(drawing))


def erase(drawing: Drawing, stroke: Floats) -> Drawing:
    """The drawing without the points near a stroke."""
    # A fast hand reports few places, so the lines between them count too.
    along, toward = (
        np.diff(stroke, axis=0, append=stroke[-1:]),
        as_dataset(drawing).X[:, None] - stroke,
    )
    shares = (toward * along).sum(axis=2) / np.maximum((along**2).sum(axis=1), 1e-12)
    gaps = np.linalg.norm(toward - shares.clip(0, 1)[..., None] * along, axis=2).min(axis=1)
    return tuple(point for point, gap in zip(drawing, gaps, strict=True) if gap > ERASER)


def as_dataset(drawing: Drawing) -> Dataset:
    """All the points as training points, of only those classes that were drawn."""
    table = np.array(drawing, dtype=int).reshape(-1, 3)
    drawn, y = np.unique(table[:, 2], return_inverse=True)
    classes = tuple(lettered(len(CLASSES))[label] for label in drawn)
    return all_training(table[:, :2] / 1000, y, classes or lettered(2))


def encode(drawing: Drawing) -> str:
    """Format 1: "1", then three bytes per point in URL-safe Base64."""
    numbers = (int(np.ravel_multi_index(point, _SIZES)) for point in drawing)
    return "1" + urlsafe_b64encode(b"".join(number.to_bytes(3) for number in numbers)).decode()


def decode(text: str) -> Drawing:
    """The reverse of `encode`; ValueError for anything else."""
    if not text.startswith("1") or len(text) % 4 != 1 or len(text) > 1 + 4 * MOST_POINTS:
        raise ValueError("not a drawing")
    raw = b64decode(text[1:], altchars=b"-_", validate=True)
    numbers = np.array([int.from_bytes(raw[at : at + 3]) for at in range(0, len(raw), 3)], int)
    x, y, label = (part.tolist() for part in np.unravel_index(numbers, _SIZES))
    return tuple(zip(x, y, label, strict=True))


def to_csv(drawing: Drawing) -> str:
    """The columns x, y and class."""
    rows = (f"{x / 1000:g},{y / 1000:g},{CLASSES[label]}\n" for x, y, label in drawing)
    return "x,y,class\n" + "".join(rows)


def from_file(content: bytes) -> Drawing:
    """Read what `to_csv` wrote, also after a spreadsheet has saved it again."""
    from rbf_core.tables import Limits, parse_table

    table = parse_table(content, limits=Limits(megabytes=1, rows=MOST_POINTS))
    frame = table.frame.rename(columns=str.casefold)
    if not table.header and frame.shape[1] == 3:
        frame.columns = ["x", "y", "class"]
    if any(list(frame.columns).count(name) != 1 for name in ("x", "y", "class")):
        raise InputError("A drawing has the three columns x, y and class. This file has others.")
    drawing: Drawing = ()
    cells = frame[["x", "y", "class"]].astype(object).fillna("missing")
    for row, (x, y, label) in enumerate(cells.to_numpy(), 1):
        if not all(isinstance(value, int | float) and 0 <= value <= 1 for value in (x, y)):
            raise InputError(f"Point {row} is at ({x}, {y}), but x and y must be from 0 to 1.")
        if (letter := str(label).upper()) not in list(CLASSES):
            raise InputError(f"Point {row} has the class {label}, but classes are A to E.")
        drawing = add(drawing, np.array([[x, y]]), CLASSES.index(letter))
    return drawing
