"""The centers' journey on the map, and the falling inertia."""

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.fast.grid import cell_borders
from rbf_core.network import Units
from rbf_core.units import farthest_pair
from rbf_ui.charts import learning, maps
from rbf_ui.charts.basics import COLORS, GRAY, VIOLET, Axis, dots, level, line, line_key
from rbf_ui.lessons.kmeans.run import RESTARTS, Run
from rbf_ui.player.scene import (
    NUMBER,
    ORDINAL,
    Handle,
    Key,
    Labels,
    Layer,
    Lines,
    Marks,
    Plot,
    Rings,
    Texts,
    Tips,
    Track,
    Values,
)

CLUSTER_COLORS = (*COLORS, "#56b4e9", "#a3a30b", "#a1693c", "#4fbfb0", "#e0559b")
_WIDTH_KEYS = (line_key("d", VIOLET, "dash"), maps.CIRCLE_KEY)


def _centers(x: Values, y: Values, places: Values, k: int, follows: str = "") -> list[Layer]:
    items, tips = np.arange(k), Tips([f"Center {ORDINAL} at ({NUMBER}, {NUMBER})"], places)
    numbers = [str(j + 1) for j in range(k)]
    return [
        Marks(x, y, 14, cross=True, items=items, tips=tips, follows=follows),
        Labels(x, y, numbers, (1.3, 0.7), items=items, follows=follows),
    ]


def _map(
    title: Texts, alt: str, run: Run, layers: list[Layer], keys: list[Key], still: bool
) -> Plot:
    starts = [] if still else run.start.tolist()
    return maps.plane(
        title,
        alt,
        [],
        run.data.axes,
        legend=keys,
        over=layers,
        handles=[
            Handle("start", j, at, f"Start of center {j + 1}", item=j)
            for j, at in enumerate(starts)
        ],
        pointer="" if still else "click",
        pointer_hint="Click to move the nearest starting center here.",
    )


def spokes(run: Run, still: bool = False) -> Plot:
    """The start, with a line from every point to its nearest center."""
    X, labels = run.data.X, run.rounds.labels[0]
    ends, color = np.stack([X, run.start[labels]], axis=1), labels % len(CLUSTER_COLORS)
    layers = [
        Lines(ends[..., 0], ends[..., 1], 1, colors=CLUSTER_COLORS, color=color, opacity=0.35),
        Marks(X[:, 0], X[:, 1], colors=CLUSTER_COLORS, color=color, items=labels),
        *_centers(run.start[:, 0], run.start[:, 1], run.start, len(run.start), "start"),
    ]
    alt = "Every point is joined to its nearest center, and has that center's color."
    return _map("Each point and its nearest center", alt, run, layers, [maps.CENTER_KEY], still)


def _farthest(run: Run) -> Floats:
    """The x and the y of the two centers that end farthest apart."""
    return run.rounds.centers[-1][list(farthest_pair(run.rounds.centers[-1])[:2])].T


def _width(run: Run, x: Track, y: Track) -> list[Layer]:
    """d and the circles, which only the last frame shows."""
    last = np.arange(len(run.round_of)) == len(run.round_of) - 1
    shown, radius = Track(last - 1.0, False), Track(last * run.sigma)
    span = _farthest(run)
    return [
        Lines(span[0], span[1], 3, colors=[VIOLET], color=shown, dashed=True),
        Rings(x, y, radius, radius, 1.5, color=shown, opacity=0.7, items=np.arange(len(run.start))),
    ]


def journey(run: Run) -> Plot:
    """The points change color as they are assigned, and the centers leave trails."""
    X, rounds = run.data.X, run.rounds
    count, k = rounds.centers.shape[:2]
    centers = rounds.centers[run.round_of]
    x, y = Track(centers[:, :, 0]), Track(centers[:, :, 1])
    passed = np.minimum(np.arange(count), run.round_of[:, None])
    trails = rounds.centers[passed].transpose(3, 0, 2, 1)

    assigned = [0, *range(2, len(centers), 2)]  # an assignment holds until the move is over
    cells = np.full((count + 1, 3 * k, 2, 2), -1.0)
    for index, at in enumerate(rounds.centers, 1):
        borders = cell_borders(at)[: 3 * k]
        cells[index, : len(borders)] = borders
    owners = np.vstack([np.full(len(X), -1), rounds.labels]).astype(np.int8)
    colors = np.where(owners < 0, 0, 1 + owners % len(CLUSTER_COLORS)).astype(np.uint8)
    cell_x, cell_y, color, items = (
        Track(it, False, assigned) for it in (cells[..., 0], cells[..., 1], colors, owners)
    )
    layers = [
        Lines(cell_x, cell_y, 1.2, colors=[GRAY]),
        Marks(X[:, 0], X[:, 1], colors=(GRAY, *CLUSTER_COLORS), color=color, items=items),
        Lines(Track(trails[0]), Track(trails[1]), 2, opacity=0.7),
        *(_width(run, x, y) if run.ends_with_sigma else ()),
        *_centers(x, y, Track(centers), k),
    ]
    keys = [Key("○", VIOLET, "start"), maps.CENTER_KEY]
    if run.ends_with_sigma:
        keys += _WIDTH_KEYS
    alt = "Points colored by their nearest center, the borders between centers, and their trails."
    return _map(run.labels, alt, run, layers, keys, still=False)


def result(run: Run) -> Plot:
    """The finished units and the distance d, with nothing of how they got there."""
    units = Units(run.rounds.centers[-1], run.sigma)
    x, y = _farthest(run)
    d = Lines(x, y, 3, colors=[VIOLET], dashed=True)
    return maps.plane(
        "The centers become units",
        "A circle of radius σ around each center, and a line between the farthest two.",
        [dots("point", run.data.X[:, 0], run.data.X[:, 1], GRAY, size=6)],
        run.data.axes,
        legend=_WIDTH_KEYS,
        over=[d, *maps.circles([units]), maps.unit_numbers(units, beside=True)],
    )


def falling(run: Run) -> Plot:
    """The inertia after each step, over the level that other starts reach."""
    steps = np.arange(1, len(run.inertia) + 1)
    x = learning.step_axis([0, len(steps)], "step (assign, move, assign, …)")
    return learning.growing(
        "Inertia",
        "The inertia falls or stays level with every step.",
        x,
        Axis("inertia", 0, 1.08 * max(float(run.inertia[0]), run.best) or 1),
        [line("this run", steps, run.inertia)],
        [0, *steps, steps[-1]],
        over=[level(run.best, x, colors=[GRAY])],
        keys=[line_key(f"best of {RESTARTS} other starts", GRAY, "dash")],
    )
