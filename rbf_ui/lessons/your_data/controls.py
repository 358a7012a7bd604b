"""Beside the picture: the table, what to predict, and how to build the network."""

import streamlit as st

from rbf_core import planning
from rbf_core.tables import Limits
from rbf_ui.controls.widgets import Controls, change
from rbf_ui.lessons.your_data.options import pick, refusal
from rbf_ui.lessons.your_data.settings import Figures, Settings
from rbf_ui.lessons.your_data.workspace import Workspace, workspace
from rbf_ui.server import uploads
from rbf_ui.text import counted, markdown_text, shortened

MOST_PASTED = 2_000_000
LOST = (
    "Your table was lost. The server keeps a table only in memory, so a reload, a restart or a "
    "long absence drops it, and a link never holds it. Upload it again."
)


def _limits() -> str:
    most = Limits.from_environment()
    return (
        f"Files can be CSV, TSV, text, ARFF, xlsx, xls or .mat, with up to {most.megabytes} MB, "
        f"{most.rows:,} rows, {most.columns:,} columns and {most.cells:,} cells. Your table stays "
        "in the memory of your own session, and is dropped after you reload or leave."
    )


def _paste(own: Workspace) -> None:
    text, st.session_state["pasted"] = st.session_state["pasted"], ""
    own.table.offer("the pasted text", text.encode(errors="replace"))


def _source(own: Workspace) -> None:
    uploads.file_input("CSV, TSV, Excel and more", "table_file", own.table.offer)
    refusal(own.table)
    with st.container(horizontal=True, gap="xsmall"):
        with st.popover("Paste"), st.form("paste", border=False):
            label = "Rows copied from a spreadsheet or a file"
            st.text_area(label, key="pasted", height=200, max_chars=MOST_PASTED, width=420)
            st.form_submit_button("Use these rows", on_click=_paste, args=(own,))
        if own.set_aside:
            st.button("Back to my table", on_click=own.take_back)
        elif not own.project.is_example:
            st.button("Use the example", on_click=own.use_example)
    name, rows = shortened(own.project.upload.name, 40), len(own.project.table.frame)
    st.text(f"Showing {name}: {counted(rows, 'row')}.", help=_limits())
    if warnings := own.project.table.warnings:
        with st.popover(f"{counted(len(warnings), 'thing')} to check", icon=":material/info:"):
            st.text("\n\n".join(warnings), width=420)


def _target(own: Workspace) -> None:
    project, plan, serial = own.project, own.project.plan, own.table.serial
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        pick(
            "Predict",
            {name: name for name in planning.targets(project.table.frame)},
            plan.target,
            f"target.{serial}",
            lambda name: own.choose(own.project.with_target(name)),
        )
        pick(
            "As",
            {True: "Classes", False: "A number"},
            plan.classify,
            f"task.{serial}",
            lambda classify: own.choose(own.project.with_task(classify)),
            width=112,
        )
    if not project.chosen_targets:
        name, why = f"“{shortened(plan.target, 40)}”", project.guess.why
        told = f"{name} is the target" if project.guess.certain else f"The target {name} is a guess"
        st.caption(markdown_text(f"{told}: {why}."))


def _network(ui: Controls[Settings]) -> None:
    settings = ui.settings
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom", gap="xsmall"):
        ui.show("auto")
        ui.show("seed", width=90)
    if not settings.auto and settings.method == "kernel":
        ui.show("sigma")
    elif not settings.auto:
        ui.show("solver")
        with st.container(horizontal=True, wrap=False):
            ui.show("k")
            ui.show("sigma", disabled=settings.own_widths)
        if settings.descends:
            ui.side_by_side("lr", "epochs")
    with st.popover("More ways to build it", width="stretch"):
        ui.show("method")
        if settings.offers_widths:
            ui.show("neighbors")


def controls(ui: Controls[Settings], figures: Figures | None) -> None:
    own = workspace()
    own.settings = ui.settings
    if ui.settings.uploaded and not own.has_table:
        st.warning(LOST)
        st.button("Go on with the example", on_click=change, kwargs={"uploaded": False})
    _source(own)
    _target(own)
    _network(ui)
    st.caption("Scroll down to choose the columns, predict for new rows and save the model.")
