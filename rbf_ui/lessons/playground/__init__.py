"""The Playground: any data, any solver, and a pinned run to compare with."""

from collections.abc import Hashable
from dataclasses import replace

import streamlit as st

from rbf_core.network import weighted_sum
from rbf_core.units import activations, gaussian, squared_distances
from rbf_ui.controls import common, sketch
from rbf_ui.controls.fields import moved
from rbf_ui.controls.widgets import Controls, change
from rbf_ui.course.lab import Lab
from rbf_ui.lessons.playground.picture import draw
from rbf_ui.lessons.playground.program import program
from rbf_ui.lessons.playground.settings import FORM, Figures, Settings, pin_of, pinned
from rbf_ui.player.mount import Event


def _basic(ui: Controls[Settings]) -> None:
    settings = ui.settings
    ui.show("k", disabled=settings.solver == "kernel")
    if not (settings.heuristic or settings.neighbors):  # it would show a σ that is not in use
        ui.show("sigma")
    ui.show("lr", "epochs", disabled=settings.solver in ("lstsq", "kernel"))
    common.noise_and_seed(ui, settings.data)


def _advanced(ui: Controls[Settings]) -> None:
    settings, fits = ui.settings, ui.settings.solver != "kernel"
    ui.show("tests")
    ui.show("centers", disabled=not fits)
    if fits and settings.centers == "greedy":
        ui.show("goal")
    ui.show("heuristic", disabled=settings.neighbors)
    ui.show("neighbors", "basis")
    if fits:
        ui.show("normalized", "alpha")
    if settings.solver == "sgd":
        ui.show("loss", "batch")


def _pin() -> None:
    """The sliders may have moved since the button was drawn."""
    if shown := st.session_state.get("shown"):
        change(pin=pin_of(shown.settings))


def controls(ui: Controls[Settings], figures: Figures | None) -> None:
    settings = ui.settings
    sketch.controls(ui)
    ui.show("solver")
    with st.container(height=350, border=False, gap="xsmall"):
        (_advanced if st.session_state.get("more") else _basic)(ui)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if settings.pin:
            ui.button("Unpin", replace(settings, pin=""), key="pin")
        else:
            st.button("Pin this run", "pin", on_click=_pin, disabled=figures is None)
        st.toggle("More", key="more")
        if settings.point:
            ui.button("Hide the sum", replace(settings, point=()))


def react(settings: Settings, event: Event) -> Settings:
    if event.name in ("click", "point"):
        return replace(settings, point=moved([(0, 0)], 0, event.points[0]))
    return sketch.react(settings, event)


def private(settings: Settings) -> Hashable:
    own = sketch.own_data(settings), sketch.own_data(pinned(settings)) if settings.pin else None
    return None if own == (None, None) else own


LAB = Lab(
    "",
    FORM,
    Figures,
    draw,
    controls,
    formula=r"""\begin{aligned}
    \varphi_j(x) &= \exp\left(-\frac{\lVert x-c_j\rVert^2}{2\sigma^2}\right) \\[6pt]
    \text{score}_k(x) &= \sum_{j=1}^{K} w_{jk}\,\varphi_j(x) + b_k
    \end{aligned}""",
    code=[squared_distances, gaussian, activations, weighted_sum],
    notes="""
    Each of the K units answers more strongly the closer an input is to its center. Each class adds
    the answers up with weights of its own, and the largest sum wins. Point at a unit to follow it,
    or click the map to see one sum in numbers.

    **SGD** nudges the weights after every point. **Least squares** finds them in one step, so its
    animation adds units. **Adam** also moves and stretches the circles. **Kernel smoothing** trains
    nothing. Click the picture, then use Space, ←, →, Home, End and R. The address holds every
    setting, so you can share it.
    """,
    react=react,
    private=private,
    quiet=frozenset(("k", "sigma", "lr", "epochs", "noise")),
    first={"seed": "3"},  # the usual case: the test error is a little above the training error
    dataset=sketch.dataset,
    program=program,
)
