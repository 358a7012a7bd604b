"""Recall and precision, for lessons whose models say yes or no."""

from collections.abc import Mapping, Sequence

import numpy as np

from rbf_core.applications.detection import Tally, precision, recall
from rbf_ui.charts.basics import (
    COLORS,
    GREEN,
    HIDDEN,
    PERCENT,
    SIGNS,
    SYMBOLS,
    VIOLET,
    WIDE_TICKS,
    Axis,
    cursor,
    line,
    plot,
)
from rbf_ui.player.scene import Key, Labels, Marks, Plot
from rbf_ui.text import percent

ROW, HEADING = 44, 2.6  # a crowd's dots in a row, and the rows left free for its name


def share_text(share: float | None) -> str:
    """A percentage. A model that never says yes has no precision."""
    return "n/a" if share is None else percent(share, 1)


def trade_off(
    x: Axis, thresholds: Sequence[float], tallies: Sequence[Tally], now: Sequence[float]
) -> Plot:
    """Recall and precision at each threshold, with a line at `now`: one value, or one a frame."""
    y = Axis("on the test points", 0, 1.04, style=PERCENT)
    precise = {at: precision(tally) for at, tally in zip(thresholds, tallies, strict=True)}
    known = {at: share for at, share in precise.items() if share is not None}
    return plot(
        "Recall against precision",
        "Recall and precision at each threshold, with a line at the present one.",
        x,
        y,
        [
            line("recall", thresholds, [recall(tally) for tally in tallies], GREEN),
            line("precision", list(known), list(known.values()), VIOLET, "dash"),
        ],
        over=[cursor(now, y, blend=False)],
        margins=WIDE_TICKS,
    )


def crowds(title: str, groups: Mapping[str, tuple[int, int]], kinds: tuple[str, str]) -> Plot:
    """A block of dots for each group, from its counts of “no” and of “yes”. “Yes” comes first."""
    top, tops, blocks = 0.0, [], []
    for no, yes in groups.values():
        order = np.arange(no + yes)
        tops.append(top)
        blocks.append(np.array([order % ROW, top - HEADING * 0.7 - order // ROW, order < yes]))
        top -= HEADING + np.ceil((no + yes) / ROW) + 0.5
    x, y, kind = np.hstack(blocks)
    return plot(
        title,
        " ".join(
            f"{name}: {no} {kinds[0]}, {yes} {kinds[1]}." for name, (no, yes) in groups.items()
        ),
        Axis("", -1, ROW, style=HIDDEN),
        Axis("", top + 1, 1.2, style=HIDDEN),
        legend=[Key(SIGNS[label], COLORS[label], kinds[label]) for label in (1, 0)],
        over=[
            Marks(x, y, 7, colors=COLORS, symbols=SYMBOLS, color=kind),
            Labels((ROW - 1) / 2, np.array(tops), list(groups)),
        ],
        margins=(0, 0, 0.3, 0.2),
    )
