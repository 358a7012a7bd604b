"""The assignments' page: choose one, give a name, do its tasks, hand in."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

import streamlit as st

from rbf_core.errors import InputError
from rbf_ui.controls.widgets import notify, take_changes
from rbf_ui.course import address, frame, stage
from rbf_ui.course.address import Address
from rbf_ui.course.card import Card, turns
from rbf_ui.course.contents import STOPS
from rbf_ui.course.header import dots, link, show_header
from rbf_ui.course.keeping import takeaway
from rbf_ui.course.keeping.book import names_an_upload
from rbf_ui.course.step_view import Attempt, attempt, link_of, show_step
from rbf_ui.course.steps import Verdict
from rbf_ui.homework import assignment_screens as screens
from rbf_ui.homework.assignment import HAND_IN, LONGEST_NAME, Assignment, load_assignment, shipped
from rbf_ui.homework.checking import entry_for, mark
from rbf_ui.homework.task import NO_UPLOADS, digest
from rbf_ui.homework.work import SHELF, STUDENT, Work
from rbf_ui.player import inbox
from rbf_ui.player.markup import tag
from rbf_ui.player.mount import Event
from rbf_ui.player.shelf import shelf
from rbf_ui.server import jobs
from rbf_ui.server.caching import remember
from rbf_ui.text import markdown_text, shortened

SLUG, UPLOADED = "assignment", f"{SHELF}file/"
_shipped = lru_cache(64)(load_assignment)


def _uploaded(content: bytes) -> Assignment:
    """A visitor's file stays out of every shared cache."""

    def read() -> Assignment:
        with jobs.turn("Reading the assignment"):
            return load_assignment(content)

    return remember("uploaded_assignment", content, read)


def _open(name: str) -> Assignment:
    if name in shipped():
        return _shipped(shipped()[name].read_bytes())
    if text := shelf().items.get(UPLOADED + name):
        return _uploaded(text.encode())
    raise InputError("It is neither on this server nor in this browser. Open its file below.")


def _choose(here: Address) -> None:
    choices: dict[str, Assignment] = {}
    for name in [*shipped(), *shelf().under(UPLOADED)]:
        try:
            choices[Address(SLUG, {"file": name}).href] = _open(name)
        except InputError as error:
            notify(markdown_text(f"{name}: {error}"))
    show_header(here, STOPS[SLUG].title, STOPS[SLUG].lead, waits=[SHELF])
    stage.show_notices()
    if not (file := screens.chooser(choices)):
        return
    try:
        name = f"own-{digest(_uploaded(file[1]).title):x}"  # a corrected file replaces the old one
    except InputError as error:
        st.error(markdown_text(f"{file[0]} was not opened. {error}"))
        return
    shelf().put(UPLOADED + name, file[1].decode("utf-8-sig"))
    address.go(here, Address(SLUG, {"file": name}))


def _card(here: Address, cards: Sequence[str], events: Sequence[Event]) -> str:
    """The card to show, after Begin, Back, Next or a dot."""
    for event in events:
        if event.name == "name":
            return cards[1]
        target = Address.parse(event.text)
        if event.name == "go" and target.link.get("file") == here.link["file"]:
            return card if (card := target.link.get("card", "")) in cards else ""
    place = cards.index(card) if (card := here.link.get("card", "")) in cards else 0
    return cards[min(max(place + turns(events), 0), len(cards) - 1)]


def _take_in(work: Work, key: str, events: Sequence[Event]) -> Attempt[Any]:
    """Keep what the student has just done to a task.

    The page's link names only the task, so no address in the history can undo later work.
    """
    task, changes = work.assignment.tasks[key], take_changes()
    so_far = partial(attempt, task.lab, task.step, task.start(work.student), work.link(key))
    tried = so_far(changes, [event for event in events if event.name != "solve"])
    if names_an_upload(task.lab, tried.move.settings):
        notify(f"The data stays as it was: {NO_UPLOADS}.")
        return so_far({}, [])
    if changes or events:  # two tabs that merely show a task must not write by turns
        work.keep(key, link_of(task.lab, tried))
    return tried


def _show_task(work: Work, key: str, events: Sequence[Event]) -> None:
    task, keys = work.assignment.tasks[key], list(work.assignment.tasks)
    tried = _take_in(work, key, events)

    def around(verdict: Verdict | None) -> Card:
        if not tried.move.passing:
            work.note(key, bool(verdict and verdict.met))
        place, onward = keys.index(key) + 1, "Hand in" if key == keys[-1] else "Next"
        return Card(f"Task {place} of {len(keys)}", verdict, onward=onward, shows_how=False)

    show_step(task.lab, task.step, tried, around)


def _leave_task(work: Work, key: str, events: Sequence[Event]) -> None:
    """An answer arrives together with Next, if that was pressed straight after typing."""
    before, task = work.link(key), work.assignment.tasks[key]
    _take_in(work, key, events)
    if work.link(key) != before:
        entry = entry_for(task, work.student, work.link(key))
        work.note(key, mark(task, work.student, entry).is_done)


def _at(here: Address, card: str) -> Address:
    return Address(SLUG, here.link | {"card": card})


def _header(work: Work, here: Address) -> None:
    tasks, card, at = work.assignment.tasks, here.link["card"], partial(_at, here)
    marks = [(at(key), task.step.title, work.is_done(key)) for key, task in tasks.items()]
    now = list(tasks).index(card) if card in tasks else -1
    # On a shared computer, the next student must see whose work this is.
    whose = link(shortened(work.student, 20), at(""), ".rbf-whose") if card else None
    handing = link("Hand in", at(HAND_IN)) if card in tasks else None
    beside = tag("div.rbf-tasks", dots(marks, now) if work.student else None, whose)
    show_header(here, work.assignment.title, beside, handing, waits=[SHELF])


def _signed_in(assignment: Assignment, events: Sequence[Event]) -> Work:
    """The work of whoever gave their name last."""
    for event in events:
        if event.name == "name":
            shelf().put(STUDENT, " ".join(event.text.split())[:LONGEST_NAME] or None)
    return Work(assignment, shelf().items.get(STUDENT, ""))


def _work_on(assignment: Assignment, here: Address, events: Sequence[Event]) -> None:
    work, before = _signed_in(assignment, events), here.link.get("card", "")
    card = _card(here, ["", *assignment.tasks, HAND_IN], events) if work.student else ""
    if card != before or any(event.name in ("go", "present") for event in events):
        if work.student and before in assignment.tasks:
            _leave_task(work, before, events)
        address.follow(here, [it for it in events if it.name != "go" or card == before])
        events, _ = [], take_changes()
    here = Address(SLUG, here.to(SLUG).link | {"file": here.link["file"], "card": card})
    address.write(Address(SLUG, {key: text for key, text in here.link.items() if text}))
    top = st.container()
    if card in assignment.tasks:
        _show_task(work, card, events)
    else:
        st.session_state.pop("shown", None)
        if card:
            screens.hand_in(work, partial(_at, here))
        else:
            screens.welcome(work)
    with top:
        _header(work, here)


def _page() -> None:
    here = address.current(SLUG)
    known = shelf().ask(SHELF) or st.context.url is None
    if not known:  # work that the browser is about to tell of must not be overwritten
        show_header(here, STOPS[SLUG].title, "", waits=[SHELF])
        return
    events = inbox.take()
    if name := here.link.get("file"):
        try:
            assignment = _open(name)
        except InputError as error:
            notify(markdown_text(f"The link's assignment cannot be opened. {error}"))
        else:
            _work_on(assignment, here, events)
            return
    address.follow(here, events)
    address.write(here)
    st.session_state.pop("shown", None)
    _choose(here)


def show_assignments() -> None:
    """The page."""
    here = address.current(SLUG)
    last = st.session_state.get("address")
    shelf().ask(SHELF, again=last is None or last.slug != SLUG)
    opening = frame.begin(here, "step")
    frame.live(_page)
    if not opening and "file" in here.link:
        takeaway.menus()
    frame.end()
