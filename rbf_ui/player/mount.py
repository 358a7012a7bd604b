"""The player as a Streamlit component."""

import gzip
import json
import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import streamlit as st
import streamlit.components.v1 as components

from rbf_core.arrays import Floats
from rbf_ui.player.packing import headed
from rbf_ui.player.scripts import bootstrap_script, player_script, plotly_script

PLAYER = "player"


@dataclass(frozen=True)
class Event:
    """A handle, a "click", a "brush" stroke, a scrubbed "frame", or a sheet's button."""

    name: str
    index: int = 0
    points: Floats = field(default_factory=lambda: np.zeros((0, 2)))  # in data coordinates
    text: str = ""
    held: bool = False  # the hand is still moving


@st.cache_resource(show_spinner=False, validate=lambda kept: kept[1]["plotly"].is_file())
def _published() -> tuple[TemporaryDirectory[str], dict[str, Path]]:
    """The scripts as files. Streamlit would compress plotly.js anew for every visitor."""
    folder, files = TemporaryDirectory(prefix="rbf-playground-"), {}
    for name, content, suffix in (
        ("player", player_script().encode(), "js"),
        ("plotly", gzip.compress(plotly_script(), 6, mtime=0), "js.gz"),
    ):
        # Browsers keep these files, so their names change whenever their content does.
        files[name] = Path(folder.name) / f"{name}-{zlib.crc32(content):x}.{suffix}"
        files[name].write_bytes(content)
    return folder, files


def register(pages: list[str]) -> None:
    """Serve the player's files from this server. Each full run does this first."""
    folder, files = _published()
    # Only a v1 component can serve a folder that lies outside the app's own.
    served = components.declare_component("scripts", path=folder.name).name
    setup = {name: f"component/{served}/{file.name}" for name, file in files.items()}
    script = bootstrap_script().replace("SETUP", json.dumps({**setup, "pages": pages}))
    mount = st.components.v2.component("rbf_player", js=script, isolate_styles=False)
    st.session_state["mount"] = mount


def preload(report: bool, on_loaded: Callable[[], None]) -> None:
    """Have the browser fetch the player and plotly.js while the first scene is computed."""
    request = {"report": time.time() if report else 0}  # only new data makes it act again
    st.session_state["mount"](key="preload", data=request, on_loaded_change=on_loaded)


def _show(key: str, data: object) -> None:
    st.session_state["mount"](key=key, data=data, on_events_change=partial(_receive, key))


def show_scene(payload: bytes) -> None:
    """Put the player on the page, and tell it which of its events have arrived."""
    state = st.session_state
    header = {"seen": state.get(_counter(PLAYER), 0), "passing": state.pop("hand_moves", False)}
    _show(PLAYER, headed(header, payload))


def show_sheet(key: str, html: str) -> None:
    """Put HTML on the page. Its links, buttons and forms with a `data-send` come back as events."""
    _show(key, {"html": str(html)})


def _counter(key: str) -> str:
    """Where the last event's number is kept. The player counts its own; the sheets share one."""
    return "last_player_event" if key == PLAYER else "last_event"


def _receive(key: str) -> None:
    state, last = st.session_state, _counter(key)
    for sent in state[key].get("events") or []:
        if sent["id"] > state.get(last, 0):
            state[last] = sent["id"]
            points = np.array(sent.get("points", []), dtype=float).reshape(-1, 2)
            text, held = str(sent.get("text", "")), bool(sent.get("held"))
            state["hand_moves"] = held
            if np.isfinite(points).all():
                event = Event(sent["name"], sent.get("index", 0), points, text, held)
                state.setdefault("events", []).append(event)


def take_events() -> list[Event]:
    """What the viewer did in the browser since the last call."""
    return list(st.session_state.pop("events", []))
