"""How the network is built from a visitor's table, and what comes out."""

from dataclasses import dataclass
from typing import Annotated, Literal

from rbf_core.recipe import Recipe
from rbf_ui.controls import common
from rbf_ui.controls.fields import Choice, Number, Switch
from rbf_ui.course.lab import Figure
from rbf_ui.text import percent

AUTO = Switch("Self-tuning", help="Chooses the units, σ and the ridge from the training rows.")
METHOD = Choice(
    "Method",
    {"kmeans": "k-means centers", "greedy": "Greedy centers", "kernel": "Kernel smoothing"},
    help="Greedy adds the row that lowers the error most, again and again. Kernel smoothing "
    "trains nothing: it averages the targets of nearby rows.",
)
NEIGHBORS = Switch(
    "A width for each unit", help="Each σ is the distance to the unit's two nearest centers."
)


@dataclass(frozen=True)
class Settings:
    auto: Annotated[bool, AUTO] = True
    solver: Annotated[Literal["sgd", "lstsq", "adam"], Choice("Solver", common.SOLVERS)] = "sgd"
    k: Annotated[int, Number("Units K", 1, 400, typed=True)] = 30
    sigma: Annotated[float, Number("Width σ", 0.001, 100, 0.1, typed=True)] = 2.0
    lr: Annotated[float, Number("Learning rate η", 0.0001, 100, 0.01, typed=True)] = 0.02
    epochs: Annotated[int, Number("Epochs", 1, 1000, 10, typed=True)] = 50
    method: Annotated[Literal["kmeans", "greedy", "kernel"], METHOD] = "kmeans"
    neighbors: Annotated[bool, NEIGHBORS] = False
    seed: Annotated[int, common.SEED] = 0
    # The link outlives the server's memory, so it is what can tell that a table was lost.
    uploaded: Annotated[bool, Switch("A table was uploaded")] = False

    @property
    def recipe(self) -> Recipe:
        smoothing = self.method == "kernel"
        return Recipe(
            "auto" if self.auto or smoothing else self.k,
            "neighbors" if self.own_widths else "auto" if self.auto else self.sigma,
            "greedy" if self.method == "greedy" else "kmeans",
            "kernel" if smoothing else "lstsq" if self.auto else self.solver,
            loss="cross_entropy",
            learning_rate=self.lr if self.descends else "auto",
            epochs=self.epochs if self.descends else "auto",
            random_state=self.seed,
        )

    @property
    def descends(self) -> bool:
        return not self.auto and self.method != "kernel" and self.solver != "lstsq"

    @property
    def offers_widths(self) -> bool:
        """Adam trains widths of its own, and kernel smoothing has one σ."""
        return self.method != "kernel" and (self.auto or self.solver != "adam")

    @property
    def own_widths(self) -> bool:
        return self.neighbors and self.offers_widths


@dataclass(frozen=True)
class Figures:
    units: Annotated[int, Figure("Units")]
    held_out: Annotated[int, Figure("Rows held out")]
    test_accuracy: Annotated[float | None, Figure("Held-out accuracy", percent)]
    test_rmse: Annotated[float | None, Figure("Held-out RMSE")]
