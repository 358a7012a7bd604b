"""The Playground: any data, any solver, and a pinned run to compare with."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlencode

import numpy as np

from rbf_core.arrays import spaced
from rbf_core.data.datasets import Dataset
from rbf_core.fast.least_squares import grow_least_squares
from rbf_core.network import History
from rbf_core.recipe import Recipe
from rbf_core.training import place_units, targets, train
from rbf_ui import common, sketch
from rbf_ui.charts import learning, maps
from rbf_ui.charts.basics import GRAY, line_key
from rbf_ui.charts.learning import ACCURACY_AXIS, Curves
from rbf_ui.fields import Choice, Field, Ladder, Switch, decades
from rbf_ui.lab import Lab, Picture
from rbf_ui.player.scene import BESIDE_MAP, INK, Key, Lines, Plot, Scene, Table, Timeline
from rbf_ui.server.caching import remember
from rbf_ui.settings import Changes, Form, Settings
from rbf_ui.text import counted, number, percent

PRESETS = {  # K, σ, learning rate, epochs, noise
    "moons": (15, 0.12, 0.02, 300, 0.2),
    "circles": (16, 0.12, 0.02, 300, 0.16),
    "xor": (12, 0.15, 0.02, 300, 0.14),
    "spiral": (40, 0.06, 0.1, 300, 0.14),
    **{f"blobs{count}": (2 * count + 2, 0.15, 0.03, 200, 0.2) for count in range(2, 6)},
    "items28": (15, 0.1, 0.005, 1000, 0.2),
    "penguins": (10, 0.15, 0.05, 200, 0.2),
    "iris": (9, 0.12, 0.05, 300, 0.2),
    "ripley": (8, 0.15, 0.03, 200, 0.2),
}
BASES = {
    "gaussian": "Gaussian",
    "multiquadric": "Multiquadric",
    "inverse_multiquadric": "Inverse multiquadric",
    "thin_plate": "Thin-plate spline",
}
MOST_ADAM_WORK = 36_000_000  # points × units × epochs; only a large drawing gets there
MODEL_FIELDS = (
    Choice("solver", "Solver", "sgd", options=common.SOLVERS, buttons=True),
    common.CENTERS,
    common.k_field(15, 60),
    common.sigma_field(0.12),
    common.rate_field(0.02, follows=("data",)),
    common.epochs_field(300, 2000, follows=("data",)),
    Switch("heuristic", "Use the heuristic σ = d/√(2K)", False),
    common.LOSS,
    common.BATCH,
    Ladder("alpha", "Ridge", 0.0, (0.0, *decades(1e-6, 10, (1,)))),
    Choice("basis", "Basis function", "gaussian", options=BASES),
    Switch("normalized", "Normalized network", False),
)
MODEL = Form("pinned", *MODEL_FIELDS, common.SEED)


class _Pin(Field):
    """The model settings of an earlier run, as a query string of their own."""

    def parse(self, text: str) -> str:
        pinned, notices = MODEL.parse(dict(parse_qsl(text, strict_parsing=True)))
        if notices:
            raise ValueError(text)
        return pin_of(pinned)


def pin_of(settings: Settings) -> str:
    """The value of `pin` that keeps the model that is on show."""
    return urlencode({k: text for k, text in settings.link().items() if k in MODEL.fields})


def presets(known: Changes) -> Changes:
    """Settings that learn the chosen data well."""
    return dict(common.by_data(PRESETS, "k sigma lr epochs noise", known)) | sketch.presets(known)


FORM = Form(
    "",
    common.data_field("moons", common.PLANE_SETS, common.OWN_SETS),
    *MODEL_FIELDS,
    common.DATA_NOISE,
    common.SEED,
    _Pin("pin", "Pinned run", ""),
    *sketch.FIELDS,
    presets=presets,
)


@dataclass(frozen=True)
class Run:
    """A trained model. Least squares has no epochs, so its history adds units instead."""

    name: str
    history: History
    curves: Curves
    epochs: int
    by_epoch: bool
    remark: str


def run(model: Settings, data: Dataset) -> Run:
    """Train the model that the settings describe."""
    k, remark = common.capped(model.k, data)
    epochs = model.epochs
    if model.solver == "adam" and epochs > (most := MOST_ADAM_WORK // (len(data.y) * k)):
        epochs = most
        remark += f" Adam gets {most:,} epochs at most, with this many points and units."
    same = {key: model[key] for key in ("centers", "solver", "loss", "alpha", "basis")}
    recipe = Recipe(
        k,
        "heuristic" if model.heuristic else model.sigma,
        batch_size=model.batch if model.solver == "sgd" else len(data.y),
        learning_rate=model.lr,
        epochs=epochs,
        normalized=model.normalized,
        random_state=model.seed,
        **same,
    )
    by_epoch = model.solver != "lstsq"
    if by_epoch:  # the early epochs change most, so they get the most frames
        history = train(data.X, data.y, len(data.classes), recipe, spaced(epochs, 65, 2))
    else:
        units = place_units(data.X, recipe, np.random.default_rng(model.seed))
        T = targets(data.y, len(data.classes), recipe)
        history = grow_least_squares(units, data.X, T, model.alpha, 1 + spaced(k - 1, 16))
    curves = Curves.of(history, data)
    remark += learning.width_warning(history[-1], data)
    if by_epoch:
        remark += learning.divergence_warning(history, curves)
    sigma = " × ".join(map(number, np.atleast_1d(history[-1].units.sigma)))
    name = f"{common.SOLVERS[model.solver]}, K = {k}, σ = {sigma}"
    return Run(name, history, curves, epochs, by_epoch, remark)


def _map(now: Run, data: Dataset, **panel: Any) -> Plot:
    history, blend = now.history, now.by_epoch
    title: Any = now.name
    if blend and len(history.units) > 1:  # Adam moves the widths
        widths = (" × ".join(map(number, np.ravel(units.sigma))) for units in history.units)
        title = [f"Adam, K = {len(history.units[0])}, σ = {sigma}" for sigma in widths]
    regions, units = maps.history_surface(history, blend), maps.circles(history.units, blend)
    if history[0].units.basis != "gaussian" or history[0].units.normalized:
        keys = [maps.CENTER_KEY, Key("◯", INK, "radius σ")]
        panel["legend"] = [*maps.class_keys(data), *keys]
    return maps.decision_map(title, data, regions, units, **panel)


def _curve(metric: str, now: Run, pinned: Run | None) -> Plot:
    steps = now.history.steps
    x = learning.step_axis(steps, "epoch" if now.by_epoch else "units used")
    shown = [run.curves for run in (now, pinned) if run]
    y = learning.mse_axis(*shown) if metric == "mse" else ACCURACY_AXIS
    options: dict[str, Any] = {}
    if pinned:
        part, values = list(getattr(pinned.curves, metric).items())[-1]
        places = pinned.history.steps.astype(float)
        if pinned.by_epoch != now.by_epoch:  # no common axis, so only where it ended
            places, values = np.array([x.low, x.high], dtype=float), values[[-1, -1]]
        options["over"] = [Lines(places, values, 2, colors=[GRAY])]
        options["keys"] = [line_key(f"pinned, {part}", GRAY)]
    curves = getattr(now.curves, metric)
    return learning.metric_plot(curves, steps, x, y, blend=now.by_epoch, **options)


def _pinned_run(settings: Settings, data: Dataset) -> Run | None:
    """Trained once, however often the model beside it changes."""
    if not settings.pin:
        return None
    key = settings.pin, settings.data, settings.noise, settings.seed, common.own_data(settings)
    model = MODEL.parse(dict(parse_qsl(settings.pin)))[0]
    return remember("pinned_run", key, lambda: run(model, data))


def draw(settings: Settings) -> Picture:
    """The surface beside its curves."""
    data = common.dataset(settings)
    if canvas := sketch.unfinished(settings, data):
        return canvas
    now, pinned = run(settings, data), _pinned_run(settings, data)
    panels: dict[str, Plot | Table] = {"map": _map(now, data, **sketch.pointer(settings, data))}
    layout: dict[str, Any] = {
        "areas": ["map mse", "map accuracy"],
        "rows": "1fr 1fr",
        "columns": BESIDE_MAP,
    }
    remark = now.remark
    if pinned:
        network = pinned.history[-1]
        regions, units = maps.network_surface(network), maps.circles([network.units])
        panels["pinned"] = maps.decision_map(f"Pinned: {pinned.name}", data, regions, units)
        layout |= {"areas": ["map pinned mse", "map pinned accuracy"], "columns": "5fr 5fr 3fr"}
        part, shares = list(pinned.curves.accuracy.items())[-1]
        remark += f" The pinned run ends at {percent(shares[-1])} {part} accuracy."
    panels |= {metric: _curve(metric, now, pinned) for metric in ("mse", "accuracy")}

    steps = now.history.steps.tolist()
    if now.by_epoch:
        labels = learning.epoch_labels(steps, now.epochs)
        openings = [f"After {counted(step, 'epoch')}," for step in steps]
    else:
        labels = [f"{step} of {counted(steps[-1], 'unit')}" for step in steps]
        openings = [f"Solved in one step with {counted(step, 'unit')}," for step in steps]
    results = zip(openings, learning.rightness(now.curves), strict=True)
    sentence = [f"{opening} {result}{remark}" for opening, result in results]
    story = f"{settings.data} {settings.solver}"
    seconds = 12 if now.by_epoch else 0.4 * len(steps)
    plays = settings.data != "drawn"  # while drawing, each stroke shows its result at once
    timeline = Timeline(labels, story, seconds=seconds, blend=now.by_epoch, autoplay=plays)
    scene = Scene(panels, sentence=sentence, timeline=timeline, **layout)
    return Picture.of(scene, **{part: values[-1] for part, values in now.curves.accuracy.items()})


LAB = Lab(FORM, draw, sketch.react, private=common.own_data)
