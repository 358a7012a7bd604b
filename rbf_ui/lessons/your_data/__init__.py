"""A visitor's own table: read it, train on it, and take the model home."""

from collections.abc import Hashable

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from rbf_core.study.preparing import column_statistics, one_hot, standardize
from rbf_ui.controls.form import Form
from rbf_ui.controls.widgets import Controls, change
from rbf_ui.course.lab import Lab
from rbf_ui.lessons.your_data import results
from rbf_ui.lessons.your_data.controls import controls
from rbf_ui.lessons.your_data.exporting import export
from rbf_ui.lessons.your_data.picture import draw
from rbf_ui.lessons.your_data.predicting import predict
from rbf_ui.lessons.your_data.sending import send
from rbf_ui.lessons.your_data.settings import Figures, Settings
from rbf_ui.lessons.your_data.understood import details
from rbf_ui.lessons.your_data.workspace import workspace

TABS = {
    "What was understood": details,
    "Predict": predict,
    "Export": export,
    "Explore two columns": send,
}


def _latest(settings: Settings) -> Settings:
    """A visitor who comes back by the menu finds the model that they left."""
    return workspace().settings if get_script_run_ctx(suppress_warning=True) else Settings()


def _private(settings: Settings) -> Hashable:
    own = workspace()
    own.settle()
    return own.project.serial, own.has_table, results.comparison(own.project, settings) is not None


def below(ui: Controls[Settings], figures: Figures | None) -> None:
    own, settings, progress = workspace(), ui.settings, st.container()
    if not own.in_link:
        own.in_link = True
        change(uploaded=True)
        st.rerun()
    study = results.trained(own.project, settings) if figures else None
    tabs = st.tabs(list(TABS), key="tab", on_change="rerun")
    for tab, show in zip(tabs, TABS.values(), strict=True):
        if tab.open:
            with tab:
                show(own, study)
    # The network's own result is already on screen while the slower models train.
    if study and results.comparison(own.project, settings) is None:
        with progress:
            results.compare(own.project, settings)
        st.rerun()


LAB = Lab(
    "your_data",
    Form(Settings, _latest),
    Figures,
    draw,
    controls,
    formula=r"x' = \frac{x - \text{mean}_{\text{train}}}{\text{sd}_{\text{train}}}",
    code=[column_statistics, standardize, one_hot],
    notes="""
    About a quarter of the rows is held out, and everything is learned from the rest. Numbers are
    standardized, so σ is in standard deviations. A column of words becomes one 0/1 input per word.
    **Self-tuning** places up to 400 centers, and picks σ and the ridge by leave-one-out error. The
    other models are scikit-learn's, and get the same inputs.
    """,
    private=_private,
    below=below,
)
