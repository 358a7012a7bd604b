"""Where local units and an MLP differ: in many dimensions, and far from the data."""

from functools import partial
from typing import Any

import numpy as np
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from rbf_core.applications import dimensions
from rbf_core.arrays import Floats
from rbf_core.data import datasets
from rbf_core.fast.grid import Grid
from rbf_core.network import Network
from rbf_core.recipe import Recipe
from rbf_core.study.rivals import rival
from rbf_core.training import train
from rbf_ui.charts import maps
from rbf_ui.charts.basics import BLUE, GRAY, GREEN, PERCENT, VIOLET, WIDE_TICKS, Axis, line, plot
from rbf_ui.lab import Picture
from rbf_ui.player.scene import Handle, Plot, Scene, Table
from rbf_ui.server import jobs
from rbf_ui.text import number, percent

USELESS = (0, 2, 5, 10, 20, 40)
MODELS = {
    "common": ("RBF, one σ", VIOLET, "solid"),
    "trained": ("RBF, trained widths", GREEN, "dash"),
    "mlp": ("MLP", BLUE, "dot"),
}
FAR = Grid(140, -1.5, 2.5)


def _contest(useless: int | None) -> dict[str, float]:
    return dimensions.contest(
        dimensions.digits() if useless is None else dimensions.noisy_xor(useless)
    )


def many_dimensions() -> Picture:
    """Accuracy as noise columns are added, and on handwritten digits."""
    works = {f"{count} noise columns": partial(_contest, count) for count in USELESS}
    *results, digits = jobs.each_once(
        "dimensions", "Training on {}", works | {"the digits": partial(_contest, None)}
    ).values()
    traces = [
        line(label, USELESS, [r[name] for r in results], color, dash, 3.5)
        for name, (label, color, dash) in MODELS.items()
    ]
    curves = plot(
        "Generated XOR, with noise columns added",
        "Test accuracy of three models against the number of useless columns.",
        Axis("useless columns, beside the two that matter", -0.5, USELESS[-1] + 0.5),
        Axis("test accuracy", 0.45, 1.02, style=PERCENT),
        [*traces, line("guessing", USELESS, np.full(len(USELESS), 0.5), GRAY, "dot", 1.5)],
        margins=WIDE_TICKS,
    )
    clean, noisy = results[0], results[-1]
    table = Table(
        "Test accuracy",
        ["Model", "XOR alone", f"With {USELESS[-1]} noise columns", "Digits (64 pixels)"],
        [
            [label, *(percent(r[name], 1) for r in (clean, noisy, digits))]
            for name, (label, *_) in MODELS.items()
        ],
        f"Each model has {dimensions.UNITS} hidden units.\n\nOne common σ does about as well as "
        "trained widths when all columns matter about equally. When most do not, training a "
        "width per feature lets the useless ones grow so wide that they drop out of the "
        "distance. An MLP learns directions, so it can play such columns down too.",
    )
    sentence = (
        f"With {USELESS[-1]} useless columns, one common σ gets {percent(noisy['common'])}, "
        f"the MLP {percent(noisy['mlp'])} and trained widths {percent(noisy['trained'])}. On the "
        f"digits, the MLP gets {percent(digits['mlp'], 1)} and one common σ "
        f"{percent(digits['common'], 1)}."
    )
    scene = Scene({"curves": curves, "table": table}, ["curves table"], sentence, columns="4fr 3fr")
    return Picture.of(scene, clean=clean["common"], noisy=noisy["common"])


def _both_models() -> tuple[Network, Any]:
    data = datasets.load("moons")
    recipe = Recipe(15, 0.15, solver="sgd", loss="cross_entropy", fit_intercept=False)
    mlp = make_pipeline(StandardScaler(), rival("mlp", True, data.y))
    return train(data.X, data.y, 2, recipe)[-1], mlp.fit(data.X, data.y)


def _verdict(probabilities: Floats, classes: tuple[str, ...]) -> str:
    top = float(probabilities.max())
    if top < 0.505:
        return "50% for each class"
    return (
        f"{'over 99.9%' if top > 0.999 else percent(top, 1)} for {classes[probabilities.argmax()]}"
    )


def far_away(probe: Floats) -> Picture:
    """The two moons from a distance, by an RBF network and by an MLP."""
    data = datasets.load("moons")
    network, mlp = jobs.once_for_all("far", "Training both models", _both_models)
    logits = np.log(np.maximum(FAR.fold(mlp.predict_proba(FAR.points)), 1e-12))
    ours, theirs = (
        _verdict(p[0], data.classes) for p in (network.outputs(probe), mlp.predict_proba(probe))
    )
    views = {
        "map": (f"RBF network: {ours}", maps.network_surface(network, FAR)),
        "mlp": (f"MLP: {theirs}", maps.surface(logits[None], True, FAR)),
    }
    panels: dict[str, Plot | Table] = {
        name: maps.plane(
            title,
            "The two moons, seen from far away, over the model's confidence.",
            maps.class_points(data, False, 3.5),
            grid=FAR,
            legend=maps.class_keys(data, False),
            under=[regions],
            handles=[Handle("probe", index, probe[0].tolist(), "The probe", "?")],
        )
        for index, (name, (title, regions)) in enumerate(views.items())
    }
    gap = np.linalg.norm(data.X - probe, axis=1).min()
    sentence = (
        f"The ? is {number(gap)} from the nearest point of the generated moons. The strongest unit "
        f"answers {network.units.strongest(probe)[0]:.3f} there, and the RBF network, which has no "
        f"bias, says {ours}. The MLP says {theirs}."
    )
    return Picture.of(Scene(panels, ["map mlp"], sentence))
