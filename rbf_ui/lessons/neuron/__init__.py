"""Lesson 1: one Gaussian unit, then bumps that add up to a curve."""

from dataclasses import replace

import numpy as np
import streamlit as st

from rbf_core.least_squares import least_squares
from rbf_core.network import weighted_sum
from rbf_core.units import activations, gaussian, squared_distances
from rbf_ui.controls import common
from rbf_ui.controls.fields import moved
from rbf_ui.controls.form import Form
from rbf_ui.controls.widgets import Controls
from rbf_ui.course.lab import Lab
from rbf_ui.lessons.neuron import fitting
from rbf_ui.lessons.neuron.bumps import bumps_added
from rbf_ui.lessons.neuron.program import program
from rbf_ui.lessons.neuron.settings import HAND_BUMPS, Figures, Settings
from rbf_ui.lessons.neuron.unit import one_unit, width_side
from rbf_ui.player.mount import Event


def controls(ui: Controls[Settings], figures: Figures | None) -> None:
    settings = ui.settings
    ui.show("view", label_visibility="collapsed")
    if settings.view == "one":
        ui.show("center", "width", "weight", "x", "conventions")
        return
    ui.show("data")
    dragged = fitting.has_handles(settings)
    bumps = settings.bumps if 0 < len(settings.bumps) <= HAND_BUMPS else Settings.bumps
    with st.container(horizontal=True, gap="xsmall"):
        ui.button("Solve", replace(settings, solved=dragged or settings.solved), primary=True)
        ui.button("By hand", replace(settings, solved=False, k=len(bumps), bumps=bumps))
        ui.button("K = N", replace(settings, k=fitting.points_of(settings).distinct))
    ui.show("k", "sigma", "bias")
    with st.popover("Points and noise", width="stretch"):
        common.noise_and_seed(ui, settings.data)
        ui.show("tests")


def react(settings: Settings, event: Event) -> Settings:
    """A dragged handle."""
    x, y = event.points[0].tolist()
    if event.name == "bumps" and fitting.has_handles(settings):
        network = fitting.network_of(settings)
        peaks = np.column_stack([network.units.centers, network.weights])
        to = min(max(x, 0), 1), y
        return replace(settings, bumps=moved(peaks, event.index, to), solved=False)
    reach = width_side(settings.center) * (x - settings.center)
    return {
        "x": replace(settings, x=round(x, 2)),
        "center": replace(settings, center=round(x, 2)),
        "width": replace(settings, width=round(reach, 2)),
        "weight": replace(settings, weight=round(20 * y) / 20),
    }.get(event.name, settings)


LAB = Lab(
    "neuron",
    Form(Settings, fitting.presets),
    Figures,
    lambda settings: one_unit(settings) if settings.view == "one" else bumps_added(settings),
    controls,
    formula=r"""\begin{aligned}
    \varphi_j(x) &= \exp\left(-\frac{(x-c_j)^2}{2\sigma^2}\right) \\[6pt]
    f(x) &= \sum_{j=1}^{K} w_j\,\varphi_j(x) + b
    \end{aligned}""",
    code=[squared_distances, gaussian, activations, weighted_sum, least_squares],
    notes="""
    With enough bumps, a sum can come as close as you like to any continuous curve on an interval.
    This is called *universal approximation*. **Solve** finds the best weights for your centers and
    your bias. Where one input has several outputs, as in the motorcycle data, the best that any
    curve can do is their mean.
    """,
    react=react,
    dataset=lambda settings: fitting.points_of(settings) if settings.view == "sum" else None,
    program=program,
)
