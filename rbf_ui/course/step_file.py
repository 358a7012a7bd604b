"""From a table of a TOML file to a checked step. A mistake names the key and the choices."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields
from functools import cache
from typing import Any, TypeVar

from rbf_core.errors import InputError
from rbf_ui.controls.fields import Choice, Field, Number, Switch
from rbf_ui.controls.form import S
from rbf_ui.course.conditions import Condition
from rbf_ui.course.contents import lesson_file
from rbf_ui.course.glossary import GLOSSARY
from rbf_ui.course.lab import F, Lab
from rbf_ui.course.steps import Hint, Step
from rbf_ui.text import percent

Kind = TypeVar("Kind")
COLORS = ("blue", "orange", "green", "pink", "red", "violet", "gray")
_KINDS = {str: "text in quotes", bool: "true or false", dict: "a table", list: "a list"}


@contextmanager
def blaming(where: str, key: str) -> Iterator[None]:
    """Start the message of a mistake with its place in the file."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{where}, key “{key}”: {str(error).rstrip('.')}.") from None


def expect(value: object, kind: type[Kind]) -> Kind:
    """The value, if it is of this kind."""
    if not isinstance(value, kind):
        raise InputError(f"it must be {_KINDS[kind]}")
    return value


def one_of(value: object, choices: Collection[str]) -> str:
    """The value, if it is among the choices."""
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"“{value}” is unknown. The choices are {', '.join(choices)}")
    return value


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _positive(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value < 1e100:
        raise InputError("it must be a number of at least 0")
    return value


def _as_in_a_link(value: object) -> str:
    return "_".join(map(_as_in_a_link, value)) if isinstance(value, list) else str(value)


def _setting(key: str, field: Field[object], given: object) -> object:
    try:
        value = field.parse(_as_in_a_link(given))
        if field.clamp(value) == value:
            return field.clamp(value)
    except ValueError:
        pass
    raise InputError(f"“{key}” cannot be {given!r}. It must be {field.allowed()}")


def _require_sense(lab: Lab[S, F], condition: Condition) -> Condition:
    """Refuse a comparison that no student could change the outcome of."""
    name, constant = condition.name, condition.constant
    kind = lab.figures.get(name) or lab.form.fields.get(name)
    if condition.other:
        return condition
    if isinstance(kind, Choice):
        if condition.orders or constant not in kind.options:
            words = ", ".join(f"'{word}'" for word in kind.options)
            raise InputError(f"in “{condition.text}”, write == or != and one of {words}")
    elif isinstance(kind, Switch):
        if condition.orders or constant not in (True, False):
            raise InputError(f"in “{condition.text}”, write == or != and true or false")
    elif isinstance(constant, str) and (condition.orders or isinstance(kind, Number)):
        raise InputError(f"in “{condition.text}”, write a number in place of the word")
    elif getattr(kind, "spell", None) is percent and isinstance(constant, float) and constant > 1:
        raise InputError(f"in “{condition.text}”, {name} is a share. Write it like 8% or 0.08")
    return condition


def _readers(lab: Lab[S, F]) -> dict[str, Callable[[object], object]]:
    """For each key of a step, the function that checks its value."""
    form = lab.form.fields
    names = dict.fromkeys([*lab.figures, *form])

    def settings(table: object) -> dict[str, object]:
        given = expect(table, dict).items()
        return {one_of(key, form): _setting(key, form[key], value) for key, value in given}

    def conditions(texts: object, *more: str) -> tuple[Condition, ...]:
        parsed = (Condition.parse(expect(it, str), [*names, *more]) for it in _listed(texts))
        return tuple(_require_sense(lab, condition) for condition in parsed)

    def hint(entry: object) -> Hint:
        table = entry if isinstance(entry, dict) else {"say": entry}
        given = {one_of(key, ("say", "when")): value for key, value in table.items()}
        return Hint(expect(given.get("say"), str), conditions(given.get("when", []), "answer"))

    def some_of(choices: Collection[str]) -> Callable[[object], object]:
        return lambda items: tuple(one_of(item, choices) for item in _listed(items))

    texts = ("id", "title", "task", "text", "formula", "sentence", "done")
    return {
        **dict.fromkeys(texts, lambda text: expect(text, str).strip()),
        **dict.fromkeys(("still", "percent"), lambda switch: expect(switch, bool)),
        **dict.fromkeys(("settings", "solution"), settings),
        "explains": some_of(GLOSSARY),
        "colors": lambda table: tuple(
            (k, one_of(v, COLORS)) for k, v in expect(table, dict).items()
        ),
        "locked": some_of(form),
        "controls": some_of(lab.form.widgets),
        "panels": lambda items: tuple(expect(item, str) for item in _listed(items)),
        "shares": lambda items: tuple(map(_positive, expect(items, list))),
        "goal": conditions,
        "answer": lambda name: one_of(name, names),
        "within": _positive,
        "hints": lambda entries: tuple(map(hint, _listed(entries))),
    }


def read_step(lab: Lab[S, F], table: Mapping[str, object], where: str) -> Step:
    """The step that a table describes. `where` names it in messages."""
    readers = _readers(lab)
    checked: dict[str, Any] = {}
    for key, value in table.items():
        with blaming(where, key):
            checked[key] = readers[one_of(key, [it.name for it in fields(Step)])](value)
    for key in ("id", "title", "task"):
        if not checked.get(key):
            raise InputError(f"{where}: the key “{key}” is missing. It must be text in quotes.")
    step = Step(**checked)
    if step.answer and "within" not in checked:
        raise InputError(f"{where}: the key “within” is missing. It says how far off still counts.")
    if step.shares and (len(step.shares) != len(set(step.panels)) or not all(step.shares)):
        raise InputError(f"{where}, key “shares”: it must hold a number over 0 for each panel.")
    return step


@cache
def steps_of(lab: Lab[S, F]) -> dict[str, Step]:
    """A lesson's steps by their ids, checked against its lab."""
    tables = lesson_file(lab.slug)["step"]
    return {it["id"]: read_step(lab, it, f"{lab.slug}, step “{it['id']}”") for it in tables}
