"""What was understood about the table, and the controls that correct it."""

from typing import Any

import pandas as pd
import streamlit as st

from rbf_core import planning
from rbf_core.tables import Limits
from rbf_ui.lessons.your_data.workspace import EXAMPLE, Workspace
from rbf_ui.server import uploads
from rbf_ui.text import counted, shortened

AUTOMATIC = "Work it out"
READING: dict[str, tuple[str, dict[Any, str]]] = {
    "separator": (
        "Separator",
        {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", " ": "spaces"},
    ),
    "decimal": ("Decimal mark", {".": "point: 1.5", ",": "comma: 1,5"}),
    "header": ("Header row", {True: "yes", False: "no"}),
    "encoding": (
        "Encoding",
        {
            name: name
            for name in (
                "utf-8",
                "utf-16",
                "cp1252",
                "cp1250",
                "cp1251",
                "cp1253",
                "cp1254",
                "cp932",
                "cp936",
                "cp949",
                "big5",
            )
        },
    ),
}
TASKS = {True: "Classes", False: "A number"}


def _pick(label: str, options: list[Any], now: Any, key: str, choose: Any, **more: Any) -> None:
    """A list that shows `now` and calls `choose` with what the visitor picks instead."""
    st.selectbox(
        label,
        options,
        options.index(now),
        key=key,
        on_change=lambda: choose(st.session_state[key]),
        **more,
    )


def _paste(own: Workspace) -> None:
    text, st.session_state["pasted"] = st.session_state["pasted"], ""
    own.offer("The pasted text", text.encode())


def source(own: Workspace) -> None:
    """Upload, paste or example, then the target and the task."""
    uploads.file_input("CSV, TSV, text or xlsx", "table_file", own.offer)
    with st.container(horizontal=True, gap="xsmall"):
        with st.popover("Paste"), st.form("paste", border=False):
            st.text_area(
                "Rows copied from a spreadsheet or a file", key="pasted", height=200, width=420
            )
            st.form_submit_button("Use these rows", on_click=_paste, args=(own,))
        showing_example = own.current is not None and own.current.name == EXAMPLE
        st.button("Use the example", on_click=own.offer_example, disabled=showing_example)
    if own.current is None:
        return
    frame = own.table.frame
    st.text(f"Showing {shortened(own.current.name, 40)}: {counted(len(frame), 'row')}.")
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        _pick(
            "Predict",
            list(planning.targets(frame)),
            own.target,
            f"target.{own.revision}",
            own.choose_target,
        )
        _pick(
            "As",
            list(TASKS),
            own.classify,
            f"task.{own.revision}",
            own.choose_task,
            format_func=TASKS.get,
            width=112,
        )


def limits() -> None:
    """The limits, and what becomes of an upload."""
    most = Limits.from_environment()
    st.caption(
        f"Up to {most.megabytes} MB, {most.rows:,} rows and {most.columns:,} columns; "
        f"{most.unpacked_megabytes} MB for an unpacked xlsx, {most.cells:,} cells after one-hot "
        f"encoding, and {most.held_megabytes} MB for all visitors together. Your table "
        "stays in the memory of your own session, and is dropped after you reload or leave."
    )


def _reading(own: Workspace) -> None:
    """These stay on show after a failure, because its message asks for one of them."""
    table = own.current.table if own.current and own.incoming is None else None
    choices = dict(READING)
    if table and table.sheets:
        del choices["separator"], choices["encoding"]
        choices["sheet"] = ("Sheet", {name: name for name in table.sheets})
    with st.container(horizontal=True):
        for option, (label, names) in choices.items():
            found = getattr(table, option, None)
            guessed = found is not None and own.options.get(option) is None
            shown = {
                AUTOMATIC: f"Found: {names.get(found, found)}" if guessed else AUTOMATIC,
                **names,
            }
            now = own.options.get(option)
            _pick(
                label,
                list(shown),
                AUTOMATIC if now is None else now,
                f"{option}.{own.revision}.{id(own.incoming)}",
                lambda value, option=option: own.reread(
                    **{option: None if value == AUTOMATIC else value}
                ),
                format_func=shown.get,
                width=200,
            )


def _edit_roles(own: Workspace, key: str) -> None:
    for row, cells in st.session_state[key]["edited_rows"].items():
        if kind := cells.get("Use as"):
            own.choose_role(own.table.frame.columns[int(row)], kind)


def details(own: Workspace) -> None:
    """How the file was read, each column's role, and the first rows."""
    _reading(own)
    if own.current is None:
        return
    frame, made_of = own.table.frame, own.target_columns
    missing = frame.isna().sum()
    lines = [
        f"{counted(len(frame), 'row')}, {counted(frame.shape[1], 'column')} and "
        f"{counted(int(missing.sum()), 'missing cell')}.",
        *own.table.notes,
        *(
            f"“{name}” is left out: {why}."
            for name, (_, why) in own.roles.items()
            if why and name not in made_of
        ),
        *(own.study.notes if own.study else ()),
    ]
    st.text("\n".join(lines))
    summary = pd.DataFrame(
        {
            "Column": frame.columns,
            "Read as": ["numbers" if dtype.kind in "if" else "text" for dtype in frame.dtypes],
            "Missing": missing.to_numpy(),
            "Use as": [kind for kind, _ in own.roles.values()],
            "Why": [
                "it is the target, so no input" if name in made_of else why
                for name, (_, why) in own.roles.items()
            ],
        }
    )
    key, kinds = f"roles.{own.revision}", ["number", "category", planning.LEFT_OUT]
    st.caption("Columns. Double-click a cell under “Use as” to change it.")
    st.data_editor(
        summary,
        key=key,
        hide_index=True,
        disabled=["Column", "Read as", "Missing", "Why"],
        column_config={"Use as": st.column_config.SelectboxColumn(options=kinds, required=True)},
        on_change=_edit_roles,
        args=(own, key),
    )
    st.caption("The first rows, as they were read.")
    st.dataframe(frame.head(5), hide_index=True, placeholder="")
