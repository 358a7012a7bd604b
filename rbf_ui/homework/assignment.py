"""A teacher's assignment: a TOML file of steps, each on a lab of its choice."""

import hashlib
import math
import tomllib
import unicodedata
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from rbf_core.errors import InputError
from rbf_ui.controls.form import S
from rbf_ui.course.contents import LABS
from rbf_ui.course.lab import F, Lab
from rbf_ui.course.step_file import expect, one_of, read_step
from rbf_ui.course.steps import Step
from rbf_ui.lessons import AnyLab, lab_of

VERSION, MOST_KILOBYTES, MOST_TASKS, LONGEST_NAME = 1, 100, 30, 100
_PACKAGE = Path(__file__).parents[1]
# A wheel carries the folder inside the package; a checkout has it beside the package.
FOLDER = (_PACKAGE / "site" if (_PACKAGE / "site").is_dir() else _PACKAGE.parent) / "assignments"
_TOP: dict[str, type] = {"version": object, "title": str, "text": str, "step": list}
_LABS = {stop.slug or "playground": stop.slug for stop in LABS if stop.slug != "your_data"}


def folded(name: str) -> str:
    """One spelling for "Ana  Díaz" and "ana díaz"."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def digest(text: str) -> int:
    """A number that is the same for this text on every machine."""
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8])


@dataclass(frozen=True)
class Task:
    """A step, and the lab that it is a view of."""

    lab: AnyLab
    step: Step

    def start(self, student: str) -> Hashable:
        """The settings that this student begins with. Their seed comes from their name."""
        most = self.lab.form.fields["seed"].clamp(math.inf)
        seed = digest(folded(student)) % (most + 1)
        return self.lab.form.resolve({"seed": seed, **self.step.settings})


@dataclass(frozen=True)
class Assignment:
    """The title names it in hand-ins and in the browser's storage."""

    title: str
    text: str
    tasks: Mapping[str, Task]


def _locks(lab: Lab[S, F], step: Step) -> tuple[str, ...]:
    """What the page gives no way to change must not be changed in the link either."""
    locked = {"seed", *step.locked}
    if step.controls is not None or step.panels:
        scrubber = lab.scrubber(lab.form.resolve(step.settings))
        free = {*(step.controls or ()), *([scrubber.key] if scrubber and not step.still else [])}
        locked |= set(lab.form.widgets) - free
    return tuple(sorted(locked))


def _task(place: int, entry: object) -> Task:
    table = {"id": str(place), "title": f"Task {place}"}
    where = f"Task {place}"
    try:
        table |= expect(entry, dict)
        where += f" (“{table['title']}”)" if table["title"] != where else ""
        if "lab" not in table:
            raise InputError(f"it is missing. The choices are {', '.join(_LABS)}")
        lab = lab_of(_LABS[one_of(table.pop("lab"), _LABS)])
    except InputError as error:
        raise InputError(f"{where}, key “lab”: {error}.") from None
    step = read_step(lab, table, where)
    start = lab.form.resolve(step.settings)
    if getattr(start, "data", "") == "yours":
        raise InputError(f"{where}, key “settings”: an uploaded table cannot be handed in.")
    try:
        for name in step.panels:
            one_of(name, lab.draw(start).panels)
    except InputError as error:
        raise InputError(f"{where}, key “panels”: {str(error).rstrip('.')}.") from None
    return Task(lab, replace(step, locked=_locks(lab, step)))


def load_assignment(content: bytes) -> Assignment:
    """Read and check a file. Nothing in it is ever run."""
    if len(content) > MOST_KILOBYTES * 1024:
        raise InputError(f"The file is over the limit of {MOST_KILOBYTES} KB.")
    try:
        found = tomllib.loads(content.decode("utf-8-sig"))
    except UnicodeError:
        raise InputError("The file is not UTF-8 text, as TOML must be. Save it as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"The file is not valid TOML: {error}.") from None
    for key, value in found.items():
        try:
            expect(value, _TOP[one_of(key, _TOP)])
        except InputError as error:
            raise InputError(f"At the top of the file, key “{key}”: {error}.") from None
    if (version := found.get("version", VERSION)) != VERSION:
        raise InputError(f"The file has version {version}; this release reads {VERSION}.")
    title, steps = " ".join(found.get("title", "").split()), found.get("step", [])
    if not 0 < len(title) <= 200:
        raise InputError("The file needs a “title” of at most 200 characters at its top.")
    if not 0 < len(steps) <= MOST_TASKS:
        raise InputError(f"The file needs from 1 to {MOST_TASKS} tasks, each under [[step]].")
    tasks: dict[str, Task] = {}
    for place, entry in enumerate(steps, 1):
        task = _task(place, entry)
        if tasks.setdefault(task.step.id, task) is not task or task.step.id == "hand-in":
            raise InputError(f"Task {place}, key “id”: “{task.step.id}” is taken. Choose another.")
    return Assignment(title, found.get("text", "").strip(), tasks)


def shipped() -> dict[str, Path]:
    """The files in the `assignments` folder, by the name that their link gives them."""
    return {path.stem: path for path in sorted(FOLDER.glob("*.toml"))}
