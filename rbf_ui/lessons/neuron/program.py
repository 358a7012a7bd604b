"""A program on rbf_core alone that prints the lab's figures."""

from rbf_ui.lessons.neuron import fitting
from rbf_ui.lessons.neuron.settings import Settings

_ONE = """import numpy as np

from rbf_core.units import activations

x, center = np.array([[{x!r}]]), np.array([[{center!r}]])
phi = activations(x, center, sigma={width!r})[0, 0]
print("phi =", phi)
print("output =", {weight!r} * phi)
"""
_SUM = """import numpy as np

from rbf_core.data import datasets
{solver}from rbf_core.metrics import rmse
from rbf_core.network import weighted_sum
from rbf_core.units import activations

data = datasets.load({name!r}, noise={noise!r}, seed={seed})
y, y_test = data.y{lift}, data.y_test{lift}
{centers}
sigma, bias = {sigma!r}, {bias!r}
weights = {weights}


def output(X):
    return weighted_sum(activations(X, centers, sigma), weights, bias)


print("output =", output(np.array([[{x!r}]]))[0])
print("train_rmse =", rmse(output(data.X), y))
print("test_rmse =", rmse(output(data.X_test), y_test))
"""
_SPREAD = """inputs, k = np.unique(data.X), {k}
centers = inputs[((np.arange(k) + 0.5) * len(inputs) / k).astype(int), None]"""


def program(settings: Settings) -> str:
    """One unit's answer, or the sum's errors."""
    if settings.view == "one":
        return _ONE.format(**vars(settings))
    network, dragged = fitting.network_of(settings), fitting.has_handles(settings)
    by_hand, raised = dragged and not settings.solved, settings.data == "raised"
    return _SUM.format(
        **vars(settings),
        solver="" if by_hand else "from rbf_core.least_squares import least_squares\n",
        name="sine" if raised else settings.data,
        lift=" + 1" * raised,
        centers=f"centers = np.array({network.units.centers.tolist()})"
        if dragged
        else _SPREAD.format(k=len(network.units)),
        weights=f"np.array({network.weights[:, 0].tolist()})"
        if by_hand
        else "least_squares(activations(data.X, centers, sigma), y - bias)",
    )
