"""Lesson 4: the settings and challenges of the least-squares recipe and its five views."""

import numpy as np

from rbf_ui import common
from rbf_ui.challenges import Challenge
from rbf_ui.fields import Choice, Points, Switch, moved
from rbf_ui.lab import Lab, Picture
from rbf_ui.lessons import least_squares_xor as xor
from rbf_ui.lessons.least_squares_fit import Fit, chosen_sigma
from rbf_ui.lessons.least_squares_recipe import recipe_view
from rbf_ui.lessons.least_squares_views import descent_view, relief_view, svm_view
from rbf_ui.player.mount import Event
from rbf_ui.settings import Changes, Form, Settings

VIEWS = {
    "recipe": "The recipe, with numbers",
    "relief": "The surface in 3-D",
    "xor": "XOR in feature space",
    "descent": "SGD descends to it",
    "svm": "Beside an RBF-kernel SVM",
}
FORM = Form(
    "least_squares",
    Choice("view", "View", "recipe", options=VIEWS),
    common.data_field("moons", common.PLANE_SETS),
    common.k_field(8, 40, follows=()),
    Switch("heuristic", "Heuristic σ = d/√(2K)", True),
    common.sigma_field(0.2, follows=()),
    common.rate_field(0.02),
    common.epochs_field(200, 2000),
    common.BATCH,
    common.NOISE,
    common.SEED,
    Points("placed", "Centers", (), follows=("data", "k", "seed")),
    Points("pair", "XOR centers", ((0, 0), (1, 1)), low=xor.GRID.low, high=xor.GRID.high),
)


def draw(settings: Settings) -> Picture:
    """The chosen view."""
    if settings.view == "xor":
        return xor.draw(np.array(settings.pair, dtype=float), chosen_sigma(settings))
    views = {"recipe": recipe_view, "relief": relief_view, "descent": descent_view, "svm": svm_view}
    return views[settings.view](Fit(settings, common.dataset(settings)))


def react(settings: Settings, event: Event) -> Changes:
    """A dragged center."""
    if settings.view == "xor":
        return {"pair": moved(settings.pair, event.index, event.points[0])}
    centers = Fit(settings, common.dataset(settings)).units.centers
    return {"placed": moved(centers, event.index, event.points[0])}


CHALLENGES = (
    Challenge(
        "With 15 very wide units (σ = 10), does computing (GᵀG)⁻¹GᵀT literally find the best "
        "weights?",
        ("Yes, it is the exact formula", "No, it does worse, with no warning"),
        {"k": 15, "heuristic": False, "sigma": 10},
        lambda facts: int(facts["literal"] > 1.05 * facts["error"]),
        "Its MSE is {literal:.3g}, where the stable solver gets {error:.3g}: cond(G) is {cond}, "
        "and the inverse squares it. Don't just invert GᵀG.",
    ),
    Challenge(
        "Put XOR's two centers at (0, 0.5) and (1, 0.5). How many of the four points come "
        "out right?",
        ("All four", "Three", "Two"),
        {"view": "xor", "pair": ((0, 0.5), (1, 0.5))},
        lambda facts: min(2, 4 - facts["right"]),
        "{right} of 4. Each center is equally far from a point of either class, so no weights can "
        "tell them apart.",
    ),
    Challenge(
        "Is an SVM with an RBF kernel the same model? Give it the same σ and see where its "
        "bumps go.",
        ("On the same 8 centers", "On more points, which it picks itself"),
        {"view": "svm"},
        lambda facts: int(facts["kept"] > facts["k"]),
        "It keeps {kept} training points, those that are hard to place, and maximizes a margin. "
        "The network summarizes all the data with {k} centers and minimizes the squared error.",
    ),
)
LAB = Lab(FORM, draw, react, challenges=CHALLENGES)
