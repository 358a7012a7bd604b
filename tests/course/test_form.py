from dataclasses import dataclass, replace
from typing import Annotated

import pytest

from rbf_ui.controls.fields import Choice, Ladder, Number, Points
from rbf_ui.controls.form import Form
from rbf_ui.course.conditions import Condition
from rbf_ui.course.steps import typed_number


@dataclass(frozen=True)
class Settings:
    data: Annotated[str, Choice("Data", {"a": "A", "b": "B"})] = "a"
    k: Annotated[int, Number("K", 1, 9, follows=("data",))] = 3
    sigma: Annotated[float, Ladder.of("σ", (0.1, 1.0), follows=("k",))] = 0.1
    placed: Annotated[tuple, Points("Placed")] = ()


FORM = Form(Settings, lambda it: replace(it, k={"a": 3, "b": 5}[it.data], sigma=it.k / 10))


def test_defaults_follow_one_another_unless_they_are_given():
    assert FORM.resolve({"data": "b"}) == Settings("b", 5, 0.5)
    assert FORM.resolve({"data": "b", "k": 8}) == Settings("b", 8, 0.8)
    assert FORM.changed(Settings(k=7), {"k": 2}) == Settings("a", 2, 0.2)
    assert FORM.changed(Settings(k=7), {"data": "b", "k": 7}).k == 7


def test_an_unknown_key_is_an_error():
    with pytest.raises(KeyError, match="sigm"):
        FORM.resolve({"sigm": 1})
    with pytest.raises(KeyError, match="sigm"):
        FORM.changed(Settings(), {"sigm": 1})


def test_a_steps_link_holds_only_changes_and_gives_them_back():
    start = Settings("b", 2, 0.9, ((0.5, 0.5),))
    now = replace(start, k=4, placed=())
    assert FORM.link(now, start) == {"k": "4", "placed": ""}
    assert FORM.parse(FORM.link(now, start), start) == (now, [])


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("error < 10%", False),  # 1 − 0.9 is a hair under 0.1 in floating point
        ("error <= 0.1", True),
        ("error > 1e-2", True),
        ("error < k", True),
        ("error ~ 0.14", True),
        ("error ~ 0.16", False),
        ("view == 'xor'", True),
        ("view != 'xor'", False),
        ("view < 3", False),
        ("on == true", True),
        ("absent < 1", False),
        ("absent != 1", False),
    ],
)
def test_conditions(text, holds):
    values = {"error": 1 - 0.9, "k": 3, "view": "xor", "on": True, "absent": None}
    assert Condition.parse(text, values).holds(values, within=0.05) is holds


@pytest.mark.parametrize(
    ("text", "percent", "number"),
    [
        (" 0,25 ", False, 0.25),
        ("−.5", False, -0.5),
        ("1e-3", False, 0.001),
        ("25 %", False, 0.25),
        ("25", True, 0.25),
        ("25%", True, 0.25),
        ("nan", False, None),
        ("1/4", False, None),
        ("", False, None),
    ],
)
def test_numbers_as_students_type_them(text, percent, number):
    assert typed_number(text, percent) == number
