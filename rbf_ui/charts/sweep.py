"""Errors along a sweep: of one sample, of many, and split into bias, variance and noise."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.sweeps import ErrorParts, Repeats, Sweep, Swept
from rbf_ui.charts.basics import (
    BLUE,
    GRAY,
    ORANGE,
    PERCENT,
    VIOLET,
    Axis,
    Trace,
    cursor,
    dots,
    line,
    line_keys,
    note,
    plot,
    ticks,
)
from rbf_ui.player.scene import INK, Json, Key, Lines, Plot, Timeline
from rbf_ui.text import number, percent

NAMES: dict[Swept, str] = {
    "sigma": "Width σ",
    "k": "Units K",
    "alpha": "Ridge α",
    "points": "Points N",
}
SYMBOLS: dict[Swept, str] = {"sigma": "σ", "k": "K", "alpha": "α", "points": "N"}
VALIDATION = "#d6456b"
LOOKS = {"train": (INK, "solid"), "validation": (VALIDATION, "dot"), "test": (VIOLET, "dash")}
CURVES = tuple(LOOKS)
MOST_IN_DIAGRAM = 40


def speller(sweep: Sweep) -> Callable[[float], str]:
    """How a sweep's errors are written: a share misclassified, or an RMSE."""
    spell = percent if sweep.samples[0].classes else number
    return lambda error: spell(error) if np.isfinite(error) else "diverged"


def error_name(sweep: Sweep) -> str:
    """What a sentence calls a sweep's errors."""
    return "error" if sweep.samples[0].classes else "RMSE"


def stop_text(value: float) -> str:
    """A stop as it is written: with all its digits, since it can be typed."""
    return number(value) if 0 < value < 1e-4 else f"{value:g}"


def stop_label(sweep: Sweep, index: int) -> str:
    """For example "σ = 0.12"."""
    return f"{SYMBOLS[sweep.swept]} = {stop_text(sweep.stops[index])}"


def timeline(sweep: Sweep) -> Timeline:
    """The scrubber. Two stops are never blended: that network does not exist."""
    labels = [stop_label(sweep, index) for index in range(len(sweep.stops))]
    return Timeline(
        labels, sweep.swept, NAMES[sweep.swept], 8, blend=False, autoplay=False, setting=True
    )


def has_diagram(sweep: Sweep) -> bool:
    """Whether every stop's network is small enough to be drawn unit by unit."""
    return max(len(network.units) for network in sweep.networks) <= MOST_IN_DIAGRAM


def places(stops: Floats) -> Floats:
    """Where the stops lie on a log axis. A ridge of 0 goes a decade left of the others."""
    return np.where(stops > 0, stops, stops[stops > 0].min(initial=1) / 10)


def _log_ticks(low: float, high: float) -> list[float]:
    decades = np.log10(high / low)
    steps = (1, 2, 5) if decades < 2.5 else (1, 3) if decades < 4 else (1,)
    powers = range(int(np.floor(np.log10(low))), int(np.log10(high)) + 1, 1 + int(decades // 7))
    marks = (float(f"{step}e{power}") for power in powers for step in steps)
    return [mark for mark in marks if low <= mark <= high]


def stop_axis(swept: Swept, stops: Floats) -> Axis:
    """The swept setting, on a log scale."""
    at = places(stops)
    marks = _log_ticks(at[stops > 0].min(initial=at.max()), at.max())
    labels = [stop_text(mark).replace("1.0×", "") for mark in marks]
    if stops.min() == 0:
        marks, labels = [at.min(), *marks], ["0", *labels]
    return Axis(NAMES[swept], at.min() / 1.1, at.max() * 1.1, True, ticks(marks, labels))


def _error_axis(sweep: Sweep, curves: Sequence[Floats], log: bool) -> Axis:
    # An error far above that of guessing would flatten the part that matters.
    guessing = sweep.baseline or 1.0
    values = np.nan_to_num(np.concatenate(curves), posinf=guessing)  # inf is a diverged run
    if sweep.samples[0].classes:
        top = max(0.1, values.max())
        return Axis("Points misclassified", -0.03 * top, 1.08 * top, style=PERCENT)
    if log:
        least = values[values > 0].min(initial=guessing)
        return Axis("RMSE", np.clip(least / 2, 1e-6 * guessing, guessing / 10), 3 * guessing, True)
    return Axis("RMSE", 0, float(np.clip(1.1 * values.max(), 1e-6 * guessing, 1.4 * guessing)))


def _drawable(values: Floats, y: Axis) -> Floats:
    """A diverged run leaves the chart by the top."""
    return np.clip(values, y.low if y.log else None, 1e6 * y.high)


def _band(x: Floats, low: Floats, high: Floats, color: str) -> Trace:
    outline = line("", np.append(x, x[::-1]), np.append(low, high[::-1]), color, width=0)
    del outline["hovertemplate"]
    return outline | {"fill": "toself", "fillcolor": color, "opacity": 0.2, "hoverinfo": "skip"}


def _huge_weights(sweep: Sweep, y: Axis) -> tuple[Trace, Json]:
    """A labeled tint behind the stops with huge weights, which tells why the star avoids them."""
    x, huge = places(sweep.stops), np.flatnonzero(sweep.huge_weights)
    edges = np.concatenate([x[:1] / 1.1, np.sqrt(x[:-1] * x[1:]), x[-1:] * 1.1])
    tops = np.repeat(np.where(sweep.huge_weights, y.high, y.low), 2)
    band = _band(np.repeat(edges, 2)[1:-1], np.full(len(tops), y.low), tops, ORANGE)
    at_right = huge[len(huge) // 2] > len(x) // 2
    side, place = ("right", edges[huge[-1] + 1]) if at_right else ("left", edges[huge[0]])
    label = note("huge weights", np.log10(place), 1, yref="paper", xanchor=side, yanchor="top")
    return band | {"opacity": 0.12}, label


def _diverged(sweep: Sweep) -> Json:
    """A label for the stops that have no errors to draw."""
    middle = np.log10(places(sweep.stops)[sweep.diverged_at > 0]).mean()
    return note(
        "diverged", middle, 0.5, yref="paper", textangle=0 if sweep.diverged_at.all() else -90
    )


def error_plot(
    sweep: Sweep,
    curves: Sequence[str] = CURVES,
    star: bool = True,
    rules: Mapping[str, float] | None = None,
    log: bool = False,
    title: str = "",
) -> Plot:
    """One sample's errors against the swept setting. `rules` names places along that axis."""
    errors = {"train": sweep.train, "validation": sweep.validation, "test": sweep.test}
    shown = {name: values for name in curves if (values := errors[name]) is not None}
    x, y = places(sweep.stops), _error_axis(sweep, list(shown.values()), log)
    traces = [line(name, x, _drawable(values, y), *LOOKS[name]) for name, values in shown.items()]
    legend, pick, notes = line_keys(traces), [sweep.pick], []
    if star and sweep.swept != "points" and np.isfinite(sweep.validation[sweep.pick]):
        height = np.clip(sweep.validation[pick], y.low, y.high)
        traces.append(dots("pick", x[pick], height, VALIDATION, "star", 16))
        legend.append(Key("★", VALIDATION, f"leave-one-out {stop_label(sweep, sweep.pick)}"))
        if sweep.huge_weights.any():
            tint, label = _huge_weights(sweep, y)
            traces, notes = [tint, *traces], [label]
    over = [cursor(x, y, False, width=2, opacity=0.6)]
    for name, place in (rules or {}).items():
        over.append(Lines(np.full(2, place), np.array([y.low, y.high]), colors=[GRAY], dashed=True))
        legend.append(Key("┆", INK, name))
    if sweep.diverged_at.any():
        notes.append(_diverged(sweep))
    alt = f"The error ({', '.join(shown)}) against {NAMES[sweep.swept]}."
    return plot(
        title, alt, stop_axis(sweep.swept, sweep.stops), y, traces, notes, legend=legend, over=over
    )


def spread_plot(
    sweep: Sweep, repeats: Repeats, levels: Mapping[str, float] | None = None, log: bool = False
) -> Plot:
    """The mean error of many samples, in a band that holds 80% of them. `levels` are rivals'."""
    errors = {"train": repeats.train, "test": repeats.test}
    bands = {name: repeats.band(values) for name, values in errors.items()}
    x, y = places(repeats.stops), _error_axis(sweep, [e for b in bands.values() for e in b], log)
    traces = [
        _band(x, _drawable(low, y), _drawable(high, y), GRAY if name == "train" else VIOLET)
        for name, (low, high) in bands.items()
    ]
    for name, values in errors.items():
        traces.append(line(f"mean {name}", x, _drawable(values.mean(axis=1), y), *LOOKS[name]))
    for (name, level), color in zip((levels or {}).items(), (ORANGE, BLUE), strict=False):
        traces.append(line(name, x[[0, -1]], _drawable(np.full(2, level), y), color, "dot"))
    count = repeats.test.shape[1]
    return plot(
        "",
        f"The mean training and test error of {count} samples against {NAMES[sweep.swept]}.",
        stop_axis(sweep.swept, repeats.stops),
        y,
        traces,
        legend=[*line_keys(traces), Key("▒", VIOLET, f"8 in 10 of the {count} samples")],
        over=[cursor(x, y, False, width=2, opacity=0.6)],
    )


def parts_plot(sweep: Sweep, parts: ErrorParts, title: str = "") -> Plot:
    """Squared bias, variance and noise along the sweep, and their sum: the expected test MSE."""
    curves = {
        "bias²": (parts.squared_bias, BLUE, "dash", 2.5),
        "variance": (parts.variance, ORANGE, "dot", 2.5),
        "noise²": (np.full(len(sweep.stops), parts.noise), GRAY, "solid", 1.5),
        "their sum: test MSE": (parts.total, VIOLET, "solid", 3),
    }
    guessing = max(sweep.baseline**2, parts.noise) or 1.0
    least = float(np.clip(parts.total.min(), 1e-10 * guessing, guessing))
    x, y = places(sweep.stops), Axis("Squared error", least / 100, 10 * guessing, True)
    traces = [
        line(name, x, _drawable(values, y), color, dash, width)
        for name, (values, color, dash, width) in curves.items()
    ]
    return plot(
        title,
        f"Squared bias, variance and noise against {NAMES[sweep.swept]}.",
        stop_axis(sweep.swept, sweep.stops),
        y,
        traces,
        over=[cursor(x, y, False, width=2, opacity=0.6)],
    )
