"""What a model's scores are worth at each threshold, as charts."""

from collections.abc import Sequence

import numpy as np

from rbf_core.applications.bank import Result
from rbf_core.applications.detection import Tally, precision, recall, roc_curve
from rbf_ui.charts.basics import (
    BLUE,
    GRAY,
    ORANGE,
    PERCENT,
    VIOLET,
    WIDE_TICKS,
    Axis,
    Trace,
    cursor,
    line,
    line_keys,
    plot,
)
from rbf_ui.charts.detection import share_text
from rbf_ui.player.scene import INK, Key, Labels, Marks, Plot, Track

LOWEST, HIGHEST = -0.2, 1.2  # scores beyond these are counted at the ends


def roc_line(name: str, result: Result, color: str, dash: str, width: float = 2.5) -> Trace:
    """A model's ROC curve, thinned to 300 points."""
    wasted, found = roc_curve(result.scores, result.y == 1)
    kept = np.unique(np.linspace(0, len(found) - 1, 300).astype(int))
    return line(name, wasted[kept], found[kept], color, dash, width)


def roc_plot(traces: Sequence[Trace], tallies: Sequence[Tally]) -> Plot:
    """The ROC curves, with a dot that follows the threshold."""
    if len(traces) == 1:  # a lone curve shows its area
        traces = [traces[0] | {"fill": "tozeroy", "fillcolor": f"{VIOLET}20"}]
    traces = [*traces, line("guessing", [0, 1], [0, 1], GRAY, "dot", 1.5)]
    x = Track(np.array([tally.false_alarm_rate for tally in tallies]), False)
    y = Track(np.array([recall(tally) for tally in tallies]), False)
    titles = [
        f"ROC curve. At ●, recall {share_text(recall(it))}, precision {share_text(precision(it))}"
        for it in tallies
    ]
    return plot(
        titles,
        "Recall against the share of “no” clients who are called, as the threshold falls.",
        Axis("“no” clients who are called", -0.02, 1.02, style=PERCENT),
        Axis("recall: “yes” clients found", -0.02, 1.02, style=PERCENT),
        traces,
        legend=[*line_keys(traces), Key("●", INK, "this threshold")],
        over=[Marks(x, y, 13)],
        margins=WIDE_TICKS,
    )


def score_plot(result: Result, stops: Sequence[float]) -> Plot:
    """How the scores of each kind of client are spread, and where the threshold cuts them."""
    edges, traces = np.linspace(LOWEST, HIGHEST, 29), []
    for actual, (word, color, dash) in enumerate((("no", BLUE, "solid"), ("yes", ORANGE, "dash"))):
        scores = np.clip(result.scores[result.y == actual], LOWEST, HIGHEST)
        shares = np.histogram(scores, edges)[0] / len(scores)
        trace = line(f"really “{word}”", edges.repeat(2)[1:-1], shares.repeat(2), color, dash, 2)
        traces.append(trace | {"fill": "tozeroy", "fillcolor": f"{color}30"})
    top = 1.2 * max(float(np.max(trace["y"])) for trace in traces)
    y = Axis("share of each kind", 0, top, style={**PERCENT, "nticks": 4})
    side = Labels(Track(np.array(stops)[:, None], False), 0.93 * top, ["called →"], (2.3, 0))
    return plot(
        "The test clients' scores",
        "How the scores of the two kinds of client are spread. Those right of the line are called.",
        Axis("the network's score", LOWEST, HIGHEST),
        y,
        traces,
        over=[side, cursor(stops, y, blend=False)],
        margins=WIDE_TICKS,
    )
