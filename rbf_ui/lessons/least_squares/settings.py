"""What goes into the views of least squares, and what comes out."""

from dataclasses import dataclass
from typing import Annotated, Literal

from rbf_ui.controls import common
from rbf_ui.controls.fields import Choice, Number, Places, Points
from rbf_ui.course.lab import Figure
from rbf_ui.text import condition, percent

View = Literal["recipe", "relief", "line", "xor", "hand", "descent", "svm"]
VIEWS = {
    "recipe": "The recipe, with numbers",
    "relief": "The surface in 3-D",
    "line": "XOR and a straight line",
    "xor": "XOR in feature space",
    "hand": "XOR's weights by hand",
    "descent": "SGD descends to it",
    "svm": "Beside an RBF-kernel SVM",
}
LOW, HIGH = -0.4, 1.4  # XOR's map has room around its corners
_QUERY = Points("Point to work out", 0, LOW, HIGH, follows=("view", "data"))


@dataclass(frozen=True)
class Settings:
    view: Annotated[View, Choice("View", VIEWS)] = "recipe"
    data: Annotated[str, common.data_field(common.PLANE_SETS)] = "moons"
    k: Annotated[int, common.k_field(40)] = 8
    heuristic: Annotated[bool, common.HEURISTIC] = True
    sigma: Annotated[float, common.sigma_field()] = 0.2
    lr: Annotated[float, common.rate_field()] = 0.02
    epochs: Annotated[int, common.epochs_field(2000)] = 200
    batch: Annotated[int, common.BATCH] = 1
    noise: Annotated[float, common.NOISE] = 0.2
    seed: Annotated[int, common.SEED] = 0
    tests: Annotated[bool, common.TESTS] = False
    placed: Annotated[Places, Points("Centers", follows=("data", "k", "seed"))] = ()
    query: Annotated[Places, _QUERY] = ()
    pair: Annotated[Places, Points("XOR centers", 2, LOW, HIGH)] = ((0, 0), (1, 1))
    line: Annotated[Places, Points("Line", 2, LOW, HIGH)] = ((0.4, -0.2), (0.6, 1.2))
    weight: Annotated[float, Number("Both weights w", -3, 3, 0.1)] = 0.5
    bias: Annotated[float, Number("Bias b", -3, 3, 0.1)] = 0.0

    @property
    def on_xor(self) -> bool:
        """Whether the view has XOR's four corners in place of the chosen data."""
        return self.view in ("line", "xor", "hand")

    @property
    def width(self) -> float | Literal["heuristic"]:
        """σ as a recipe takes it."""
        return "heuristic" if self.heuristic else self.sigma


@dataclass(frozen=True)
class Figures:
    """A view leaves out what it does not compute."""

    points: Annotated[int, Figure("Training points")]
    right: Annotated[int, Figure("Training points that are right")]
    accuracy: Annotated[float, Figure("Training accuracy", percent)]
    mse: Annotated[float | None, Figure("Training MSE")] = None
    squared_misses: Annotated[float | None, Figure("Sum of the squared misses")] = None
    test_accuracy: Annotated[float | None, Figure("Test accuracy", percent)] = None
    units: Annotated[int | None, Figure("Units")] = None
    width: Annotated[float | None, Figure("Width σ")] = None
    cond: Annotated[float | None, Figure("cond(G)", condition)] = None
    score: Annotated[float | None, Figure("Largest score at the ?")] = None
    literal_mse: Annotated[float | None, Figure("MSE of (GᵀG)⁻¹GᵀT, taken literally")] = None
    sgd_mse: Annotated[float | None, Figure("SGD's last MSE")] = None
    support_vectors: Annotated[int | None, Figure("The SVM's support vectors")] = None
    entry: Annotated[float | None, Figure("G's entry in row 3, column 2")] = None
    first_weight: Annotated[float | None, Figure("The first weight of G⁺T")] = None
    mean_miss: Annotated[float | None, Figure("Mean of score − target")] = None
    gap: Annotated[float | None, Figure("Class B's mean score minus class A's")] = None
