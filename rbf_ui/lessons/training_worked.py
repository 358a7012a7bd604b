"""A network's arithmetic, written out in numbers for every frame of a run."""

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.data.datasets import Dataset
from rbf_core.network import History
from rbf_core.units import squared_distances
from rbf_ui.player.scene import Table, Texts


def _columns(values: Floats, form: str = ".4f") -> list[Texts]:
    """Values (frames, classes) as one changing cell per class."""
    return [[format(v, form).replace("-", "−") for v in column] for column in values.T.tolist()]


def trace(history: History, query: Floats, data: Dataset) -> Table:
    """From a query (1, 2) to its class: distance, φ, weight, bias, softmax."""
    units = history.units[0]
    distances, phi = np.sqrt(squared_distances(query, units.centers))[0], units(query)[0]
    rows: list[list[Texts]] = []
    for j in np.argsort(distances, kind="stable").tolist():
        x, y = units.centers[j]
        fixed = [f"{j + 1} at ({x:g}, {y:g})", f"{distances[j]:.4f}", f"{phi[j]:.4f}"]
        rows.append([*fixed, *_columns(history.weights[:, j])])
    scores, outputs = history.scores(query)[:, 0], history.outputs(query)[:, 0]
    totals = {
        "Σ φ · w": scores - history.bias,
        "+ bias": history.bias,
        "= score": scores,
        "softmax": outputs,
    }
    rows += [[name, "", "", *_columns(values)] for name, values in totals.items()]
    return Table(
        f"The query ({query[0, 0]:g}, {query[0, 1]:g}), traced, nearest unit first",
        ["Unit", "Distance", "φ", *(f"w, {name}" for name in data.classes)],
        rows,
        [f"The largest output wins: {data.classes[k]}." for k in outputs.argmax(axis=1)],
    )


def update(history: History, data: Dataset, item: int, rate: float, loss: str) -> Table:
    """One online update on an item, followed through its strongest unit."""
    from rbf_core.fast.sgd import one_update

    x, t = data.X[item], np.eye(len(data.classes))[data.y[item]]
    phi = history.units[0](x[None])[0]
    j, outputs = int(phi.argmax()), history.outputs(x[None])[:, 0]
    after = [one_update(history[frame], x, t, rate, loss) for frame in range(len(history))]
    biases = np.array([network.bias for network in after])
    rule = "g = η (o − t) o (1 − o)" if loss == "published" else "g = η (o − t)"
    steps = {
        "target t": (t[None], ".0f"),
        "output o": (outputs, ".4f"),
        rule: (history.bias - biases, ".6f"),
        f"w of unit {j + 1}": (history.weights[:, j], ".6f"),
        "new w = w − g φ": (np.array([network.weights[j] for network in after]), ".6f"),
        "bias b": (history.bias, ".6f"),
        "new b = b − g": (biases, ".6f"),
    }
    return Table(
        f"One update, on item {item} at ({x[0]:g}, {x[1]:g})",
        ["Step", *data.classes],
        [[name, *_columns(values, form)] for name, (values, form) in steps.items()],
        f"η = {rate:g}. Unit {j + 1} answers this item most, with φ = {phi[j]:.4f}. Every other "
        "unit's weights move in the same way, each by its own φ.",
    )
