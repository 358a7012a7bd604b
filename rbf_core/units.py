"""Hidden units: how strongly each one answers an input, and how wide it should be."""

import numpy as np

from rbf_core.arrays import Floats

ON_CIRCLE = float(np.exp(-0.5))  # φ at distance σ
SILENT = 0.01  # a unit whose φ is below this does not fire


def squared_distances(X: Floats, centers: Floats) -> Floats:
    """‖x − c‖², with a row for each input x and a column for each center c."""
    gaps = X[:, None, :] - centers[None, :, :]
    return (gaps**2).sum(axis=2)


def gaussian(squared_distance: Floats, sigma: float | Floats = 1.0) -> Floats:
    """φ = exp(−r² / 2σ²): 1 at the center, 0.61 at distance σ, almost 0 past 3σ."""
    return np.exp(-squared_distance / (2 * sigma**2))


def activations(X: Floats, centers: Floats, sigma: float | Floats) -> Floats:
    """G[i, j] = φ_j(x_i) = exp(−‖x_i − c_j‖² / 2σ²)."""
    return gaussian(squared_distances(X, centers), sigma)


def likeness(first: Floats, second: Floats) -> float:
    """The cosine between two patterns of activation: 1 is the same pattern, 0 shares no unit."""
    return float(first @ second / (np.linalg.norm(first) * np.linalg.norm(second)))


def spread(X: Floats) -> float:
    """The root-mean-square distance of the rows from their mean; 1 if they all coincide."""
    return float(np.sqrt((X - X[0]).var(axis=0).sum())) or 1.0


def farthest_pair(centers: Floats) -> tuple[int, int, float]:
    """The two centers that lie farthest apart, and their distance d."""
    squares = squared_distances(centers, centers)
    first, second = np.unravel_index(squares.argmax(), squares.shape)
    return int(first), int(second), float(np.sqrt(squares.max()))


def heuristic_sigma(centers: Floats, X: Floats) -> float:
    """σ = d / √(2K), where d is the largest distance between two centers."""
    d = np.sqrt(squared_distances(centers, centers).max())
    if d == 0:  # a lone center
        return spread(X)
    return float(d / np.sqrt(2 * len(centers)))


def neighbor_widths(centers: Floats) -> Floats:
    """A σ for each unit: the root-mean-square distance to its two nearest centers."""
    nearest_first = np.sort(squared_distances(centers, centers), axis=1)
    return np.sqrt(nearest_first[:, 1:3].mean(axis=1))  # column 0 is the center itself


def sigma_from_gamma(gamma: float) -> float:
    """Our σ for scikit-learn's exp(−γr²)."""
    return float(1 / np.sqrt(2 * gamma))


def sigma_from_equation(s: float) -> float:
    """Our σ for exp(−r²/s²), the equation of the least-squares recipe."""
    return s / float(np.sqrt(2))


def sigma_from_program(s: float) -> float:
    """Our σ for exp(−r²/(2s)²), which the program of that recipe computes."""
    return s * float(np.sqrt(2))


def sigma_from_spread(half_height: float) -> float:
    """Our σ for MATLAB's `spread`, the distance at which φ = 0.5."""
    return half_height / float(np.sqrt(2 * np.log(2)))
