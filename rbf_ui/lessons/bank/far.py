"""Local units against an MLP, far from the data."""

from typing import TYPE_CHECKING

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.data import datasets
from rbf_core.fast.grid import Grid
from rbf_core.network import Network
from rbf_ui.charts import maps
from rbf_ui.course.lab import Layout, Picture
from rbf_ui.lessons.bank.settings import FAR_HIGH, FAR_LOW, Figures
from rbf_ui.player.scene import Handle, Surface
from rbf_ui.server import jobs
from rbf_ui.text import number, percent

if TYPE_CHECKING:
    from sklearn.pipeline import Pipeline

FAR = Grid(140, FAR_LOW, FAR_HIGH)


def _models() -> "tuple[Network, Pipeline, Surface, Surface]":
    from rbf_core.applications import dimensions  # slow to load, so it waits for the progress bar

    network, mlp = dimensions.network_and_mlp(datasets.load("moons"))
    logits = np.log(np.maximum(FAR.fold(mlp.predict_proba(FAR.points)), 1e-12))
    return network, mlp, maps.network_surface(network, FAR), maps.surface(logits[None], True, FAR)


def _verdict(probabilities: Floats, classes: tuple[str, ...]) -> str:
    top = float(probabilities.max())
    if top < 0.505:
        return "50% for each class"
    share = "over 99.9%" if top > 0.999 else percent(top, 1)
    return f"{share} for {classes[probabilities.argmax()]}"


def far_away(probe: Floats) -> Picture[Figures]:
    """The two moons from a distance, by an RBF network and by an MLP."""
    data = datasets.load("moons")
    network, mlp, regions, mlp_regions = jobs.once_for_all("far", "Training both models", _models)
    outputs = network.outputs(probe)[0], mlp.predict_proba(probe)[0]
    ours, theirs = (_verdict(output, data.classes) for output in outputs)
    views = {"map": (f"RBF network: {ours}", regions), "mlp": (f"MLP: {theirs}", mlp_regions)}
    panels = {
        name: maps.plane(
            title,
            "The two moons, seen from far away, over the model's confidence.",
            maps.class_points(data, False, 3.5),
            grid=FAR,
            legend=maps.class_keys(data, False),
            under=[surface],
            handles=[Handle("probe", 0, probe[0].tolist(), "The probe", "?")],
        )
        for name, (title, surface) in views.items()
    }
    gap, strongest = np.linalg.norm(data.X - probe, axis=1).min(), network.units.strongest(probe)[0]
    sentence = (
        f"The ? is {number(gap)} from the nearest training point. The strongest unit answers "
        f"{strongest:.3f} there, and the RBF network, which has no bias, says {ours}. The MLP "
        f"says {theirs}."
    )
    figures = Figures(
        strongest=strongest, confidence=outputs[0].max(), mlp_confidence=outputs[1].max()
    )
    return Picture(panels, Layout(["map mlp"]), sentence, [figures])
