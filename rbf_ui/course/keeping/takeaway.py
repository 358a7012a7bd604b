"""The two menus on every picture: Add to lab book, and Export."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from rbf_core.errors import InputError
from rbf_ui.controls.form import S
from rbf_ui.course.contents import STOPS
from rbf_ui.course.keeping import book, exports
from rbf_ui.course.keeping.book import Entry
from rbf_ui.course.lab import F
from rbf_ui.course.scenes import sentence_of
from rbf_ui.course.stage import Shown
from rbf_ui.course.steps import values_of
from rbf_ui.player import inbox, mount
from rbf_ui.player.markup import joined, tag
from rbf_ui.player.mount import Event
from rbf_ui.player.shelf import shelf
from rbf_ui.player.standalone import standalone_html
from rbf_ui.text import markdown_text


def _entry_on_upload(shown: Shown[S, F]) -> Entry:
    """Only the settings and the scores are kept. A result in words could quote the table."""
    lab, entry = shown.lab, Entry.of(shown.lab, shown.settings, shown.figures)
    values = values_of(shown.settings, shown.figures)
    words = {it.label for key, it in lab.figures.items() if isinstance(values.get(key), str)}
    numbers = {label: text for label, text in entry.numbers.items() if label not in words}
    return replace(entry, numbers=numbers, caption="Of a table, only the scores are kept.")


def _entry(shown: Shown[S, F], snapshot: Event) -> Entry:
    """The frame that the browser's snapshot shows."""
    lab, settings, step = shown.lab, shown.settings, shown.step
    if book.names_an_upload(lab, settings):
        return _entry_on_upload(shown)
    picture, figures = lab.draw(settings), shown.figures
    labels = picture.timeline.labels if picture.timeline else [""]
    if (frame := lab.frame(settings)) is None:
        frame = min(snapshot.index, len(labels) - 1)
    caption = exports.text_at(sentence_of(lab, settings, picture, step), frame)
    if len(picture.figures) > 1:
        figures = picture.figures[frame]
    elif labels[frame] != labels[-1]:
        caption += f" The picture shows “{labels[frame]}”; the numbers are those at the end."
    entry = Entry.of(lab, settings, figures, asked=step.answer if step else "")
    title = f"{entry.title}: {step.title}" if step else entry.title
    return entry.described(title, caption).pictured(snapshot.text)


def _add(shown: Shown[S, F]) -> None:
    """Keep the picture, if the form was just sent."""
    snapshot = [Event("snapshot", -1), *inbox.take("snapshot")][-1]
    for event in inbox.take("add"):
        if len(shelf().under(book.SHELF)) >= book.MOST_ENTRIES:
            raise InputError(f"The lab book is full at {book.MOST_ENTRIES} entries. Remove some.")
        entry = replace(_entry(shown, snapshot), remark=event.text[: book.LONGEST_REMARK])
        if not entry.fits:
            raise InputError("This picture's link is too long for the lab book.")
        shelf().put(book.SHELF + entry.id, entry.to_json())
        st.session_state["added"] = entry.id, shown.payload


def _add_form(shown: Shown[S, F]) -> None:
    shelf().ask(book.SHELF)  # for its count, which the browser keeps up to date from here on
    last, payload = st.session_state.get("added", ("", b""))
    said = f"Added. {shelf().trouble}" if payload == shown.payload else ""
    box = tag("textarea", id="remark", rows="3", maxlength=str(book.LONGEST_REMARK))
    form = tag(
        "form.rbf-remark",
        tag("label", "Your remark", **{"for": "remark"}),
        box,
        tag("button.rbf-button.rbf-primary", "Add this picture"),
        id=f"after-{last}",  # a new form comes empty
        data_send="add",
        data_snapshot=True,
    )
    mount.show_sheet("add-form", joined([form, tag("p", said, role="status")]))
    st.page_link(STOPS["lab_book"].script, label="Open the lab book ›")


def _export(shown: Shown[S, F]) -> None:
    lab, name = shown.lab, f"rbf-{shown.lab.slug or 'playground'}"

    def offer(label: str, content: Callable[[], bytes | str], file: str, kind: str) -> None:
        st.download_button(label, content, file, kind, on_click="ignore", width="stretch")

    picture = tag("button.rbf-button", "This frame (PNG)", data_save=f"{name}.png")
    mount.show_sheet("png", picture)
    animation = partial(standalone_html, STOPS[lab.slug].title, shown.payload)
    offer("The animation, for slides (HTML)", animation, f"{name}.html", "text/html")
    numbers = partial(exports.as_csv, exports.COLUMNS, exports.plotted(shown))
    offer("The plotted numbers (CSV)", numbers, f"{name}-numbers.csv", "text/csv")
    if (data := lab.dataset(shown.settings)) is not None:
        offer("The data set (CSV)", partial(exports.data_csv, data), f"{name}-data.csv", "text/csv")
    if program := lab.program(shown.settings):
        with st.expander("Copy as Python"):
            st.code(program, height=300)


@st.fragment
def menus() -> None:
    """Their contents are made only while they are open, so moves of a slider pay nothing."""
    shown = st.session_state.get("shown")
    with st.container(key="takeaway", horizontal=True, gap="xsmall"):
        adding = st.popover("Add to lab book", key="adding", on_change="rerun")
        exporting = st.popover("Export", key="exporting", on_change="rerun")
    try:
        if shown:
            _add(shown)
        for menu, fill in ((adding, _add_form), (exporting, _export)):
            if menu.open:
                with menu, st.container(width=400, gap="xsmall"):
                    if shown:
                        fill(shown)
                    else:
                        st.text("There is no picture yet.")
    except InputError as error:
        st.toast(markdown_text(str(error)))
    if adding.open or "added" in st.session_state:
        mount.show_sheet("store", shelf().order(book.SHELF))
