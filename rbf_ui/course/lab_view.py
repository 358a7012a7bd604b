"""The full lab: every control beside the whole picture, then the formula and the code."""

import inspect
import textwrap

import streamlit as st

from rbf_ui.controls.form import S
from rbf_ui.controls.widgets import PICTURE, Controls, notify, take_changes
from rbf_ui.course import address, frame, stage
from rbf_ui.course.address import Address
from rbf_ui.course.contents import LABS, STOPS, path, step_ids
from rbf_ui.course.header import link, show_header
from rbf_ui.course.keeping import progress, takeaway
from rbf_ui.course.lab import F, Lab
from rbf_ui.player import inbox
from rbf_ui.player.markup import Html
from rbf_ui.server import jobs


def _actions(here: Address) -> list[Html]:
    if here.presenting:
        at = LABS.index(STOPS[here.slug])
        before, after = LABS[max(0, at - 1) : at], LABS[at + 1 : at + 2]
        return [
            *(link(f"‹ Previous: {stop.menu}", here.to(stop.slug)) for stop in before),
            *(link(f"Next: {stop.menu} ›", here.to(stop.slug)) for stop in after),
        ]
    if not here.slug:
        if place := progress.place():
            return [link(f"Continue: {STOPS[place[0]].menu}", here.to(*place), ".rbf-primary")]
        return [link("Start the course", here.to(*path()[1]), ".rbf-primary")]
    return [link("Take the guided steps", here.to(here.slug))] if step_ids(here.slug) else []


def _explain(lab: Lab[S, F]) -> None:
    with st.container(key="prose"):
        formula, notes = st.columns([2, 3], gap="large", vertical_alignment="center")
        formula.latex(lab.formula)
        notes.markdown(inspect.cleandoc(lab.notes))
        code = st.expander("The code that runs", on_change="rerun")
        if code.open:
            sources = (textwrap.dedent(inspect.getsource(function)) for function in lab.code)
            code.code("\n\n".join(sources))


def show_lab(lab: Lab[S, F], here: Address) -> None:
    """A control reruns only the lab, so the text around it is not sent again."""
    opening, stop = frame.begin(here), STOPS[lab.slug]
    show_header(here, stop.title, stop.lead, *_actions(here))
    shown: list[tuple[Controls[S], F | None]] = []

    def picture() -> None:
        now, events = address.current(lab.slug), inbox.take()
        address.follow(now, events)
        given = now.link if now.link.keys() & lab.form.fields else lab.first
        settings, notices = lab.form.parse(given)
        for notice in notices:
            notify(notice)
        move = stage.apply(lab, settings, take_changes(), events)
        mode = {"present": str(int(now.presenting))}
        address.write(Address(lab.slug, lab.form.link(move.settings) | mode))
        before = shown[0][0].settings if shown else move.settings
        shown[:] = [(Controls(lab.form, move.settings, quiet=lab.quiet), stage.show(lab, move))]
        if lab.form.differences(before, move.settings).keys() - lab.quiet:
            st.rerun()  # the picture ran alone, and the controls are out of date

    def instrument() -> None:
        shown.clear()
        with st.container(key="lab", horizontal=True, gap="medium"):
            (st.fragment(jobs.lane()(picture), key=PICTURE) if lab.quiet else picture)()
            with st.container(key="controls", width=250, gap="xsmall"):
                lab.controls(*shown[0])

    frame.live(instrument, lambda: lab.below(*shown[0]))
    if not opening:
        takeaway.menus()
        if not here.presenting:
            _explain(lab)
    frame.end()
