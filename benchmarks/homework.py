"""Grading a class, a full lab book, and the files of Export."""

import io
import random
import tempfile
import time
from base64 import b64encode
from contextlib import redirect_stderr
from dataclasses import replace
from functools import partial
from pathlib import Path

import psutil
from playwright.sync_api import FilePayload

from benchmarks import harness
from benchmarks.report import heading, milliseconds, row
from rbf_ui.controls.form import Changes
from rbf_ui.course.contents import LABS
from rbf_ui.course.keeping import exports
from rbf_ui.course.keeping.book import MOST_ENTRIES, Book, Entry
from rbf_ui.course.stage import Shown
from rbf_ui.homework.assignment import load_assignment, shipped
from rbf_ui.homework.grading import grade
from rbf_ui.homework.task import Task
from rbf_ui.lessons import lab_of

STUDENTS, THUMBNAIL_BYTES = 200, 10_000
CHANGES: dict[str, dict[str, Changes]] = {  # what the tasks' goals take; these decide the cost
    "curve_fitting": {"few_units": {"k": 13}, "runge": {"k": 9, "centers": "greedy"}},
    "width": {"few_units": {"k": 10}, "overfit": {"k": 150}, "spiral": {"k": 40}},
}


def _handed_in(task: Task, student: str, changes: Changes) -> Entry:
    settings = task.lab.form.changed(task.start(student), changes)
    return replace(Entry.of(task.lab, settings, None), remark="0.1", task=task.step.id)


def _cpu_seconds() -> float:
    """Of this process, and of its children that have ended."""
    return sum(psutil.Process().cpu_times()[:4])


def grading() -> None:
    """The aim is a minute."""
    heading(f"Grading {STUDENTS} hand-ins", "Assignment", "Seconds", "CPU seconds")
    for name, changes in CHANGES.items():
        assignment = load_assignment(shipped()[name].read_bytes())
        with tempfile.TemporaryDirectory() as folder, redirect_stderr(io.StringIO()):
            for student in map(str, range(STUDENTS)):
                tasks = assignment.tasks.items()
                entries = [_handed_in(it, student, changes.get(key, {})) for key, it in tasks]
                book = Book(entries, student, assignment.title)
                Path(folder, f"{student}.json").write_text(book.to_json(), encoding="utf-8")
            started, used = time.perf_counter(), _cpu_seconds()
            table = grade(shipped()[name], [Path(folder)])
        if b"invalid" in table:
            raise RuntimeError("Invalid hand-ins are not computed, so the time means nothing.")
        row(name, time.perf_counter() - started, _cpu_seconds() - used)


def _full_book() -> bytes:
    lab, rng = lab_of("fields"), random.Random(0)
    entry = Entry.of(lab, lab.form.kind(), lab.measure(lab.form.kind()))
    noises = (b64encode(rng.randbytes(THUMBNAIL_BYTES)).decode() for _ in range(MOST_ENTRIES))
    entries = [
        replace(entry, id=str(place), thumbnail=f"data:image/jpeg;base64,{noise}")
        for place, noise in enumerate(noises)
    ]
    return Book(entries).to_json().encode()


def lab_book() -> None:
    """From the visitor's action until the page shows its result."""
    heading(f"A lab book of {MOST_ENTRIES} entries", "Action", "ms")
    with harness.serve() as server, harness.chromium() as browser:
        page = harness.new_page(browser)
        page.goto(f"{server.url}/lab_book")
        page.get_by_role("button", name="Load a file").click()
        last, content = page.locator(".rbf-entry").nth(MOST_ENTRIES - 1), _full_book()

        def load() -> None:
            file = FilePayload(name="book.json", mimeType="application/json", buffer=content)
            page.locator("input[type=file]").set_input_files(file)
            last.wait_for()

        def reload() -> None:
            page.reload()
            last.wait_for()

        def compare() -> None:
            last.locator("[data-send=compare]").click()
            last.locator("[aria-pressed=true]").wait_for()

        def save() -> None:
            last.locator("textarea").fill("A remark")
            with page.expect_download():
                page.locator("[data-testid=stDownloadButton] button").first.click()

        actions = {"Load its file": load, "Reload": reload, "Compare": compare, "Edit, save": save}
        for name, action in actions.items():
            row(name, milliseconds(action, 1))


def _numbers_file(slug: str) -> bytes:
    lab = lab_of(slug)
    shown = Shown(lab, lab.form.resolve({}), None, None, b"")
    return exports.as_csv(exports.COLUMNS, exports.plotted(shown))


def export() -> None:
    """At each lab's default settings."""
    heading("Export of the plotted numbers", "Lab", "ms", "KB")
    for stop in LABS:
        if stop.slug != "your_data":
            work = partial(_numbers_file, stop.slug)
            row(stop.title, milliseconds(work, 3), len(work()) // 1000)


def main() -> None:
    """All three."""
    grading()
    lab_book()
    export()


if __name__ == "__main__":
    main()
