"""Lesson 4: the weights in one step, by least squares."""

from dataclasses import replace

import streamlit as st

from rbf_core.least_squares import (
    least_squares,
    pseudo_inverse_weights,
    textbook_weights,
    with_bias,
)
from rbf_core.metrics import class_mse, mse
from rbf_core.network import weighted_sum
from rbf_core.units import activations
from rbf_ui.controls import common
from rbf_ui.controls.fields import moved
from rbf_ui.controls.form import Form
from rbf_ui.controls.widgets import Controls
from rbf_ui.course.lab import Lab, Picture
from rbf_ui.lessons.least_squares.fit import Fit, dataset
from rbf_ui.lessons.least_squares.line import line_view
from rbf_ui.lessons.least_squares.program import program
from rbf_ui.lessons.least_squares.recipe import recipe_view
from rbf_ui.lessons.least_squares.settings import Figures, Settings
from rbf_ui.lessons.least_squares.views import descent_view, relief_view, svm_view
from rbf_ui.lessons.least_squares.xor import xor_view
from rbf_ui.player.mount import Event


def draw(settings: Settings) -> Picture[Figures]:
    """The chosen view."""
    if settings.view == "line":
        return line_view(settings)
    views = {"recipe": recipe_view, "relief": relief_view, "descent": descent_view, "svm": svm_view}
    return (xor_view if settings.on_xor else views[settings.view])(Fit(settings))


def controls(ui: Controls[Settings], figures: Figures | None) -> None:
    settings = ui.settings
    ui.show("view")
    if settings.view == "line":
        return
    if not settings.on_xor:
        ui.show("data", "k")
    ui.show("heuristic")
    if not settings.heuristic:
        ui.show("sigma")
    if settings.view == "hand":
        ui.show("weight", "bias")
    if settings.view == "descent":
        ui.show("lr", "epochs")
    if settings.on_xor:
        return
    with st.popover("More", width="stretch"):
        if settings.view == "descent":
            ui.show("batch")
        common.noise_and_seed(ui, settings.data)
        ui.show("tests")
    if settings.placed:
        ui.button("Back to the k-means centers", replace(settings, placed=()))


def react(settings: Settings, event: Event) -> Settings:
    """Something was dragged, or a click asks for a point to be worked out."""
    index, to = event.index, event.points[0]
    if event.name == "line":
        return replace(settings, line=moved(settings.line, index, to))
    if event.name == "pair":
        return replace(settings, pair=moved(settings.pair, index, to))
    if event.name == "placed":
        return replace(settings, placed=moved(Fit(settings).units.centers, index, to))
    return replace(settings, query=((to[0], to[1]),))


LAB = Lab(
    "least_squares",
    Form(Settings),
    Figures,
    draw,
    controls,
    formula=r"""\begin{aligned}
    G_{ij} &= \varphi_j(x_i) \\[6pt]
    W &= \arg\min_W \lVert GW - T\rVert^2 \\[2pt]
      &= G^+ T = (G^\top G)^{-1} G^\top T
    \end{aligned}""",
    code=[
        activations,
        with_bias,
        least_squares,
        pseudo_inverse_weights,
        textbook_weights,
        weighted_sum,
        mse,
        class_mse,
    ],
    notes="""The MSE sums over the classes and averages over the points. With two classes, a score s
    for the second counts as 1 − s for the first, so that it compares with any other solver's.

    The last form of W needs independent columns in G, and inverting GᵀG loses twice as many digits
    as a stable solver: try K = 15 and σ = 10. An SVM with an RBF kernel also adds up Gaussians, but
    it picks its centers among the training points and minimizes another loss.""",
    react=react,
    dataset=dataset,
    program=program,
)
