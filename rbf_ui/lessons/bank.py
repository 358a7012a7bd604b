"""Bank marketing: the published recipe, its improvements, and its rivals."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import roc_curve

from rbf_core import bank, bank_data
from rbf_core.bank import Columns, Result
from rbf_core.errors import InputError
from rbf_ui import jobs
from rbf_ui.challenges import Challenge
from rbf_ui.charts import (
    BLUE,
    GRAY,
    GREEN,
    ORANGE,
    PERCENT,
    VIOLET,
    Axis,
    Trace,
    cursor,
    line,
    line_keys,
    plot,
)
from rbf_ui.fields import Choice, Ladder, Number, Points, Switch
from rbf_ui.lessons import versus
from rbf_ui.page import Lab, Picture
from rbf_ui.player.scene import INK, Key, Marks, Plot, Scene, Table, Timeline, Track
from rbf_ui.settings import Changes, Form, Settings
from rbf_ui.text import percent

VIEWS = {
    "steps": "The recipe, step by step",
    "rivals": "Against an MLP",
    "dimensions": "Many dimensions",
    "far": "Far from the data",
}
STEPS: dict[str, tuple[str, Changes]] = {  # each step keeps the changes before it
    "published": ("As published", {}),
    "bias": ("Add a bias", {"bias": True}),
    "onehot": ("One-hot columns", {"onehot": True}),
    "centers": ("More centers", {"k": 128}),
    "sigma": ("A validated σ", {"width": "validated"}),
    "threshold": ("A lower threshold", {"threshold": 0.25}),
    "trained": ("Trained widths", {"width": "trained"}),
    "honest": ("Without duration", {"duration": False}),
}
WIDTHS = {"published": "Published rule", "validated": "Validated", "trained": "Trained by Adam"}
THRESHOLDS = tuple(round(0.05 * step, 2) for step in range(1, 20))


def full_data() -> tuple[pd.DataFrame | None, str]:
    """The full table if this server has it, or why a file that should hold it was not used."""
    try:
        return bank_data.full(), ""
    except InputError as error:
        return None, str(error)


class _Rows(Choice):
    def clamp(self, value: str) -> str:
        return value if full_data()[0] is not None else "sample"


def _presets(known: Changes) -> Changes:
    if "step" not in known:
        return {"step": "trained"} if known.get("view") == "rivals" else {}
    changes: Changes = {}
    for name in list(STEPS)[: list(STEPS).index(known["step"]) + 1]:
        changes |= STEPS[name][1]
    return changes


_STEP = ("step", "view")
FORM = Form(
    "bank",
    Choice("view", "View", "steps", options=VIEWS),
    _Rows("rows", "Rows", "full", options={"sample": "Sample", "full": "All"}, buttons=True),
    Choice(
        "step",
        "Step",
        "published",
        follows=("view",),
        options={k: f"{n}. {v[0]}" for n, (k, v) in enumerate(STEPS.items())},
    ),
    Ladder("k", "K", 8, (2, 4, 8, 16, 32, 64, 128, 256), follows=_STEP),
    Choice("width", "σ", "published", follows=_STEP, options=WIDTHS),
    Switch("bias", "Bias", False, follows=_STEP),
    Switch("onehot", "One-hot columns", False, follows=_STEP),
    Switch("scaled", "Standardize", True, follows=_STEP),
    Switch("duration", "Use the call's duration", True, follows=_STEP),
    Number("threshold", "Threshold", 0.5, follows=_STEP, low=0.05, high=0.95),
    Number("seed", "Seed", 0, low=0, high=99, typed=True),
    Points("probe", "Probe", ((2.1, -1.0),), low=versus.FAR.low, high=versus.FAR.high),
    presets=_presets,
)


def clients(settings: Settings) -> pd.DataFrame:
    """The table that the settings name."""
    frame = full_data()[0] if settings.rows == "full" else None
    return bank_data.sample() if frame is None else frame


def data_name(settings: Settings) -> str:
    """Which data is on show."""
    rows = len(clients(settings))
    return f"all {rows:,} rows" if settings.rows == "full" else f"UCI's sample of {rows:,} rows"


def _columns(settings: Settings) -> Columns:
    return Columns(settings.onehot, settings.duration, settings.scaled)


def network_result(settings: Settings, done: float = 0.0) -> Result:
    """The network that the settings describe, trained once for all visitors."""
    model = settings.k, settings.width, settings.bias, settings.seed

    def work() -> Result:
        return bank.fit_network(bank.prepare(clients(settings), _columns(settings)), *model)

    key = "bank", settings.rows, _columns(settings), model
    return jobs.once_for_all(key, "Training the network", work, done)


def _rival_result(settings: Settings, name: str, label: str, done: float) -> Result:
    def work() -> Result:
        return bank.fit_rival(bank.prepare(clients(settings), _columns(settings)), name)

    return jobs.once_for_all(
        ("bank", settings.rows, _columns(settings), name), f"Training {label}", work, done
    )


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


def _row(name: str, result: Result, thresholds: Any, timed: bool = True) -> list[Any]:
    rates = Rates.of(result, thresholds)
    shares = (
        [percent(share, 1) for share in values] for values in (rates.accuracy, rates.flagged(1))
    )
    return [name, *shares, f"{result.auc:.3f}", f"{result.seconds:.2f}" if timed else ""]


def _always_no(result: Result) -> list[Any]:
    return _row("Always “no”", Result(np.zeros(len(result.y)), result.y, 0), [0.5], timed=False)


def _roc(name: str, result: Result, *look: Any) -> Trace:
    false_alarms, recall, _ = roc_curve(result.y, result.scores)
    kept = np.unique(np.linspace(0, len(recall) - 1, 200).astype(int))
    return line(name, false_alarms[kept], recall[kept], *look)


def _roc_plot(settings: Settings, traces: list[Trace], rates: Rates) -> Plot:
    traces = [*traces, line("guessing", [0, 1], [0, 1], GRAY, "dot", 1.5)]
    now = Marks(Track(rates.flagged(0), False), Track(rates.flagged(1), False), 13)
    return plot(
        f"ROC curve, on the test third of {data_name(settings)}",
        "Recall against false alarms, as the threshold falls.",
        Axis("false alarms among “no” clients", -0.02, 1.02, style=PERCENT),
        Axis("recall of “yes” clients", -0.02, 1.02, style=PERCENT),
        traces,
        legend=[*line_keys(traces), Key("●", INK, "this threshold")],
        over=[now],
        square=True,
        margins=(3.9, 0.8, 0.4, 3.0),
    )


def _score_plot(result: Result, stops: list[float]) -> Plot:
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


def _confusion(rates: Rates) -> Table:
    rows: list[list[Any]] = [
        [
            f"Really {word}",
            *([f"{count:,}" for count in rates.counts[:, actual, said]] for said in (0, 1)),
        ]
        for actual, word in enumerate(("“no”", "“yes”"))
    ]
    return Table("Confusion matrix", ["Test clients", "Predicted “no”", "Predicted “yes”"], rows)


def _earlier_steps(settings: Settings) -> list[list[Any]]:
    names = list(STEPS)[: list(STEPS).index(settings.step)]
    rows = []
    for place, name in enumerate(names):
        step = FORM.resolve({"rows": settings.rows, "step": name, "seed": settings.seed})
        result = network_result(step, place / (len(names) + 1))
        rows.append(_row(f"{place}. {STEPS[name][0]}", result, [step.threshold]))
    return rows


def thresholds(settings: Settings) -> list[float]:
    """The scrubber's stops, in the views that have one."""
    return sorted({*THRESHOLDS, settings.threshold}) if settings.view in ("steps", "rivals") else []


def _marketing(settings: Settings) -> Picture:
    stops = thresholds(settings)
    rows = _earlier_steps(settings) if settings.view == "steps" else []
    result = network_result(settings, len(rows) / (len(rows) + 1))
    rates, traces = Rates.of(result, stops), [_roc("RBF network", result, VIOLET, "solid", 3.5)]
    rows = [_always_no(result), *rows, _row("▶ This RBF network", result, stops)]
    baseline, takers = 1 - result.y.mean(), int(result.y.sum())
    facts = {"auc": result.auc, "baseline": baseline, "takers": takers}
    ending = (
        ""
        if settings.duration
        else " Duration is known only after the call, so this is the honest figure."
    )
    if settings.view == "rivals":
        mlp = _rival_result(settings, "mlp", "the MLP", 1 / 3)
        linear = _rival_result(settings, "linear", "logistic regression", 2 / 3)
        others: dict[str, Any] = {
            "MLP": (mlp, BLUE, "dash"),
            "Logistic regression": (linear, ORANGE, "dot"),
            "RBF + MLP average": (bank.average(result, mlp), GREEN, "solid", 1.5),
        }
        rows += [_row(name, other[0], stops) for name, other in others.items()]
        traces += [_roc(name, *other) for name, other in others.items()]
        ending += f" Its AUC is {result.auc:.3f} and the MLP's is {mlp.auc:.3f}."
    sentence = [
        f"The network is right on {percent(right, 1)} of the clients; always saying “no” is "
        f"right on {percent(baseline, 1)}. It finds {counts[1, 1]:,} of the {takers:,} who say "
        f"yes, at the price of {counts[0, 1]:,} wasted calls.{ending}"
        for right, counts in zip(rates.accuracy, rates.counts, strict=True)
    ]
    meaning = (
        "Recall is the share of “yes” clients that are found. AUC is the chance that a "
        "“yes” client scores above a “no” client: 0.5 is guessing. Seconds are training time on "
        "this server."
    )
    panels: dict[str, Plot | Table] = {
        "roc": _roc_plot(settings, traces, rates),
        "confusion": _confusion(rates),
        "models": Table("", ["Model", "Accuracy", "Recall", "AUC", "Seconds"], rows, meaning),
        "scores": _score_plot(result, stops),
    }
    labels = [f"Threshold {stop:g}" for stop in stops]
    timeline = Timeline(labels, "bank", "Threshold", seconds=6, blend=False, autoplay=False)
    scene = Scene(
        panels,
        ["roc confusion", "roc models", "roc scores"],
        sentence,
        timeline,
        rows="auto auto 1fr",
    )
    half = stops.index(0.5)
    if not settings.scaled:
        facts["scaled_auc"] = network_result(FORM.resolve({**settings, "scaled": True})).auc
    return Picture.of(scene, accuracy=rates.accuracy[half], found=rates.counts[half, 1, 1], **facts)


def draw(settings: Settings) -> Picture:
    """The chosen view."""
    if settings.view == "far":
        return versus.far_away(np.array(settings.probe))
    return versus.many_dimensions() if settings.view == "dimensions" else _marketing(settings)


CHALLENGES = (
    Challenge(
        "The published recipe is right almost nine times in ten. How does always saying “no” do?",
        ("Far worse", "About the same"),
        {},
        lambda facts: int(abs(facts["accuracy"] - facts["baseline"]) < 0.02),
        "{accuracy:.1%} against {baseline:.1%}. The recipe finds {found} of {takers} takers. "
        "When one class is rare, accuracy alone says little.",
    ),
    Challenge(
        "Skip the standardizing, and let σ be validated on the raw numbers. Does it matter?",
        ("No, σ adapts", "Yes, the AUC drops"),
        {"step": "sigma", "scaled": False},
        lambda facts: int(facts["auc"] < facts["scaled_auc"] - 0.02),
        "The AUC falls from {scaled_auc:.3f} to {auc:.3f}. Balances run into thousands, so "
        "they drown most other columns in the distance. Scaling is not optional.",
    ),
    Challenge(
        "Add 40 columns of pure noise to an easy problem. Does a network with one common σ mind?",
        ("No, it ignores them", "Yes, it falls to near guessing"),
        {"view": "dimensions"},
        lambda facts: int(facts["noisy"] < 0.65),
        "Its accuracy falls from {clean:.0%} to {noisy:.0%}. Every column counts in the "
        "distance, so useless features are not harmless.",
    ),
)
LAB = Lab(
    FORM,
    draw,
    lambda settings, event: {"probe": event.points},
    scrubbed="threshold",
    stops=thresholds,
    challenges=CHALLENGES,
)
