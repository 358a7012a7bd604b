"""The one table of pages, and the path that Next takes through their steps."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

_LESSONS = Path(__file__).parents[1] / "lessons"


@dataclass(frozen=True)
class Stop:
    """A page. Its slug is its address, and the name of its script and of its lesson's folder."""

    slug: str
    menu: str
    title: str
    lead: str
    group: Literal["", "Lessons", "Applications", "Homework"] = ""

    @property
    def script(self) -> str:
        return f"pages/{self.slug}.py" if self.slug else "app.py"


COURSE = (
    Stop("", "Playground", "RBF Playground", "A network that learns by adding up bumps."),
    Stop(
        "neuron",
        "1 Neuron",
        "One unit, then a sum of bumps",
        "Weighted and added up, bumps can follow any curve.",
        "Lessons",
    ),
    Stop(
        "fields",
        "2 Fields",
        "Receptive fields",
        "Drag A, B and C: inputs that lie close together light up the same units.",
        "Lessons",
    ),
    Stop(
        "kmeans",
        "3 k-means",
        "Placing the centers with k-means",
        "Assign, move, repeat. Drag a ring to start elsewhere.",
        "Lessons",
    ),
    Stop(
        "least_squares",
        "4 Least squares",
        "Weights by least squares",
        "Drag a center, and the weights are solved again.",
        "Lessons",
    ),
    Stop(
        "training",
        "5 Training",
        "Learning one item at a time",
        "Political leaning from age and income, for 28 made-up people.",
        "Lessons",
    ),
    Stop(
        "width",
        "6 Width",
        "The width lab",
        "Every stop on the bar is a network that was really trained.",
        "Lessons",
    ),
    Stop(
        "curves",
        "7 Curves",
        "Curve fitting",
        "One input, one output, and the classic ways to build the network.",
        "Lessons",
    ),
    Stop(
        "bank",
        "Bank",
        "Bank marketing, and what 88% is worth",
        "Will a client take a term deposit?",
        "Applications",
    ),
    Stop(
        "forecast",
        "Forecast",
        "Forecasting a time series",
        "The network learns from the past and is judged on the future.",
        "Applications",
    ),
    Stop(
        "anomalies",
        "Anomalies",
        "Spotting anomalies",
        "Flag whatever no unit recognizes. Drag the ? to try a point.",
        "Applications",
    ),
    Stop(
        "your_data",
        "Your data",
        "Your own data",
        "Train a network on a table of yours, and take the model home.",
    ),
    Stop("lab_book", "Lab book", "Lab book", "The pictures that you kept.", "Homework"),
    Stop("assignment", "Assignments", "Assignments", "Tasks that check themselves.", "Homework"),
)
LABS = tuple(stop for stop in COURSE if stop.group != "Homework")
STOPS = {stop.slug: stop for stop in COURSE}


@cache
def lesson_file(slug: str) -> dict[str, Any]:
    """A lesson's steps.toml, unchecked. Reading it loads none of the lesson's code."""
    path = _LESSONS / slug / "steps.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else {"step": []}


def step_ids(slug: str) -> list[str]:
    """The names of a lesson's steps, in order."""
    return [step["id"] for step in lesson_file(slug)["step"]]


@cache
def path() -> list[tuple[str, str]]:
    """Every step as (slug, id), between the Playground and Your data."""
    steps = [(slug, name) for slug in STOPS for name in step_ids(slug)]
    return [("", ""), *steps, ("your_data", "")]
