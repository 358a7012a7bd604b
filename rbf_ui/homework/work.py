"""One student's work on one assignment, kept in their browser."""

from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode

from rbf_core.errors import InputError
from rbf_ui.controls.form import Link
from rbf_ui.course.keeping.book import Book, load_book
from rbf_ui.homework.assignment import Assignment
from rbf_ui.homework.checking import entry_for, settings_in
from rbf_ui.homework.task import digest, folded
from rbf_ui.player.shelf import shelf

SHELF = "work/"
STUDENT = f"{SHELF}student"


@dataclass(frozen=True)
class Work:
    """For each task, the link's parameters that the student has changed or answered."""

    assignment: Assignment
    student: str

    @property
    def _prefix(self) -> str:
        whose = digest(f"{self.assignment.title}\n{folded(self.student)}")
        return f"{SHELF}{whose:x}/"

    def _done_key(self, task: str) -> str:
        """Once the teacher has corrected a task, it has to be judged again."""
        return f"{self._prefix}done/{digest(repr(self.assignment.tasks[task].step)):x}"

    def link(self, task: str) -> Link:
        kept = shelf().items.get(f"{self._prefix}link/{task}", "")
        return dict(parse_qsl(kept, keep_blank_values=True))

    def keep(self, task: str, link: Link) -> None:
        shelf().put(f"{self._prefix}link/{task}", urlencode(link) or None)

    def is_done(self, task: str) -> bool:
        return self._done_key(task) in shelf().items

    def note(self, task: str, done: bool) -> None:
        shelf().put(self._done_key(task), "1" if done else None)

    def forget(self) -> None:
        """Leave nothing of this work for the next person at this computer."""
        shelf().clear(self._prefix)
        shelf().put(STUDENT, None)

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
        links = {}
        for entry in book.entries:
            if (task := self.assignment.tasks.get(entry.task)) and not self.link(entry.task):
                changed = task.lab.form.link(settings_in(task.lab, entry), task.start(self.student))
                links[entry.task] = changed | ({"answer": entry.remark} if entry.remark else {})
        for key, link in links.items():
            self.keep(key, link)
