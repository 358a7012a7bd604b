"""What goes into the curve-fitting lab, and what comes out."""

from dataclasses import dataclass
from typing import Annotated, Literal

from rbf_core.bases import Basis
from rbf_core.recipe import Placement
from rbf_core.sweeps import Swept
from rbf_core.sweeps.method import SweepSolver, Widths
from rbf_ui.charts.sweep import NAMES
from rbf_ui.controls import common
from rbf_ui.controls.fields import Choice, Ladder, Number, Switch, decades
from rbf_ui.course.lab import Figure
from rbf_ui.lessons.curves.strokes import Strokes, StrokesField
from rbf_ui.text import number

MOST_POINTS = 500
DATA = {
    "sine": "Sine, sin 2x",
    "square": "Square wave",
    "mackay": "MacKay's curve",
    "sinc": "Sinc, sin x / x",
    "runge": "Runge's curve",
    "motorcycle": "Motorcycle crash",
    **common.OWN_SETS,
}
CENTERS = {
    "even": "Evenly spaced",
    "kmeans": "k-means",
    "random": "On random points",
    "greedy": "Greedy",
    "all": "On every point",
}
WIDTHS = {"one": "One σ for all", "heuristic": "Heuristic", "neighbors": "From the neighbors"}
SOLVERS = {"lstsq": "Least squares", "sgd": "SGD", "kernel": "Kernel smoothing"}
COUNTS = (*range(1, 31), 35, 40, 45, 50, 60, 80, 100)
SIZES = (4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 63, 80, 100, 150, 200)
NOISES = tuple(step / 20 for step in range(13))
RIDGES = (0.0, *decades(1e-8, 1e-5, (1,)), *decades(1e-4, 100, (1, 3)))
FAR = 1e15  # a table's columns can be in any units


class Exact(Number):
    """A number that keeps all the digits that were typed."""

    def clamp(self, value: float) -> float:
        return float(f"{min(max(value, self.low), self.high):.12g}") + 0.0

    def format(self, value: float) -> str:
        return f"{value:.12g}".replace("e+", "e")


class ExactLadder(Exact, Ladder):
    """A slider over the usual values, and a box that takes any."""


def digits(value: float, count: int = 4) -> str:
    """Enough digits to check an exercise by."""
    if 1e-5 <= abs(value) < 1e-3:
        return f"{value:.{count + 3 + (abs(value) < 1e-4)}f}".replace("-", "−")
    return f"{value:.{count}g}".replace("-", "−") if 1e-3 <= abs(value) < 1e4 else number(value)


def all_digits(value: float) -> str:
    """A value of the fit, a center or a weight."""
    return f"{value:z.6f}".replace("-", "−") if 0.1 <= abs(value) < 1e15 else digits(value, 6)


_BY_DATA = ("data",)
_SIGMA = ExactLadder("Width σ", 1e-12, FAR, 0.1, rungs=common.SIGMAS, follows=_BY_DATA)
_POINTS = Ladder("Points N", 2, MOST_POINTS, rungs=SIZES, follows=("data", "drawing"))
_GOAL = Exact(
    "Error goal",
    0,
    FAR,
    0.001,
    True,
    help="Greedy selection stops at this training MSE, or at K. 0 is no goal.",
    follows=_BY_DATA,
)


@dataclass(frozen=True)
class Settings:
    data: Annotated[str, common.data_field(DATA)] = "sine"
    drawing: Annotated[Strokes, StrokesField("Drawing")] = ()
    points: Annotated[int, _POINTS] = 30
    sampling: Annotated[
        Literal["even", "random"], Choice("Sampling", {"even": "Even", "random": "Random"}, True)
    ] = "even"
    noise: Annotated[float, ExactLadder("Noise", 0, 100, 0.05, rungs=NOISES)] = 0.2
    seed: Annotated[int, common.SEED] = 0
    centers: Annotated[Placement, Choice("Centers", CENTERS)] = "even"
    goal: Annotated[float, _GOAL] = 0.0
    k: Annotated[int, Ladder("Units K", 1, MOST_POINTS, rungs=COUNTS, follows=("goal",))] = 10
    widths: Annotated[Widths, Choice("Widths", WIDTHS)] = "one"
    sigma: Annotated[float, _SIGMA] = 0.5
    basis: Annotated[Basis, common.BASIS] = "gaussian"
    bias: Annotated[bool, Switch("Bias b")] = True
    solver: Annotated[SweepSolver, Choice("Weights by", SOLVERS)] = "lstsq"
    alpha: Annotated[
        float, ExactLadder("Ridge α", 0, 1e6, 0.01, rungs=RIDGES, follows=_BY_DATA)
    ] = 0.0
    rate: Annotated[
        float, ExactLadder("Learning rate η", 1e-9, 100, 0.01, rungs=decades(0.001, 2))
    ] = 0.05
    epochs: Annotated[int, common.epochs_field(100_000)] = 200
    sweep: Annotated[Swept, Choice("Sweep", {str(key): name for key, name in NAMES.items()})] = (
        "sigma"
    )
    repeats: Annotated[bool, Switch("Repeat 50 times")] = False
    tests: Annotated[bool, common.TESTS] = False
    x: Annotated[float, Exact("Read the fit at x", -FAR, FAR, 0.1, True, follows=_BY_DATA)] = 2.0


@dataclass(frozen=True)
class Figures:
    """An error is None without test points, or if SGD diverged. The last five need repeats."""

    units: Annotated[int, Figure("Units")]
    train_rmse: Annotated[float | None, Figure("Training RMSE", digits)]
    train_mse: Annotated[float | None, Figure("Training MSE", digits)]
    train_mae: Annotated[float | None, Figure("Mean absolute training error", digits)]
    train_max: Annotated[float | None, Figure("Largest training error", digits)]
    test_rmse: Annotated[float | None, Figure("Test RMSE", digits)]
    test_mae: Annotated[float | None, Figure("Mean absolute test error", digits)]
    test_max: Annotated[float | None, Figure("Largest test error", digits)]
    validation_rmse: Annotated[float | None, Figure("Leave-one-out RMSE", digits)]
    pick: Annotated[float | None, Figure("The σ or α that leave-one-out picks")]
    value: Annotated[float | None, Figure("The fit at x", all_digits)]
    last_center: Annotated[float, Figure("The last unit's center")]
    largest_weight: Annotated[float | None, Figure("Largest weight")]
    mean_test_rmse: Annotated[float | None, Figure("Mean test RMSE", digits)] = None
    squared_bias: Annotated[float | None, Figure("Squared bias", digits)] = None
    variance: Annotated[float | None, Figure("Variance", digits)] = None
    noise_variance: Annotated[float | None, Figure("The noise's variance", digits)] = None
    expected_mse: Annotated[float | None, Figure("Expected test MSE", digits)] = None
