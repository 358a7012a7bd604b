"""Drawing your own points, on the Playground and in the width lab."""

from typing import Any

import streamlit as st

from rbf_core.data import drawing
from rbf_core.data.datasets import Dataset
from rbf_core.data.drawing import Drawing
from rbf_core.errors import InputError
from rbf_ui.charts.maps import SIGNS, class_keys, class_points, plane
from rbf_ui.fields import Choice, Field
from rbf_ui.lab import Picture
from rbf_ui.player.mount import Event
from rbf_ui.player.scene import BESIDE_MAP, Handle, Scene
from rbf_ui.settings import Changes, Settings, change
from rbf_ui.text import markdown_text

UNDO_STEPS = 30
TOOLS = {
    **{letter: f"{sign} Paint class {letter}" for letter, sign in zip("ABCDE", SIGNS, strict=True)},
    "move": "Move points",
    "erase": "Erase points",
}


class _Points(Field):
    """The drawing, or None while other data is on show."""

    def parse(self, text: str) -> Drawing:
        return drawing.decode(text)

    def format(self, value: Drawing | None) -> str:
        return "" if value is None else drawing.encode(value)


FIELDS = (
    _Points("points", "Drawing", None, follows=("data",)),
    Choice("tool", "Tool", "A", options=TOOLS),
)


def presets(known: Changes) -> Changes:
    """A page opens on the visitor's own points if the last page showed them."""
    if "data" in known:
        return {"points": st.session_state.get("drawing", ())} if known["data"] == "drawn" else {}
    return {"data": st.session_state["own_data"]} if st.session_state.get("own_data") else {}


def keep(settings: Settings) -> None:
    """Hold the drawing in the session for the other page, and its past for Undo."""
    state = st.session_state
    state["own_data"] = settings.data if settings.data in ("drawn", "yours") else None
    if settings.data == "drawn" and settings.points != (before := state.get("drawing", ())):
        state["undo"] = [*state.get("undo", []), before][-UNDO_STEPS:]
        state["drawing"] = settings.points


def react(settings: Settings, event: Event) -> Changes:
    """Apply a stroke or a drag to the drawing."""
    if settings.data != "drawn":
        return {}
    if event.name == "point":
        return {"points": drawing.move(settings.points, event.index, event.points[0])}
    if event.name != "brush" or settings.tool == "move":
        return {}
    if settings.tool == "erase":
        return {"points": drawing.erase(settings.points, event.points)}
    label = drawing.CLASSES.index(settings.tool)
    return {"points": drawing.add(settings.points, event.points, label)}


def pointer(settings: Settings, data: Dataset) -> dict[str, Any]:
    """The panel options that let the current tool work on a map."""
    if settings.data != "drawn":
        return {}
    if settings.tool != "move":
        return {"pointer": "brush", "pointer_hint": f"{TOOLS[settings.tool]}: click or brush."}
    places = enumerate(data.X.tolist())
    return {"handles": [Handle("point", at, (x, y), f"Point {at + 1}") for at, (x, y) in places]}


def unfinished(settings: Settings, data: Dataset) -> Picture | None:
    """The bare canvas and what to add, if there is not yet enough to learn from."""
    try:
        data.require_trainable()
    except InputError as error:
        options = {"legend": class_keys(data), **pointer(settings, data)}
        alt, title = "The points drawn so far.", "Click or brush to draw"
        canvas = plane(title, alt, class_points(data), data.axes, **options)
        return Picture.of(
            Scene(
                {"map": canvas},
                ["map ."],
                f"{error} Pick the class in the list of tools.",
                columns=BESIDE_MAP,
            )
        )
    return None


def _undo() -> None:
    st.session_state["drawing"] = before = st.session_state["undo"].pop()
    change(points=before)


def _load() -> None:
    if file := st.session_state["drawing_file"]:
        try:
            change(points=drawing.from_file(file.getvalue()))
        except InputError as error:
            st.session_state.setdefault("notices", []).append(markdown_text(str(error)))


def controls(settings: Settings) -> None:
    """The tools, when the data is a drawing."""
    keep(settings)
    if settings.data != "drawn":
        return
    settings.controls("tool", label_visibility="collapsed")
    if len(settings.points) == drawing.MOST_POINTS:
        st.caption(f"The drawing is full at {drawing.MOST_POINTS} points. Erase some to add more.")
    with st.container(horizontal=True, gap="xsmall"):
        st.button("Undo", on_click=_undo, disabled=not st.session_state.get("undo"))
        st.button("Clear", on_click=change, kwargs={"points": ()}, disabled=not settings.points)
        with st.popover("File"):
            csv = drawing.to_csv(settings.points)
            st.download_button(
                "Download the drawing", csv, "drawing.csv", "text/csv", disabled=not settings.points
            )
            st.file_uploader(
                "Load a drawing", key="drawing_file", on_change=_load, max_upload_size=1
            )
