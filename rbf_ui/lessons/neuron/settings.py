"""What goes into the first lesson's pictures, and what comes out."""

from dataclasses import dataclass
from typing import Annotated, Literal

from rbf_ui.controls import common
from rbf_ui.controls.fields import Choice, Ladder, Number, Places, Points, Switch, decades
from rbf_ui.course.lab import Figure

HAND_BUMPS = 3
DATA = {"sine": "Sine curve", "raised": "Sine curve, raised by 1", "motorcycle": "Motorcycle crash"}
_VIEW = Choice("Part", {"one": "One unit", "sum": "Add bumps"}, buttons=True)
_K = Ladder.of("Units K", (*range(1, 11), 12, 15, 20, 25, 30, 50, 94), follows=("data",))
_SIGMA = Ladder.of("Width σ", decades(0.005, 0.5, (1, 1.2, 1.5, 2, 3, 4, 5, 7)), follows=("k",))
# A solved weight can lie far outside the picture, and must survive a drag of another bump.
_BUMPS = Points("Bumps", low=-1e9, high=1e9)


@dataclass(frozen=True)
class Settings:
    view: Annotated[Literal["one", "sum"], _VIEW] = "one"
    center: Annotated[float, Number("Center c", 0, 1, 0.01)] = 0.4
    width: Annotated[float, Number("Width σ", 0.02, 0.5, 0.01)] = 0.15
    weight: Annotated[float, Number("Weight w", -1.5, 1.5, 0.05)] = 1.0
    x: Annotated[float, Number("Input x", 0, 1, 0.01)] = 0.65
    conventions: Annotated[bool, Switch("Other ways to write the width")] = False
    data: Annotated[str, common.data_field(DATA)] = "sine"
    noise: Annotated[float, common.NOISE] = 0.2
    seed: Annotated[int, common.SEED] = 0
    k: Annotated[int, _K] = HAND_BUMPS
    sigma: Annotated[float, _SIGMA] = 0.12
    solved: Annotated[bool, Switch("Solved", follows=("data",))] = False
    bumps: Annotated[Places, _BUMPS] = ((0.15, 0.5), (0.5, 0.5), (0.85, -0.4))
    bias: Annotated[float, Number("Bias b", -1.5, 1.5, 0.05, follows=("data",))] = 0.0
    tests: Annotated[bool, common.TESTS] = False


@dataclass(frozen=True)
class Figures:
    """Of the one unit, or of the first two of the sum's."""

    output: Annotated[float, Figure("The output at x")]
    phi: Annotated[float, Figure("The first unit's answer at x")]
    distance: Annotated[float, Figure("The distance from x to its center")]
    first_weight: Annotated[float, Figure("Its weight")]
    units: Annotated[int, Figure("Units")] = 1
    second_phi: Annotated[float | None, Figure("The second unit's answer at x")] = None
    second_weight: Annotated[float | None, Figure("The second unit's weight")] = None
    train_rmse: Annotated[float | None, Figure("Training RMSE")] = None
    test_rmse: Annotated[float | None, Figure("Test RMSE")] = None
    mean_miss: Annotated[float | None, Figure("How far the curve is too high, on average")] = None
    worst_x: Annotated[float | None, Figure("Where the curve misses most")] = None
    worst_miss: Annotated[float | None, Figure("How far it is too high there")] = None
