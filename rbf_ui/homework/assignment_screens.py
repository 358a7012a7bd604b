"""What comes before and after an assignment's tasks."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from itertools import starmap

import streamlit as st

from rbf_core.errors import InputError
from rbf_ui.controls.widgets import notify
from rbf_ui.course import stage
from rbf_ui.course.address import Address
from rbf_ui.course.header import link
from rbf_ui.course.keeping.book import MOST_MEGABYTES
from rbf_ui.homework.assignment import LONGEST_NAME, MOST_KILOBYTES, MOST_TASKS, Assignment
from rbf_ui.homework.checking import mark
from rbf_ui.homework.small_files import file_box
from rbf_ui.homework.work import Work
from rbf_ui.player import mount
from rbf_ui.player.markup import Html, tag
from rbf_ui.text import counted, markdown_text, shortened

_RESULTS = {"met": "✓ Done", "to read": "✓ Answered", "missed": "Not yet", "not done": "Not yet"}


def _choice(href: str, assignment: Assignment) -> Html:
    about = assignment.text.partition("\n\n")[0] or counted(len(assignment.tasks), "task")
    words = tag("b", assignment.title), tag("span", shortened(about, 160))
    return tag("a.rbf-choice", *words, href=href, data_send="go")


def chooser(choices: Mapping[str, Assignment]) -> tuple[str, bytes] | None:
    """Links to the assignments at hand, and a box for another. Gives a file that has just come."""
    mount.show_sheet("choices", tag("div.rbf-page", *starmap(_choice, choices.items())))
    with st.container(key="teachers-file", width=660):
        label = (
            f"Or open your teacher's file (TOML, up to {MOST_KILOBYTES} KB and {MOST_TASKS} tasks)"
        )
        file_box(label, "assignment_file", 1, lambda *file: st.session_state.update(arrived=file))
    arrived: tuple[str, bytes] | None = st.session_state.pop("arrived", None)
    return arrived


def welcome(work: Work) -> None:
    """The teacher's words, and the box for a name."""
    box = tag("input", id="student", value=work.student, maxlength=str(LONGEST_NAME), required=True)
    form = tag(
        "form.rbf-name",
        tag("label", "Your full name", **{"for": "student"}),
        box,
        tag("button.rbf-button.rbf-primary", "Begin"),
        data_send="name",
    )
    how = "Your name decides your data. Your work stays in this browser until you hand it in."
    stage.show_notices()
    words = (tag("p", part) for part in work.assignment.text.split("\n\n"))
    mount.show_sheet("welcome", tag("div.rbf-page", *words, form, tag("small", how)))


def _resume(work: Work, name: str, content: bytes) -> None:
    try:
        work.resume(content)
    except InputError as error:
        notify(markdown_text(f"{name} was not loaded, and your work is as it was. {error}"))


def hand_in(work: Work, at: Callable[[str], Address]) -> None:
    """Each task's state as the teacher's command will find it, and the file to send."""
    book, rows = work.hand_in(), []
    for task, entry in zip(work.assignment.tasks.values(), book.entries, strict=True):
        found = mark(task, work.student, entry)
        work.note(entry.task, found.is_done)
        state = tag("td", _RESULTS.get(found.result, found.why), data_done=found.is_done)
        rows.append(tag("tr", tag("th", link(entry.title, at(entry.task)), scope="row"), state))
    stage.show_notices()
    how = "Save the file, and send it to your teacher. You can go back, improve and save it again."
    parts = tag("h2", f"The work of {work.student}"), tag("table", *rows), tag("p", how)
    mount.show_sheet("summary", tag("div.rbf-page", *parts))
    with st.container(horizontal=True, gap="xsmall"):
        file = re.sub(r"\W+", "-", f"{work.student} {work.assignment.title}")[:120] + ".json"
        st.download_button(
            "Save my hand-in", book.to_json(), file, on_click="ignore", type="primary"
        )
        with st.popover("Continue from a hand-in"):
            label = (
                "One that you saved elsewhere. It fills in the tasks that you have not begun here."
            )
            file_box(label, "hand_in_file", MOST_MEGABYTES, partial(_resume, work))
        with st.popover("On a shared computer"):
            st.text("Save your hand-in first. You can continue from it anywhere.")
            st.button("Remove my work from this browser", on_click=work.forget)
