"""Lesson 4: least squares."""

import streamlit as st

from rbf_core.fast.least_squares import fit_least_squares, solve_factor, triangular_factor
from rbf_ui import common
from rbf_ui.challenges import Facts
from rbf_ui.lessons.least_squares import LAB
from rbf_ui.page import Prose, show_page
from rbf_ui.settings import Settings, change


def controls(settings: Settings, facts: Facts) -> None:
    settings.controls("view")
    if settings.view != "xor":
        settings.controls("data", "k")
    settings.controls("heuristic")
    if not settings.heuristic:
        settings.controls("sigma")
    if settings.view == "descent":
        settings.controls("lr", "epochs", "batch")
    if settings.view != "xor":
        common.noise_and_seed(settings)
    if settings.placed and settings.view != "xor":
        st.button("Back to the k-means centers", on_click=change, kwargs={"placed": ()})


show_page(
    LAB,
    controls,
    Prose(
        """
        Write each unit's answer to each training point into a matrix **G**, with a column of
        ones for the bias, and the wanted outputs (1 for the right class, 0 otherwise) into
        **T**. The weights **W** that bring GW closest to T, by mean squared error (MSE), have a
        closed form. We show that formula but compute with a stable solver, because inverting GᵀG
        loses twice as many digits; the condition number cond(G) says how far G magnifies rounding
        errors. The outputs are scores, not probabilities: they can fall below 0 or pass 1.

        The hidden layer bends the space so that a linear method is enough, which the **XOR**
        view shows with two units. **SGD**, the small steps of the next lesson, descends toward the
        same error and never gets below it. A support vector machine (**SVM**) with an RBF kernel
        also adds up Gaussians, but it chooses its centers among the training points and minimizes
        another loss.
        """,
        r"""\begin{aligned}
        G_{ij} &= \varphi_j(x_i) \\[6pt]
        W &= \arg\min_W \lVert GW - T\rVert^2 \\[2pt]
          &= (G^\top G)^{-1} G^\top T
        \end{aligned}""",
        [fit_least_squares, triangular_factor, solve_factor],
    ),
)
