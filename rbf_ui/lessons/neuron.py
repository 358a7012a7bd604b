"""Lesson 1: one Gaussian unit, then bumps that add up to a curve."""

import numpy as np

from rbf_ui import common
from rbf_ui.challenges import Challenge
from rbf_ui.fields import Choice, Ladder, Number, Points, Switch, decades, moved
from rbf_ui.lab import Lab
from rbf_ui.lessons.neuron_bumps import HAND_BUMPS, bump_network, bumps_added, fitting_sigma
from rbf_ui.lessons.neuron_unit import one_unit
from rbf_ui.player.mount import Event
from rbf_ui.settings import Changes, Form, Settings

FORM = Form(
    "neuron",
    Choice("view", "Part", "one", options={"one": "One unit", "sum": "Add bumps"}, buttons=True),
    Number("center", "Center c", 0.4, low=0, high=1, step=0.01),
    Number("width", "σ", 0.15, low=0.02, high=0.5, step=0.01),
    Number("x", "Input x", 0.65, low=0, high=1, step=0.01),
    common.data_field("sine", common.CURVE_SETS),
    Ladder("k", "K", HAND_BUMPS, (*range(1, 11), 12, 15, 20, 25, 30, 50, 94), follows=("data",)),
    Ladder("sigma", "σ", 0.12, decades(0.005, 0.5, (1, 1.2, 1.5, 2, 3, 4, 5, 7)), follows=("k",)),
    Switch("solved", "Solved", False, follows=("data",)),
    Points("bumps", "Bumps", ((0.15, 0.5), (0.5, 0.5), (0.85, -0.4)), low=-20, high=20),
    common.NOISE,
    common.SEED,
    presets=lambda known: {"sigma": fitting_sigma(known.get("k", HAND_BUMPS))},
)


def react(settings: Settings, event: Event) -> Changes:
    """A dragged handle."""
    x = round(float(event.points[0, 0]), 2)
    if event.name != "bump":
        return {event.name: round(abs(x - settings.center), 2) if event.name == "width" else x}
    network = bump_network(settings, common.dataset(settings), HAND_BUMPS)
    peaks = np.column_stack([network.units.centers, network.weights])
    return {"bumps": moved(peaks, event.index, event.points[0]), "solved": False}


CHALLENGES = (
    Challenge(
        "The input lies two σ from the center. How strongly does the unit answer?",
        ("About half", "About a seventh", "Not at all"),
        {"center": 0.4, "width": 0.15, "x": 0.7},
        lambda facts: int(np.argmin(np.abs(np.array([1 / 2, 1 / 7, 0]) - facts["phi"]))),
        "φ = exp(−2) = {phi:.3f}. A unit fades fast, but never quite to zero.",
    ),
    Challenge(
        "You give scikit-learn `gamma=0.1`, hoping for our σ = 0.1. What bump do you get?",
        ("The same one", "A much wider one", "A much narrower one"),
        {"center": 0.4, "width": 0.1, "x": 0.7},
        lambda facts: int(np.sign(round(facts["pasted"] - facts["phi"], 2))),
        "At this input our unit answers {phi:.3f} and that one {pasted:.3f}. "
        "“The width” does not mean one thing everywhere.",
    ),
    Challenge(
        "Thirty bumps fit thirty noisy points. How do they do on unseen points?",
        ("Better than any smaller K", "Worse than a smaller K"),
        {"view": "sum", "k": 30},
        lambda facts: int(facts["test"] > facts["best"]),
        "The training error is {train:.3f}, but the test error is {test:.3f}, where the best K "
        "gets {best:.3f}. The curve has learned the noise.",
    ),
)
LAB = Lab(
    FORM,
    lambda settings: one_unit(settings) if settings.view == "one" else bumps_added(settings),
    react,
    challenges=CHALLENGES,
)
