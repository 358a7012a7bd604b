"""How well outputs (..., N, C) match targets (N, C). Leading axes, such as epochs, are kept."""

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.network import decode_classes


def mse(outputs: Floats, T: Floats) -> Floats:
    """The squared error, summed over outputs and averaged over items."""
    return ((outputs - T) ** 2).sum(axis=-1).mean(axis=-1)


def accuracy(outputs: Floats, T: Floats) -> Floats:
    """The share of items whose winning class is the right one."""
    return (decode_classes(outputs) == decode_classes(T)).mean(axis=-1)


def rmse(predicted: Floats, actual: Floats) -> float:
    """The root of the mean squared difference between two series."""
    return float(np.sqrt(np.mean((predicted - actual) ** 2)))
