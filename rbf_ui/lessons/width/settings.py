"""What goes into the width lab, and what comes out."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from rbf_core.sweeps.method import Widths
from rbf_ui.controls import common, sketch
from rbf_ui.controls.fields import Choice, Ladder, Number, Switch
from rbf_ui.course.lab import Figure
from rbf_ui.text import condition, percent

Solver = Literal["lstsq", "ridge", "sgd", "kernel"]
Centers = Literal["kmeans", "random", "greedy"]
Scrubbed = Literal["sigma", "k", "alpha", "n"]

COUNTS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 150)
SIZES = (6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 120, 150, 200, 250, 300, 400, 500)
PRESETS = {"spiral": (40, 0.06, 0.14), "sine": (10, 0.1, 0.2), "motorcycle": (12, 0.08, 0.2)}

DATA = common.data_field(common.PLANE_SETS, common.CURVE_SETS, common.OWN_SETS)
SOLVER = Choice(
    "Solver",
    {"lstsq": "Least squares", "ridge": "Ridge", "sgd": "SGD", "kernel": "Smoothing"},
    help="Smoothing is kernel smoothing: an average of the nearby points, with no training.",
)
CENTERS = Choice("Centers", {"kmeans": "k-means", "random": "Random", "greedy": "Greedy"})
WIDTHS = Choice(
    "Width rule",
    {"one": "One σ", "heuristic": "Heuristic", "neighbors": "Neighbor widths"},
    help="Neighbor widths give each unit the distance to its two nearest centers. "
    "To compare the three rules, choose one σ and repeat 50 times.",
)
SWEEP = Choice("Sweep", {"sigma": "Width σ", "k": "Units K", "alpha": "Ridge α", "n": "Points N"})
REPEAT = Switch("Repeat 50 times", help="One sample can mislead. This shows the mean of fifty.")
MAP = Switch("Show the σ × K map", help="It needs one σ, a choice of K, and a sweep of either.")


@dataclass(frozen=True)
class Settings(sketch.Sketched):
    data: Annotated[str, DATA] = "moons"
    solver: Annotated[Solver, SOLVER] = "lstsq"
    centers: Annotated[Centers, CENTERS] = "kmeans"
    widths: Annotated[Widths, WIDTHS] = "one"
    sweep: Annotated[Scrubbed, SWEEP] = "sigma"
    k: Annotated[int, Ladder.of("Units K", COUNTS, follows=("data",))] = 15
    sigma: Annotated[float, common.sigma_field(("data",))] = 0.12
    alpha: Annotated[float, common.ALPHA] = 0.01
    n: Annotated[int, Number("Points N", SIZES[0], 100_000)] = 20  # counts only while it is swept
    epochs: Annotated[int, common.epochs_field(2000)] = 200
    repeat: Annotated[bool, REPEAT] = False
    map: Annotated[bool, MAP] = False
    tests: Annotated[bool, common.TESTS] = False


def presets(settings: Settings) -> Settings:
    """Some data sets open with a K, a σ and a noise of their own."""
    settings = sketch.presets(settings)
    k, sigma, noise = PRESETS.get(settings.data, (Settings.k, Settings.sigma, Settings.noise))
    return replace(settings, k=k, sigma=sigma, noise=noise)


@dataclass(frozen=True)
class Figures:
    """An `error` is a share misclassified and an `rmse` is for curves; the other is None."""

    units: Annotated[int, Figure("Units")]
    verdict: Annotated[str, Figure("Verdict")]
    covered: Annotated[float, Figure("Points covered", percent)]
    weakest: Annotated[float, Figure("Weakest activation")]
    largest_weight: Annotated[float, Figure("Largest weight")]
    condition: Annotated[float | None, Figure("cond(G)", condition)]
    picked: Annotated[float, Figure("The stop that validation picks")]
    heuristic_sigma: Annotated[float | None, Figure("Heuristic σ")] = None
    train_error: Annotated[float | None, Figure("Training error", percent)] = None
    validation_error: Annotated[float | None, Figure("Validation error", percent)] = None
    test_error: Annotated[float | None, Figure("Test error", percent)] = None
    heuristic_error: Annotated[float | None, Figure("Validation error, heuristic", percent)] = None
    mean_test_error: Annotated[float | None, Figure("Mean test error", percent)] = None
    train_rmse: Annotated[float | None, Figure("Training RMSE")] = None
    validation_rmse: Annotated[float | None, Figure("Validation RMSE")] = None
    test_rmse: Annotated[float | None, Figure("Test RMSE")] = None
    heuristic_rmse: Annotated[float | None, Figure("Validation RMSE, heuristic")] = None
    mean_test_rmse: Annotated[float | None, Figure("Mean test RMSE")] = None
