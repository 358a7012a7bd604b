"""The σ × K map: the validation error of a whole grid of networks."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.data.datasets import Dataset
from rbf_core.sweeps import Sweep
from rbf_ui.charts import sweep as charts
from rbf_ui.charts.basics import VIOLET, Axis, heat_map, plot, scale_key, ticks
from rbf_ui.controls import sketch
from rbf_ui.lessons.width.plan import Plan, scrubbed, sweepable
from rbf_ui.lessons.width.settings import Settings
from rbf_ui.player.scene import INK, Key, Labels, Lines, Plot, Track
from rbf_ui.server import jobs
from rbf_ui.server.caching import remember
from rbf_ui.text import number, percent

SIGMAS = (0.01, 0.02, 0.03, 0.05, 0.08, 0.12, 0.2, 0.3, 0.5, 1.0, 3.0, 10.0)
COUNTS = (2, 3, 5, 10, 15, 20, 30, 40, 80)
CELL = np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]]) / 2


def has_map(settings: Settings) -> bool:
    """Whether σ and K are both the visitor's to choose, and the scrubber moves nothing else."""
    return {"sigma", "k"} <= {*sweepable(settings)} and scrubbed(settings) in ("sigma", "k")


def counts_for(data: Dataset) -> list[int]:
    return sorted({min(k, data.distinct) for k in COUNTS})


def loaded(settings: Settings, place: Floats) -> Settings:
    """The settings of the cell at a place on the map."""
    counts = counts_for(sketch.dataset(settings))
    column, row = np.clip(np.round(place), 0, [len(SIGMAS) - 1, len(counts) - 1]).astype(int)
    return replace(settings, sigma=SIGMAS[column], k=counts[row])


def errors(settings: Settings, plan: Plan) -> Floats:
    """A row for each K and a column for each σ."""
    counts = counts_for(plan.data)

    def compute() -> Floats:
        rows = []
        for row, k in enumerate(counts):
            with jobs.turn(f"Validating K = {k}", row / len(counts)):
                at_k = replace(plan, method=replace(plan.method, k=k), swept="sigma", stops=SIGMAS)
                rows.append(at_k.run().validation)
        return np.array(rows)

    source = settings.data, settings.noise, sketch.own_data(settings)
    return remember("validation_map", (source, replace(plan.method, k=1, sigma=1)), compute)


def validation_map(settings: Settings, plan: Plan, sweep: Sweep) -> Plot:
    """Every cell has its value. A frame stands where the current network would be."""
    values, counts, classes = errors(settings, plan), counts_for(plan.data), plan.data.classes
    low, spell = float(values.min()), charts.speller(sweep)
    high = max(low + 1e-9, min(float(values.max()), sweep.baseline))
    best_row, best_column = divmod(int(values.argmin()), len(SIGMAS))
    best = f"{spell(low)} at K = {counts[best_row]}, σ = {SIGMAS[best_column]:g}"

    layers = [network.units for network in sweep.networks]
    x = np.interp(np.log([np.mean(it.sigma) for it in layers]), np.log(SIGMAS), range(len(SIGMAS)))
    y = np.interp([len(units) for units in layers], counts, range(len(counts)))
    now = Lines(Track(x[:, None] + CELL[0], False), Track(y[:, None] + CELL[1], False), 2.5)
    rows, columns = np.indices(values.shape).reshape(2, -1)
    texts = [_cell_text(error, sweep) for error in values.ravel().tolist()]
    shades = heat_map(values, "%{z:.1%}" if classes else "%{z:.3g}", zmin=low, zmax=high)
    shades["opacity"] = 0.75  # so that the values can be read on the deepest cells
    return plot(
        f"Validation {'error in %' if classes else 'RMSE'}: click a cell to load it",
        f"The validation error for each width and number of units. The least is {best}.",
        _cells_axis(charts.NAMES["sigma"], SIGMAS),
        _cells_axis(charts.NAMES["k"], counts),
        [shades],
        legend=[
            scale_key([f"{VIOLET}08", f"{VIOLET}bf"], spell(low), f"{spell(high)} or more"),
            Key("□", INK, "now"),
        ],
        over=[Labels(columns, rows, texts, patch=False), now],
        pointer="click",
        pointer_hint="Click to load the network with this σ and K.",
    )


def _cell_text(error: float, sweep: Sweep) -> str:
    """As few characters as will do."""
    if sweep.samples[0].classes:
        return percent(error).removesuffix("%")
    if error > 10 * sweep.baseline > 0:
        return "wild"
    return number(float(f"{error:.2g}")).removeprefix("0") or "0"


def _cells_axis(name: str, stops: Sequence[float]) -> Axis:
    marks = ticks(range(len(stops)), [f"{stop:g}" for stop in stops])
    return Axis(name, -0.5, len(stops) - 0.5, style=marks)
