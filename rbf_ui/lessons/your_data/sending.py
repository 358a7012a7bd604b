"""Handing one or two columns to the lab that draws them best."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from rbf_core.data.datasets import Dataset
from rbf_core.errors import InputError
from rbf_core.study.exploring import one_column, two_columns
from rbf_core.study.trial import Study
from rbf_ui.lessons.your_data.workspace import Workspace
from rbf_ui.text import markdown_text

SENT_ROWS = 400


def _button(label: str, script: str, slot: str, points: Callable[[], Dataset]) -> None:
    if not st.button(label):
        return
    try:
        st.session_state[slot] = points()
    except InputError as error:
        st.error(markdown_text(str(error)))
        return
    st.switch_page(script, query_params={"data": "yours"})


def send(own: Workspace, study: Study | None) -> None:
    frame, plan = own.project.table.frame, own.project.plan
    numeric = [name for name, kind in plan.inputs.items() if kind == "number"]
    if len(numeric) < 1 + plan.classify:
        st.text("This takes two inputs that hold numbers, or one and a number to predict.")
        return
    if len(numeric) > 1:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            first = st.selectbox("Across", numeric, 0, width=220)
            second = st.selectbox("Up", numeric, 1, width=220)
            plane = partial(two_columns, frame, plan, first, second, SENT_ROWS)
            _button("Open on the Playground", "app.py", "sent_columns", plane)
            thirds = partial(plane, thirds=True)
            _button("Open in the width lab", "pages/width.py", "sent_columns", thirds)
    if not plan.classify:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            along = st.selectbox("The target as a curve over", numeric, width=220)
            curve = partial(one_column, frame, plan, along, SENT_ROWS)
            _button("Open in the curve lab", "pages/curves.py", "sent_curve", curve)
    grouping = (
        "Beyond five classes, the rarer ones are grouped."
        if plan.classify
        else "The width lab cuts the target into thirds."
    )
    st.caption(f"At most {SENT_ROWS} rows are drawn, and they never enter a link. {grouping}")
