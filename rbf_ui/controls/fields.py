"""The kinds of setting: how each is read from a link, written to one, and shown as a control."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Generic, Literal, TypedDict, TypeVar, Unpack

import streamlit as st

Value = TypeVar("Value")
Places = tuple[tuple[float, float], ...]


class Look(TypedDict, total=False):
    """How a page wants one control shown."""

    disabled: bool
    width: int
    label_visibility: Literal["visible", "collapsed"]


class Wiring(Look, total=False):
    """What Streamlit's widgets take besides their values."""

    key: str
    help: str | None
    on_change: Callable[[], None]


@dataclass(frozen=True)
class Field(Generic[Value]):
    """One URL parameter. It returns to its default when a setting that it `follows` changes."""

    label: str
    _: KW_ONLY
    help: str | None = None
    follows: tuple[str, ...] = ()

    def parse(self, text: str) -> Value:
        """The value that a link spells; ValueError if it spells none."""
        raise NotImplementedError

    def clamp(self, value: Value) -> Value:
        """The nearest allowed value."""
        return value

    def format(self, value: Value) -> str:
        """The value as a link spells it. An empty text is left out of the link."""
        return str(value)

    def allowed(self) -> str:
        """The values that it takes, for a message."""
        return "a value copied from the lab's link"

    def control(self, value: Value, **wiring: Unpack[Wiring]) -> None:
        """Show the widget. `value` is its default too, for a browser that draws it late."""
        raise NotImplementedError


def _finite(text: str) -> float:
    number = float(text)
    if not math.isfinite(number):
        raise ValueError(text)
    return number


@dataclass(frozen=True)
class Number(Field[float]):
    """A slider with even steps, or a box to type in. An int `step` makes the values whole."""

    low: float
    high: float
    step: float = 1
    typed: bool = False

    def parse(self, text: str) -> float:
        return _finite(text)

    def clamp(self, value: float) -> float:
        value = min(max(value, self.low), self.high)
        return round(value) if isinstance(self.step, int) else float(f"{value:.6g}")

    def format(self, value: float) -> str:
        return f"{value:g}"

    def allowed(self) -> str:
        whole = "whole " if isinstance(self.step, int) else ""
        return f"a {whole}number from {self.low:g} to {self.high:g}"

    def control(self, value: float, **wiring: Unpack[Wiring]) -> None:
        low, high, value = map(self.clamp, (self.low, self.high, value))
        if self.typed:
            digits = "%d" if isinstance(self.step, int) else "%g"
            st.number_input(self.label, low, high, value, self.step, digits, **wiring)
        else:
            st.slider(self.label, low, high, value, self.step, **wiring)


@dataclass(frozen=True, kw_only=True)
class Ladder(Number):
    """A slider over round values that span decades. A link may also name one in between."""

    rungs: tuple[float, ...]

    @classmethod
    def of(
        cls,
        label: str,
        rungs: Sequence[float],
        help: str | None = None,
        follows: tuple[str, ...] = (),
    ) -> "Ladder":
        """A ladder from its first rung to its last. Rungs that are all ints make it whole."""
        step = 1 if all(isinstance(rung, int) for rung in rungs) else min(filter(None, rungs)) / 1
        return cls(label, rungs[0], rungs[-1], step, rungs=(*rungs,), help=help, follows=follows)

    def control(self, value: float, **wiring: Unpack[Wiring]) -> None:
        if self.typed:
            super().control(value, **wiring)
        else:
            rungs = sorted({value, *self.rungs})
            st.select_slider(self.label, rungs, value, format_func=self.format, **wiring)


def decades(low: float, high: float, marks: Sequence[float] = (1, 2, 5)) -> tuple[float, ...]:
    """The marks, repeated in every decade from `low` to `high`."""
    values = (float(f"{mark}e{power}") for power in range(-9, 6) for mark in marks)
    return tuple(value for value in values if low <= value <= high)


@dataclass(frozen=True)
class Choice(Field[str]):
    """One of a few words, each with the name that people see."""

    options: Mapping[str, str]
    buttons: bool = False

    def parse(self, text: str) -> str:
        if text not in self.options:
            raise ValueError(text)
        return text

    def allowed(self) -> str:
        return f"one of {', '.join(self.options)}"

    def control(self, value: str, **wiring: Unpack[Wiring]) -> None:
        words, name = list(self.options), self.options.__getitem__
        if self.buttons:
            buttons = partial(st.segmented_control, required=True, width="stretch")
            buttons(self.label, words, default=value, format_func=name, **wiring)
        else:
            st.selectbox(self.label, words, words.index(value), name, filter_mode=None, **wiring)


class Switch(Field[bool]):
    """On or off, spelled 1 or 0."""

    def parse(self, text: str) -> bool:
        return bool(["0", "1", "false", "true"].index(text.lower()) % 2)

    def format(self, value: bool) -> str:
        return str(int(value))

    def allowed(self) -> str:
        return "true or false"

    def control(self, value: bool, **wiring: Unpack[Wiring]) -> None:
        st.toggle(self.label, value, **wiring)


@dataclass(frozen=True)
class Points(Field[Places]):
    """Places that are dragged in the picture, spelled x_y_x_y... A `count` of 0 allows any."""

    count: int = 0
    low: float = -0.06
    high: float = 1.06

    def parse(self, text: str) -> Places:
        numbers = [_finite(part) for part in text.split("_", 200)] if text else []
        points = tuple(zip(numbers[::2], numbers[1::2], strict=True))
        if self.count and len(points) != self.count:
            raise ValueError(text)
        return points

    def clamp(self, value: Places) -> Places:
        def inside(number: float) -> float:
            return round(min(max(float(number), self.low), self.high), 3)

        return tuple((inside(x), inside(y)) for x, y in value)

    def format(self, value: Places) -> str:
        return "_".join(f"{number:g}" for point in value for number in point)

    def allowed(self) -> str:
        return f"a list of {self.count or 'some'} [x, y] pairs from {self.low:g} to {self.high:g}"


def moved(points: Iterable[Iterable[float]], index: int, to: Iterable[float]) -> Places:
    """The points, with one of them somewhere else."""
    places = (to if place == index else point for place, point in enumerate(points))
    return tuple((float(x), float(y)) for x, y in places)
