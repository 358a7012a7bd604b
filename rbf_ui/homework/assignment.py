"""A teacher's assignment: a TOML file of steps, each on a lab of its choice."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from rbf_core.errors import InputError
from rbf_ui.course.step_file import blaming, expect, one_of
from rbf_ui.homework.task import Task, read_task
from rbf_ui.server.site import site

VERSION, MOST_KILOBYTES, MOST_TASKS, LONGEST_NAME = 1, 100, 30, 100
HAND_IN = "hand-in"  # the last card, so no task can have this id
_TOP: dict[str, type] = {"version": object, "title": str, "text": str, "step": list}


@dataclass(frozen=True)
class Assignment:
    """The title names it in hand-ins and in the browser's storage."""

    title: str
    text: str
    tasks: Mapping[str, Task]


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
        with blaming("At the top of the file", key):
            expect(value, _TOP[one_of(key, _TOP)])
    if (version := found.get("version", VERSION)) != VERSION:
        raise InputError(f"The file has version {version!r}; this release reads {VERSION}.")
    title, steps = " ".join(found.get("title", "").split()), found.get("step", [])
    if not 0 < len(title) <= 200:
        raise InputError("The file needs a “title” of at most 200 characters at its top.")
    if not 0 < len(steps) <= MOST_TASKS:
        raise InputError(f"The file needs from 1 to {MOST_TASKS} tasks, each under [[step]].")
    tasks: dict[str, Task] = {}
    for place, entry in enumerate(steps, 1):
        task = read_task(place, entry)
        if tasks.setdefault(task.step.id, task) is not task or task.step.id == HAND_IN:
            raise InputError(f"Task {place}, key “id”: “{task.step.id}” is taken. Choose another.")
    return Assignment(title, found.get("text", "").strip(), tasks)


def shipped() -> dict[str, Path]:
    """The files in the `assignments` folder, by the name that their link gives them."""
    return {path.stem: path for path in sorted(site().glob("assignments/*.toml"))}
