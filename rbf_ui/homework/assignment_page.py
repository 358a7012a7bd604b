"""The assignments' page: choose one, give a name, do its tasks, hand in."""

from collections.abc import Sequence
from functools import lru_cache

import streamlit as st

from rbf_core.errors import InputError
from rbf_ui.controls.widgets import notify, take_changes
from rbf_ui.course import address, frame, stage
from rbf_ui.course.address import Address
from rbf_ui.course.card import Card, turns
from rbf_ui.course.contents import STOPS
from rbf_ui.course.header import dots, link, show_header
from rbf_ui.course.keeping import takeaway
from rbf_ui.course.step_view import attempt, link_of, show_step
from rbf_ui.course.steps import Verdict
from rbf_ui.homework import assignment_screens as screens
from rbf_ui.homework.assignment import LONGEST_NAME, Assignment, digest, load_assignment, shipped
from rbf_ui.homework.work import SHELF, STUDENT, Work
from rbf_ui.player import inbox
from rbf_ui.player.markup import Html
from rbf_ui.player.mount import Event
from rbf_ui.player.shelf import shelf
from rbf_ui.server import jobs
from rbf_ui.server.caching import remember
from rbf_ui.text import markdown_text

SLUG, HAND_IN, UPLOADED = "assignment", "hand-in", f"{SHELF}file/"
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
    choices: dict[str, str] = {}
    for name in [*shipped(), *shelf().under(UPLOADED)]:
        try:
            choices[name] = _open(name).title
        except InputError as error:
            notify(markdown_text(f"{name}: {error}"))
    show_header(here, STOPS[SLUG].title, STOPS[SLUG].lead, waits=[SHELF])
    stage.show_notices()
    if not (
        file := screens.chooser({Address(SLUG, {"file": k}).href: it for k, it in choices.items()})
    ):
        return
    try:
        name = f"own-{digest(_uploaded(file[1]).title):x}"  # a corrected file replaces the old one
    except InputError as error:
        st.error(markdown_text(f"{file[0]} was not opened. {error}"))
        return
    shelf().put(UPLOADED + name, file[1].decode("utf-8-sig"))
    address.go(here, Address(SLUG, {"file": name}))


def _card(here: Address, cards: Sequence[str], events: Sequence[Event]) -> str:
    """The card to show, after Back, Next or a dot."""
    for event in events:
        target = Address.parse(event.text)
        if event.name == "go" and target.link.get("file") == here.link["file"]:
            return target.link.get("card", "")
    place = cards.index(card) if (card := here.link.get("card", "")) in cards else 0
    return cards[min(max(place + turns(events), 0), len(cards) - 1)]


def _do_task(work: Work, here: Address, events: Sequence[Event]) -> None:
    key = here.link["card"]
    task, keys = work.assignment.tasks[key], list(work.assignment.tasks)
    # The link names only the task, so no address in the history can undo later work.
    start, asked = task.start(work.student), [it for it in events if it.name != "solve"]
    tried = attempt(task.lab, task.step, start, work.link(key), take_changes(), asked)

    def around(verdict: Verdict | None) -> Card:
        if not tried.move.passing:
            work.keep(key, link_of(task.lab, tried), bool(verdict and verdict.met))
        place, onward = keys.index(key) + 1, "Hand in" if key == keys[-1] else "Next"
        return Card(f"Task {place} of {len(keys)}", verdict, onward=onward, shows_how=False)

    show_step(task.lab, task.step, tried, around)


def _header(work: Work, here: Address) -> None:
    def at(card: str) -> Address:
        return Address(SLUG, here.link | {"card": card})

    tasks, card = work.assignment.tasks, here.link["card"]
    marks = [(at(key), task.step.title, work.is_done(key)) for key, task in tasks.items()]
    beside = (
        dots(marks, list(tasks).index(card) if card in tasks else -1) if work.student else Html()
    )
    handing = link("Hand in", at(HAND_IN)) if work.student and card != HAND_IN else None
    show_header(here, work.assignment.title, beside, handing, waits=[SHELF])


def _work_on(assignment: Assignment, here: Address, events: Sequence[Event]) -> None:
    for event in events:
        if event.name == "name" and (name := " ".join(event.text.split())[:LONGEST_NAME]):
            shelf().put(STUDENT, name)
            events = [Event("next")]
    work, before = Work(assignment, shelf().items.get(STUDENT, "")), here.link.get("card", "")
    cards = ["", *assignment.tasks, HAND_IN]
    card = _card(here, cards, events) if work.student else ""
    if card != before:
        events, _ = [], take_changes()
    address.follow(here, events)
    here = Address(SLUG, here.to(SLUG).link | {"file": here.link["file"], "card": card})
    address.write(Address(SLUG, {key: text for key, text in here.link.items() if text}))
    top = st.container()
    if card in assignment.tasks:
        _do_task(work, here, events)
    else:
        st.session_state.pop("shown", None)
        (screens.hand_in if card else screens.welcome)(work)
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
