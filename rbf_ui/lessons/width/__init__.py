"""Lesson 6: the width lab. Its scrubber runs over networks that were all trained beforehand."""

import streamlit as st

from rbf_core.least_squares import ridge
from rbf_core.units import activations
from rbf_core.validation import leave_one_out
from rbf_ui.controls import common, sketch
from rbf_ui.controls.form import Form
from rbf_ui.controls.widgets import Controls
from rbf_ui.course.lab import Lab
from rbf_ui.lessons.width import landscape
from rbf_ui.lessons.width.picture import draw
from rbf_ui.lessons.width.plan import SWEPT, scrubbed, scrubber, sweepable
from rbf_ui.lessons.width.program import program
from rbf_ui.lessons.width.settings import Figures, Settings, presets
from rbf_ui.player.mount import Event


def controls(ui: Controls[Settings], figures: Figures | None) -> None:
    settings, held, free = ui.settings, scrubbed(ui.settings), sweepable(ui.settings)
    sketch.controls(ui)
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        ui.show("solver", width=136)
        ui.show("sweep", without=[key for key in SWEPT if key not in free])
    sliders = {"k": "k" in free, "sigma": "sigma" in free, "alpha": settings.solver == "ridge"}
    ui.show(*(key for key, counts in sliders.items() if counts and key != held))
    ui.show("repeat")
    with st.popover("More", width="stretch"):
        with st.container(horizontal=True, wrap=False):
            ui.show("centers", disabled=settings.solver == "kernel")
            ui.show("widths")
        if settings.solver == "sgd":
            ui.show("epochs")
        common.noise_and_seed(ui, settings.data)
        ui.show("tests")
        ui.show("map", disabled=not landscape.has_map(settings))


def react(settings: Settings, event: Event) -> Settings:
    """A click on the σ × K map loads that network; anything else is drawing."""
    if event.name == "click":
        return landscape.loaded(settings, event.points[0])
    return sketch.react(settings, event)


LAB = Lab(
    "width",
    Form(Settings, presets),
    Figures,
    draw,
    controls,
    formula=r"""\begin{aligned}
    W &= \arg\min_W \lVert GW - T\rVert^2 + \alpha\lVert W\rVert^2 \\[6pt]
    \operatorname{cond}(G) &= \frac{\text{largest singular value}}{\text{smallest}}
    \end{aligned}""",
    code=[activations, ridge, leave_one_out],
    notes="""
    Two slogans are half true. Narrow units memorize only when there is about one per point; a few
    fail on the training points too. Wide units blur under SGD and ridge, while plain least squares
    can hide that behind huge weights, which a large cond(G) gives away. Validation leaves out one
    point at a time and keeps the centers; the test points report, and never choose.
    """,
    react=react,
    scrubber=scrubber,
    private=sketch.own_data,
    dataset=sketch.dataset,
    program=program,
)
