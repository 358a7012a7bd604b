"""Output weights in one step: solve GW = T as nearly as it can be solved."""

import numpy as np

from rbf_core.arrays import Floats


def with_bias(G: Floats) -> Floats:
    """G and a last column of ones. The weight of that column is the bias."""
    return np.column_stack([G, np.ones(len(G))])


def least_squares(G: Floats, T: Floats) -> Floats:
    """The W that makes the squared error ‖GW − T‖² smallest."""
    return np.linalg.lstsq(G, T, rcond=None)[0]


def pseudo_inverse_weights(G: Floats, T: Floats) -> Floats:
    """The same W as G⁺T. The pseudo-inverse G⁺ stands in for the inverse that G lacks."""
    return np.linalg.pinv(G) @ T


def textbook_weights(G: Floats, T: Floats) -> Floats:
    """W = (GᵀG)⁻¹GᵀT, taken literally. With wide units, rounding error ruins it."""
    return np.linalg.inv(G.T @ G) @ G.T @ T


def ridge(G: Floats, T: Floats, alpha: float, has_bias: bool = True) -> Floats:
    """The W that makes ‖GW − T‖² + α‖W‖² smallest, so that large weights have a price."""
    # One more equation for each weight, √α · w = 0, pulls it toward zero.
    pulls = np.sqrt(alpha) * np.eye(G.shape[1])
    if has_bias:
        pulls = pulls[:-1]  # the bias goes free
    zeros = np.zeros((len(pulls), *T.shape[1:]))
    return least_squares(np.concatenate([G, pulls]), np.concatenate([T, zeros]))
