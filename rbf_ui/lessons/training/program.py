"""The run on screen as a program to take home."""

from rbf_ui.lessons.training.settings import Settings


def _whole_run(settings: Settings) -> tuple[str, str]:
    imports = "from rbf_core.recipe import Recipe\nfrom rbf_core.training import train"
    steps = f"""\
recipe = Recipe(
    n_centers={settings.k},
    sigma={settings.sigma},
    centers="random",
    solver="sgd",
    loss="{settings.loss}",
    learning_rate={settings.lr},
    epochs={settings.epochs},
    random_state={settings.seed},
)
network = train(X, y, 3, recipe)[-1]"""
    return imports, steps


def _item_by_item(settings: Settings) -> tuple[str, str]:
    imports = """\
from rbf_core.centers import random_centers
from rbf_core.network import Network, Units
from rbf_core.sgd import learn_item"""
    steps = f"""\
rng = np.random.default_rng({settings.seed})
units = Units(random_centers(X, {settings.k}, rng), sigma={settings.sigma})
G = units(X)
w, b = rng.uniform(-0.01, 0.01, ({settings.k}, 3)), np.zeros(3)
for i in rng.permutation(len(X))[:{settings.seen}]:
    w, b = learn_item(w, b, G[i], T[i], {settings.lr}, "{settings.loss}")
network = Network(units, w, b, softmax=True)"""
    return imports, steps


def program(settings: Settings) -> str:
    """Train on the 28 items, and ask about the query."""
    imports, steps = (_item_by_item if settings.slow else _whole_run)(settings)
    return f"""\
import numpy as np

from rbf_core.data import datasets
from rbf_core.metrics import accuracy, class_mse
{imports}

data = datasets.load("items28")
X, y, T = data.X, data.y, np.eye(3)[data.y]

{steps}

print("mse =", class_mse(network.outputs(X), T))
print("accuracy =", accuracy(network.outputs(X), T))
print("largest_weight =", np.abs(network.weights).max())
outputs = network.outputs(np.array([{list(settings.query[0])}]))[0]
for name, output in zip(data.classes, outputs, strict=True):
    print(name, "=", output)
"""
