"""Kernel smoothing (Specht's GRNN and PNN): a network that needs no training."""

from rbf_core.arrays import Floats
from rbf_core.units import gaussian, squared_distances


def kernel_smooth(X_new: Floats, X: Floats, T: Floats, sigma: float) -> Floats:
    """Σ φ_i t_i / Σ φ_i: a mean of the training targets in which near points count most."""
    squares = squared_distances(X_new, X)
    squares -= squares.min(axis=1, keepdims=True)  # the same shares, but never 0/0 far away
    phi = gaussian(squares, sigma)
    shares = phi / phi.sum(axis=1, keepdims=True)
    return shares @ T
