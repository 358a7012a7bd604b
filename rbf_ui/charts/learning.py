"""Learning curves, and the sentences that say what a training run means."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.data.datasets import Dataset
from rbf_core.metrics import accuracy, mse
from rbf_core.network import History, Network, encode_classes
from rbf_core.units import SILENT
from rbf_ui.charts.basics import (
    GRAY,
    PERCENT,
    VIOLET,
    Axis,
    Trace,
    cursor,
    line_key,
    line_keys,
    plot,
)
from rbf_ui.player.scene import INK, Curtain, Key, Layer, Lines, Plot, Texts, Track
from rbf_ui.text import number, percent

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
                T = encode_classes(y, len(data.classes), history.softmax)
                outputs = history.outputs(X)
                errors[part], shares[part] = mse(outputs, T), accuracy(outputs, T)
        return cls(errors, shares)


def growing(
    title: Texts,
    alt: str,
    x: Axis,
    y: Axis,
    traces: Sequence[Trace],
    steps: Any,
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
    return plot(title, alt, x, y, traces, over=layers, **panel)


def stroke(steps: Any, values: Floats, part: str = "train") -> Lines:
    """A learning curve. As a layer it spares Plotly a redraw whenever the axes stay the same."""
    color, dash = LOOKS[part]
    return Lines(
        np.asarray(steps, dtype=float), values, 2.5, colors=[color], dashed=dash != "solid"
    )


def from_zero(title: str, largest: float) -> Axis:
    """An axis that ends on a round value, so that it holds still from one run to the next."""
    tops = np.outer(10.0 ** np.arange(-4, 8), [1.1, 1.6, 2.2, 3.2, 4.2, 5.4, 7.2]).ravel()
    return Axis(title, 0, float(tops[tops >= largest].min(initial=tops[-1])))


def step_axis(steps: Any, name: str = "epoch") -> Axis:
    """The axis of a run, with ticks on whole steps only."""
    first, last = int(steps[0]), max(int(steps[-1]), int(steps[0]) + 1)
    return Axis(name, first, last, style={"dtick": 1} if last - first < 8 else {"nticks": 6})


def epoch_labels(steps: Sequence[int], epochs: int) -> list[str]:
    """The timeline's label for each snapshot."""
    return [f"Epoch {step:,} of {epochs:,}" for step in steps]


def mse_axis(*runs: Curves) -> Axis:
    """From 0 to the largest error, unless that is so large that it would flatten the rest."""
    largest = max(float(values.max()) for run in runs for values in run.mse.values())
    return from_zero("MSE", min(largest, 2))


ACCURACY_AXIS = Axis("accuracy", 0, 1.04, style=PERCENT)


def metric_plot(
    curves: dict[str, Floats], steps: Any, x: Axis, y: Axis, keys: Sequence[Key] = (), **more: Any
) -> Plot:
    """Train and test curves of one metric, with their current values in the title."""
    spell = percent if y is ACCURACY_AXIS else number
    name = y.title[0].upper() + y.title[1:]
    columns = [[f"{spell(v)} {part}" for v in values.tolist()] for part, values in curves.items()]
    titles = [f"{name}: {', '.join(values)}" for values in zip(*columns, strict=True)]
    keys = [*(line_key(part, *LOOKS[part]) for part in curves), *keys]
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
    """What is wrong with an extreme σ, or nothing."""
    if network.units.basis != "gaussian":
        return ""
    G = network.units(data.X)
    silent = float((G.max(axis=1) < SILENT).mean())
    if network.units.local and silent > 0.3:
        return (
            f" σ is so small that no unit fires for {percent(silent)} of the training points; "
            "there the bias alone decides."
        )
    if len(network.units) > 1 and G.min() > 0.8 * G.max():
        largest = number(np.abs(network.weights).max())
        return (
            f" σ is so large that the units are nearly identical; the largest weight ends at "
            f"{largest}."
        )
    return ""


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
    return (
        f" Training diverged by epoch {history.steps[worse.argmax()]}: the error rose above its "
        "start. Lower the learning rate."
    )
