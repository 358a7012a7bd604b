"""A task's result, worked out afresh from the settings that were handed in."""

from dataclasses import dataclass, replace
from typing import Literal

from rbf_core.errors import InputError
from rbf_ui.controls.form import Link
from rbf_ui.course.address import Address
from rbf_ui.course.keeping.book import Entry
from rbf_ui.course.step_view import attempt
from rbf_ui.course.steps import judge, values_of
from rbf_ui.homework.assignment import Task


@dataclass(frozen=True)
class Mark:
    """ "to read" is a free answer, which only a person can judge."""

    result: Literal["met", "missed", "to read", "not done", "invalid"]
    why: str = ""


def entry_for(task: Task, student: str, link: Link) -> Entry:
    """A student's work on a task, as it goes into the hand-in."""
    lab, step = task.lab, task.step
    tried = attempt(lab, step, task.start(student), link, {}, [])
    try:
        figures = lab.measure(tried.move.settings)
    except InputError:
        figures = None
    entry = Entry.of(lab, tried.move.settings, figures)
    return replace(entry, title=step.title, caption=step.task, remark=tried.typed, task=step.id)


def mark(task: Task, student: str, entry: Entry | None) -> Mark:
    """Only the entry's link and its answer count. The numbers that it claims are not read."""
    if entry is None:
        return Mark("not done")
    lab, step, start = task.lab, task.step, task.start(student)
    address = Address.parse(entry.link)
    settings, notices = lab.form.parse(address.link)
    if address.slug != lab.slug or notices:
        return Mark("invalid", "its link is not one of this task's lab")
    if broken := [key for key in lab.form.differences(start, settings) if key in step.locked]:
        why = "the seed is not this student's" if "seed" in broken else ""
        return Mark("invalid", why or f"the locked {', '.join(broken)} was changed")
    if (step.answer or not step.goal) and not entry.remark.strip():
        return Mark("not done")
    if not step.answer and not step.goal:
        return Mark("to read")
    try:
        values = values_of(settings, lab.measure(settings))
    except InputError as error:
        return Mark("invalid", str(error))
    verdict = judge(lab, replace(step, hints=()), values, entry.remark)
    return Mark("met") if verdict.met else Mark("missed", verdict.say)
