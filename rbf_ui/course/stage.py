"""The live picture: what the visitor did becomes settings, and the settings become a scene."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Generic

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from rbf_core.errors import InputError
from rbf_ui.controls.form import Changes, S
from rbf_ui.course import scenes
from rbf_ui.course.lab import F, Lab
from rbf_ui.course.steps import Step
from rbf_ui.player import mount
from rbf_ui.player.mount import Event
from rbf_ui.player.packing import envelope
from rbf_ui.text import markdown_text


@dataclass(frozen=True)
class Move(Generic[S]):
    """The settings after what the visitor did."""

    settings: S
    passing: S | None = None  # under a hand that is still moving: drawn, but not kept
    scrubbed: bool = False


@dataclass(frozen=True)
class Shown(Generic[S, F]):
    """What is on screen, for Export and the lab book."""

    lab: Lab[S, F]
    settings: S
    step: Step | None
    figures: F | None
    payload: bytes


def _asked(lab: Lab[S, F], settings: S, event: Event) -> Changes:
    if event.name == "frame":
        scrubber = lab.scrubber(settings)
        known = scrubber is not None and 0 <= event.index < len(scrubber.stops)
        return {scrubber.key: scrubber.stops[event.index]} if scrubber and known else {}
    if event.name == "slide":
        key, _, text = event.text.partition("=")
        with suppress(KeyError, ValueError):  # a slider of the page before
            return {key: lab.form.fields[key].parse(text)}
    if len(event.points):
        return lab.form.differences(settings, lab.react(settings, event))
    return {}


def apply(
    lab: Lab[S, F],
    settings: S,
    changes: Changes,
    events: Sequence[Event],
    locked: Collection[str] = (),
) -> Move[S]:
    """Apply what the widgets asked for, then what happened in the picture."""
    fixed = {key: getattr(settings, key) for key in locked}

    def changed(old: S, asked: Changes) -> S:
        return replace(lab.form.changed(old, {**asked, **fixed}), **fixed) if asked else old

    settings = changed(settings, changes)
    for event in events:
        if not event.held:
            settings = changed(settings, _asked(lab, settings, event))
    moving = bool(events) and events[-1].held and not changes
    passing = changed(settings, _asked(lab, settings, events[-1])) if moving else None
    return Move(settings, passing, any(event.name == "frame" for event in events))


def show_notices() -> DeltaGenerator:
    """A notice stands until the address changes. Their box keeps what follows it in its place."""
    state, box = st.session_state, st.container()
    where, standing = state.get("standing_notices", (None, []))
    notices = state.pop("notices", None) or (standing if where == state["address"] else [])
    state["standing_notices"] = state["address"], notices
    for notice in dict.fromkeys(notices):
        box.warning(notice)
    return box


def show(
    lab: Lab[S, F], move: Move[S], step: Step | None = None, opening: bool = False
) -> F | None:
    """Put the picture on the page, or the reason why there is none, and give its results."""
    settings, state = move.passing or move.settings, st.session_state
    state.pop("shown", None)
    with st.container(key="picture", gap="xsmall"):
        with show_notices():
            try:
                scene = scenes.packed(lab, settings, step, move.passing is not None, opening)
            except InputError as error:
                st.error(markdown_text(str(error)))
                return None
        payload = envelope(scene.content, lab.frame(settings), move.scrubbed)
        mount.show_scene(payload)
    figures = lab.figures_at(settings, scene.figures)
    state["shown"] = Shown(lab, settings, step, figures, payload)
    return figures
