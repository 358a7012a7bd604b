"""The player as a Streamlit component."""

import gzip
import json
import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import streamlit as st
import streamlit.components.v1 as components

from rbf_core.arrays import Floats
from rbf_ui.player.scripts import player_script, plotly_script, read

KEY = "player"


@dataclass(frozen=True)
class Event:
    """A released handle, a "click", a "brush" stroke, or a "frame" that was scrubbed to."""

    name: str
    index: int
    points: Floats  # (N, 2), in data coordinates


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


def register(pages: list[str]) -> Any:
    """Serve the player's files from this server, and return the function that mounts it."""
    folder, files = _published()
    # Only a v1 component can serve a folder that lies outside the app's own.
    served = components.declare_component("scripts", path=folder.name).name
    setup = {name: f"component/{served}/{file.name}" for name, file in files.items()}
    script = read("bootstrap.js").replace("SETUP", json.dumps({**setup, "pages": pages}))
    return st.components.v2.component("rbf_player", js=script, isolate_styles=False)


def preload(mount: Any, report: bool, on_loaded: Callable[[], None]) -> None:
    """Have the browser fetch the player and plotly.js while the first scene is computed."""
    request = {"report": time.time()} if report else None  # only new data makes it act again
    mount(key="preload", data=request, on_loaded_change=on_loaded)


def show(mount: Any, payload: bytes) -> None:
    """Put the player on the page."""
    mount(key=KEY, data=payload, on_events_change=_receive)


def _receive() -> None:
    state = st.session_state
    for sent in state[KEY].get("events") or []:
        if sent["id"] > state.get("last_event", 0):
            state["last_event"] = sent["id"]
            points = np.array(sent["points"], dtype=float).reshape(-1, 2)
            if np.isfinite(points).all():
                state.setdefault("events", []).append(Event(sent["name"], sent["index"], points))


def take_events() -> list[Event]:
    """What the viewer did in the player since the last call."""
    return list(st.session_state.pop("events", []))
