"""What was understood about the table, and the controls that correct it."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from rbf_core.planning import Kind
from rbf_core.study.trial import Study
from rbf_ui.lessons.your_data.options import reading_options
from rbf_ui.lessons.your_data.project import Project
from rbf_ui.lessons.your_data.workspace import Workspace
from rbf_ui.text import counted

KINDS: dict[Kind, str] = {
    "number": "Inputs that are numbers",
    "category": "Inputs that are categories",
}


def _several(
    own: Workspace,
    label: str,
    options: Sequence[str],
    now: Sequence[str],
    choose: Callable[[Project, list[str]], Project],
) -> None:
    key = f"columns.{label}"
    if st.session_state.get(key) != now:  # One key throughout, so the list keeps its place.
        st.session_state[key] = list(now)
    st.multiselect(
        label,
        options,
        key=key,
        placeholder="None",
        on_change=lambda: own.choose(choose(own.project, st.session_state[key])),
    )


def _with_inputs(kind: Kind, project: Project, names: list[str]) -> Project:
    return project.with_inputs(kind, names)


def _roles(own: Workspace) -> None:
    plan, possible = own.project.plan, own.project.possible
    with st.container(horizontal=True):
        for kind, label in KINDS.items():
            now = [name for name, its_kind in plan.inputs.items() if its_kind == kind]
            _several(own, label, possible[kind], now, partial(_with_inputs, kind))
        if not plan.classify:
            more = list(plan.more_targets)
            options = [*more, *possible["number"]]
            _several(own, "More numbers to predict", options, more, Project.with_more_targets)


def details(own: Workspace, study: Study | None) -> None:
    """How the file was read, each column's role, and the first rows."""
    project, table = own.project, own.project.table
    if not project.is_example:
        reading_options(own.table, project.upload, project.options, table, table.sheets)
    _roles(own)
    frame, plan = table.frame, project.plan
    missing = sum(len(frame) - frame[name].count() for name in frame.columns)
    lines = [
        f"{counted(len(frame), 'row')}, {counted(frame.shape[1], 'column')} and "
        f"{counted(int(missing), 'missing cell')}.",
        *table.notes,
        *(
            f"“{name}” is left out: {why}."
            for name, (_, why) in project.roles.items()
            if why and name not in plan.targets
        ),
        *(study.notes if study else ()),
    ]
    st.text("\n".join(lines))
    st.caption("The first rows, as they were read.")
    st.dataframe(frame.head(5), hide_index=True, placeholder="")
