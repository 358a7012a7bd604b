"""Settings that several labs share, and the data set that they name."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Protocol

import streamlit as st

from rbf_core.data import datasets
from rbf_core.data.datasets import Dataset
from rbf_ui.controls.fields import Choice, Ladder, Number, Switch, decades
from rbf_ui.controls.form import S
from rbf_ui.controls.widgets import Controls
from rbf_ui.text import counted

PLANE_SETS = {
    "moons": "Two moons",
    "circles": "Circles",
    "xor": "XOR",
    "spiral": "Spiral",
    **{f"blobs{count}": f"{count} blobs" for count in range(2, 6)},
    "items28": "The 28 items",
    "penguins": "Palmer penguins",
    "iris": "Iris",
    "ripley": "Ripley's two classes",
}
CURVE_SETS = {"sine": "Sine curve (1-D)", "motorcycle": "Motorcycle crash (1-D)"}
OWN_SETS = {"drawn": "Draw your own", "yours": "Two columns of your table"}
SOLVERS = {"sgd": "SGD", "lstsq": "Least squares", "adam": "Adam"}
SIGMAS = decades(0.01, 10, (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8))

NOISE = Number("Noise", 0, 0.6, 0.02)
DATA_NOISE = replace(NOISE, follows=("data",))
SEED = Number("Seed", 0, 99_999, typed=True, help="Decides the random choices.")
TESTS = Switch("Show the test points")
HEURISTIC = Switch("Heuristic σ = d/√(2K)")
BATCH = Ladder.of("Batch size (1 is online)", (1, 2, 5, 10, 20, 50, 150, 500))
ALPHA = Ladder.of("Ridge α", (0.0, *decades(1e-6, 10, (1,))), "A penalty on large weights.")
LOSS = Choice(
    "SGD rule",
    {
        "published": "Published (softmax)",
        "cross_entropy": "Cross-entropy (softmax)",
        "squared": "Squared error (linear)",
    },
)
BASIS = Choice(
    "Basis function",
    {
        "gaussian": "Gaussian",
        "multiquadric": "Multiquadric",
        "inverse_multiquadric": "Inverse multiquadric",
        "thin_plate": "Thin-plate spline",
    },
)


def data_field(*sets: Mapping[str, str]) -> Choice:
    """The choice of data set."""
    return Choice("Data", {key: name for names in sets for key, name in names.items()})


def k_field(most: int, follows: tuple[str, ...] = ()) -> Number:
    """The number of units."""
    return Number("Units K", 1, most, follows=follows)


def sigma_field(follows: tuple[str, ...] = ()) -> Ladder:
    """The common width."""
    return Ladder.of("Width σ", SIGMAS, follows=follows)


def rate_field(follows: tuple[str, ...] = ()) -> Ladder:
    """The learning rate."""
    return Ladder.of("Learning rate η", decades(0.0001, 100, (1, 2, 3, 5)), follows=follows)


def epochs_field(most: int, follows: tuple[str, ...] = ()) -> Ladder:
    """The length of training."""
    rungs = [1, *(int(rung) for rung in decades(10, most, (1, 2, 3, 4, 5, 6, 8)))]
    return Ladder.of("Epochs", rungs, follows=follows)


class NamesData(Protocol):
    """Settings that name a bundled data set."""

    @property
    def data(self) -> str: ...
    @property
    def noise(self) -> float: ...
    @property
    def seed(self) -> int: ...


def dataset(settings: NamesData) -> Dataset:
    """The bundled points that the settings name."""
    return datasets.load(settings.data, settings.noise, settings.seed)


def capped(k: int, data: Dataset) -> tuple[int, str]:
    """K, or as many centers as the data can supply, with a sentence if that is fewer."""
    most = data.distinct
    if k <= most:
        return k, ""
    return most, f" K is capped at {most}: the data has only {counted(most, 'distinct point')}."


def noise_and_seed(ui: Controls[S], data: str) -> None:
    """The seed, and the noise if the data is generated."""
    measured = data in (*datasets.MEASURED, "motorcycle", *OWN_SETS)
    with st.container(horizontal=True, wrap=False):
        ui.show("noise", disabled=measured)
        ui.show("seed")
