"""The picture: held-out scores beside other models, the errors, the width curve, a 2-D view."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from rbf_core.arrays import Floats, sample_rows
from rbf_core.datasets import split
from rbf_core.metrics import rmse
from rbf_core.recipe import Recipe
from rbf_core.study import Study, few_classes, principal_plane, run_study, width_curve
from rbf_core.training import TUNING_ROWS
from rbf_ui import common, jobs, maps
from rbf_ui.caching import remember
from rbf_ui.charts import GRAY, VIOLET, Axis, around, dots, heat_map, level, line, note, plot, ticks
from rbf_ui.fields import Choice, Ladder, Switch, decades
from rbf_ui.page import Lab, Picture
from rbf_ui.player.scene import INK, Key, Lines, Plot, Scene, Table
from rbf_ui.settings import Form, Settings
from rbf_ui.text import counted, markdown_text, number, percent, shortened
from rbf_ui.your_data.workspace import workspace

RIVALS = {"linear": ("Linear model", 10_000), "mlp": ("MLP", 5000), "svm": ("RBF-kernel SVM", 2000)}
DRAWN_ROWS = 400

FORM = Form(
    "your_data",
    Switch("auto", "Self-tuning", True),
    Choice("solver", "Solver", "sgd", options=common.SOLVERS, buttons=True),
    Ladder("k", "K", 30, (1, 2, 3, 5, 10, 15, 20, 30, 50, 100, 200, 400)),
    Ladder("sigma", "σ", 2.0, decades(0.05, 100, (1, 1.5, 2, 3, 5, 7))),
    common.rate_field(0.02),
    common.epochs_field(50, 1000),
    common.SEED,
)


@dataclass(frozen=True)
class Comparison:
    """The slower results, which follow the first picture."""

    rivals: dict[str, tuple[Any, int, float]]  # predictions, rows trained on, seconds
    sigmas: Floats
    errors: Floats


def _recipe(settings: Settings) -> Recipe:
    if settings.auto:
        return Recipe(random_state=settings.seed)
    return Recipe(
        settings.k,
        settings.sigma,
        solver=settings.solver,
        loss="cross_entropy",
        learning_rate=settings.lr,
        epochs=settings.epochs,
        random_state=settings.seed,
    )


def _key(settings: Settings) -> tuple[Any, ...]:
    return workspace().revision, settings.identity()


def _comparison(settings: Settings) -> Comparison | None:
    key, comparison = st.session_state.get("comparison", (None, None))
    return comparison if key == _key(settings) else None


def compare(settings: Settings) -> bool:
    """Train the other models if that is still to be done, and say whether it was."""
    study, frame = workspace().study, workspace().table.frame
    if study is None or _comparison(settings):
        return False
    rivals: dict[str, tuple[Any, int, float]] = {}
    for name, (label, most) in RIVALS.items():
        with jobs.turn(f"Training the {label} to compare with", len(rivals) / (len(RIVALS) + 1)):
            from rbf_core.rivals import judge_rival

            rivals[name] = judge_rival(name, frame, study, most)
    with jobs.turn("Tracing the width curve", len(RIVALS) / (len(RIVALS) + 1)):
        st.session_state["comparison"] = (
            _key(settings),
            Comparison(rivals, *width_curve(frame, study)),
        )
    return True


def _marks(study: Study, predicted: Any) -> list[str]:
    actual = study.y_test
    if study.model.classes:
        hits = predicted == actual
        by_class = [hits[actual == label].mean() for label in np.unique(actual)]
        return [percent(hits.mean(), 1), percent(float(np.mean(by_class)), 1)]
    error, spread = rmse(predicted, actual), actual.std()
    return [
        number(error),
        number(round(1 - (error / spread) ** 2, 3)) if np.ptp(actual) else "none",
    ]


def _baseline(study: Study) -> Any:
    guess = np.bincount(study.y_train).argmax() if study.model.classes else study.y_train.mean()
    return np.full(len(study.y_test), guess)


def _scores(study: Study, comparison: Comparison | None) -> Table:
    everything, classify = len(study.y_train), bool(study.model.classes)
    rows = [
        ["RBF network", *_marks(study, study.predicted), f"{everything:,}", f"{study.seconds:.2f}"],
        [
            f"Always the {'commonest class' if classify else 'mean'}",
            *_marks(study, _baseline(study)),
            f"{everything:,}",
            "",
        ],
    ]
    for name, (label, _) in RIVALS.items():
        if comparison is None:
            rows.append([label, "…", "…", "", ""])
            continue
        predicted, used, seconds = comparison.rivals[name]
        size = f"{used:,}" if used == everything else f"{used:,} (a sample)"
        rows.append([label, *_marks(study, predicted), size, f"{seconds:.2f}"])
    metrics = ["Accuracy", "Mean by class"] if classify else ["RMSE", "R²"]
    title = f"Scores on {counted(len(study.y_test), 'held-out row')}"
    return Table(title, ["Model", *metrics, "Trained on", "Seconds"], rows)


def _confusion(study: Study) -> Plot:
    names = [shortened(str(label), 12) for label in study.model.classes]
    size = len(names)
    counts = np.bincount(size * study.y_test + study.predicted, minlength=size**2).reshape(
        size, size
    )
    labels = [note(f"{n:,}", x, y) for (y, x), n in np.ndenumerate(counts)] if size <= 10 else []
    shown = range(0, size, 1 + size // 13)
    style = ticks(shown, [names[label] for label in shown])
    longest = 0.55 * max(map(len, names))
    upright = size * longest > 30
    return plot(
        "Confusion matrix of the held-out rows",
        "How often each actual class was predicted as each class.",
        Axis("predicted", -0.5, size - 0.5, style={**style, "tickangle": 90 * upright}),
        Axis("actual", size - 0.5, -0.5, style=style),
        [heat_map(counts, "%{z} rows", zmin=0, zmax=1.6 * float(counts.max()))],
        labels,
        margins=(2.6 + longest, 0.8, 0.4, 2.4 + (longest if upright else 0.6)),
    )


def _residuals(study: Study) -> Plot:
    shown = sample_rows(len(study.y_test), DRAWN_ROWS, np.random.default_rng(0))
    predicted, missed = study.predicted[shown], (study.y_test - study.predicted)[shown]
    x = around("predicted", predicted)
    return plot(
        f"Residuals of {counted(len(shown), 'held-out row')}",
        "How far each prediction is from the actual value.",
        x,
        around("actual − predicted", missed, 0),
        [dots("row", predicted, missed, VIOLET, size=6)],
        over=[level(0, x, colors=[GRAY])],
        margins=(4.4, 0.8, 0.4, 3.0),
    )


def _width(study: Study, comparison: Comparison | None) -> Plot | Table:
    if comparison is None:
        return Table("The width curve", [], [], "It follows in a moment.")
    sigmas, errors, used = comparison.sigmas, comparison.errors, study.model.network.units.sigma
    y = Axis("squared error", 0, 1.1 * float(errors.max()) or 1)
    widths = np.atleast_1d(used).astype(float)
    now = Lines(np.repeat(widths[:, None], 2, axis=1), np.array([0, y.high]), colors=[VIOLET])
    low, high = min(sigmas[0], widths.min()), max(sigmas[-1], widths.max())
    rows = min(TUNING_ROWS, len(study.y_train))
    return plot(
        f"Leave-one-out error of a ridge fit on {rows:,} training rows",
        "The validation error against the width.",
        Axis("σ (log scale)", float(low) / 1.1, float(high) * 1.1, log=True),
        y,
        [line("", sigmas, errors)],
        legend=[
            Key("┃", VIOLET, "trained widths" if np.ndim(used) else f"σ = {number(float(used))}")
        ],
        over=[now],
        margins=(4.4, 0.8, 0.4, 3.0),
    )


def _plane(study: Study, frame: pd.DataFrame) -> Plot:
    X, chosen = study.inputs(frame, "test", DRAWN_ROWS)
    places, share = principal_plane(X)
    groups, names = few_classes(study.y_test[chosen], study.model.classes)
    data = split(
        places, groups, np.zeros(len(X), dtype=bool), tuple(shortened(n, 20) for n in names)
    )
    traces, legend = maps.class_points(data, size=7), maps.class_keys(data)
    if study.model.classes:
        wrong = places[(study.predicted != study.y_test)[chosen]]
        traces.append(dots("misclassified", wrong[:, 0], wrong[:, 1], INK, "circle-open", 14))
        legend.append(Key("◯", INK, "misclassified"))
    title = (
        f"{counted(len(X), 'held-out row')} in the two principal components of "
        f"{counted(X.shape[1], 'input')} ({percent(share)} of their variance)"
    )
    x, y = around("first component", places[:, 0]), around("second component", places[:, 1])
    return plot(title, title, x, y, traces, legend=legend)


def draw(settings: Settings) -> Picture:
    """Train if need be, and show what is known so far."""
    own = workspace()
    own.study, frame = None, own.table.frame

    def train() -> Study:
        with jobs.turn("Training the network"):
            return run_study(frame, own.plan, _recipe(settings))

    study = own.study = remember("study", _key(settings), train)
    comparison, classify = _comparison(settings), bool(study.model.classes)
    ours, plain = _marks(study, study.predicted)[0], _marks(study, _baseline(study))[0]
    result = (
        f"is right on {ours} of the held-out rows, where always guessing the commonest class "
        f"gets {plain}"
        if classify
        else f"misses by {ours} (RMSE) on the held-out rows, where always guessing the mean misses "
        f"by {plain}"
    )
    sentence = (
        f"Predicting “{shortened(study.model.target, 40)}” with "
        f"{counted(len(study.model.network.units), 'unit')}, the network {result}."
    )
    panels: dict[str, Plot | Table] = {
        "scores": _scores(study, comparison),
        "errors": _confusion(study) if classify else _residuals(study),
        "width": _width(study, comparison),
        "plane": _plane(study, frame),
    }
    scene = Scene(
        panels,
        ["scores width", "errors plane"],
        " ".join([sentence, *study.cautions]),
        rows="2fr 3fr",
    )
    return Picture.of(scene, trained=True)


def _state(settings: Settings) -> Any:
    """What the picture depends on besides the settings, once any waiting file has been read."""
    own = workspace()
    own.settle()
    if own.problem:
        st.error(markdown_text(own.problem))
    return own.revision, _comparison(settings) is not None


LAB = Lab(FORM, draw, private=_state)
