"""Lesson 5: the 28-item demo, trained one item at a time."""

from dataclasses import replace

import streamlit as st

from rbf_core.network import softmax, weighted_sum
from rbf_core.sgd import correction, epoch, learn_item, update
from rbf_ui.controls.fields import moved
from rbf_ui.controls.form import Form
from rbf_ui.controls.widgets import Controls
from rbf_ui.course.lab import Lab, Scrubber
from rbf_ui.lessons.training.picture import draw
from rbf_ui.lessons.training.program import program
from rbf_ui.lessons.training.run import DATA
from rbf_ui.lessons.training.settings import ITEMS, Figures, Settings
from rbf_ui.player.mount import Event


def controls(ui: Controls[Settings], figures: Figures | None) -> None:
    slow = ui.settings.slow
    ui.show("k", "sigma", "lr")
    ui.show("epochs", disabled=slow)
    ui.show("loss", "linear")
    with st.popover("More", width="stretch"):
        ui.show("seed", "slow")
        ui.show("item", "validate", disabled=slow)


def react(settings: Settings, event: Event) -> Settings:
    """The ? was dragged, or is called to a click."""
    return replace(settings, query=moved(settings.query, 0, event.points[0]))


LAB = Lab(
    "training",
    Form(Settings),
    Figures,
    draw,
    controls,
    formula=r"""\begin{aligned}
    g_k &= \eta\,(o_k - t_k)\,o_k\,(1 - o_k) \\[4pt]
    w_{jk} &\leftarrow w_{jk} - g_k\,\varphi_j \\[4pt]
    b_k &\leftarrow b_k - g_k
    \end{aligned}""",
    code=[weighted_sum, softmax, correction, update, learn_item, epoch],
    notes="""This is James McCaffrey's demo (*Visual Studio Magazine*, March 2020) with its
    published settings and rule, which keeps just the diagonal of softmax's derivative.
    Cross-entropy, the rule of the guided steps, drops the factor o(1 − o). Softmax is never quite
    satisfied, so the weights keep growing after the items are right.

    The article prints only 6 of its 28 items. This set is a reconstruction with 22 made up, and the
    random numbers differ too, so the digits do: its MSE falls from 0.6654 to 0.3272, and its query
    gives (0.1354, 0.3190, 0.5455), liberal.""",
    react=react,
    scrubber=lambda settings: Scrubber("seen", tuple(range(ITEMS + 1))) if settings.slow else None,
    dataset=lambda settings: DATA,
    program=program,
)
