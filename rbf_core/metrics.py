"""How well outputs (..., N, C) match targets (N, C). Leading axes, such as epochs, are kept."""

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.network import decode_classes


def mse(outputs: Floats, T: Floats) -> Floats:
    """The squared error, summed over outputs and averaged over items."""
    return ((outputs - T) ** 2).sum(axis=-1).mean(axis=-1)


def one_per_class(outputs: Floats) -> Floats:
    """A lone output s that stands for two classes, as the two outputs (1 − s, s)."""
    return outputs if outputs.shape[-1] > 1 else np.concatenate([1 - outputs, outputs], axis=-1)


def class_mse(outputs: Floats, T: Floats) -> Floats:
    """The MSE over one output per class, so that every solver is on the same scale."""
    return mse(one_per_class(outputs), one_per_class(T))


def accuracy(outputs: Floats, T: Floats) -> Floats:
    """The share of items whose winning class is the right one."""
    return (decode_classes(outputs) == decode_classes(T)).mean(axis=-1)


def rmse(predicted: Floats, actual: Floats) -> float:
    """The root of the mean squared difference between two series."""
    return float(np.sqrt(np.mean((predicted - actual) ** 2)))


def mean_absolute_error(predicted: Floats, actual: Floats) -> float:
    """The mean size of the differences between two series."""
    return float(np.mean(np.abs(predicted - actual)))


def largest_error(predicted: Floats, actual: Floats) -> float:
    """The size of the largest difference between two series."""
    return float(np.max(np.abs(predicted - actual)))
