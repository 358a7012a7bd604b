"""The lab book's page: list, compare, reopen, save, load and report."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import streamlit as st

from rbf_core.errors import InputError
from rbf_ui.controls.widgets import notify
from rbf_ui.course import address, frame, stage
from rbf_ui.course.contents import STOPS
from rbf_ui.course.header import show_header
from rbf_ui.course.keeping.book import (
    LONGEST_REMARK,
    MOST_ENTRIES,
    MOST_MEGABYTES,
    SHELF,
    Book,
    Entry,
    load_book,
)
from rbf_ui.homework import book_view
from rbf_ui.homework.small_files import file_box
from rbf_ui.player import inbox, mount
from rbf_ui.player.mount import Event
from rbf_ui.player.shelf import shelf
from rbf_ui.text import markdown_text


def _entries() -> dict[str, Entry]:
    """Oldest first. Something unreadable stays in the browser, for a release that can read it."""
    found = []
    for text in shelf().under(SHELF).values():
        with suppress(ValueError):
            found.append(Entry.read(json.loads(text)))
    return {entry.id: entry for entry in sorted(found, key=lambda entry: entry.added)}


def _keep(entry: Entry) -> None:
    shelf().put(SHELF + entry.id, entry.to_json())


def _load(name: str, content: bytes) -> None:
    """A file adds to the book. Where it has another version of an entry, both are kept."""
    own = _entries()
    try:
        new: dict[str, Entry] = {}
        for entry in load_book(content).entries:
            twin = replace(entry, id=hashlib.sha256(entry.to_json().encode()).hexdigest()[:16])
            added = twin if (own | new).get(entry.id, entry) != entry else entry
            new[added.id] = added
        if len(own | new) > MOST_ENTRIES:
            raise InputError(f"The book would pass its limit of {MOST_ENTRIES} entries.")
    except InputError as error:
        notify(markdown_text(f"{name} was not loaded, and your lab book is as it was. {error}"))
        return
    for entry in new.values():
        _keep(entry)
    st.session_state["loaded"] = f"New entries from {name}: {len(new.keys() - own.keys())}."


def _edit(event: Event, chosen: set[str]) -> None:
    action, _, about = event.name.partition(" ")
    if not (entry := _entries().get(about or event.text)):
        return
    if action == "remark":
        _keep(replace(entry, remark=event.text[:LONGEST_REMARK]))
    elif action == "compare":
        chosen ^= {entry.id}
    elif action == "remove":
        shelf().put(SHELF + entry.id, None)
        st.session_state.setdefault("removed", []).append(entry)


def _files(entries: Sequence[Entry], chosen: set[str], known: bool) -> None:
    book, url = Book(entries), st.context.url or "http://localhost:8501/"
    with st.container(horizontal=True, gap="xsmall"):
        # Not made on demand: Streamlit forgets such a file at the rerun that a remark causes.
        for label, content, file in (
            ("Save as a file", book.to_json(), "lab-book.json"),
            ("Export a report", book_view.report(book, chosen, url), "lab-book.html"),
        ):
            st.download_button(label, content, file, on_click="ignore", disabled=not entries)
        with st.popover("Load a file", disabled=not known):
            file_box("A saved lab book or a hand-in", "book_file", MOST_MEGABYTES, _load)
        if removed := st.session_state.get("removed"):
            full = len(entries) >= MOST_ENTRIES
            st.button("Undo the removal", on_click=lambda: _keep(removed.pop()), disabled=full)


def show_lab_book() -> None:
    """The page."""
    state, here = st.session_state, address.current("lab_book")
    known = shelf().ask(SHELF, again=state.get("address") != here)  # another tab may have added
    events, chosen = inbox.take(), state.setdefault("compared", set())
    for event in events:
        _edit(event, chosen)
    address.follow(here, events)
    address.write(here)
    frame.begin(here)
    show_header(here, STOPS[here.slug].title, STOPS[here.slug].lead, waits=[SHELF])
    st.html(f"<style>{book_view.STYLE}</style>")
    with stage.show_notices():
        if loaded := state.pop("loaded", None):
            st.toast(markdown_text(loaded))
    entries = list(_entries().values())
    _files(entries, chosen, known)
    if entries:
        mount.show_sheet("book", book_view.editable(entries, chosen))
    elif known or st.context.url is None:
        st.info("Nothing is here yet. Press **Add to lab book** above any picture.")
    frame.end()
