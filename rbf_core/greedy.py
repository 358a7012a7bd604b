"""Centers by forward selection (Chen, Cowan and Grant, 1991): the most useful one first."""

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.least_squares import least_squares, with_bias
from rbf_core.units import activations


def training_error(X: Floats, T: Floats, centers: Floats, sigma: float) -> float:
    """The MSE that is left when least squares has solved the weights and the bias."""
    G = with_bias(activations(X, centers, sigma))
    return float(((G @ least_squares(G, T) - T) ** 2).sum() / len(X))


def greedy_centers(X: Floats, T: Floats, sigma: float, k: int, goal: float = 0.0) -> Floats:
    """Try each point as the next center and keep the best, until there are K or the goal is met."""
    chosen: list[int] = []
    for _ in range(k):
        candidates = [i for i in range(len(X)) if i not in chosen]
        errors = [training_error(X, T, X[[*chosen, i]], sigma) for i in candidates]
        chosen.append(candidates[np.argmin(errors)])
        if min(errors) <= goal:
            break
    return X[chosen]
