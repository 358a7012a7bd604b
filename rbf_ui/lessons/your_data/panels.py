"""The panels: held-out scores beside other models, the errors, the width curve, a 2-D view."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rbf_core.arrays import Floats, sample_rows
from rbf_core.data.datasets import all_training
from rbf_core.metrics import rmse
from rbf_core.study.exploring import few_classes, principal_plane
from rbf_core.study.trial import Study
from rbf_core.training import TUNING_ROWS
from rbf_ui.charts import maps
from rbf_ui.charts.basics import (
    GRAY,
    VIOLET,
    WIDE_TICKS,
    Axis,
    around,
    dots,
    heat_map,
    level,
    line,
    note,
    plot,
    ticks,
)
from rbf_ui.player.scene import INK, Key, Lines, Plot, Table
from rbf_ui.text import counted, number, percent, seconds, shortened

RIVALS = {"linear": ("Linear model", 10_000), "mlp": ("MLP", 5000), "svm": ("RBF-kernel SVM", 2000)}
DRAWN_ROWS = 400


@dataclass(frozen=True)
class Comparison:
    """The slower results, which follow the first picture."""

    rivals: dict[str, tuple[Any, int, float]]  # predictions, rows trained on, seconds
    sigmas: Floats
    errors: Floats


def score_texts(study: Study, predicted: Any) -> list[str]:
    """Accuracy and its mean by class, or RMSE and R²."""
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


def plain_guess(study: Study) -> Any:
    """The commonest class or the mean, for every held-out row."""
    guess = np.bincount(study.y_train).argmax() if study.model.classes else study.y_train.mean()
    return np.full(len(study.y_test), guess)


def score_table(study: Study, comparison: Comparison | None) -> Table:
    """The network, the plain guess, and the other models once they are trained."""
    everything, classify = len(study.y_train), bool(study.model.classes)
    rows = [
        [
            "RBF network",
            *score_texts(study, study.predicted),
            f"{everything:,}",
            seconds(study.seconds),
        ],
        [
            f"Always the {'commonest class' if classify else 'mean'}",
            *score_texts(study, plain_guess(study)),
            f"{everything:,}",
            "",
        ],
    ]
    for name, (label, _) in RIVALS.items():
        if comparison is None:
            rows.append([label, "…", "…", "", ""])
            continue
        predicted, used, took = comparison.rivals[name]
        size = f"{used:,}" if used == everything else f"{used:,} (a sample)"
        rows.append([label, *score_texts(study, predicted), size, seconds(took)])
    metrics = ["Accuracy", "Mean by class"] if classify else ["RMSE", "R²"]
    title = f"Scores on {counted(len(study.y_test), 'held-out row')}"
    return Table(title, ["Model", *metrics, "Trained on", "Seconds"], rows)


def confusion_plot(study: Study) -> Plot:
    """Actual against predicted classes."""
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


def residual_plot(study: Study) -> Plot:
    """The misses against the predictions."""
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
        margins=WIDE_TICKS,
    )


def width_plot(study: Study, comparison: Comparison | None) -> Plot | Table:
    """The validation error against σ, once it has been traced."""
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
        margins=WIDE_TICKS,
    )


def plane_plot(study: Study, frame: pd.DataFrame) -> Plot:
    """Held-out rows along their two principal components."""
    X, chosen = study.inputs(frame, "test", DRAWN_ROWS)
    places, share = principal_plane(X)
    groups, names = few_classes(study.y_test[chosen], study.model.classes)
    data = all_training(places, groups, tuple(shortened(n, 20) for n in names))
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
