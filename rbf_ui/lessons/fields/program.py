"""The fields' numbers as a program to take home."""

from rbf_ui.controls import common
from rbf_ui.lessons.fields.picture import draw
from rbf_ui.lessons.fields.settings import Settings, inputs_of


def program(settings: Settings) -> str:
    """Place the units, and let them answer the inputs."""
    k, figures = common.capped(settings.k, common.dataset(settings))[0], draw(settings).figures[0]
    pairs = {"alike_ab": (figures.alike_ab, 1), "alike_ac": (figures.alike_ac, 2)}
    alike = {name: row for name, (value, row) in pairs.items() if value is not None}
    return f"""\
import numpy as np

from rbf_core.centers import choose_centers
from rbf_core.data import datasets
from rbf_core.units import activations, {"likeness, " if alike else ""}squared_distances

X = datasets.load("{settings.data}", noise={settings.noise}, seed={settings.seed}).X
centers = choose_centers(X, {k}, "kmeans", np.random.default_rng({settings.seed}))
sigma = {settings.sigma}
inputs = np.array({inputs_of(settings).tolist()})

phi = activations(inputs, centers, sigma)  # a row for each input, a column for each unit
print("covered =", np.mean(squared_distances(X, centers).min(axis=1) <= sigma**2))
print("distance =", np.sqrt(squared_distances(inputs, centers)[0].min()))
print("strongest =", phi[0].max())
""" + "".join(f'print("{name} =", likeness(phi[0], phi[{row}]))\n' for name, row in alike.items())
