"""What the player can show. Figures are plain Plotly dicts; what moves is a canvas layer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rbf_ui.player.layers import *  # noqa: F403  (a scene's whole vocabulary has one address)
from rbf_ui.player.layers import Layer, Texts

FONT_SIZE = "var(--font-size)"  # the player swaps this for the size of its labels

# A column in which a square plot gets the full height, if that leaves room beside it.
SQUARE = "min(var(--height), var(--rbf-share, 52%))"
BESIDE_MAP = f"{SQUARE} 1fr"

Json = dict[str, Any]  # a part of a Plotly figure


@dataclass(frozen=True)
class Handle:
    """Something to drag. Its moves come back as events with this name and index."""

    name: str
    index: int
    at: Sequence[float]  # x and y
    label: str
    text: str = ""
    axes: str = "xy"
    item: int = -1  # lights up while the handle is pointed at


@dataclass(frozen=True)
class Key:
    """One entry of a legend."""

    symbol: str
    color: str
    text: str
    stroke: str = ""  # a line in this CSS border style, in place of the symbol
    ramp: Sequence[str] = ()  # a color scale, which runs from `symbol` to `text`


@dataclass(frozen=True)
class Span:
    """The stretch of an axis that is on show."""

    low: float
    high: float
    log: bool = False
    stretched: bool = False  # by log(1 + value), so that it can start at 0


@dataclass(frozen=True)
class Plot:
    """A Plotly figure with layers painted under and over it."""

    title: Texts
    alt: str
    figure: Json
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
class Cell:
    """A table's cell that belongs to an item, or has a color."""

    text: Texts
    item: int = -1
    color: str = ""


@dataclass(frozen=True)
class Table:
    """Rows of plain text."""

    title: Texts
    header: Sequence[str | Cell]
    rows: Sequence[Sequence[Texts | Cell]]
    note: Texts = ""
    items: Sequence[int] = ()  # of the first rows
    totals: int = 0  # this many last rows are set off as results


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
    hidden: bool = False  # no controls; the last frame shows
    setting: bool = False  # the scrubber holds a setting: it is labeled `name`, and stands alone


@dataclass(frozen=True)
class Scene:
    """Panels on a CSS grid. Those that `areas` does not name go below the sentence."""

    panels: dict[str, Plot | Table]
    areas: Sequence[str]
    sentence: Texts
    timeline: Timeline | None = None
    columns: str = "1fr 1fr"
    rows: str = "1fr"
