"""Lesson 6: the width lab. Its scrubber is σ, over networks that were all trained beforehand."""

from typing import Any

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.centers import choose_centers
from rbf_core.data.datasets import Dataset
from rbf_core.recipe import Recipe
from rbf_core.units import heuristic_sigma
from rbf_core.width import Sweep, diagnose, sweep_widths
from rbf_ui import common, sketch
from rbf_ui.challenges import Challenge
from rbf_ui.fields import Choice, Ladder, Switch, decades
from rbf_ui.lab import Lab, Picture
from rbf_ui.lessons import width_plots
from rbf_ui.player.mount import Event
from rbf_ui.player.scene import SQUARE, Plot, Scene, Table, Timeline
from rbf_ui.server import jobs
from rbf_ui.server.caching import remember
from rbf_ui.settings import Changes, Form, Settings
from rbf_ui.text import condition, number, percent

COUNTS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 150)
MAP_COUNTS = (2, 3, 5, 8, 12, 20, 30, 50, 80)
MOST_SGD_CELLS = 40_000  # points × units; only a large drawing gets there
PRESETS = {"spiral": (40, 0.06, 0.14), "sine": (10, 0.1, 0.2), "motorcycle": (12, 0.08, 0.2)}
SOLVERS = {"lstsq": "Least squares", "ridge": "Ridge", "sgd": "SGD"}


def _presets(known: Changes) -> Changes:
    return dict(common.by_data(PRESETS, "k sigma noise", known)) | sketch.presets(known)


FORM = Form(
    "width",
    common.data_field("moons", common.PLANE_SETS, common.CURVE_SETS, common.OWN_SETS),
    Choice("solver", "Solver", "lstsq", options=SOLVERS, buttons=True),
    common.CENTERS,
    Ladder("k", "K", 15, COUNTS, help="The number of hidden units.", follows=("data",)),
    common.sigma_field(0.12),
    Ladder("alpha", "Ridge", 0.01, decades(1e-6, 10, (1,))),
    common.epochs_field(200, 2000),
    common.DATA_NOISE,
    common.SEED,
    Switch("map", "Show the σ × K map", False),
    *sketch.FIELDS,
    presets=_presets,
)


def widths(settings: Settings) -> list[float]:
    """Three decades of σ. One that a link names in between is computed too."""
    return sorted({*common.SIGMAS, settings.sigma})


def _recipe(settings: Settings) -> Recipe:
    return Recipe(
        solver="sgd" if settings.solver == "sgd" else "lstsq",
        alpha=settings.alpha if settings.solver == "ridge" else 0,
        epochs=settings.epochs,
        random_state=settings.seed,
    )


def _affordable_k(settings: Settings, data: Dataset) -> tuple[int, str]:
    k, remark = common.capped(settings.k, data)
    if settings.solver == "sgd" and k > (most := MOST_SGD_CELLS // len(data.y)):
        return most, f" K is capped at {most} for SGD on this many points."
    return k, remark


def _centers(settings: Settings, data: Dataset, k: int) -> Floats:
    return choose_centers(data.X, k, settings.centers, np.random.default_rng(settings.seed))


def _map_counts(data: Dataset) -> list[int]:
    return sorted({min(k, data.distinct) for k in MAP_COUNTS})


def _validation_map(settings: Settings, data: Dataset) -> Plot:
    counts = _map_counts(data)

    def compute() -> Floats:
        rows: list[Floats] = []
        sigmas, recipe = np.array(common.SIGMAS), _recipe(settings)
        for k in counts:
            with jobs.turn(f"Validating K = {k}", len(rows) / len(counts)):
                rows.append(
                    sweep_widths(data, _centers(settings, data, k), sigmas, recipe).validation
                )
        return np.array(rows)

    key = settings.identity("k", "sigma", "tool"), common.own_data(settings)
    errors = remember("validation_map", key, compute)
    return width_plots.validation_map(
        data, errors, counts, _affordable_k(settings, data)[0], widths(settings)
    )


def sentence(sweep: Sweep, index: int, data: Dataset) -> str:
    """What the fit at one width suffers from, in its own numbers."""
    spell = width_plots.speller(data)
    train, unseen = spell(sweep.train[index]), spell(sweep.validation[index])
    best = f"{spell(sweep.validation[sweep.best])} at σ = {sweep.sigmas[sweep.best]:g}"
    silent = " Where no unit fires, the bias alone decides." if sweep.covered[index] < 0.5 else ""
    if silent and data.classes and sweep.validation[index] > sweep.baseline + 0.1:
        silent += " It leans away from a point that is left out, which is worse than guessing."
    return {
        "gaps": f"Gaps: only {percent(sweep.covered[index])} of the training points lie inside a "
        f"circle. The error is {train} on them and {unseen} in validation, against {best}.{silent}",
        "memorizing": f"Memorizing: the error is {train} on the training points but {unseen} on "
        "points left out. The network has learned these points, not their pattern.",
        "good": f"Good: the validation error is {unseen}, and no width does clearly better (the "
        f"best is {best}).",
        "blurred": f"Blurred: the units are too wide to draw the detail. The error is {train} even "
        f"in training and {unseen} in validation, against {best}.",
        "ill-conditioned": "Ill-conditioned: the units are nearly identical, so the fit rests on "
        f"weights as large as {number(sweep.largest_weight[index])} that almost cancel. "
        f"The validation error is {unseen}.",
        "weak": f"Weak: the error is {train} in training and {unseen} in validation, and the best "
        f"width gives {best}. Try another K as well.",
    }[diagnose(sweep, index)]


def draw(settings: Settings) -> Picture:
    """Every width at once; the browser only picks the frame."""
    data = common.dataset(settings)
    if canvas := sketch.unfinished(settings, data):
        return canvas
    k, remark = _affordable_k(settings, data)
    centers, sigmas = _centers(settings, data, k), widths(settings)
    sweep = sweep_widths(data, centers, np.array(sigmas), _recipe(settings))
    heuristic = heuristic_sigma(centers, data.X)
    labels = [f"σ = {sigma:g}" for sigma in sigmas]

    panels: dict[str, Plot | Table] = {
        "fit": width_plots.fit(labels, data, sweep, **sketch.pointer(settings, data)),
        "errors": width_plots.errors(data, sweep, heuristic),
        "numbers": width_plots.numbers(data, sweep),
    }
    if settings.map:
        bottom: dict[str, Plot] = {"grid": _validation_map(settings, data)}
    else:
        bottom = width_plots.three_widths(data, sweep)
    names = list(bottom) * (3 // len(bottom))
    scene = Scene(
        panels | bottom,
        ["fit errors errors errors", "fit numbers numbers numbers", f"fit {' '.join(names)}"],
        [sentence(sweep, index, data) + remark for index in range(len(sigmas))],
        Timeline(labels, "width", "σ", seconds=8, blend=False, autoplay=False),
        columns=f"{SQUARE} 1fr 1fr 1fr",
        rows="1.25fr auto 1fr",
    )
    (at_heuristic,) = sweep_widths(
        data, centers, np.array([heuristic]), _recipe(settings)
    ).validation
    facts: dict[str, Any] = {
        "train": sweep.train,
        "validation": sweep.validation,
        "weight": [number(weight) for weight in sweep.largest_weight],
        "cond": [condition(value) for value in sweep.condition],
        "best": sweep.validation[sweep.best],
        "best_sigma": sigmas[sweep.best],
    }
    return Picture.of(scene, heuristic=heuristic, at_heuristic=at_heuristic, **facts)


def react(settings: Settings, event: Event) -> Changes:
    """A click on the σ × K map loads that network; anything else is drawing."""
    if event.name != "click":
        return sketch.react(settings, event)
    counts = _map_counts(common.dataset(settings))
    column, row = np.clip(np.round(event.points[0]), 0, [len(common.SIGMAS) - 1, len(counts) - 1])
    return {"sigma": common.SIGMAS[int(column)], "k": counts[int(row)]}


NARROW, WIDE = common.SIGMAS.index(0.01), common.SIGMAS.index(3)
CHALLENGES = (
    Challenge(
        "Fifteen units with a tiny σ = 0.01. Do they memorize the 150 training points?",
        ("Yes, the training error is near 0", "No, they fail on those too"),
        {"data": "moons", "sigma": 0.01},
        lambda facts: int(facts["train"][NARROW] > 0.1),
        f"The training error is {{train[{NARROW}]:.0%}}. Narrow units memorize only when there is "
        "about one per point: raise K to 150 to see that.",
    ),
    Challenge(
        "Least squares with σ = 3, three times as wide as the data. Does it blur the two moons?",
        ("Yes, it fails badly", "No, it still fits"),
        {"data": "moons", "sigma": 3},
        lambda facts: int(facts["validation"][WIDE] < 0.1),
        f"The validation error is {{validation[{WIDE}]:.0%}}, but only through weights as large as "
        f"{{weight[{WIDE}]}}. Ridge and SGD keep the weights small, and they do blur.",
    ),
    Challenge(
        "On the spiral, with ridge and 12 units, is the heuristic d/√(2K) a good σ?",
        ("Yes, as good as any", "No, validation finds a much better one"),
        {"data": "spiral", "solver": "ridge", "k": 12, "sigma": 0.2},
        lambda facts: int(facts["at_heuristic"] > facts["best"] + 0.05),
        "The heuristic σ = {heuristic:.3f} has a validation error of {at_heuristic:.0%}, and "
        "σ = {best_sigma:g} has {best:.0%}. The heuristic never looks at the labels.",
    ),
)
LAB = Lab(FORM, draw, react, common.own_data, "sigma", widths, CHALLENGES)
