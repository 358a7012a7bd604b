"""What the player paints on a canvas, under or over a Plotly figure. Any of it can move."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

INK, PAPER = "var(--ink)", "var(--paper)"  # the player swaps these for the theme's colors
ORDINAL, NUMBER = "\ue000", "\ue001"  # gaps in the text of `Tips`, which no one's words contain

Texts = str | list[str]  # one text, or one for each frame
Box = tuple[float, float, float, float]  # x from, x to, y from, y to
Array = NDArray[np.generic]


@dataclass(frozen=True)
class Track:
    """An array with one slice per key frame."""

    frames: Array
    blend: bool = True  # glide between key frames, or jump
    at: list[int] | None = None  # the key frames' places on the timeline, if they are fewer


Values = float | Array | Track  # one value per shape of a layer; too few values repeat


@dataclass(frozen=True)
class Tips:
    """What a layer's shapes say when they are pointed at. Too few texts repeat.

    In a text, ORDINAL stands for the shape's item, counted from 1, and each NUMBER for the next
    value in the shape's row of `numbers`, which spares formatting every frame ahead of time.
    """

    texts: Sequence[Texts]
    numbers: Values = 0


@dataclass(frozen=True)
class Surface:
    """Regions colored by their best channel. `maps.surface` builds it from scores."""

    # Bytes (F, C, size, size): 127·√(lag behind the best channel / scale). With C = 1 there are two
    # channels, and the byte is 128 plus the first one's lag, or minus the second one's.
    lags: Track
    scales: list[float]  # one per key frame; a lead of 1 gets the deepest color
    fade: Values  # bytes (size, size): 255 is fully visible
    colors: Sequence[str]
    box: Box


@dataclass(frozen=True)
class Heat:
    """A smooth map of values. The bytes in `levels` run through `colors` from 0 to 255."""

    levels: Values
    colors: Sequence[str]
    box: Box
    opacity: float = 0.7


@dataclass(frozen=True)
class Shade:
    """One color, at the opacity that the bytes in `strength` give."""

    strength: Values
    color: str
    box: Box
    cells: bool = False  # each byte fills a cell of the box, in place of a smooth blend


@dataclass(frozen=True)
class Cells:
    """A matrix of values from 0 to `high`, each told on pointing. Row 0 lies lowest."""

    values: Values  # (rows, columns)
    color: str
    box: Box
    rows: Sequence[str]  # their names
    columns: Sequence[str]
    items: Values = -1  # one per column
    high: float = 1.0


@dataclass(frozen=True, kw_only=True)
class Pen:
    """`color` picks from `colors` for each shape; a negative number hides the shape.

    Shapes that share a number in `items` light up together, in every panel, when one is pointed at.
    """

    colors: Sequence[str] = (INK,)
    color: Values = 0
    opacity: float = 1.0
    dashed: bool = False
    follows: str = ""  # shape i moves with the handle of this name and index i
    items: Values = -1  # a negative number belongs to no item
    reveal: bool = False  # a shape shows only while its item is lit
    tips: Tips | None = None


@dataclass(frozen=True)
class Lines(Pen):
    """Polylines. x and y are (lines, points), or just (points,) where all lines agree."""

    x: Values
    y: Values
    width: Values = 1.5


@dataclass(frozen=True)
class Links(Pen):
    """S-curves between two ends, (links, 2), as thick as |weight| · scale. Negative is dashed."""

    x: Values
    y: Values
    weight: Values = 1
    scale: Values = 1
    bend: tuple[float, float] | None = None  # they run level outside this stretch of x


@dataclass(frozen=True)
class Rings(Pen):
    """Ellipses with radii in data units."""

    x: Values
    y: Values
    rx: Values
    ry: Values
    width: Values = 1.0


@dataclass(frozen=True)
class Glows(Pen):
    """Ellipses of color, whose opacity follows the bytes in `profile` from center to rim."""

    x: Values
    y: Values
    rx: Values
    ry: Values
    profile: Array
    strength: Values = 1.0


@dataclass(frozen=True)
class Stamps(Pen):
    """A picture per shape, all over one box. The bytes (shapes, size, size) give opacities."""

    pictures: Values
    box: Box
    strength: Values = 1.0


@dataclass(frozen=True)
class Marks(Pen):
    """Dots, crosses, or for each of `colors` one of Plotly's `symbols`."""

    x: Values
    y: Values
    size: float = 8
    cross: bool = False
    symbols: Sequence[str] = ("circle",)
    apart: bool = False  # marks that coincide stand side by side


@dataclass(frozen=True)
class Bars(Pen):
    """Upright bars at x, from `base` to `base` + `height`. The width is in data units."""

    x: Values
    height: Values
    base: Values = 0
    width: float = 0.8


@dataclass(frozen=True)
class Labels(Pen):
    """A short text at each place, on a patch of the page's color. `shift` is in ems."""

    x: Values
    y: Values
    texts: Sequence[Texts]
    shift: tuple[float, float] = (0, 0)  # right and up
    apart: bool = False  # labels that coincide stand above each other
    patch: bool = True


@dataclass(frozen=True)
class Tiles(Pen):
    """Framed squares, as large as `room` allows. Tile i shows shape i of `inside`, over `box`."""

    x: Values
    y: Values
    room: tuple[float, float]  # width and height, in data units
    inside: Glows | Stamps | Lines
    box: Box


@dataclass(frozen=True)
class Curtain:
    """Hides the part of a figure that lies right of x."""

    x: Values


Layer = Surface | Heat | Shade | Cells | Pen | Curtain
