"""Bank marketing: the published recipe, its improvements, and its rivals."""

from typing import Any

import numpy as np

from rbf_core.applications import bank
from rbf_ui.challenges import Challenge
from rbf_ui.charts.basics import BLUE, GREEN, ORANGE, VIOLET
from rbf_ui.fields import Choice, Ladder, Number, Points, Switch
from rbf_ui.lab import Lab, Picture
from rbf_ui.lessons import bank_versus as versus
from rbf_ui.lessons.bank_models import data_name, full_data, network_result, rival_result
from rbf_ui.lessons.bank_plots import (
    Rates,
    always_no_row,
    confusion_table,
    model_row,
    roc_line,
    roc_plot,
    score_plot,
)
from rbf_ui.player.scene import Plot, Scene, Table, Timeline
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


def _earlier_steps(settings: Settings) -> list[list[Any]]:
    names = list(STEPS)[: list(STEPS).index(settings.step)]
    rows = []
    for place, name in enumerate(names):
        step = FORM.resolve({"rows": settings.rows, "step": name, "seed": settings.seed})
        result = network_result(step, place / (len(names) + 1))
        rows.append(model_row(f"{place}. {STEPS[name][0]}", result, [step.threshold]))
    return rows


def thresholds(settings: Settings) -> list[float]:
    """The scrubber's stops, in the views that have one."""
    return sorted({*THRESHOLDS, settings.threshold}) if settings.view in ("steps", "rivals") else []


def _marketing(settings: Settings) -> Picture:
    stops = thresholds(settings)
    rows = _earlier_steps(settings) if settings.view == "steps" else []
    result = network_result(settings, len(rows) / (len(rows) + 1))
    rates, traces = Rates.of(result, stops), [roc_line("RBF network", result, VIOLET, "solid", 3.5)]
    rows = [always_no_row(result), *rows, model_row("▶ This RBF network", result, stops)]
    baseline, takers = 1 - result.y.mean(), int(result.y.sum())
    facts = {"auc": result.auc, "baseline": baseline, "takers": takers}
    ending = (
        ""
        if settings.duration
        else " Duration is known only after the call, so this is the honest figure."
    )
    if settings.view == "rivals":
        mlp = rival_result(settings, "mlp", "the MLP", 1 / 3)
        linear = rival_result(settings, "linear", "logistic regression", 2 / 3)
        others: dict[str, Any] = {
            "MLP": (mlp, BLUE, "dash"),
            "Logistic regression": (linear, ORANGE, "dot"),
            "RBF + MLP average": (bank.average(result, mlp), GREEN, "solid", 1.5),
        }
        rows += [model_row(name, other[0], stops) for name, other in others.items()]
        traces += [roc_line(name, *other) for name, other in others.items()]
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
        "roc": roc_plot(data_name(settings), traces, rates),
        "confusion": confusion_table(rates),
        "models": Table("", ["Model", "Accuracy", "Recall", "AUC", "Seconds"], rows, meaning),
        "scores": score_plot(result, stops),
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
        "{accuracy:.1%} against {baseline:.1%}. The recipe finds {found:,} of {takers:,} takers. "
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
