"""The form that every page shares: menu, title, controls, picture, explanation, challenges."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from rbf_core.errors import InputError
from rbf_ui import challenges
from rbf_ui.challenges import Facts
from rbf_ui.course.contents import COURSE as ALL
from rbf_ui.course.contents import STOPS, Stop
from rbf_ui.lab import Lab, Picture
from rbf_ui.player import mount
from rbf_ui.player.mount import Event
from rbf_ui.player.packing import envelope
from rbf_ui.player.standalone import standalone_html
from rbf_ui.server import jobs, startup
from rbf_ui.server.caching import SharedCache, remember
from rbf_ui.settings import Changes, Settings, change
from rbf_ui.text import markdown_text

_pictures = SharedCache(64)


@dataclass(frozen=True)
class Prose:
    """A few sentences, their formula, and the functions that really run."""

    text: str
    formula: str
    code: Sequence[Any] = ()


@dataclass
class _OnShow:
    """What the last run of the lab showed, for the parts of the page outside it."""

    payload: bytes = b""
    facts: Facts = field(default_factory=dict)
    whole_page: bool = True
    opening: bool = False  # only the first screen is sent; the browser then asks for the rest


COURSE = tuple(stop for stop in ALL if stop.slug != "curves" and stop.group != "Homework")


def show_page(
    lab: Lab,
    controls: Callable[[Settings, Facts], None],
    prose: Prose,
    extras: Callable[[Settings, Facts], None] | None = None,
) -> None:
    """Run a page. A control reruns only the lab, so the text is not sent again."""
    stop = STOPS[lab.form.slug]
    st.set_page_config(stop.title, Path(__file__).with_name("icon.svg"), layout="wide")
    startup.tune_process()
    mount.register(list(STOPS))
    player, settings = None, lab.form.read()
    # Formulas and tables load scripts of their own, which would hold up the first picture.
    shown = _OnShow(opening=st.context.url is not None and "opened" not in st.session_state)
    st.session_state["opened"] = True
    st.html(f"<style>{_style(settings.present)}</style>")
    mount.preload(report=shown.opening, on_loaded=change)
    _heading(stop, settings)

    @st.fragment
    def run_lab() -> None:
        with jobs.lane():
            current = _run_lab(lab, player, controls, shown)
        if shown.opening:
            return
        st.session_state.pop("notices", None)
        if extras:
            extras(current, shown.facts)
        if challenges.outdated(current) and not shown.whole_page:
            st.rerun()

    run_lab()
    if not shown.opening:
        _below_the_lab(lab, prose, shown)
    shown.whole_page = shown.opening = False


def _below_the_lab(lab: Lab, prose: Prose, shown: _OnShow) -> None:
    stop, settings = STOPS[lab.form.slug], st.session_state["settings"]
    if not settings.present:
        _explain(prose)
    if lab.challenges:
        challenges.show(lab.challenges, settings, shown.facts)
    st.download_button(
        "Save this picture as one HTML file, for slides",
        lambda: standalone_html(stop.title, shown.payload),
        f"rbf-{stop.slug or 'playground'}.html",
        "text/html",
        on_click="ignore",
        disabled=not shown.payload,
    )
    startup.warm_up()


def _run_lab(
    lab: Lab, player: Any, controls: Callable[[Settings, Facts], None], shown: _OnShow
) -> Settings:
    events: list[Event] = []

    def react(settings: Settings) -> Changes:
        events.extend(mount.take_events())
        changes: Changes = {}
        for event in events:
            if event.name != "frame":
                changes |= lab.react(lab.form.changed(settings, changes), event)
            elif 0 <= event.index < len(stops := lab.stops(settings)):
                changes[lab.scrubbed] = stops[event.index]
        return changes

    settings = lab.form.read(react)
    with st.container(key="lab", horizontal=True, gap="medium"):
        with st.container(key="picture", gap="xsmall"):
            with st.container():
                shown.facts, picture = {}, _picture(lab, settings)
            if picture:
                stops = list(lab.stops(settings))
                frame = stops.index(settings[lab.scrubbed]) if stops else None
                echo = any(event.name == "frame" for event in events)
                shown.payload, shown.facts = envelope(picture.packed, frame, echo), picture.facts
                mount.show_scene(shown.payload)
        with st.container(key="controls", width=250, gap="xsmall"):
            controls(settings, shown.facts)
    return settings


def _picture(lab: Lab, settings: Settings) -> Picture | None:
    for notice in dict.fromkeys(st.session_state.get("notices", [])):
        st.warning(notice)
    stops = tuple(lab.stops(settings))
    key = (settings.identity(lab.scrubbed if stops else ""), stops)
    try:
        if (own := lab.private(settings)) is not None:
            return remember("picture", (key, own), lambda: lab.draw(settings))
        return _pictures.get(key, lambda: lab.draw(settings))
    except InputError as error:
        st.error(markdown_text(str(error)))
        return None


@cache
def _style(presenting: bool) -> str:
    names = ["style.css", "presenter.css"] if presenting else ["style.css"]
    sheets = (Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)
    return "".join(sheets)


def _heading(stop: Stop, settings: Settings) -> None:
    carried = {"present": "1"} if settings.present else None
    place = COURSE.index(stop)
    with st.container(gap="xxsmall"):
        if not settings.present:
            with st.container(key="menu", horizontal=True, wrap=False, gap="xxsmall"):
                for other in COURSE:
                    st.page_link(other.script, label=other.menu)
        with st.container(key="heading", horizontal=True, vertical_alignment="center"):
            st.title(stop.title, anchor=False)
            if place > 0:
                before = COURSE[place - 1]
                st.page_link(
                    before.script, label=f"‹ Previous: {before.menu}", query_params=carried
                )
            if place + 1 < len(COURSE):
                after = COURSE[place + 1]
                st.page_link(after.script, label=f"Next: {after.menu} ›", query_params=carried)
            settings.controls("present")
        if not settings.present:
            st.text(stop.lead)


def _explain(prose: Prose) -> None:
    with st.container(key="prose"):
        words, formula = st.columns([3, 2], gap="large", vertical_alignment="center")
        words.header("How it works", anchor=False)
        words.markdown(inspect.cleandoc(prose.text))
        formula.latex(prose.formula)
        code = st.expander("The code that runs", on_change="rerun")
        if code.open:
            sources = (inspect.getsource(function) for function in prose.code)
            code.code("\n\n".join(sources))
