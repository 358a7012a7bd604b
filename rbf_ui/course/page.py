"""A lesson's page: its guided steps, or its full lab if the link asks for that."""

from collections.abc import Sequence

import streamlit as st

from rbf_ui.controls.form import S
from rbf_ui.controls.widgets import notify, take_changes
from rbf_ui.course import address, frame
from rbf_ui.course.address import Address
from rbf_ui.course.card import Card, turns
from rbf_ui.course.contents import STOPS, lesson_file, path, step_ids
from rbf_ui.course.header import dots, link, show_header
from rbf_ui.course.keeping import progress, takeaway
from rbf_ui.course.lab import F, Lab
from rbf_ui.course.lab_view import show_lab
from rbf_ui.course.step_file import steps_of
from rbf_ui.course.step_view import attempt, link_of, show_step
from rbf_ui.course.steps import Verdict
from rbf_ui.player import inbox
from rbf_ui.player.mount import Event


def show_page(lab: Lab[S, F]) -> None:
    """A bare link opens the first step. One with settings or `present` opens the full lab."""
    here = address.current(lab.slug)
    asks_for_lab = "present" in here.link or here.link.keys() & lab.form.fields.keys()
    if not step_ids(lab.slug) or (asks_for_lab and "card" not in here.link):
        show_lab(lab, here)
        return
    opening = frame.begin(here, "step")
    frame.live(lambda: _guide(lab))
    if not opening:
        takeaway.menus()
    frame.end()


def _step_id(here: Address) -> str:
    names = step_ids(here.slug)
    if here.link.get("card", names[0]) not in names:
        notify("The link's `card` names no step of this lesson, so the first one is shown.")
        return names[0]
    return here.link.get("card", names[0])


def _turned(here: Address, name: str, events: Sequence[Event]) -> Address | None:
    """Where Next, Back or a dot leads."""
    if ahead := turns(events):
        place = path().index((here.slug, name)) + ahead
        return here.to(*path()[min(max(place, 0), len(path()) - 1)])
    targets = (Address.parse(event.text) for event in events if event.name == "go")
    return next((it for it in targets if it.slug == here.slug and "card" in it.link), None)


def _guide(lab: Lab[S, F]) -> None:
    here, events, changes = address.current(lab.slug), inbox.take(), take_changes()
    if any(event.name == "present" for event in events):
        here = Address(here.slug, {"card": _step_id(here)} | here.link)
    if target := _turned(here, _step_id(here), events):
        if target.slug != lab.slug:
            address.go(here, target)
        here, events, changes = target, [], {}
    address.follow(here, events)

    steps, stop = steps_of(lab), STOPS[lab.slug]
    step = steps[_step_id(here)]
    tried = attempt(lab, step, lab.form.resolve(step.settings), here.link, changes, events)
    if here.link or link_of(lab, tried):  # a bare link stays bare, which spares Back an entry
        here = Address(lab.slug, here.to(lab.slug, step.id).link | link_of(lab, tried))
    address.write(here)
    place, top = list(steps).index(step.id), st.container()

    def around(verdict: Verdict | None) -> Card:
        before = f"{lab.slug}/{step.id}" in progress.done()
        progress.note(lab.slug, step.id, bool(verdict and verdict.met and not tried.move.passing))
        last, following = place == len(steps) - 1, path()[path().index((lab.slug, step.id)) + 1][0]
        return Card(
            f"Step {place + 1} of {len(steps)}",
            verdict,
            recap=lesson_file(lab.slug)["recap"] if last else (),
            onward=f"Next: {STOPS[following].menu}" if last else "Next",
            done_before=before and verdict is None,
        )

    show_step(lab, step, tried, around, opening=tried.move.settings == tried.start)
    done = progress.done()
    marks = [(here.to(lab.slug, k), it.title, f"{lab.slug}/{k}" in done) for k, it in steps.items()]
    full = Address(lab.slug, lab.form.link(tried.move.settings) | here.to(lab.slug).link)
    with top:
        show_header(here, stop.menu, dots(marks, place), link("Open the full lab", full))
