"""Lesson 3: k-means."""

import streamlit as st

from rbf_core.centers import assign, kmeans, move
from rbf_core.units import heuristic_sigma
from rbf_ui import common
from rbf_ui.challenges import Facts
from rbf_ui.lessons.kmeans import LAB
from rbf_ui.page import Prose, show_page
from rbf_ui.settings import Settings, change


def controls(settings: Settings, facts: Facts) -> None:
    settings.controls("data", "k")
    common.noise_and_seed(settings)
    st.button("Reseed the start", on_click=change, kwargs={"restart": settings.restart + 1})
    st.caption("To place the start by hand, drag a ring, or click where the nearest should go.")


show_page(
    LAB,
    controls,
    Prose(
        """
        Units belong where the data is. k-means starts from K data points and repeats two steps
        until no point changes its center: **assign** each point to the nearest center, then
        **move** each center to the mean of its points. It never looks at the classes.

        Neither step can raise the **inertia**, the summed squared distances, so the run always
        ends, but where it ends depends on the start. Reseed a few times to find a bad optimum.

        The centers then suggest a width, the **heuristic** σ, from the largest distance d between
        two of them. The published recipe that the Bank page tests calls this value s and uses it
        in two ways: in our terms its equation gives σ = d/(2√K) and its program σ = d/√K. Ours
        lies between them.
        """,
        r"""\begin{aligned}
        \text{inertia} &= \sum_i \lVert x_i - c_{\text{nearest}(i)}\rVert^2 \\[6pt]
        \sigma &= \frac{d}{\sqrt{2K}}
        \end{aligned}""",
        [kmeans, assign, move, heuristic_sigma],
    ),
)
