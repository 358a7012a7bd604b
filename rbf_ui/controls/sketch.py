"""A visitor's own points on the plane: drawn by hand, or two columns of an uploaded table."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Annotated, TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from rbf_core.data import drawing
from rbf_core.data.datasets import Dataset
from rbf_core.data.drawing import Drawing
from rbf_core.errors import InputError
from rbf_ui.charts.basics import SIGNS
from rbf_ui.charts.maps import class_keys, class_points, plane
from rbf_ui.controls import common
from rbf_ui.controls.fields import Choice, Field
from rbf_ui.controls.sketch_history import history, last_drawing
from rbf_ui.controls.widgets import Controls, change, notify, withdraw_notices
from rbf_ui.player import mount
from rbf_ui.player.mount import Event
from rbf_ui.player.scene import Handle, Plot
from rbf_ui.player.shelf import shelf
from rbf_ui.text import markdown_text

TOOLS = {
    **{letter: f"{sign} Paint class {letter}" for letter, sign in zip("ABCDE", SIGNS, strict=True)},
    "move": "Move points",
    "erase": "Erase points",
    "none": "Look, without drawing",
}


class _Points(Field[Drawing | None]):
    """The drawing, or None while other data is on show."""

    def parse(self, text: str) -> Drawing:
        return drawing.decode(text)

    def format(self, value: Drawing | None) -> str:
        return "" if value is None else drawing.encode(value)


@dataclass(frozen=True)
class Sketched:
    """The settings of a lab that can show own points. A lab lists its own choices of `data`."""

    data: Annotated[str, common.data_field(common.PLANE_SETS, common.OWN_SETS)] = "moons"
    noise: Annotated[float, common.DATA_NOISE] = 0.2
    seed: Annotated[int, common.SEED] = 0
    points: Annotated[Drawing | None, _Points("Drawing", follows=("data",))] = None
    tool: Annotated[str, Choice("Tool", TOOLS)] = "A"


S = TypeVar("S", bound=Sketched)


def presets(settings: S) -> S:
    """A lab opens on the visitor's own points if the last one showed them."""
    if get_script_run_ctx(suppress_warning=True) is None:
        return settings
    points = last_drawing() if settings.data == "drawn" else None
    return replace(settings, data=st.session_state.get("own_data") or settings.data, points=points)


def own_data(settings: Sketched) -> Hashable:
    """What identifies the visitor's own points, when the settings name them."""
    if settings.data == "yours":
        return st.session_state.get("sent_columns", "nothing")
    return settings.points if settings.data == "drawn" else None


def dataset(settings: Sketched) -> Dataset:
    """The points that the settings name."""
    if settings.data == "drawn":
        return drawing.as_dataset(settings.points or ())
    if settings.data != "yours":
        return common.dataset(settings)
    if "sent_columns" not in st.session_state:
        raise InputError(
            "This link names columns of an uploaded table, and uploads never travel in links. "
            "Load the table under Your data and send two columns here, or choose other data."
        )
    sent: Dataset = st.session_state["sent_columns"]
    return sent


def react(settings: S, event: Event) -> S:
    """Apply a stroke or a drag to the drawing."""
    points = settings.points or ()
    if settings.data != "drawn":
        return settings
    if event.name == "points":
        return replace(settings, points=drawing.move(points, event.index, event.points[0]))
    if event.name != "brush" or settings.tool in ("move", "none"):
        return settings
    if settings.tool == "erase":
        return replace(settings, points=drawing.erase(points, event.points))
    label = drawing.CLASSES.index(settings.tool)
    return replace(settings, points=drawing.add(points, event.points, label))


def with_tool(plot: Plot, settings: Sketched, data: Dataset) -> Plot:
    """The map, with the current tool at work on it if the data is a drawing."""
    if settings.data != "drawn" or settings.tool == "none":
        return plot
    if settings.tool != "move":
        hint = f"{TOOLS[settings.tool]}: click or brush."
        return replace(plot, pointer="brush", pointer_hint=hint)
    places = enumerate(data.X.tolist())
    return replace(
        plot, pointer="", handles=[Handle("points", at, xy, f"Point {at + 1}") for at, xy in places]
    )


def unfinished(settings: Sketched, data: Dataset) -> tuple[Plot, str] | None:
    """The bare canvas and what to add, if there is not yet enough to learn from."""
    try:
        data.require_trainable()
    except InputError as error:
        alt, title = "The points drawn so far.", "Click or brush to draw"
        canvas = plane(title, alt, class_points(data), data.axes, legend=class_keys(data))
        return with_tool(canvas, settings, data), f"{error} Pick the class in the list of tools."
    return None


def _load() -> None:
    if isinstance(file := st.session_state["drawing_file"], UploadedFile):
        withdraw_notices()
        try:
            change(points=drawing.from_file(file.getvalue()))
        except InputError as error:
            notify(markdown_text(str(error)))


def controls(ui: Controls[S]) -> None:
    """The choice of data, and the tools when it is a drawing."""
    settings, points, past = ui.settings, ui.settings.points or (), history()
    ui.show("data", without=() if "sent_columns" in st.session_state else ("yours",))
    st.session_state["own_data"] = settings.data if settings.data in common.OWN_SETS else None
    if settings.data != "drawn":
        return
    past.see(points)
    ui.show("tool", label_visibility="collapsed")
    if len(points) == drawing.MOST_POINTS:
        st.caption(f"The drawing is full at {drawing.MOST_POINTS} points. Erase some to add more.")
    with st.container(key="drawing-tools", horizontal=True, gap="xxsmall", wrap=False):
        st.button("Undo", on_click=lambda: change(points=past.undo()), disabled=not past.before)
        st.button("Redo", on_click=lambda: change(points=past.redo()), disabled=not past.after)
        ui.button("Clear", replace(settings, points=()))
        with st.popover("File"):
            csv = drawing.to_csv(points)
            st.download_button(
                "Download the drawing", csv, "drawing.csv", "text/csv", disabled=not points
            )
            st.file_uploader(
                "Load a drawing", key="drawing_file", on_change=_load, max_upload_size=1
            )
    mount.show_sheet("store-drawing", shelf().order())
