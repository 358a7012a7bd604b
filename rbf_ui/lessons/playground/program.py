"""The run on show as a program to take home."""

from rbf_core.recipe import Recipe
from rbf_ui.controls import sketch
from rbf_ui.lessons.playground.run import recipe_for
from rbf_ui.lessons.playground.settings import Settings

_CLASSES = """\
    T = targets(y, len(data.classes), recipe)
    print(f"{part}_accuracy =", np.mean(network.classify(X) == y))
    print(f"{part}_mse =", class_mse(network.outputs(X), T))"""
_NUMBERS = """    print(f"{part}_rmse =", np.sqrt(np.mean((network.outputs(X)[:, 0] - y) ** 2)))"""


def program(settings: Settings) -> str | None:
    """None for an uploaded table, and while there is nothing to learn."""
    data = sketch.dataset(settings)
    if settings.data == "yours" or sketch.unfinished(settings, data):
        return None
    usual = vars(Recipe())
    recipe = {k: v for k, v in vars(recipe_for(settings, data)[0]).items() if v != usual[k]}
    module, source = (
        "datasets",
        f'load("{settings.data}", noise={settings.noise}, seed={settings.seed})',
    )
    if settings.data == "drawn":
        module, source = "drawing", f"as_dataset({settings.points})"
    parts = '("train", data.X, data.y)' + ', ("test", data.X_test, data.y_test)' * (
        len(data.y_test) > 0
    )
    metrics = "from rbf_core.metrics import class_mse\n" if data.classes else ""
    return f"""\
import numpy as np

from rbf_core.data import {module}
{metrics}from rbf_core.recipe import Recipe
from rbf_core.training import {"targets, " if data.classes else ""}train

data = {module}.{source}
recipe = Recipe(
{"".join(f"    {key}={value!r},{chr(10)}" for key, value in recipe.items())})
network = train(data.X, data.y, len(data.classes), recipe)[-1]

print("units =", len(network.units))
for part, X, y in [{parts}]:
{_CLASSES if data.classes else _NUMBERS}
"""
