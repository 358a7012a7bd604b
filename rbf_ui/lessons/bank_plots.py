"""The bank page's panels: what a model's scores are worth at each threshold."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.metrics import roc_curve

from rbf_core.applications.bank import Result
from rbf_ui.charts.basics import (
    BLUE,
    GRAY,
    ORANGE,
    PERCENT,
    WIDE_TICKS,
    Axis,
    Trace,
    cursor,
    line,
    line_keys,
    plot,
)
from rbf_ui.player.scene import INK, Key, Marks, Plot, Table, Track
from rbf_ui.text import percent, seconds


@dataclass(frozen=True)
class Rates:
    """A result at each threshold."""

    counts: Any  # (thresholds, 2, 2)

    @classmethod
    def of(cls, result: Result, thresholds: Any) -> "Rates":
        return cls(np.array([result.confusion(threshold) for threshold in thresholds]))

    @property
    def accuracy(self) -> Any:
        return np.trace(self.counts, axis1=1, axis2=2) / self.counts[0].sum()

    def flagged(self, actual: int) -> Any:
        """The share of one class that is called "yes": recall for 1, false alarms for 0."""
        return self.counts[:, actual, 1] / self.counts[0, actual].sum()


def model_row(name: str, result: Result, thresholds: Any, timed: bool = True) -> list[Any]:
    """A model's line in the table, with its accuracy and recall at each threshold."""
    rates = Rates.of(result, thresholds)
    shares = (
        [percent(share, 1) for share in values] for values in (rates.accuracy, rates.flagged(1))
    )
    return [name, *shares, f"{result.auc:.3f}", seconds(result.seconds) if timed else ""]


def always_no_row(result: Result) -> list[Any]:
    """The baseline's line in the table."""
    return model_row(
        "Always “no”", Result(np.zeros(len(result.y)), result.y, 0), [0.5], timed=False
    )


def roc_line(name: str, result: Result, *look: Any) -> Trace:
    """A model's ROC curve, thinned to 200 points."""
    false_alarms, recall, _ = roc_curve(result.y, result.scores)
    kept = np.unique(np.linspace(0, len(recall) - 1, 200).astype(int))
    return line(name, false_alarms[kept], recall[kept], *look)


def roc_plot(data_name: str, traces: list[Trace], rates: Rates) -> Plot:
    """The ROC curves, with a dot that follows the threshold."""
    traces = [*traces, line("guessing", [0, 1], [0, 1], GRAY, "dot", 1.5)]
    now = Marks(Track(rates.flagged(0), False), Track(rates.flagged(1), False), 13)
    return plot(
        f"ROC curve, on the test third of {data_name}",
        "Recall against false alarms, as the threshold falls.",
        Axis("false alarms among “no” clients", -0.02, 1.02, style=PERCENT),
        Axis("recall of “yes” clients", -0.02, 1.02, style=PERCENT),
        traces,
        legend=[*line_keys(traces), Key("●", INK, "this threshold")],
        over=[now],
        square=True,
        margins=WIDE_TICKS,
    )


def score_plot(result: Result, stops: list[float]) -> Plot:
    """How the scores of each kind of client are spread, and where the threshold cuts them."""
    edges = np.linspace(-0.2, 1.2, 57)
    traces = []
    for actual, (word, color, dash) in enumerate((("no", BLUE, "solid"), ("yes", ORANGE, "dash"))):
        counts = np.histogram(np.clip(result.scores[result.y == actual], -0.2, 1.2), edges)[0]
        middles = (edges[1:] + edges[:-1]) / 2
        traces.append(line(f"really “{word}”", middles, counts / counts.sum(), color, dash))
    y = Axis(
        "share", 0, 1.1 * max(trace["y"].max() for trace in traces), style={**PERCENT, "nticks": 3}
    )
    return plot(
        "Scores right of the line are called “yes”",
        "How the scores of the two kinds of client are spread.",
        Axis("the network's score", -0.2, 1.2),
        y,
        traces,
        over=[cursor(stops, y, blend=False)],
    )


def confusion_table(rates: Rates) -> Table:
    """The four counts at each threshold."""
    rows: list[list[Any]] = [
        [
            f"Really {word}",
            *([f"{count:,}" for count in rates.counts[:, actual, said]] for said in (0, 1)),
        ]
        for actual, word in enumerate(("“no”", "“yes”"))
    ]
    return Table("Confusion matrix", ["Test clients", "Predicted “no”", "Predicted “yes”"], rows)
