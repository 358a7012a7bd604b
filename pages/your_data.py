"""A visitor's own table: read it, train on it, and take the model home."""

import streamlit as st

from rbf_core.study.encoding import CategoryColumn, NumberColumn
from rbf_core.study.trial import run_study
from rbf_ui.challenges import Facts
from rbf_ui.lessons.your_data import predicting, results, understood
from rbf_ui.lessons.your_data.workspace import workspace
from rbf_ui.page import Prose, show_page
from rbf_ui.settings import Settings

TABS = {
    "What was understood": understood.details,
    "Predict": predicting.predict,
    "Export": predicting.export,
    "Explore two columns": predicting.send,
}


def controls(settings: Settings, facts: Facts) -> None:
    understood.source(workspace())
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
        settings.controls("auto")
        settings.controls("seed", width=112)
    if not settings.auto:
        settings.controls("solver")
        settings.side_by_side("k", "sigma")
        settings.side_by_side("lr", "epochs", disabled=settings.solver == "lstsq")
    understood.limits()


def below(settings: Settings, facts: Facts) -> None:
    progress = st.container()
    for tab, show in zip(
        st.tabs(list(TABS), key="tab", on_change="rerun"), TABS.values(), strict=True
    ):
        if tab.open:
            with tab:
                show(workspace())
    # The network's own result is already on screen while the slower models train.
    with progress:
        if facts and results.compare(settings):
            st.rerun()


show_page(
    results.LAB,
    controls,
    Prose(
        """
        A quarter of the rows is held out, and everything else is learned from the other three
        quarters alone. Empty cells in a column of numbers get its median, and the column is
        standardized so that no unit of measurement outweighs another. A column of words becomes
        one 0/1 input per word. IDs and free text are left out, because they say nothing about
        new rows.

        **Self-tuning** places up to 400 centers by k-means, and picks σ and the ridge by
        leave-one-out error on the training rows. Switch it off to set K, σ, the learning rate
        and the epochs yourself. The other models are scikit-learn's, and get the same inputs.
        On a long table they train on a sample, which the scores say.
        """,
        r"x' = \frac{x - \text{mean}_{\text{train}}}{\text{sd}_{\text{train}}}",
        [run_study, NumberColumn, CategoryColumn],
    ),
    below,
)
