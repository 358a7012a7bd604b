"""The choices about how a file is read, and what is shown when one is refused."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar, cast

import streamlit as st

from rbf_core.tables import Options, Table
from rbf_core.tables.text import TAB_RUNS
from rbf_ui.lessons.your_data.workspace import Held, Slot
from rbf_ui.server.uploads import Upload
from rbf_ui.text import markdown_text

Value = TypeVar("Value")

AUTOMATIC = "Work it out"
SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", TAB_RUNS: "runs of tabs", "|": "bar"}
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
}
CHOICES: dict[str, tuple[str, Mapping[str, str] | Mapping[bool, str]]] = {
    "separator": ("Separator", {**SEPARATORS, " ": "spaces"}),
    "decimal": ("Decimal mark", {".": "point: 1.5", ",": "comma: 1,5"}),
    "header": ("Header row", {True: "yes", False: "no"}),
    "encoding": ("Encoding", ENCODINGS),
}


def pick(
    label: str,
    names: Mapping[Value, str],
    now: Value,
    key: str,
    choose: Callable[[Value], None],
    width: int | None = None,
) -> None:
    """A list that shows `now`, and calls `choose` with what the visitor picks instead."""
    options = list(names)
    st.selectbox(
        label,
        options,
        options.index(now),
        names.__getitem__,
        key=key,
        on_change=lambda: choose(st.session_state[key]),
        width=width or "stretch",
    )


def reading_options(
    slot: Slot[Held], upload: Upload, options: Options, table: Table | None, sheets: Sequence[str]
) -> None:
    """A list for each option, which has the file read again."""

    def choose(option: str, value: object) -> None:
        changed = {**options, "names": None, option: None if value == AUTOMATIC else value}
        slot.read_again(upload, cast(Options, changed))

    choices = dict(CHOICES)
    if sheets:
        del choices["separator"], choices["encoding"]
        choices = {"sheet": ("Sheet", {name: name for name in sheets})} | choices
    with st.container(horizontal=True):
        for option, (label, known) in choices.items():
            names = dict[object, str](known.items())
            now, found = options.get(option), getattr(table, option, None)
            found = "utf-8" if found == "utf-8-sig" else found
            guessed = now is None and found is not None
            first = f"Found: {names.get(found, found)}" if guessed else AUTOMATIC
            key = f"{option}.{slot.serial}.{table is None}"
            shown = {AUTOMATIC: first, **names}
            pick(label, shown, AUTOMATIC if now is None else now, key, partial(choose, option), 170)


def refusal(slot: Slot[Held]) -> None:
    """Why the latest file was refused. Other options for it leave the file in use alone."""
    if not slot.problem:
        return
    st.error(markdown_text(slot.problem))
    with st.container(horizontal=True, gap="xsmall"):
        if (upload := slot.incoming) and not upload.released:
            with st.popover("Read it another way"):
                reading_options(slot, upload, slot.options, None, slot.sheets)
        st.button("Dismiss", f"dismiss.{slot.serial}", on_click=slot.dismiss)
