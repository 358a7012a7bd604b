"""The kinds of setting: how each is read from a link, written to one, and shown as a control."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st


@dataclass(frozen=True)
class Field:
    """One URL parameter. It returns to its default when a setting that it `follows` changes."""

    key: str
    label: str
    default: Any
    help: str | None = None
    follows: tuple[str, ...] = ()

    def parse(self, text: str) -> Any:
        """The value that a link spells; ValueError if it spells none."""
        raise NotImplementedError

    def clamp(self, value: Any) -> Any:
        """The nearest allowed value."""
        return value

    def format(self, value: Any) -> str:
        """The value as a link spells it. An empty text is left out of the link."""
        return str(value)

    def control(self, value: Any, **options: Any) -> None:
        """Show the widget. `value` is its default too, for a browser that draws it late."""
        raise NotImplementedError


def _finite(text: str) -> float:
    number = float(text)
    if not math.isfinite(number):
        raise ValueError(text)
    return number


@dataclass(frozen=True, kw_only=True)
class Number(Field):
    """A slider with even steps, or a box to type in."""

    low: float
    high: float
    step: float = 1
    typed: bool = False

    def parse(self, text: str) -> float:
        return _finite(text)

    def clamp(self, value: float) -> float:
        value = min(max(value, self.low), self.high)
        return round(value) if isinstance(self.default, int) else float(f"{value:.6g}")

    def format(self, value: float) -> str:
        return f"{value:g}"

    def control(self, value: float, **options: Any) -> None:
        widget: Any = st.number_input if self.typed else st.slider
        number = type(self.default)
        widget(self.label, number(self.low), number(self.high), value, number(self.step), **options)


class Ladder(Number):
    """A slider over round values that span decades. A link may also name one in between."""

    rungs: tuple[float, ...]

    def __init__(
        self, key: str, label: str, default: float, rungs: Sequence[float], **more: Any
    ) -> None:
        super().__init__(key, label, default, low=rungs[0], high=rungs[-1], **more)
        object.__setattr__(self, "rungs", tuple(rungs))

    def control(self, value: float, **options: Any) -> None:
        rungs = sorted({value, *self.rungs})
        st.select_slider(self.label, rungs, value, format_func=self.format, **options)


def decades(low: float, high: float, marks: Sequence[float] = (1, 2, 5)) -> tuple[float, ...]:
    """The marks, repeated in every decade from `low` to `high`."""
    values = (float(f"{mark}e{power}") for power in range(-9, 6) for mark in marks)
    return tuple(value for value in values if low <= value <= high)


@dataclass(frozen=True, kw_only=True)
class Choice(Field):
    """One of a few words, each with the name that people see."""

    options: Mapping[str, str]
    buttons: bool = False

    def parse(self, text: str) -> str:
        if text not in self.options:
            raise ValueError(text)
        return text

    def control(self, value: str, without: Sequence[str] = (), **options: Any) -> None:
        words = [word for word in self.options if word == value or word not in without]
        options["format_func"] = self.options.__getitem__
        if self.buttons:
            st.segmented_control(
                self.label, words, default=value, required=True, width="stretch", **options
            )
        else:
            st.selectbox(self.label, words, words.index(value), filter_mode=None, **options)


class Switch(Field):
    """On or off, spelled 1 or 0."""

    def parse(self, text: str) -> bool:
        return bool(["0", "1", "false", "true"].index(text.lower()) % 2)

    def format(self, value: bool) -> str:
        return str(int(value))

    def control(self, value: bool, **options: Any) -> None:
        st.toggle(self.label, value, **options)


@dataclass(frozen=True, kw_only=True)
class Points(Field):
    """Places that are dragged in the picture, spelled x_y_x_y..."""

    low: float = -0.06
    high: float = 1.06

    def parse(self, text: str) -> tuple[tuple[float, float], ...]:
        numbers = [_finite(part) for part in text.split("_", 200)]
        points = tuple(zip(numbers[::2], numbers[1::2], strict=True))
        if self.default and len(points) != len(self.default):
            raise ValueError(text)
        return points

    def clamp(self, value: Any) -> tuple[tuple[float, ...], ...]:
        return tuple(
            tuple(round(min(max(float(number), self.low), self.high), 3) for number in point)
            for point in value
        )

    def format(self, value: Any) -> str:
        return "_".join(f"{number:g}" for point in value for number in point)


def moved(points: Any, index: int, to: Any) -> tuple[Any, ...]:
    """The points, with one of them somewhere else."""
    return tuple(to if place == index else point for place, point in enumerate(points))
