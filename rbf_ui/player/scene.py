"""What the player can show. Figures are plain Plotly dicts; what moves is a canvas layer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

INK, PAPER = "var(--ink)", "var(--paper)"  # the player swaps these for the theme's colors
FONT_SIZE = "var(--font-size)"  # and this for the size of its labels

# A column in which a square plot gets the full height, if that leaves room beside it.
SQUARE = "min(var(--height), var(--rbf-share, 52%))"
BESIDE_MAP = f"{SQUARE} 1fr"

Texts = str | list[str]  # one text, or one for each frame
Box = tuple[float, float, float, float]  # x from, x to, y from, y to


@dataclass(frozen=True)
class Track:
    """An array with one slice per key frame."""

    frames: NDArray[Any]
    blend: bool = True  # glide between key frames, or jump
    at: list[int] | None = None  # the key frames' places on the timeline, if they are fewer


Values = float | NDArray[Any] | Track


@dataclass(frozen=True)
class Surface:
    """Regions colored by their best channel. `figures.surface` builds it from scores."""

    lags: Track  # bytes (F, C, size, size): 127·√(lag behind the best channel / scale)
    scales: list[float]  # one per key frame; a lead of 1 gets the deepest color
    fade: Values  # bytes (size, size): 255 is fully visible
    colors: Sequence[str]
    box: Box


@dataclass(frozen=True)
class Shade:
    """One color, at the opacity that the bytes in `strength` give."""

    strength: Values
    color: str
    box: Box
    cells: bool = False  # each byte fills a cell of the box, in place of a smooth blend


@dataclass(frozen=True, kw_only=True)
class Pen:
    """`color` picks from `colors` for each item; a negative number hides the item."""

    colors: Sequence[str] = (INK,)
    color: Values = 0
    opacity: float = 1.0
    dashed: bool = False
    follows: str = ""  # item i moves with the handle of this name and index i


@dataclass(frozen=True)
class Lines(Pen):
    """Polylines. x and y are (lines, points), or just (points,) where all lines agree."""

    x: Values
    y: Values
    width: Values = 1.5


@dataclass(frozen=True)
class Rings(Pen):
    """Ellipses with radii in data units."""

    x: Values
    y: Values
    rx: Values
    ry: Values
    width: float = 1.0


@dataclass(frozen=True)
class Marks(Pen):
    """Dots or crosses."""

    x: Values
    y: Values
    size: float = 8
    cross: bool = False


@dataclass(frozen=True)
class Labels(Pen):
    """A short text at each place, on a patch of the page's color. `shift` is in ems."""

    x: Values
    y: Values
    texts: Sequence[str]
    shift: tuple[float, float] = (0, 0)  # right and up


@dataclass(frozen=True)
class Curtain:
    """Hides the part of a figure that lies right of x."""

    x: Values


Layer = Surface | Shade | Lines | Rings | Marks | Labels | Curtain


@dataclass(frozen=True)
class Handle:
    """Something to drag. Its release comes back as an event with this name and index."""

    name: str
    index: int
    at: Sequence[float]  # x and y
    label: str
    text: str = ""
    axes: str = "xy"


@dataclass(frozen=True)
class Key:
    """One entry of a legend."""

    symbol: str
    color: str
    text: str
    stroke: str = ""  # a line in this CSS border style, in place of the symbol


@dataclass(frozen=True)
class Span:
    """The stretch of an axis that is on show."""

    low: float
    high: float
    log: bool = False


@dataclass(frozen=True)
class Plot:
    """A Plotly figure with layers painted under and over it."""

    title: Texts
    alt: str
    figure: dict[str, Any]
    x: Span
    y: Span
    legend: Sequence[Key] = ()
    under: Sequence[Layer] = ()
    over: Sequence[Layer] = ()
    handles: Sequence[Handle] = ()
    pointer: str = ""  # "click" or "brush" reports points under that name
    pointer_hint: str = ""
    square: bool = False  # a unit is as long on x as on y
    thumbnail: bool = False  # on a phone, three of these share a row
    margins: tuple[float, float, float, float] = (3.6, 0.8, 0.4, 3.0)  # left, right, top, bottom


@dataclass(frozen=True)
class Table:
    """Rows of plain text."""

    title: Texts
    header: Sequence[str]
    rows: Sequence[Sequence[Texts]]
    note: Texts = ""


@dataclass(frozen=True)
class Timeline:
    """The frames of an animation. It starts again whenever `story` changes."""

    labels: list[str]
    story: str
    name: str = "Position"
    seconds: float = 10
    blend: bool = True
    autoplay: bool = True
    glide: bool = False  # Step animates to the next frame


@dataclass(frozen=True)
class Scene:
    """Panels on a CSS grid. Those that `areas` does not name go below the sentence."""

    panels: dict[str, Plot | Table]
    areas: Sequence[str]
    sentence: Texts
    timeline: Timeline | None = None
    columns: str = "1fr 1fr"
    rows: str = "1fr"
