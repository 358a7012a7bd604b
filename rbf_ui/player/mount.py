"""The player as a Streamlit component."""

import json
import zlib
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
import streamlit as st
import streamlit.components.v1 as components

from rbf_core.arrays import Floats

WEB = Path(__file__).parent / "web"
PLOTLY = Path(str(getattr(find_spec("plotly"), "origin", ""))).parent / "package_data"
KEY = "player"


@dataclass(frozen=True)
class Event:
    """A released handle, a "click", a "brush" stroke, or a "frame" that was scrubbed to."""

    name: str
    index: int
    points: Floats  # (N, 2), in data coordinates


@cache
def read(name: str) -> str:
    """One of the player's files."""
    return (WEB / name).read_text(encoding="utf-8")


@cache
def modules() -> dict[str, str]:
    """The player's JavaScript by file name, starting with the module that imports the others."""
    names = sorted(path.name for path in WEB.glob("*.js") if path.name != "bootstrap.js")
    return {name: read(name) for name in ("player.js", *names)}


@cache
def _folders() -> dict[str, Path]:
    # Browsers keep these files, so their addresses change whenever their content does.
    code = zlib.crc32("".join([*modules().values(), read("player.css")]).encode())
    return {f"player-{code:x}": WEB, f"plotly-{version('plotly')}": PLOTLY}


def register(pages: list[str]) -> Any:
    """Serve the player's files from this server, and return the function that mounts it."""
    # Only a v1 component can serve a folder that lies outside the app's own.
    player, plotly = (
        components.declare_component(name, path=folder).name for name, folder in _folders().items()
    )
    setup = {
        "pages": pages,
        "modules": [f"component/{player}/{name}" for name in modules()],
        "styles": f"component/{player}/player.css",
        "plotly": f"component/{plotly}/plotly.min.js",
    }
    script = read("bootstrap.js").replace("SETUP", json.dumps(setup))
    return st.components.v2.component("rbf_player", js=script, isolate_styles=False)


def preload(mount: Any) -> None:
    """Have the browser fetch the player and plotly.js while the first scene is computed."""
    mount(key="preload")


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
