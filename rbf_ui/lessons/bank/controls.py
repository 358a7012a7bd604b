"""The full lab's controls: the view, the rows, the stage and the model."""

import streamlit as st

from rbf_core.applications import bank_data, bank_download
from rbf_core.errors import InputError
from rbf_ui.controls.widgets import Controls, change
from rbf_ui.lessons.bank.settings import STAGES, Figures, Settings, at_stage
from rbf_ui.server.caching import SharedCache
from rbf_ui.server.turns import out_of_lane, progress
from rbf_ui.text import markdown_text

ASIDES = {
    "dimensions": "Each added column is pure noise, yet it counts in the distance to a center.",
    "far": "Drag the ? away from the points, and see how sure each model claims to be.",
}
CHANGED = "changed"
_downloads = SharedCache(0)  # keeps nothing, but a class that presses together downloads once


def _download() -> None:
    with out_of_lane(), progress("Downloading", 0.0) as say:
        _downloads.get("bank", lambda: bank_download.download(lambda n: say(f": {n // 1000:,} kB")))


def _rows(ui: Controls[Settings]) -> None:
    found = bank_data.find_full()
    if found.table is not None:
        ui.show("rows", label_visibility="collapsed")
    elif st.button(f"Download all {bank_data.FULL_ROWS:,} rows", disabled="rows" in ui.locked):
        try:
            _download()
        except InputError as error:
            st.error(markdown_text(f"{error} The page stays on the sample."))
        else:
            change(rows="full")
            st.rerun()
    if found.problem:
        st.caption(markdown_text(found.problem))


def _stage(ui: Controls[Settings]) -> None:
    """A stage is named only while the model is that stage's."""
    settings, names = ui.settings, dict(STAGES)
    place, shown = list(STAGES).index(settings.step), settings.step
    if settings != at_stage(settings, settings.step):
        names[shown := CHANGED] = f"Stage {place}, changed"

    def chosen() -> None:
        if (stage := st.session_state["stage"]) in STAGES:
            change(**ui.form.differences(settings, at_stage(settings, stage)))

    st.session_state["stage"] = shown
    st.selectbox(
        "Stage of the recipe",
        list(names),
        format_func=names.__getitem__,
        key="stage",
        help="Each stage changes one thing. Choosing one sets the threshold and all that is below.",
        on_change=chosen,
        disabled=any(field.follows and key in ui.locked for key, field in ui.form.fields.items()),
        filter_mode=None,
    )
    following = list(STAGES)[place + 1 : place + 2]
    ui.button("Next stage", at_stage(settings, *following) if following else settings, True)


def controls(ui: Controls[Settings], figures: Figures | None) -> None:
    ui.show("view")
    if not ui.settings.uses_clients:
        st.caption(f"{ASIDES[ui.settings.view]} This view does not use the bank data.")
        return
    _rows(ui)
    _stage(ui)
    ui.show("k")
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        ui.show("width")
        ui.show("seed", width=70)
    ui.show("bias", "onehot", "scaled", "duration")
