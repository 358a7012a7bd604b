"""Settings that several pages share, and the data set that they name."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from rbf_core.data import datasets, drawing
from rbf_core.data.datasets import Dataset
from rbf_core.errors import InputError
from rbf_ui.fields import Choice, Ladder, Number, decades
from rbf_ui.settings import Settings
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

NOISE = Number("noise", "Noise", 0.2, low=0, high=0.6, step=0.02)
DATA_NOISE = replace(NOISE, follows=("data",))
SEED = Number("seed", "Seed", 0, "Decides the random choices.", low=0, high=99_999, typed=True)
CENTERS = Choice("centers", "Centers", "kmeans", options={"kmeans": "k-means", "random": "Random"})
LOSS = Choice(
    "loss",
    "SGD rule",
    "published",
    options={
        "published": "Published (softmax)",
        "cross_entropy": "Cross-entropy (softmax)",
        "squared": "Squared error (linear)",
    },
)
BATCH = Ladder("batch", "Batch size (1 is online)", 1, (1, 2, 5, 10, 20, 50, 150, 500))


def data_field(default: str, *sets: Mapping[str, str]) -> Choice:
    """The choice of data set."""
    return Choice("data", "Data", default, options={k: v for s in sets for k, v in s.items()})


def k_field(default: int, most: int, follows: tuple[str, ...] = ("data",)) -> Number:
    """The number of units."""
    return Number("k", "K", default, "The number of hidden units.", follows, low=1, high=most)


def sigma_field(default: float, follows: tuple[str, ...] = ("data",)) -> Ladder:
    """The common width."""
    meaning = "The width of every unit: φ = exp(−r² / 2σ²) at a distance r from its center."
    return Ladder("sigma", "σ", default, SIGMAS, help=meaning, follows=follows)


def rate_field(default: float, follows: tuple[str, ...] = ()) -> Ladder:
    """The learning rate."""
    rungs = decades(0.0001, 100, (1, 2, 3, 5))
    return Ladder("lr", "Learning rate", default, rungs, follows=follows)


def epochs_field(default: int, most: int, follows: tuple[str, ...] = ()) -> Ladder:
    """The length of training."""
    rungs = [1, *(int(rung) for rung in decades(10, most, (1, 2, 3, 4, 5, 6, 8)))]
    return Ladder("epochs", "Epochs", default, rungs, follows=follows)


def by_data(table: Mapping[str, Iterable[Any]], keys: str, known: Mapping[str, Any]) -> Any:
    """The row of a table of presets for the chosen data set, under the names in `keys`."""
    row = table.get(known.get("data", ""))
    return dict(zip(keys.split(), row, strict=True)) if row else {}


def own_data(settings: Settings) -> Any:
    """What identifies the visitor's own points, when the settings name them."""
    if settings.data == "yours":
        return st.session_state.get("sent_columns", "nothing")
    return settings.points if settings.data == "drawn" else None


def dataset(settings: Settings) -> Dataset:
    """The points that the settings name."""
    if settings.data == "drawn":
        return drawing.as_dataset(settings.points)
    if settings.data != "yours":
        return datasets.load(settings.data, settings.noise, settings.seed)
    if "sent_columns" not in st.session_state:
        raise InputError(
            "This link names columns of an uploaded table, and uploads never travel in links. "
            "Load the table under Your data and send two columns here, or choose other data."
        )
    sent: Dataset = st.session_state["sent_columns"]
    return sent


def capped(k: int, data: Dataset) -> tuple[int, str]:
    """K, or as many centers as the data can supply, with a sentence if that is fewer."""
    most = data.distinct
    if k <= most:
        return k, ""
    return most, f" K is capped at {most}: the data has only {counted(most, 'distinct point')}."


def data_and_centers(settings: Settings) -> None:
    """The choice of data, which offers a table's columns once some were sent, and of centers."""
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        settings.controls("data", without=() if "sent_columns" in st.session_state else ("yours",))
        settings.controls("centers", width=100)


def noise_and_seed(settings: Settings) -> None:
    """The seed, and the noise for data that is generated."""
    with st.container(horizontal=True, wrap=False):
        settings.controls("noise", disabled=settings.data not in (*datasets.SHAPES, "sine"))
        settings.controls("seed")
