"""`rbf-playground grade`: one CSV row for each student."""

import os
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path

from threadpoolctl import threadpool_limits

from rbf_core.errors import InputError
from rbf_ui.course.card import is_free
from rbf_ui.course.keeping.book import MOST_MEGABYTES, Entry, load_book
from rbf_ui.course.keeping.exports import as_csv
from rbf_ui.homework.assignment import Assignment, load_assignment
from rbf_ui.homework.checking import Mark, mark
from rbf_ui.homework.task import Task, folded
from rbf_ui.text import counted

FILES_PER_PROCESS = 25  # fewer would not repay its start


@dataclass(frozen=True)
class Graded:
    """One hand-in. A `problem` with no `student` means that the file could not be read."""

    file: str
    student: str = ""
    saved: str = ""
    marks: dict[str, Mark] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)
    problem: str = ""


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MOST_MEGABYTES * 2**20 + 1)
    except OSError as error:
        raise InputError(f"It cannot be opened: {error.strerror}.") from None


_assignment = cache(load_assignment)


def _mark(task: Task, student: str, entry: Entry | None) -> Mark:
    try:
        return mark(task, student, entry)
    except Exception as error:  # whatever one file holds, the rest of the class is graded
        return Mark("invalid", f"it could not be computed ({error!r})")


def _grade_file(content: bytes, path: Path) -> Graded:
    assignment, file = _assignment(content), os.fsencode(path).decode(errors="replace")
    try:
        book = load_book(_read(path))
        if not book.student.strip() or not book.assignment:
            raise InputError("It is a lab book, not a hand-in: it names no student or assignment.")
        if book.assignment != assignment.title:
            raise InputError(f"It is {book.student}'s work on “{book.assignment}”.")
    except InputError as error:
        return Graded(file, problem=str(error))
    entries = {entry.task: entry for entry in book.entries}
    marks = {key: _mark(it, book.student, entries.get(key)) for key, it in assignment.tasks.items()}
    answers = {key: entry.remark for key, entry in entries.items()}
    return Graded(file, book.student, book.saved, marks, answers)


def _one_thread() -> None:
    threadpool_limits(1)


def _grade_files(content: bytes, paths: Sequence[Path]) -> Iterator[Graded]:
    work, workers = partial(_grade_file, content), len(paths) // FILES_PER_PROCESS
    if (workers := min(workers, os.cpu_count() or 1, 8)) < 2:
        with threadpool_limits(1):
            yield from map(work, paths)
        return
    with ProcessPoolExecutor(workers, get_context("spawn"), _one_thread) as pool:
        yield from pool.map(work, paths)


def _latest(graded: Sequence[Graded]) -> list[Graded]:
    """Of a student's several files, the one saved last counts, and its row names the others."""
    by_name: dict[str, list[Graded]] = {}
    for one in sorted(graded, key=lambda one: one.saved):
        by_name.setdefault(folded(one.student), []).append(one)
    rows = []
    unread = by_name.pop("", [])
    for _, (*earlier, last) in sorted(by_name.items()):
        others = ", ".join(one.file for one in earlier)
        rows.append(replace(last, problem=others and f"Earlier files of this name: {others}"))
    return rows + unread


def _table(assignment: Assignment, graded: Sequence[Graded]) -> bytes:
    steps = [task.step for task in assignment.tasks.values()]
    judged = [step.id for step in steps if not is_free(step)]
    answered = [step.id for step in steps if step.answer or is_free(step)]
    header = ["student", "file", "met", "of", *(f"task {step.id}" for step in steps)]
    header += [*(f"answer {key}" for key in answered), "notes"]
    rows = []
    for one in _latest(graded):
        score = [sum(it.result == "met" for it in one.marks.values()), len(judged)]
        results = [one.marks[step.id].result if one.marks else "" for step in steps]
        notes = [f"Task {key}: {it.why.rstrip('.')}." for key, it in one.marks.items() if it.why]
        answers = [one.answers.get(key, "") for key in answered]
        told = " ".join(filter(None, [*notes, one.problem]))
        rows.append(
            [one.student, one.file, *(score if one.marks else ["", ""]), *results, *answers, told]
        )
    return as_csv(header, rows)


def _files_in(path: Path) -> list[Path]:
    """A folder stands for its JSON files, also "a.JSON" and "a.json.txt", but not hidden ones."""
    if not path.is_dir():
        return [path]
    files = [it for it in sorted(path.rglob("[!.]*")) if not it.is_dir()]
    if others := [it for it in files if ".json" not in it.name.lower()]:
        left = counted(len(others), "file")
        print(f"Left out {left} with no .json name, such as {others[0]}", file=sys.stderr)
    return [it for it in files if it not in others]


def grade(assignment: Path, hand_ins: Sequence[Path]) -> bytes:
    """The grades as CSV. Progress goes to stderr."""
    try:
        checked = _assignment(content := _read(assignment))
    except InputError as error:
        raise InputError(f"{assignment}: {error}") from None
    paths = list(dict.fromkeys(file for path in hand_ins for file in _files_in(path)))
    if not paths:
        raise InputError("There are no hand-ins: the folders hold no .json file.")
    graded, line_end = [], "\r" if sys.stderr.isatty() else "\n"
    for count, one in enumerate(_grade_files(content, paths), 1):
        graded.append(one)
        if one.problem:
            print(f"{one.file} was not graded. {one.problem}", file=sys.stderr)
        if count == len(paths) or line_end == "\r" or count % 20 == 0:
            end = "\n" if count == len(paths) else line_end
            print(f"Read {count} of {len(paths)} files", end=end, file=sys.stderr, flush=True)
    return _table(checked, graded)
