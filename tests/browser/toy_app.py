"""The player with no lesson behind it: it draws what it is sent, and lists what it heard."""

import time

import numpy as np
import streamlit as st

from rbf_ui.charts.basics import Axis, dots, plot
from rbf_ui.player import mount
from rbf_ui.player.packing import envelope, pack
from rbf_ui.player.scene import Handle, Scene, Timeline

state, link = st.session_state, st.query_params
mount.register([])
mount.preload(report=False, on_loaded=lambda: None)
state.setdefault("heard", [])
state.setdefault("points", [])
state.setdefault("at", [0.5, float(link.get("y", 0.5))])


@st.fragment
def picture():
    events, at = mount.take_events(), None
    time.sleep(float(link.get("delay", 0)) if events else 0)
    for event in events:
        state.heard.append(f"{event.name}{'?' * event.held}")
        at = event.points[0].tolist() if event.name == "knob" else None
        if at and not event.held:
            state.at = at
        if event.name == "brush":
            state.points += event.points.tolist()
        if event.name == "frame":
            state.frame = event.index
    at, setting = at or state.at, "setting" in link
    points = np.reshape(state.points, (-1, 2))
    panel = plot(
        f"{at[0]:.3f} {at[1]:.3f}",
        "A knob and some points.",
        Axis("x", 0, 1),
        Axis("y", 0, 1),
        [dots("point", points[:, 0], points[:, 1])],
        handles=[Handle("knob", 0, at, "Knob")],
        pointer="brush",
    )
    labels = [f"Frame {frame}" for frame in range(41)]
    timeline = Timeline(labels, str(at), "Knack", seconds=40, glide=not setting, setting=setting)
    scene = Scene({"map": panel}, ["map"], " ".join(state.heard) or "nothing", timeline)
    frame = state.get("frame", 20) if setting else None
    mount.show_scene(envelope(pack(scene), frame, bool(events)))


picture()
