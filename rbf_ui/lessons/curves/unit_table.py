"""The units of the fit on show, as a table that can be copied or downloaded."""

import numpy as np
import streamlit as st

from rbf_core.fast.least_squares import grow_least_squares
from rbf_core.metrics import mse
from rbf_core.sweeps import Sweep, run_sweep
from rbf_ui.controls.widgets import Controls
from rbf_ui.lessons.curves.plan import method_of
from rbf_ui.lessons.curves.points import source
from rbf_ui.lessons.curves.settings import Figures, Settings, all_digits

MOST_REFITS = 100


def _columns(sweep: Sweep, x: float) -> dict[str, list[float]]:
    network, data, method = sweep.networks[0], sweep.samples[0], sweep.methods[0]
    units, weights = network.units, network.weights[:, 0]
    order, answers = np.arange(1, len(units) + 1), units(np.array([[x]]))[0]
    columns = {
        "Unit": order,
        "Center c": units.centers[:, 0],
        "Width σ": np.broadcast_to(np.ravel(units.sigma), len(units)),
        "Weight w": weights,
        "Share φ / Σφ at x" if units.normalized else "φ at x": answers.round(12),
        "Adds at x": (weights * answers).round(12),
    }
    if method.centers == "greedy" and method.solver == "lstsq" and len(units) <= MOST_REFITS:
        T = data.y[:, None]
        growing = grow_least_squares(units, data.X, T, method.alpha, order, method.bias)
        columns["Training MSE after it"] = np.array(
            [mse(growing[count].scores(data.X), T) for count in range(len(units))]
        )
    return {name: values.tolist() for name, values in columns.items()}


def unit_table(ui: Controls[Settings], figures: Figures | None) -> None:
    """Folded away, unless the order of the centers is the point."""
    if figures is None or figures.value is None:
        return
    settings, method = ui.settings, method_of(ui.settings)
    greedy = method.centers == "greedy"
    title = "Centers and weights" + ", in the order chosen" * greedy
    if not (fold := st.expander(title, greedy, on_change="rerun")).open:
        return
    sweep = run_sweep(source(settings).sampler, method, "points", [settings.points])
    columns = _columns(sweep, settings.x)
    digits = dict.fromkeys(columns, st.column_config.NumberColumn(format="%.6g"))
    fold.dataframe(columns, hide_index=True, column_config=digits)
    bias = all_digits(float(sweep.networks[0].bias[0]))
    fold.caption(f"With the bias b = {bias}, the units add up to {all_digits(figures.value)} at x.")
