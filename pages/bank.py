"""Application: bank marketing, against an MLP."""

from typing import Any

import streamlit as st

from rbf_core.applications import bank, bank_data
from rbf_core.errors import InputError
from rbf_ui.challenges import Facts
from rbf_ui.controls.row_form import row_form
from rbf_ui.lessons.bank import LAB, STEPS, thresholds
from rbf_ui.lessons.bank_models import clients, data_name, full_data, network_result
from rbf_ui.page import Prose, show_page
from rbf_ui.settings import Settings, change
from rbf_ui.text import markdown_text

ASIDES = {
    "dimensions": "Each added column is pure noise, yet it counts in the distance to a center.",
    "far": "Drag the ? away from the points, and see how sure each model claims to be.",
}


def rows_control(settings: Settings) -> None:
    frame, problem = full_data()
    st.caption(f"Showing {data_name(settings)}.")
    if frame is not None:
        settings.controls("rows", label_visibility="collapsed")
    elif st.button(f"Download all {bank_data.FULL_ROWS:,} rows from UCI"):
        try:
            with st.spinner("Downloading…"):
                bank_data.download()
            change(rows="full")
            st.rerun()
        except InputError as error:
            problem = str(error)
    if problem:
        st.error(markdown_text(f"{problem} The page stays on the sample."))


def controls(settings: Settings, facts: Facts) -> None:
    settings.controls("view")
    if not thresholds(settings):
        st.caption(f"{ASIDES[settings.view]} This view does not use the bank data.")
        return
    rows_control(settings)
    following = [*STEPS, ""][list(STEPS).index(settings.step) + 1]
    with st.container(horizontal=True, wrap=False, gap="xsmall", vertical_alignment="bottom"):
        settings.controls("step")
        st.button(
            "Next",
            type="primary",
            disabled=not following,
            on_click=change,
            kwargs={"step": following},
        )
    settings.controls("k")
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        settings.controls("width")
        settings.controls("seed", width=70)
    settings.controls("bias", "onehot", "scaled", "duration")


def client_form(settings: Settings, facts: Facts) -> None:
    if not thresholds(settings):
        return
    box = st.expander("Score one client", key="client", on_change="rerun")
    if not box.open:
        return
    table = clients(settings).drop(columns=["y"] if settings.duration else ["y", "duration"])
    starts: dict[str, Any] = {
        name: column.median() if column.dtype.kind == "i" else list(column.value_counts().index)
        for name, column in table.items()
    }
    with box:
        client, result = row_form(starts, f"client.{settings.duration}"), network_result(settings)
        try:
            score = result.score(client)
        except InputError as error:
            st.error(markdown_text(str(error)))
            return
        kind = "probability" if settings.width == "trained" else "score (not a probability)"
        answer = "yes" if score > settings.threshold else "no"
        st.success(
            f"The {kind} is {score:.3f}. At the threshold {settings.threshold:g}, that is "
            f"**{answer}**."
        )


show_page(
    LAB,
    controls,
    Prose(
        """
        The published recipe numbers the words in each text column, standardizes, places 8 centers
        by k-means, takes σ from their spread, and solves for weights with no bias. Its 88% is
        real, and it is also what always saying “no” scores. **Recall** and the **ROC curve** show
        the difference that accuracy hides. Press **Next** to change one thing at a time, and drag
        the threshold under the picture to trade missed clients for wasted calls. *One-hot* gives
        each word a 0/1 column of its own, where numbering the words invents an order for them.

        The last step leaves out `duration`, the length of the call. It gives the answer away, and
        nobody knows it before calling. The other views set the network against a multilayer
        perceptron (**MLP**), the ordinary kind of neural network: on this table, with many useless
        columns, and far from the data, where local units fall silent and an MLP stays confident.

        Data: Moro, Rita and Cortez, *Bank Marketing*, UCI Machine Learning Repository,
        doi:10.24432/C5K306, CC BY 4.0. Digits: E. Alpaydin, as shipped with scikit-learn.
        """,
        r"""\begin{aligned}
        \text{published:}\quad \varphi &= \exp\left(-\frac{r^2}{(2s)^2}\right),\;
          s = \frac{d}{\sqrt{2K}} \\[6pt]
        \text{trained:}\quad \varphi &= \exp\Big(-\sum_f \frac{(x_f-c_f)^2}{2\sigma_f^2}\Big)
        \end{aligned}""",
        [bank.prepare, bank.published_recipe, bank.fit_network],
    ),
    client_form,
)
