"""What the Playground says about its runs: titles, the timeline's labels and the sentence."""

import numpy as np

from rbf_core.network import Units
from rbf_ui.charts import learning
from rbf_ui.controls.fields import Choice, Switch
from rbf_ui.lessons.playground.run import Run
from rbf_ui.lessons.playground.settings import FORM, SOLVERS
from rbf_ui.player.scene import Texts, Timeline
from rbf_ui.text import counted, number, percent

_OF_ANY_RUN = {"data", "noise", "seed"}
_OF_A_FIT = _OF_ANY_RUN | {"centers", "goal", "alpha", "basis", "normalized"}
_USED = {  # what each solver's run depends on, besides the K and σ that its title shows anyway
    "kernel": _OF_ANY_RUN,
    "lstsq": _OF_A_FIT,
    "adam": _OF_A_FIT | {"lr", "epochs"},
    "sgd": _OF_A_FIT | {"lr", "epochs", "loss", "batch"},
}


def _sigma(units: Units) -> str:
    if units.own_widths:
        return f"{number(float(np.min(units.sigma)))} to {number(float(np.max(units.sigma)))}"
    return " × ".join(map(number, np.ravel(units.sigma)))


def _setting(run: Run, key: str) -> str:
    kind, value = FORM.fields[key], getattr(run.settings, key)
    if isinstance(kind, Choice):
        return kind.options[value] + " centers" * (key == "centers")
    name = {"lr": "η =", "alpha": "ridge"}.get(key, kind.label.partition(" (")[0].lower())
    return f"{name} {('off', 'on')[value] if isinstance(kind, Switch) else kind.format(value)}"


def title(run: Run, other: Run | None = None, at_end: bool = False) -> Texts:
    """The solver, K and σ, and all else in which the run differs from the other one."""
    settings, extras = run.settings, []
    if other:
        changed = FORM.differences(other.settings, settings)
        extras = [_setting(run, key) for key in changed if key in _USED[settings.solver]]
        if "points" in changed and "data" not in changed:
            extras.append(f"a drawing of {counted(len(run.data.y), 'point')}")
    layers = run.history.units if run.by_epoch and not at_end else run.history.units[-1:]
    names = [f"{SOLVERS[settings.solver]}, K = {len(it)}, σ = {_sigma(it)}" for it in layers]
    titles = [", ".join([name, *extras]) for name in names]
    return titles if len(titles) > 1 else titles[0]


def timeline(run: Run) -> Timeline | None:
    """Epochs, or units that are added. Kernel smoothing has neither."""
    settings, steps = run.settings, run.history.steps.tolist()
    if settings.solver == "kernel":
        return None
    labels = [f"{step} of {counted(steps[-1], 'unit')}" for step in steps]
    if run.recipe.epochs != "auto":
        labels = learning.epoch_labels(steps, run.recipe.epochs)
    return Timeline(
        labels,
        f"{settings.data} {settings.solver} {settings.centers == 'greedy'}",
        "Epoch" if run.by_epoch else "Units",
        seconds=12 if run.by_epoch else 0.4 * len(steps),
        blend=run.by_epoch,
        autoplay=settings.data != "drawn",  # while drawing, each stroke shows its result at once
    )


def _results(run: Run) -> list[str]:
    if run.data.classes:
        return learning.rightness(run.curves)
    train, *test = (map(number, np.sqrt(it).tolist()) for it in run.curves.mse.values())
    unseen = [f" and the unseen test points by {it}" for part in test for it in part]
    misses = zip(train, unseen or [""] * len(run.history), strict=True)
    return [f"the fit misses the training points by {it}{more} (RMSE)." for it, more in misses]


def _about_the_pin(run: Run, retrained: bool) -> str:
    part = list(run.curves.mse)[-1]
    score = f"a {part} RMSE of {number(float(np.sqrt(run.curves.mse[part][-1])))}"
    if run.data.classes:
        score = f"{percent(run.curves.accuracy[part][-1])} {part} accuracy"
    how = ", trained again on the data on show," if retrained else ""
    warning = run.divergence.replace(" Training", " Its training").partition(" Lower")[0]
    return f" The pinned run{how} ends at {score}.{warning}"


def sentences(run: Run, pinned: Run | None) -> list[str]:
    """One for each frame."""
    steps, remark = run.history.steps.tolist(), run.remark + run.divergence
    if pinned:
        follows = "data=" not in run.settings.pin or pinned.settings.data == "yours"
        remark += _about_the_pin(pinned, follows)
    if run.by_epoch:
        openings = [learning.after(step) for step in steps]
    elif run.settings.solver == "kernel":
        openings = ["With a unit on every point and no training,"]
    else:
        openings = [f"Solved in one step with {counted(step, 'unit')}," for step in steps]
    return [f"{start} {end}{remark}" for start, end in zip(openings, _results(run), strict=True)]
