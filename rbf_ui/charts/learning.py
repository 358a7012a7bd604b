"""Learning curves, and the sentences that say what a training run means."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from rbf_core.arrays import Floats, Ints
from rbf_core.data.datasets import Dataset
from rbf_core.metrics import accuracy, class_mse
from rbf_core.network import History, Network, decode_classes, encode_classes
from rbf_core.units import SILENT, heuristic_sigma
from rbf_ui.charts.basics import GRAY, PERCENT, VIOLET, Axis, Trace, cursor, line_keys, plot, ticks
from rbf_ui.player.scene import INK, Curtain, Key, Labels, Layer, Lines, Plot, Texts, Track
from rbf_ui.text import counted, number, percent

Steps = Ints | Floats | Sequence[float]
MSE_NAME = "MSE, summed over classes"
LOOKS = {"train": (INK, "solid"), "test": (VIOLET, "dash")}


@dataclass(frozen=True)
class Curves:
    """One value per snapshot, for "train" and, if there are test points, for "test"."""

    mse: dict[str, Floats]
    accuracy: dict[str, Floats]

    @classmethod
    def of(cls, history: History, data: Dataset) -> "Curves":
        errors, shares = {}, {}
        for part, X, y in (("train", data.X, data.y), ("test", data.X_test, data.y_test)):
            if len(y):
                # In the outputs' order, with classes outermost, sums over classes stay fast.
                T = np.asfortranarray(encode_classes(y, len(data.classes), history.softmax))
                outputs = history.outputs(X)
                errors[part], shares[part] = class_mse(outputs, T), accuracy(outputs, T)
        return cls(errors, shares)


def growing(
    title: Texts,
    alt: str,
    x: Axis,
    y: Axis,
    traces: Sequence[Trace],
    steps: Steps,
    blend: bool = True,
    over: Sequence[Layer] = (),
    keys: Sequence[Key] = (),
    strokes: Sequence[Lines] = (),
    **panel: Any,
) -> Plot:
    """Curves that are uncovered as the timeline passes `steps`, one x per frame."""
    curtain = Curtain(Track(np.asarray(steps, dtype=float), blend))
    layers = [*strokes, curtain, cursor(steps, y, blend, colors=[GRAY], width=1), *over]
    panel.setdefault("legend", [*line_keys(traces), *keys])
    panel.setdefault("margins", (4.2, 1.5, 0.4, 3.0))  # room for 100% and for the last epoch
    return plot(title, alt, x, y, traces, over=layers, **panel)


def stroke(steps: Steps, values: Floats, part: str = "train") -> Lines:
    """A learning curve. As a layer it spares Plotly a redraw whenever the axes stay the same."""
    color, dash = LOOKS[part]
    return Lines(
        np.asarray(steps, dtype=float), values, 2.5, colors=[color], dashed=dash != "solid"
    )


def from_zero(title: str, largest: float) -> Axis:
    """An axis that ends on a round value, so that it holds still from one run to the next."""
    tops = np.outer(10.0 ** np.arange(-4, 8), [1.1, 1.6, 2.2, 3.2, 4.2, 5.4, 7.2]).ravel()
    return Axis(title, 0, float(tops[tops >= largest].min(initial=tops[-1])))


def step_axis(steps: Steps, name: str = "epoch", stretched: bool | None = None) -> Axis:
    """The axis of a run, with ticks on whole steps. Epochs are stretched unless it says not."""
    first, last = int(steps[0]), max(int(steps[-1]), int(steps[0]) + 1)
    if last > 20 and (name == "epoch" if stretched is None else stretched):
        # Most is learned at the start, which an even scale would squeeze into an upright line.
        marks = [0, *(10**power for power in range(8))]
        marks = [mark for mark in marks if first <= mark < last / 2.5] + [last]
        style = ticks(np.log1p(marks), [f"{mark:,}" for mark in marks])
        return Axis(f"{name} (log scale)", first, last, style=style, stretched=True)
    return Axis(name, first, last, style={"dtick": 1} if last - first < 8 else {"nticks": 6})


def epoch_labels(steps: Sequence[int], epochs: int) -> list[str]:
    """The timeline's label for each snapshot."""
    return [f"Epoch {step:,} of {epochs:,}" for step in steps]


def after(count: int, noun: str = "epoch") -> str:
    """How a sentence about a snapshot begins."""
    return f"After {counted(count, noun)}," if count else "Before training,"


def mse_axis(*runs: Curves) -> Axis:
    """From 0 to the largest error, unless that is so large that it would flatten the rest."""
    largest = max(float(values.max()) for run in runs for values in run.mse.values())
    return from_zero(MSE_NAME, min(largest, 2))


def accuracy_axis(*runs: Curves) -> Axis:
    """From the tenth below the curves, up to 100%. An unlucky first guess may lie beneath it."""
    curves = [values for run in runs for values in run.accuracy.values()]
    lowest = min(max(it.min(), it[min(1, len(it) - 1) :].min() - 0.3) for it in curves)
    low = float(np.clip(np.floor(10 * lowest - 0.1) / 10, 0, 0.9))
    return Axis("accuracy", low, 1 + 0.06 * (1 - low), style=PERCENT)


def _names(curves: dict[str, Floats], steps: Steps, x: Axis, y: Axis, blend: bool) -> list[Layer]:
    """The curves' names ride on their tips, stacked in their order on the side that has room."""
    places = np.asarray(steps, dtype=float)
    along = np.log1p(places) if x.stretched else places
    behind = along[:, None] - along
    beside = (behind >= 0) & (behind <= 0.22 * np.ptp(along))  # the stretch that a name spans
    names = sorted(curves, key=lambda part: -curves[part][-1])
    tips = np.clip(list(curves.values()), y.low, y.high)
    below = tips[:, -1].mean() > (y.low + y.high) / 2
    lowest = np.where(beside, tips.min(axis=0), y.high).min(axis=1, keepdims=True)
    highest = np.where(beside, tips.max(axis=0), y.low).max(axis=1, keepdims=True)
    at = Track(places[:, None], blend), Track(lowest if below else highest, blend)
    rise = (-1 if below else 1) * (0.25 + 0.6 * len(names))
    colors, picks = [LOOKS[part][0] for part in names], np.arange(len(names))
    return [Labels(*at, names, (-1.5, rise), apart=True, patch=False, colors=colors, color=picks)]


def metric_plot(
    curves: dict[str, Floats], steps: Steps, x: Axis, y: Axis, keys: Sequence[Key] = (), **more: Any
) -> Plot:
    """Train and test curves of one metric, with their current values in the title."""
    spell = percent if y.style == PERCENT else number
    name = y.title[0].upper() + y.title[1:].partition(",")[0]
    columns = [[f"{spell(v)} {part}" for v in values.tolist()] for part, values in curves.items()]
    titles = [f"{name}: {', '.join(values)}" for values in zip(*columns, strict=True)]
    more["over"] = [*more.get("over", ()), *_names(curves, steps, x, y, more.get("blend", True))]
    strokes = [stroke(steps, values, part) for part, values in curves.items()]
    return growing(
        titles, f"{name} against {x.title}.", x, y, [], steps, keys=keys, strokes=strokes, **more
    )


def rightness(curves: Curves) -> list[str]:
    """For each snapshot, how many points are classified rightly."""
    train = [percent(share) for share in curves.accuracy["train"].tolist()]
    if "test" not in curves.accuracy:
        return [f"{share} of the points are classified correctly." for share in train]
    return [
        f"{share} of the training points and {percent(test)} of the unseen test points are "
        "classified correctly."
        for share, test in zip(train, curves.accuracy["test"].tolist(), strict=True)
    ]


def width_warning(network: Network, data: Dataset) -> str:
    """Why the units fail to reach the points or to tell them apart, or nothing."""
    units = network.units
    if units.basis != "gaussian":
        return ""
    G = units(data.X)
    silent = G.max(axis=1) < SILENT
    if units.local and silent.mean() > 0.3:
        # σ is to blame only where it lies well under the usual width for these centers.
        narrow = len(units) > 1 and np.max(units.sigma) < heuristic_sigma(units.centers, data.X) / 2
        cause = "σ is so small that" if narrow else f"With only {counted(len(units), 'unit')},"
        effect = "; there the bias alone decides" if _bias_decides(network, G[silent]) else ""
        share = percent(float(silent.mean()))
        return f" {cause} no unit fires for {share} of the training points{effect}."
    if len(units) > 1 and G.min() > 0.8 * G.max():
        largest = number(np.abs(network.weights).max())
        return (
            f" σ is so large that the units are nearly identical; the largest weight ends at "
            f"{largest}."
        )
    return ""


def _bias_decides(network: Network, G: Floats) -> bool:
    """Huge weights can give even a silent unit a say."""
    with_units = decode_classes(G @ network.weights + network.bias)
    return bool((with_units == decode_classes(network.bias)).mean() >= 0.9)


def divergence_warning(history: History, curves: Curves) -> str:
    """Where too large a learning rate threw training off, or nothing."""
    if history.diverged_at:
        return (
            f" Training diverged in epoch {history.diverged_at} and was stopped: the weights blew "
            "up. Lower the learning rate."
        )
    errors = curves.mse["train"]
    worse = errors > 1.2 * errors[0]
    if not worse[len(worse) // 2 :].any():
        return ""
    if errors[-1] <= errors[0]:
        return (
            " Training is unsteady: at times the error rose above its start. Lower the learning "
            "rate."
        )
    return (
        f" Training diverged by epoch {history.steps[worse.argmax()]}: the error rose above its "
        "start. Lower the learning rate."
    )
