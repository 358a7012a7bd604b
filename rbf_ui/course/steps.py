"""A step: a view of a lab, a few words, and one thing to do. Assignments' tasks are steps too."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from rbf_ui.controls.form import Changes, S
from rbf_ui.course.conditions import Condition, Values
from rbf_ui.course.lab import F, Lab
from rbf_ui.text import number

_BLANK = re.compile(r"\{(\w+)(?::(\.\d[f%]))?\}")
_NUMERAL = re.compile(r"([-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d{1,2})?) ?(%?)")


@dataclass(frozen=True)
class Hint:
    """What to say after a miss of which all of `when` is true."""

    say: str
    when: tuple[Condition, ...] = ()


@dataclass(frozen=True)
class Step:
    """docs/homework.md describes each attribute."""

    id: str
    title: str
    task: str
    text: str = ""
    explains: tuple[str, ...] = ()
    formula: str = ""
    colors: tuple[tuple[str, str], ...] = ()
    settings: Changes = field(default_factory=dict, hash=False)
    locked: tuple[str, ...] = ()
    panels: tuple[str, ...] = ()
    shares: tuple[float, ...] = ()
    controls: tuple[str, ...] | None = None
    sentence: str | None = None
    still: bool = False
    goal: tuple[Condition, ...] = ()
    answer: str = ""
    within: float = 0.0
    percent: bool = False
    hints: tuple[Hint, ...] = ()
    done: str = ""
    solution: Changes = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Verdict:
    """Whether the task is done, and what to tell the student."""

    met: bool
    say: str


def values_of(settings: object, figures: object) -> dict[str, object]:
    """All that a step can refer to. A result hides a setting of the same name."""
    both = vars(settings) | (vars(figures) if figures else {})
    return {
        k: value.item() if isinstance(value, np.generic) else value for k, value in both.items()
    }


def spelled(lab: Lab[S, F], name: str, value: object) -> str:
    """A setting or a result as the page writes it."""
    if value is None:
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if name in lab.figures and isinstance(value, int | float):
        return f"{value:,}" if isinstance(value, int) else lab.figures[name].spell(value)
    if name in lab.form.fields and name not in lab.figures:
        return lab.form.fields[name].format(value)
    return number(value) if isinstance(value, float) else str(value)


def filled(lab: Lab[S, F], text: str, values: Values) -> str:
    """The text with each {name}, {name:.2f} or {name:.0%} replaced. Other braces stay."""

    def fill(blank: re.Match[str]) -> str:
        name, digits = blank.groups()
        if name not in values:
            return blank[0]
        if digits and isinstance(value := values[name], int | float):
            return re.sub(r"^-(?=[0.%]*$)", "", format(value, digits)).replace("-", "−")
        return spelled(lab, name, values[name])

    return _BLANK.sub(fill, text)


def typed_number(text: str, as_percent: bool) -> float | None:
    """A student's number, with either decimal mark. A percentage becomes a share."""
    found = _NUMERAL.fullmatch(text.strip().replace("−", "-"))
    if not found:
        return None
    return float(found[1].replace(",", ".")) / (100 if found[2] or as_percent else 1)


def judge(lab: Lab[S, F], step: Step, values: Mapping[str, object], typed: str = "") -> Verdict:
    """The verdict on the live result, and on the number that was typed if the step asks for one."""
    goal = step.goal
    if step.answer:
        values = {**values, "answer": typed_number(typed, step.percent)}
        if values["answer"] is None:
            return Verdict(False, "Type one number, such as 0.25 or −3.")
        goal += (Condition("", "answer", "~", None, step.answer),)
    missed = [condition for condition in goal if not condition.holds(values, step.within)]
    if not missed:
        return Verdict(True, filled(lab, step.done, values))
    for hint in step.hints:
        if all(condition.holds(values, step.within) for condition in hint.when):
            return Verdict(False, filled(lab, hint.say, values))
    if missed[0].name == "answer":
        return Verdict(False, "That is not the number.")
    name = missed[0].name
    label = (lab.figures.get(name) or lab.form.fields[name]).label
    now = spelled(lab, name, values.get(name))
    other = missed[0].other or name
    wish = missed[0].wish(spelled(lab, other, values.get(other)))
    return Verdict(False, f"{label}: {now}. The goal is {wish}.")
