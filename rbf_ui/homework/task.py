"""One task of an assignment: its locks, each student's start, and whether it can be done."""

import hashlib
import math
import re
import unicodedata
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from rbf_core.errors import InputError
from rbf_ui.controls.fields import Choice, Switch
from rbf_ui.controls.form import S
from rbf_ui.course.conditions import Values
from rbf_ui.course.contents import LABS
from rbf_ui.course.keeping.book import names_an_upload
from rbf_ui.course.lab import F, Lab
from rbf_ui.course.step_file import blaming, expect, one_of, read_step
from rbf_ui.course.steps import Step, spelled, values_of
from rbf_ui.lessons import AnyLab, lab_of

NO_UPLOADS = "an uploaded table cannot be handed in"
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


def _with_its_data(lab: Lab[S, F], step: Step) -> Step:
    """The teacher's computer lacks a visitor's last drawing, and may lack all the bank's rows."""
    plain, given = vars(lab.form.kind()), dict(step.settings)
    if "rows" in plain:
        given.setdefault("rows", "sample")
    if "data" in plain:
        given.setdefault("data", plain["data"])
    if given.get("data") == "drawn" and "points" not in lab.form.widgets:
        given.setdefault("points", ())
    return replace(step, settings=given)


def _with_its_locks(lab: Lab[S, F], step: Step) -> Step:
    """What the page gives no way to change must not be changed in the link either."""
    locked = {"seed", *step.locked, *lab.form.fields.keys() & {"rows"}}
    if step.controls is not None or step.panels:
        scrubber = lab.scrubber(lab.form.resolve(step.settings))
        free = {*(step.controls or ()), *([scrubber.key] if scrubber and not step.still else [])}
        locked |= set(lab.form.widgets) - free
    return replace(step, locked=tuple(sorted(locked)))


def _views(lab: Lab[S, F], step: Step, start: S) -> Iterator[Values]:
    """The values at each frame: at the start, at the solution, and after any one choice."""
    changes = [{}, step.solution]
    for key, field in lab.form.fields.items():
        if key not in step.locked and isinstance(field, Choice | Switch):
            options = field.options if isinstance(field, Choice) else (True, False)
            changes += [{key: option} for option in options if option != "yours"]
    for settings in dict.fromkeys(lab.form.changed(start, change) for change in changes):
        with suppress(InputError):
            yield from (values_of(settings, figures) for figures in lab.draw(settings).figures)


def _require_value(lab: Lab[S, F], step: Step, start: S, name: str, is_number: bool) -> None:
    had: dict[str, None] = {}
    for values in _views(lab, step, start):
        if (value := values[name]) is None:
            had |= {key: None for key in lab.figures if values[key] is not None}
        elif is_number and (isinstance(value, bool) or not isinstance(value, int | float)):
            raise InputError(f"“{name}” is not a number, but for example {value!r}")
        else:
            return
    raise InputError(
        f"this view has no “{name}”. The choices are {', '.join(had)}. If students are to change "
        "the view, give a “solution” that has it"
    )


def _require_doable(lab: Lab[S, F], step: Step, where: str) -> None:
    start = lab.form.resolve(step.settings)
    with blaming(where, "settings"):
        if names_an_upload(lab, start):
            raise InputError(NO_UPLOADS)
        picture = lab.draw(start)
    if not picture.figures:  # an empty drawing shows nothing of what is to come
        return
    with blaming(where, "panels"):
        for name in step.panels:
            one_of(name, picture.panels)
    with blaming(where, "answer"):
        if step.answer:
            _require_value(lab, step, start, step.answer, is_number=True)
    fixed = set(step.locked) - {"seed", *lab.figures}
    with blaming(where, "goal"):
        for goal in step.goal:
            names = [name for name in (goal.name, goal.other) if name]
            is_number = goal.orders or isinstance(goal.constant, float)
            for name in names:
                _require_value(lab, step, start, name, is_number)
            if fixed.issuperset(names) and not goal.holds(vars(start), step.within):
                held = spelled(lab, goal.name, getattr(start, goal.name))
                raise InputError(f"“{goal.text}” cannot be met: {goal.name} is locked at {held}")


def read_task(place: int, entry: object) -> Task:
    """The task that a file has at this place, counted from 1."""
    where = f"Task {place}"
    with blaming(where, "step"):
        table = {"id": str(place), "title": where, **expect(entry, dict)}
    if table["title"] != where:
        where += f" (“{table['title']}”)"
    with blaming(where, "lab"):
        if "lab" not in table:
            raise InputError(f"it is missing. The choices are {', '.join(_LABS)}")
        lab = lab_of(_LABS[one_of(table.pop("lab"), _LABS)])
    step = _with_its_locks(lab, _with_its_data(lab, read_step(lab, table, where)))
    if not re.fullmatch(r"[\w .-]{1,40}", step.id):
        raise InputError(f"{where}, key “id”: it must be at most 40 letters, digits and _ . -")
    _require_doable(lab, step, where)
    return Task(lab, step)
