"""How a fit will do on points that it has not seen."""

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.least_squares import ridge


def leave_one_out(G: Floats, T: Floats, alpha: float = 0.0, has_bias: bool = True) -> Floats:
    """An output for each row, from weights that were fitted to all the other rows."""
    unseen = np.zeros(T.shape)
    for i in range(len(G)):
        others = np.arange(len(G)) != i
        W = ridge(G[others], T[others], alpha, has_bias)
        unseen[i] = G[i] @ W
    return unseen


def bias_and_variance(fits: Floats, truth: Floats) -> tuple[float, float]:
    """The squared bias and the variance of many fits of one curve, given as a row each."""
    mean_fit = fits.mean(axis=0)
    squared_bias = ((mean_fit - truth) ** 2).mean()  # how wrong the fits are together
    variance = ((fits - mean_fit) ** 2).mean()  # how much they differ from each other
    return float(squared_bias), float(variance)
