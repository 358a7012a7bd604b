"""What a study can afford: in time, in memory, and in the size of its model file."""

from dataclasses import replace

import numpy as np

from rbf_core.arrays import Floats, Ints, sample_rows
from rbf_core.centers import distinct_rows
from rbf_core.errors import InputError
from rbf_core.placing import AUTO_CENTERS
from rbf_core.recipe import Recipe
from rbf_core.study.encoding import Encoder
from rbf_core.study.model_file import most_numbers
from rbf_core.tables import Limits

MOST_WORK = 2e10  # epochs × rows × the arithmetic for one row: some seconds
MOST_KERNEL_ROWS = 5000


def check_size(rows: int, encoder: Encoder, limits: Limits) -> None:
    if rows * encoder.width > limits.cells or encoder.width > 4 * limits.columns:
        raise InputError(
            f"After one-hot encoding the table has {rows:,} rows × {encoder.width:,} inputs. "
            f"The limits are {limits.cells:,} cells and {4 * limits.columns:,} inputs. Leave out "
            "some columns."
        )


def most_units(inputs: int, outputs: int, limits: Limits) -> int:
    return max(1, most_numbers(limits) // (inputs + outputs + 1))


def kernel_rows(count: int, most: int, rng: np.random.Generator) -> Ints:
    """Kernel smoothing keeps every row that it is given, so a long table gives it a sample."""
    return sample_rows(count, min(most, MOST_KERNEL_ROWS), rng)


def affordable(recipe: Recipe, X: Floats, outputs: int, most: int) -> tuple[Recipe, list[str]]:
    """The recipe with at most `most` units and bounded work, and what had to give."""
    if recipe.solver == "kernel" or recipe.placement in (None, "all"):
        return recipe, []
    if recipe.n_centers == "auto":
        if AUTO_CENTERS[recipe.solver] > most:
            recipe = replace(recipe, n_centers=len(distinct_rows(X, most)))
        return recipe, []
    cautions = []
    if (k := len(distinct_rows(X, min(recipe.n_centers, most)))) < recipe.n_centers:
        why = (
            "so that the model fits its file"
            if k == most
            else "the number of distinct training rows"
        )
        cautions.append(f"K is capped at {k}, {why}.")
        recipe = replace(recipe, n_centers=k)
    epochs = max(1, int(MOST_WORK / (len(X) * (k + 30) * (X.shape[1] + outputs + 50))))
    if recipe.solver != "lstsq" and recipe.epochs != "auto" and recipe.epochs > epochs:
        cautions.append(f"Epochs are capped at {epochs} for a table of this size.")
        recipe = replace(recipe, epochs=epochs)
    return recipe, cautions
