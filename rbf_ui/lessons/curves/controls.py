"""The lab's controls, of which few show at first."""

from dataclasses import replace

import streamlit as st

from rbf_ui.controls.widgets import Controls
from rbf_ui.lessons.curves import strokes
from rbf_ui.lessons.curves.plan import method_of
from rbf_ui.lessons.curves.settings import Figures, Settings

Ui = Controls[Settings]


def _pair(ui: Ui, **enabled: bool) -> None:
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        for key, on in enabled.items():
            ui.show(key, typed=True, disabled=not on)


def _drawing_tools(ui: Ui) -> None:
    settings, drawing = ui.settings, ui.settings.drawing
    with st.container(horizontal=True, gap="xsmall"):
        ui.button("Undo", replace(settings, drawing=drawing[:-1]))
        ui.button("Clear", replace(settings, drawing=strokes.cleared(drawing)))
    if len(strokes.visible(drawing)) == strokes.MOST_DRAWN:
        st.caption(f"The drawing is full at {strokes.MOST_DRAWN} points.")


def controls(ui: Ui, figures: Figures | None) -> None:
    """A control with nothing left to decide is disabled, and shows the value that holds."""
    settings, method = ui.settings, method_of(ui.settings)
    generated = settings.data not in ("motorcycle", "drawn", "yours")
    solves, descends = settings.solver != "kernel", settings.solver == "sgd"
    k = figures.units if figures and method.centers == "all" else settings.k
    held = replace(ui, settings=replace(settings, k=k, centers=method.centers, bias=method.bias))
    ui.show("data")
    if settings.data == "drawn":
        _drawing_tools(ui)
    _pair(held, k=method.centers != "all", sigma=settings.widths == "one")
    ui.show("sweep", "repeats")
    with st.popover("Points and noise", width="stretch"):
        _pair(ui, points=True, noise=generated)
        ui.show("sampling", disabled=not generated)
        ui.show("seed", "tests")
    with st.popover("Centers and widths", width="stretch"):
        _pair(held, centers=solves, goal=method.centers == "greedy" or settings.goal > 0)
        _pair(ui, widths=True, basis=solves or settings.basis != "gaussian")
    with st.popover("Weights and ridge", width="stretch"):
        _pair(ui, solver=True, alpha=settings.solver == "lstsq" or settings.alpha > 0)
        _pair(ui, rate=descends, epochs=descends)
        held.show("bias", disabled=not solves)
    ui.show("x")
