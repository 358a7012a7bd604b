"""The plots: the errors, the width curve, and the rows themselves as a curve or in a plane."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from rbf_core.arrays import Floats, sample_rows
from rbf_core.data.datasets import all_training
from rbf_core.study.encoding import numbers_in
from rbf_core.study.exploring import WidthCurve, amount, few_classes, principal_plane
from rbf_core.study.trial import Study
from rbf_ui.charts import basics, points
from rbf_ui.charts.basics import COLORS, GRAY, SIGNS, SYMBOLS, VIOLET, Axis, Trace, plot
from rbf_ui.lessons.your_data.scores import judged_row
from rbf_ui.player.scene import INK, Key, Lines, Plot
from rbf_ui.text import counted, number, percent, shortened

DRAWN_ROWS = 400
Margins = tuple[float, float, float, float]


def told_apart(labels: Sequence[object], most: int) -> list[str]:
    """Short names that still differ: cut at the end, or in the middle, or else numbered."""
    names = [str(label) for label in labels]
    for tail in (0, most // 2, most - 4):
        short = [
            name if len(name) <= most else f"{name[: most - 1 - tail]}…{name[len(name) - tail :]}"
            for name in names
        ]
        if len(set(short)) == len(names):
            return short
    return [f"{shortened(name, most - 4)} #{place}" for place, name in enumerate(names, 1)]


def _axis(title: str, *values: Floats | float) -> Axis:
    """In the table's own units, written out in full unless they are astronomical."""
    axis = basics.around(shortened(title, 40), *values)
    plain = 1e-3 < max(-axis.low, axis.high) < 1e10
    axis.style.update({"exponentformat": "none"} if plain else {})
    return axis


def _margins(y: Axis) -> Margins:
    digits = max(len(amount(end, 2)) for end in (y.low, y.high))
    return (max(4.2, 2.2 + 0.55 * digits), 0.8, 0.4, 3.0)


def _dots(x: Floats, y: Floats, color: str, symbol: str = "circle") -> Trace:
    hover = "(%{x:,.6~r}, %{y:,.6~r})<extra></extra>"
    return basics.dots("", x, y, color, symbol, 6) | {"hovertemplate": hover}


def _drawn(count: int) -> np.ndarray:
    return sample_rows(count, DRAWN_ROWS, np.random.default_rng(0))


def confusion_plot(study: Study) -> Plot:
    """Actual against predicted classes. Long names are numbered, and stand on one side only."""
    names, size = told_apart(study.model.classes, 22), len(study.model.classes)
    cells = (size * study.y_test + study.predicted).astype(int)
    counts = np.bincount(cells, minlength=size**2).reshape(size, size)
    notes = [basics.note(f"{n:,}", x, y) for (y, x), n in np.ndenumerate(counts) if size <= 12]
    across = names
    if min(size, 13) * max(map(len, names)) > 50:
        across = [f"({place})" for place in range(1, size + 1)]
        names = [f"{name} {mark}" for name, mark in zip(names, across, strict=True)]
    shown = range(0, size, 1 + size // 13)
    x_ticks, y_ticks = (basics.ticks(shown, [it[at] for at in shown]) for it in (across, names))
    return plot(
        f"Confusion matrix of the {judged_row(study)}s",
        "How often each actual class was predicted as each class.",
        Axis("predicted", -0.5, size - 0.5, style={**x_ticks, "tickangle": 0}),
        Axis("actual", size - 0.5, -0.5, style=y_ticks),
        [basics.heat_map(counts, "%{z} rows", zmin=0, zmax=1.6 * float(counts.max()))],
        notes,
        margins=(2.6 + 0.55 * max(map(len, names)), 0.8, 0.4, 3.0),
    )


def _target_keys(study: Study) -> list[Key]:
    """Of several targets, as many are drawn as there are colors."""
    names = told_apart(study.model.targets, 20)
    return [Key(*style) for style in zip(SIGNS, COLORS, names, strict=False) if len(names) > 1]


def _by_target(x: Floats, y: Floats, symbols: Sequence[str] = SYMBOLS) -> list[Trace]:
    """Dots for each column of y, over x or over x's matching column."""
    y = y.reshape(len(y), -1)
    colors, x = COLORS if y.shape[1] > 1 else [INK], np.broadcast_to(x.reshape(len(x), -1), y.shape)
    return [_dots(*parts) for parts in zip(x.T, y.T, colors, symbols, strict=False)]


def residual_plot(study: Study) -> Plot:
    """The misses against the predictions."""
    shown = _drawn(len(study.y_test))
    predicted, missed = study.predicted[shown], (study.y_test - study.predicted)[shown]
    x, y = _axis("predicted", predicted), _axis("actual − predicted", missed, 0)
    return plot(
        f"Residuals of {counted(len(shown), judged_row(study))}",
        "How far each prediction is from the actual value.",
        x,
        y,
        _by_target(predicted, missed),
        legend=_target_keys(study),
        over=[basics.level(0, x, colors=[GRAY])],
        margins=_margins(y),
    )


def width_plot(study: Study, curve: WidthCurve, smoothing: bool) -> Plot:
    """The validation error against one common σ, with the widths that the network has."""
    units, classify = study.model.network.units, bool(study.model.classes)
    errors = curve.errors if classify else np.sqrt(curve.errors)
    name = "squared error" if classify else "RMSE / sd" if study.y_test.ndim > 1 else "RMSE"
    # A few rows can give a wild error at one width, which would flatten the rest.
    top = 1.1 * min(float(errors.max()), 2 * float(max(errors[0], np.median(errors)))) or 1
    y = Axis(name, 0, top, style=_axis(name, top).style)
    widths = np.ravel(units.sigma).astype(float)
    height = y.high if len(widths) == 1 else 0.12 * y.high
    now = Lines(np.repeat(widths[:, None], 2, axis=1), np.array([0, height]), colors=[VIOLET])
    several = "each unit's own σ" if units.own_widths else "each input's trained σ"
    low, high = min(curve.sigmas[0], widths.min()), max(curve.sigmas[-1], widths.max())
    fit = "kernel smoothing" if smoothing else "a ridge fit"
    return plot(
        f"Leave-one-out error of {fit} on {curve.rows:,} training rows",
        "The validation error against the width.",
        Axis("width σ (log scale)", float(low) / 1.1, float(high) * 1.1, log=True),
        y,
        [basics.line("", curve.sigmas, errors)],
        legend=[Key("┃", VIOLET, several if np.ndim(units.sigma) else f"σ = {number(widths[0])}")],
        over=[now],
        margins=_margins(y),
    )


def curve_plot(study: Study, frame: pd.DataFrame) -> Plot:
    """What a network with one input predicts, over its rows and in their own units."""
    model = study.model
    name = model.encoder.columns[0].name
    values, traces = numbers_in(frame[name]), []
    parts = [(study.train_rows, study.y_train, ""), (study.test_rows, study.y_test, "-open")]
    held_out = study.test_rows is not study.train_rows
    for rows, y, look in parts[: 1 + held_out]:
        known = np.flatnonzero(~np.isnan(values[rows]))
        if len(shown := known[_drawn(len(known))]):
            traces += _by_target(values[rows[shown]], y[shown], [it + look for it in SYMBOLS])
    seen = values[np.concatenate([study.train_rows, study.test_rows])]
    along = np.linspace(np.nanmin(seen), np.nanmax(seen), 400)
    fits = model.answers(pd.DataFrame({name: along})).reshape(len(along), -1)
    colors = COLORS if fits.shape[1] > 1 else [VIOLET]
    traces += [basics.line("", along, *it) for it in zip(fits.T, colors, strict=False)]
    y_axis = _axis(model.target, *(trace["y"] for trace in traces))
    margins = _margins(y_axis)
    if model.classes:
        names = told_apart(model.classes, 16)
        y_axis.style.update(basics.ticks(range(len(names)), names))
        margins = (2.6 + 0.55 * max(map(len, names)), *margins[1:])
    legend = [
        *(_target_keys(study) or [basics.line_key("prediction", VIOLET)]),
        Key("●", INK, "training rows"),
        *[Key("○", INK, "held-out rows")] * held_out,
    ]
    title = f"“{shortened(model.target, 30)}” as a curve over “{shortened(name, 30)}”"
    return plot(title, title, _axis(name, along), y_axis, traces, legend=legend, margins=margins)


def plane_plot(study: Study, frame: pd.DataFrame) -> Plot:
    """The judged rows along their two principal components."""
    X, chosen = study.inputs(frame, "test", DRAWN_ROWS)
    places, share = principal_plane(X)
    first_target = study.y_test[chosen].reshape(len(X), -1)[:, 0]
    groups, names = few_classes(first_target, study.model.classes)
    data = all_training(places, groups, tuple(told_apart(names, 26)))
    traces, legend = points.class_points(data, size=7), points.class_keys(data)
    if study.model.classes:
        wrong = places[(study.predicted != study.y_test)[chosen]]
        traces.append(
            basics.dots("misclassified", wrong[:, 0], wrong[:, 1], INK, "circle-open", 14)
        )
        legend.append(Key("◯", INK, "misclassified"))
    title = (
        f"{counted(len(X), judged_row(study))} in the two principal components of "
        f"{counted(X.shape[1], 'input')} ({percent(share)} of their variance)"
    )
    x = basics.around("first component", places[:, 0])
    y = basics.around("second component", places[:, 1])
    return plot(title, title, x, y, traces, legend=legend)
