"""A network as a diagram: inputs, a thumbnail per unit, lines as thick as their weights."""

from collections.abc import Sequence

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.network import Units
from rbf_ui.charts import responses
from rbf_ui.charts.basics import GRAY, HIDDEN, SYMBOLS, VIOLET, Axis, line_key, looks, plot
from rbf_ui.charts.frames import Frames, Run
from rbf_ui.charts.maps import GRID
from rbf_ui.player.scene import (
    INK,
    NUMBER,
    Labels,
    Layer,
    Links,
    Marks,
    Plot,
    Texts,
    Tiles,
    Tips,
    Values,
)
from rbf_ui.text import counted, shortened

INPUTS, UNITS, OUTPUTS = 0.07, 0.41, 0.91  # where the layers stand, in a picture 1 wide
TOP, BOTTOM, BIAS = 0.99, 0.11, 0.045  # the units' stretch, and the bias's height below it
CLEAR = 0.04  # lines run level this far past the units, through the gaps between them
THICKEST = 6.0
LONGEST_NAME = 14


def diagram(
    run: Run | Sequence[Units],
    inputs: Sequence[str] = ("x₁", "x₂"),
    classes: Sequence[str] = (),
    *,
    output: str = "y",
    blend: bool = True,
    span: tuple[float, float] | None = None,
    title: Texts = "",
    heaviest: float | None = None,
) -> Plot:
    """One or two inputs on the left, and the classes or a number on the right.

    `span` is the stretch of the inputs that a thumbnail shows, and `heaviest` the weight that gets
    the thickest line, by default the largest.
    """
    frames = Frames.of(run, blend, classes)
    names = list(inputs[: frames.centers.shape[2]])
    ends = frames.outputs if classes or frames.weights.shape[2] > 1 else [output]
    tiles, x, y = _tiles(frames, span or (GRID.low, GRID.high))
    sizes = np.concatenate([frames.weights, frames.bias[:, None]], axis=1)
    largest = frames.heaviest(sizes) if heaviest is None else np.array([[heaviest]])
    scale = frames.values(THICKEST * min(1, (20 / frames.count) ** 0.4) / largest)
    left, right = _heights(len(names), 0.3), _heights(len(ends), 0.3 if len(ends) < 4 else 0.19)
    under: list[Layer] = [_feeds(frames, left, x, y), _weights(frames, x, y, right, scale)]
    over = [tiles, *_nodes(INPUTS, left, names, [GRAY], ["circle"]), *_outputs(frames, right, ends)]
    if frames.bias.any():
        bias_links, *bias_node = _bias(frames, right, ends, scale)
        under, over = [*under, bias_links], [*over, *bias_node]
    return plot(
        title or "The network",
        f"{counted(len(names), 'input')} on the left, {counted(frames.count, 'hidden unit')} in "
        f"the middle, and weighted lines from each unit to {counted(len(ends), 'output')}.",
        Axis("", 0, 1, style=HIDDEN),
        Axis("", 0, 1, style=HIDDEN),
        legend=[line_key("weight above 0"), line_key("below 0", INK, "dash")],
        under=under,
        over=over,
        margins=(0, 0, 0.3, 0.2),
    )


def _heights(count: int, gap: float) -> Floats:
    return (TOP + BOTTOM) / 2 - gap * (np.arange(count) - (count - 1) / 2)


def _tiles(frames: Frames, span: tuple[float, float]) -> tuple[Tiles, Floats, Floats]:
    """Many units stand in staggered columns, so that each has a height of its own for its lines."""
    count, order = frames.count, np.arange(frames.count)
    columns = 1 if count <= 8 else int(np.ceil(np.sqrt(count / 6)))
    drop = min((TOP - BOTTOM) / (count + columns - 1), 0.26)
    across = min(0.4 / columns, 0.14 if columns > 1 else 0.24)
    x, y = UNITS + across * (order % columns - (columns - 1) / 2), _heights(count, drop)
    room = 0.9 * across, (0.88 if columns == 1 else 0.8) * drop * columns
    shared = {"items": order, "tips": frames.tips, **frames.pen}
    if frames.centers.shape[2] == 1:
        return (
            Tiles(x, y, room, responses.curves(frames, *span), (0, 255, -40, 300), **shared),
            x,
            y,
        )
    box = (*span, *span)
    return Tiles(x, y, room, responses.responses(frames, box), box, **shared), x, y


def _pairs(starts: Floats | float, ends: Floats | float) -> Floats:
    pairs = np.empty((*np.broadcast(starts, ends).shape, 2))
    pairs[..., 0], pairs[..., 1] = starts, ends
    return pairs.reshape(-1, 2)


def _feeds(frames: Frames, inputs: Floats, x: Floats, y: Floats) -> Links:
    """Every unit gets the inputs as they are, so these lines are all alike."""
    return Links(
        _pairs(INPUTS, x),
        _pairs(inputs[:, None], y),
        bend=(INPUTS, float(x.min()) - CLEAR),
        colors=[GRAY],
        color=frames.shown,
        opacity=float(np.clip(1.6 / np.sqrt(frames.count), 0.15, 0.7)),
        items=np.arange(frames.count),
    )


def _colors(frames: Frames, weights: Floats) -> tuple[Sequence[str], np.ndarray]:
    """A line has the color of its class; one to a lone output, that of the way it pushes."""
    if weights.shape[-1] > 1:
        return frames.colors, np.arange(weights.shape[-1])
    return frames.colors, (weights > 0) if frames.classes else (weights < 0)


def _weights(frames: Frames, x: Floats, y: Floats, outputs: Floats, scale: Values) -> Links:
    colors, color = _colors(frames, frames.weights)
    return Links(
        _pairs(np.repeat(x, len(outputs)), OUTPUTS),
        _pairs(y[:, None], outputs),
        frames.values(frames.weights, blend=False),  # gliding is too slight to be worth repaints
        scale,
        bend=(float(x.max()) + CLEAR, OUTPUTS),
        colors=colors,
        color=frames.picks(color, frames.present[:, :, None]),
        opacity=0.75 if frames.count <= 40 else 0.55,
        items=np.repeat(np.arange(frames.count), len(outputs)),
    )


def _bias(frames: Frames, outputs: Floats, names: Sequence[str], scale: Values) -> list[Layer]:
    """The bias is one more item, after the units."""
    bias, item = frames.values(frames.bias, blend=False), frames.count
    tips = Tips(["\n".join(f"bias of {name}: {NUMBER}" for name in names)], bias)
    ends = _pairs(UNITS, OUTPUTS), _pairs(BIAS, outputs)
    return [
        Links(*ends, bias, scale, colors=[GRAY], opacity=0.75, items=item),
        Marks(UNITS, BIAS, 14, colors=[GRAY], symbols=["square"], items=item, tips=tips),
        Labels(UNITS, BIAS, ["bias"], (-1.9, 0), items=item),
    ]


def _outputs(frames: Frames, y: Floats, names: Sequence[str]) -> list[Layer]:
    symbols = looks(SYMBOLS, frames.classes)
    if len(y) > 1:
        return _nodes(OUTPUTS, y, names, frames.colors, symbols)
    if frames.classes:
        return _nodes(OUTPUTS, y, [f"score of {names[0]}"], frames.colors[1:], symbols[1:])
    return _nodes(OUTPUTS, y, names, [VIOLET], ["circle"])


def _nodes(
    x: float, y: Floats, names: Sequence[str], colors: Sequence[str], symbols: Sequence[str]
) -> list[Layer]:
    texts = [shortened(name, LONGEST_NAME + 9 * (len(y) == 1)) for name in names]
    return [
        Marks(np.full(len(y), x), y, 22, colors=colors, color=np.arange(len(y)), symbols=symbols),
        Labels(x, y, texts, (0, 1.7)),
    ]
