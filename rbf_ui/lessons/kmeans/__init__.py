"""Lesson 3: k-means, step by step, down to the heuristic width."""

from dataclasses import replace

import streamlit as st

from rbf_core.centers import assign, kmeans, move, worst_served
from rbf_core.units import heuristic_sigma
from rbf_ui.controls import common
from rbf_ui.controls.fields import moved
from rbf_ui.controls.form import Form
from rbf_ui.controls.widgets import Controls
from rbf_ui.course.lab import Lab
from rbf_ui.lessons.kmeans.picture import draw
from rbf_ui.lessons.kmeans.program import program
from rbf_ui.lessons.kmeans.run import starting_centers
from rbf_ui.lessons.kmeans.settings import Figures, Settings
from rbf_ui.player.mount import Event


def controls(ui: Controls[Settings], figures: Figures | None) -> None:
    ui.show("data", "k", "heuristic")
    common.noise_and_seed(ui, ui.settings.data)
    ui.button("Reseed the start", replace(ui.settings, restart=ui.settings.restart + 1))
    st.caption("To place the start by hand, drag a ring, or click where the nearest should go.")


def react(settings: Settings, event: Event) -> Settings:
    """A starting center was dragged, or the nearest one is called to a click."""
    start, to = starting_centers(settings), event.points[:1]
    index = event.index if event.name == "start" else assign(to, start)[0]
    return replace(settings, start=moved(start, int(index), to[0]))


LAB = Lab(
    "kmeans",
    Form(Settings),
    Figures,
    draw,
    controls,
    formula=r"""\begin{aligned}
    \text{inertia} &= \sum_i \lVert x_i - c_{\text{nearest}(i)}\rVert^2 \\[6pt]
    \sigma &= \frac{d}{\sqrt{2K}}
    \end{aligned}""",
    code=[assign, move, worst_served, kmeans, heuristic_sigma],
    notes="""k-means looks only at where the points are, never at their classes. A center that is
    given no point starts again on the point that is farthest from any center.

    The published recipe that the Bank page tests writes s for d/√(2K) and uses it in two ways: in
    our terms its equation gives σ = d/(2√K) and its program σ = d/√K. Ours lies between them.""",
    react=react,
    dataset=common.dataset,
    program=program,
)
