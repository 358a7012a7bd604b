"""One student's work on one assignment, kept in their browser."""

from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode

from rbf_core.errors import InputError
from rbf_ui.controls.form import Link
from rbf_ui.course.address import Address
from rbf_ui.course.keeping.book import Book, load_book
from rbf_ui.homework.assignment import Assignment, digest, folded
from rbf_ui.homework.checking import entry_for
from rbf_ui.player.shelf import shelf

SHELF = "work/"
STUDENT = f"{SHELF}student"


@dataclass(frozen=True)
class Work:
    """For each task, the link's parameters that the student has changed or answered."""

    assignment: Assignment
    student: str

    def _key(self, kind: str, task: str) -> str:
        whose = digest(f"{self.assignment.title}\n{folded(self.student)}")
        return f"{SHELF}{whose:x}/{kind}/{task}"

    def link(self, task: str) -> Link:
        return dict(parse_qsl(shelf().items.get(self._key("link", task), ""), True))

    def is_done(self, task: str) -> bool:
        return self._key("done", task) in shelf().items

    def keep(self, task: str, link: Link, done: bool) -> None:
        shelf().put(self._key("link", task), urlencode(link) or None)
        shelf().put(self._key("done", task), "1" if done else None)

    def hand_in(self) -> Book:
        """Every task as it stands."""
        tasks = self.assignment.tasks.items()
        entries = [entry_for(task, self.student, self.link(key)) for key, task in tasks]
        return Book(entries, self.student, self.assignment.title)

    def resume(self, content: bytes) -> None:
        """Take over the work in a hand-in, for the tasks that have none here."""
        book = load_book(content)
        if book.assignment != self.assignment.title or folded(book.student) != folded(self.student):
            raise InputError(f"It is not a hand-in of “{self.assignment.title}” by {self.student}.")
        for entry in book.entries:
            if (task := self.assignment.tasks.get(entry.task)) and not self.link(entry.task):
                form, answer = task.lab.form, {"answer": entry.remark} if entry.remark else {}
                settings = form.parse(Address.parse(entry.link).link)[0]
                self.keep(entry.task, form.link(settings, task.start(self.student)) | answer, False)
