"""A task's result, worked out afresh from the settings that were handed in."""

from dataclasses import dataclass, replace
from typing import Literal

from rbf_core.errors import InputError
from rbf_ui.controls.form import Link, S
from rbf_ui.course.address import Address
from rbf_ui.course.card import is_free
from rbf_ui.course.keeping.book import Entry, names_an_upload
from rbf_ui.course.lab import F, Lab
from rbf_ui.course.stage import Move
from rbf_ui.course.step_view import Attempt, attempt, verdict_on
from rbf_ui.course.steps import filled, values_of
from rbf_ui.homework.task import NO_UPLOADS, Task


@dataclass(frozen=True)
class Mark:
    """A task's result. Only a person can judge a free answer, so that is "to read"."""

    result: Literal["met", "missed", "to read", "not done", "invalid"]
    why: str = ""

    @property
    def is_done(self) -> bool:
        return self.result in ("met", "to read")


def _figures(lab: Lab[S, F], settings: S) -> F | None:
    try:
        return lab.measure(settings)
    except InputError:
        return None


def entry_for(task: Task, student: str, link: Link) -> Entry:
    """A student's work on a task, as it goes into the hand-in."""
    lab, step = task.lab, task.step
    tried = attempt(lab, step, task.start(student), link, {}, [])
    figures = _figures(lab, settings := tried.move.settings)
    entry = Entry.of(lab, settings, figures, asked=step.answer)
    caption = filled(lab, step.task, values_of(settings, figures))
    return entry.described(step.title, caption, remark=tried.typed, task=step.id)


def settings_in(lab: Lab[S, F], entry: Entry) -> S:
    """What an entry's link names. Presets have no say, since they can depend on the session."""
    address = Address.parse(entry.link)
    settings, notices = lab.form.parse(address.link, lab.form.kind())
    if address.slug != lab.slug or notices:
        raise InputError("its link is not one of this task's lab")
    if names_an_upload(lab, settings):
        raise InputError(NO_UPLOADS)
    return settings


def mark(task: Task, student: str, entry: Entry | None) -> Mark:
    """Only the entry's link and its answer count. The numbers that it claims are not read."""
    if entry is None:
        return Mark("not done")
    lab, step, start = task.lab, task.step, task.start(student)
    try:
        settings = settings_in(lab, entry)
    except InputError as error:
        return Mark("invalid", str(error))
    if broken := [key for key in lab.form.differences(start, settings) if key in step.locked]:
        why = "the seed is not this student's" if "seed" in broken else ""
        return Mark("invalid", why or f"the locked {', '.join(broken)} was changed")
    tried, figures = Attempt(start, Move(settings), entry.remark), None
    if not is_free(step):
        figures = _figures(lab, settings)
    # With no hints, a miss is told in numbers, which is what the teacher wants to read.
    if (verdict := verdict_on(lab, replace(step, hints=()), tried, figures)) is None:
        return Mark("not done")
    if not verdict.met:
        return Mark("missed", verdict.say)
    return Mark("to read" if is_free(step) else "met")
