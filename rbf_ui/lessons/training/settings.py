"""What goes into the 28-item demo, and what comes out."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from rbf_core.recipe import Recipe
from rbf_ui.controls import common
from rbf_ui.controls.fields import Number, Places, Points, Switch
from rbf_ui.course.lab import Figure
from rbf_ui.text import percent

ITEMS = 28
_RULES = {name: text for name, text in common.LOSS.options.items() if name != "squared"}
Rule = Literal["published", "cross_entropy"]


@dataclass(frozen=True)
class Settings:
    k: Annotated[int, common.k_field(ITEMS)] = 15
    sigma: Annotated[float, common.sigma_field()] = 0.1
    lr: Annotated[float, common.rate_field()] = 0.005
    epochs: Annotated[int, common.epochs_field(5000)] = 1000
    loss: Annotated[Rule, replace(common.LOSS, options=_RULES)] = "published"
    seed: Annotated[int, common.SEED] = 0
    item: Annotated[int, Number("Item to update on", 0, ITEMS - 1, typed=True)] = 0
    query: Annotated[Places, Points("Query", 1)] = ((0.15, 0.25),)
    linear: Annotated[bool, Switch("Try a linear model")] = False
    validate: Annotated[bool, Switch("Validate by leave-one-out")] = False
    slow: Annotated[bool, Switch("The first epoch, item by item")] = False
    seen: Annotated[int, Number("Items seen", 0, ITEMS)] = 0

    @property
    def recipe(self) -> Recipe:
        return Recipe(
            self.k,
            self.sigma,
            "random",
            "sgd",
            self.loss,
            learning_rate=self.lr,
            epochs=self.epochs,
            random_state=self.seed,
        )


@dataclass(frozen=True)
class Figures:
    accuracy: Annotated[float, Figure("Training accuracy", percent)]
    mse: Annotated[float, Figure("Training MSE")]
    largest_weight: Annotated[float, Figure("Largest |w|")]
    conservative: Annotated[float, Figure("The query's output for conservative")]
    moderate: Annotated[float, Figure("The query's output for moderate")]
    liberal: Annotated[float, Figure("The query's output for liberal")]
    liberal_exp: Annotated[float, Figure("exp of its score for liberal")]
    total_exp: Annotated[float, Figure("The total of its three exp(score)")]
    network_says: Annotated[str, Figure("The network's class for the query")]
    correction: Annotated[float, Figure("The update's g for the item's own class")]
    old_weight: Annotated[float, Figure("The strongest unit's weight to that class")]
    new_weight: Annotated[float, Figure("That weight after the update")]
    linear_says: Annotated[str | None, Figure("The linear model's class for the query")]
    linear_accuracy: Annotated[float | None, Figure("The linear model's accuracy", percent)]
    left_out_accuracy: Annotated[float | None, Figure("Accuracy on left-out items", percent)]
