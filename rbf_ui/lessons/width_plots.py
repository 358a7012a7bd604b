"""The width lab's panels."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.data.datasets import Dataset
from rbf_core.fast.grid import Grid
from rbf_core.units import gaussian
from rbf_core.width import Sweep, diagnose
from rbf_ui.charts import curves, maps
from rbf_ui.charts.basics import (
    GRAY,
    PERCENT,
    VIOLET,
    Axis,
    cursor,
    dots,
    heat_map,
    line,
    line_keys,
    plot,
    ticks,
)
from rbf_ui.charts.learning import LOOKS
from rbf_ui.common import SIGMAS
from rbf_ui.player.scene import INK, Key, Lines, Marks, Plot, Table, Track
from rbf_ui.text import condition, number, percent

THUMBNAIL = Grid(56)
TICKS = (0.01, 0.03, 0.1, 0.3, 1, 3, 10)
TICK_LABELS = [f"{sigma:g}" for sigma in TICKS]
VALIDATION = "#d6456b"


def speller(data: Dataset) -> Callable[[float], str]:
    """How this data's errors are written: a share misclassified, or an RMSE."""
    return percent if data.classes else number


def fit(titles: list[str], data: Dataset, sweep: Sweep, **panel: Any) -> Plot:
    """The network at each width. Two widths are never blended: that network does not exist."""
    if not data.classes:
        return curves.fit_plot(titles, data, sweep.networks)
    layers = [network.units for network in sweep.networks]
    grid = maps.animation_grid(80, len(data.classes))
    scores = np.array([grid.scores(network) for network in sweep.networks])
    nearest = grid.fold(layers[0].reach(grid.points)[:, None] * sweep.sigmas[0]).astype(np.float32)
    firing = gaussian((nearest / sweep.sigmas[:, None, None]) ** 2)
    regions = maps.surface(scores, False, grid, firing, blend=False)
    return maps.decision_map(titles, data, regions, maps.circles(layers, blend=False), **panel)


def errors(data: Dataset, sweep: Sweep, heuristic: float) -> Plot:
    """Error against log σ, with the heuristic, the best validated and the current σ marked."""
    series = {"train": sweep.train, "validation": sweep.validation, "test": sweep.test}
    looks = {**LOOKS, "validation": (VALIDATION, "dot")}
    if data.classes:
        top = max(0.1, *(float(e.max()) for e in series.values() if e is not None))
        y = Axis("misclassified", -0.03 * top, 1.08 * top, style=PERCENT)
    else:
        y = Axis("RMSE", 0, 1.4 * sweep.baseline)
    shown = {name: values for name, values in series.items() if values is not None}
    traces = [line(name, sweep.sigmas, values, *looks[name]) for name, values in shown.items()]
    best = sweep.sigmas[sweep.best]
    traces.append(
        dots("best validated", [best], [sweep.validation[sweep.best]], VALIDATION, "star", 15)
    )
    rule = Lines(np.full(2, heuristic), np.array([y.low, y.high]), colors=[GRAY], dashed=True)
    keys = [
        Key("★", VALIDATION, f"best validated, {best:g}"),
        Key("┆", INK, f"heuristic, {heuristic:.2g}"),
        Key("┃", INK, "now"),
    ]
    return plot(
        "",
        "Training, validation and test error against the width.",
        Axis(
            "σ (log scale)",
            SIGMAS[0] / 1.1,
            SIGMAS[-1] * 1.1,
            True,
            ticks(TICKS, TICK_LABELS),
        ),
        y,
        traces,
        legend=[*line_keys(traces), *keys],
        over=[rule, cursor(sweep.sigmas, y, False, width=2)],
    )


def numbers(data: Dataset, sweep: Sweep) -> Table:
    """The current width's figures."""
    spell = speller(data)
    columns = {
        "Train error": (spell, sweep.train),
        "Validation": (spell, sweep.validation),
        "Test": (spell, sweep.test),
        "Covered": (percent, sweep.covered),
        "Largest |w|": (number, sweep.largest_weight),
        "cond(G)": (condition, sweep.condition),
    }
    cells = {
        name: list(map(form, values))
        for name, (form, values) in columns.items()
        if values is not None
    }
    return Table("", list(cells), [list(cells.values())])


def three_widths(data: Dataset, sweep: Sweep) -> dict[str, Plot]:
    """Too narrow, good and too wide, side by side."""
    kinds = [diagnose(sweep, index) for index in range(len(sweep.sigmas))]
    good = [index for index, kind in enumerate(kinds) if kind == "good"] or [sweep.best]
    middle = min(good, key=lambda index: (sweep.validation[index], abs(index - np.median(good))))
    narrow = max(0, min(good[0] - 4, SIGMAS.index(0.03)))
    wide = min(len(kinds) - 1, max(good[-1] + 4, SIGMAS.index(3)))
    panels = {}
    for name, index, fault in (
        ("narrow", narrow, "Too narrow"),
        ("good", middle, "Best"),
        ("wide", wide, "Too wide"),
    ):
        verdict = "Good" if kinds[index] == "good" else fault
        if name == "wide" and kinds[index] == "ill-conditioned":
            verdict = "Too wide: huge w"  # the picture alone would not show what is wrong
        title, network = f"{verdict}\nσ = {sweep.sigmas[index]:g}", sweep.networks[index]
        if data.classes:
            points = maps.class_points(data, False, 3.5)
            regions = maps.network_surface(network, THUMBNAIL)
            panels[name] = maps.plane(
                title, f"The surface. {title}.", points, None, under=[regions]
            )
        else:
            panels[name] = curves.fit_thumbnail(title, data, network)
    return panels


def validation_map(
    data: Dataset, errors: Floats, counts: Sequence[int], k: int, sigmas: Sequence[float]
) -> Plot:
    """Validation error for each σ and K, with the current network marked."""
    row, column = np.unravel_index(errors.argmin(), errors.shape)
    low = float(errors.min())
    high = max(low + 1e-9, min(float(errors.max()), 0.5 if data.classes else 1.2 * data.y.std()))
    columns = np.interp(np.log(sigmas), np.log(SIGMAS), np.arange(len(SIGMAS)))
    now = Marks(
        Track(columns, False), float(np.interp(k, counts, np.arange(len(counts)))), 11, cross=True
    )
    spell = speller(data)
    best = f"{spell(low)} at K = {counts[int(row)]}, σ = {SIGMAS[int(column)]:g}"
    return plot(
        "Click to load",
        f"Validation error for each width and number of units. The least is {best}.",
        Axis(
            "σ",
            -0.5,
            len(SIGMAS) - 0.5,
            style=ticks(map(SIGMAS.index, TICKS), TICK_LABELS),
        ),
        Axis(
            "K", -0.5, len(counts) - 0.5, style=ticks(range(len(counts)), [str(k) for k in counts])
        ),
        [
            heat_map(errors, "%{z:.3g}", zmin=low, zmax=high),
            dots("best", [column], [row], VALIDATION, "star", 13),
        ],
        legend=[
            Key("■", VIOLET, f"validation error ≥ {spell(high)}"),
            Key("★", VALIDATION, best),
            Key("✕", INK, "now"),
        ],
        over=[now],
        pointer="click",
        pointer_hint="Click to load the network with this σ and K.",
    )
