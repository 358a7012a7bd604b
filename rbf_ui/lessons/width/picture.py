"""Every stop of the scrubber at once; the browser only picks the frame."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from rbf_core.sweeps import Sweep
from rbf_core.sweeps.diagnosis import Verdict, diagnose
from rbf_ui.charts import network
from rbf_ui.charts import sweep as charts
from rbf_ui.charts.sweep_words import HEADINGS, other_sweep, sentences
from rbf_ui.controls import common, sketch
from rbf_ui.course.lab import Layout, Panel, Picture
from rbf_ui.lessons.width import close_ups, landscape, panels, repeating
from rbf_ui.lessons.width.plan import SWEPT, Plan, plan_of
from rbf_ui.lessons.width.repeating import Repeated
from rbf_ui.lessons.width.settings import Figures, Settings
from rbf_ui.player.scene import SQUARE

THUMBNAILS = ("first", "second", "third")


def draw(settings: Settings) -> Picture[Figures]:
    if unfinished := sketch.unfinished(settings, sketch.dataset(settings)):
        return Picture({"fit": unfinished[0]}, Layout(["fit"], SQUARE), unfinished[1])
    plan = plan_of(settings)
    sweep, data = plan.run(), plan.data
    verdicts = diagnose(sweep)
    heuristic = plan.by_rule("heuristic").run() if plan.swept == "sigma" else None
    guess = float(heuristic.networks[0].units.sigma) if heuristic else None
    rules = {f"heuristic: {guess:.2g}": guess} if guess else {}
    shown: dict[str, Panel | Callable[[], Panel]] = {
        "fit": lambda: sketch.with_tool(panels.fit(sweep, settings.tests), settings, data),
        "errors": lambda: charts.error_plot(sweep, rules=rules),
        "numbers": lambda: panels.numbers(sweep),
        "tested": lambda: charts.error_plot(sweep, ("train", "test"), star=False),
        "validated": lambda: charts.error_plot(sweep, ("train", "validation"), star=False),
        "weights": lambda: close_ups.weights(sweep),
    }
    if data.X.shape[1] == 1 and plan.method.solver == "lstsq" and plan.swept == "sigma":
        shown["left_out"] = lambda: close_ups.left_out(sweep)
    beside = THUMBNAILS[: len(sweep.stops)]
    for place, name in enumerate(beside):
        shown[name] = partial(panels.thumbnail, sweep, verdicts, place)

    said, remark, repeated = sentences(sweep), _remark(settings, plan), None
    if settings.repeat and (reason := repeating.obstacle(plan)):
        remark += f" {reason}"
    elif settings.repeat:
        repeated = Repeated.of(plan, sweep)
        shown["errors"] = repeated.plot
        said = repeated.sentences([HEADINGS[verdict] for verdict in verdicts])
        if repeated.rules:
            shown["rules"], beside = repeated.table, ("rules",)
    if landscape.has_map(settings):
        shown["grid"] = lambda: landscape.validation_map(settings, plan, sweep)
    shown["network"] = partial(
        network.diagram, sweep.networks, data.axes, data.classes, blend=False
    )
    layout = _layout(beside, settings.map and "grid" in shown)
    return Picture(
        shown,
        replace(layout, below=[*layout.below, *["network"] * charts.has_diagram(sweep)]),
        [sentence + remark for sentence in said],
        _figures(sweep, verdicts, heuristic, repeated),
        charts.timeline(sweep),
    )


def _layout(beside: tuple[str, ...], with_map: bool) -> Layout:
    if with_map:
        below = ["rules"] if "rules" in beside else []
        return Layout(["fit errors", "fit grid"], "45fr 55fr", "1fr 1.55fr", below)
    rows = (["errors"] * len(beside), ["numbers"] * len(beside), beside)
    return Layout(
        [" ".join(["fit", *row]) for row in rows],
        f"{SQUARE} {'1fr ' * len(beside)}",
        "1fr auto auto" if "rules" in beside else "1.35fr auto 1fr",
    )


def _remark(settings: Settings, plan: Plan) -> str:
    """Where the lab does not do quite what the settings ask."""
    said = ""
    if plan.swept != "k" and settings.solver != "kernel":
        said += common.capped(settings.k, plan.data)[1]
    if reason := other_sweep(plan.method, SWEPT[settings.sweep], plan.swept):
        said += f" {reason}"
    return said


def _figures(
    sweep: Sweep, verdicts: list[Verdict], heuristic: Sweep | None, repeated: Repeated | None
) -> list[Figures]:
    errors = {"train": sweep.train, "validation": sweep.validation, "test": sweep.test}
    errors["mean_test"] = repeated.repeats.test.mean(axis=1) if repeated else None
    errors["heuristic"] = heuristic.validation.repeat(len(verdicts)) if heuristic else None
    kind = "error" if sweep.samples[0].classes else "rmse"
    return [
        Figures(
            len(sweep.networks[index].units),
            verdict,
            float(sweep.covered[index]),
            float(sweep.weakest[index]),
            float(sweep.largest_weight[index]),
            None if np.isnan(sweep.condition[index]) else float(sweep.condition[index]),
            float(sweep.stops[sweep.pick]),
            float(heuristic.networks[0].units.sigma) if heuristic else None,
            **{f"{name}_{kind}": float(it[index]) for name, it in errors.items() if it is not None},
        )
        for index, verdict in enumerate(verdicts)
    ]
