"""Hidden units: how strongly each one answers an input."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rbf_core.arrays import Floats, row_blocks

ON_CIRCLE = float(np.exp(-0.5))  # φ at distance σ
SILENT = 0.01  # a unit whose φ is below this does not fire


def gaussian(z: Floats) -> Floats:
    """φ = exp(−r² / 2σ²), given z = r² / σ²."""
    # Past 20σ the answer is zero for every purpose, and underflow is very slow.
    return np.exp(-0.5 * np.clip(z, 0, 400))


class Basis(NamedTuple):
    """A radial function of z = r² / σ², and its slope dφ/dz given z and φ."""

    value: Callable[[Floats], Floats]
    slope: Callable[[Floats, Floats], Floats]


_TINY = 1e-30  # keeps z = 0 out of a logarithm or a division
BASES = {
    "gaussian": Basis(gaussian, lambda z, phi: -0.5 * phi),
    "multiquadric": Basis(lambda z: np.sqrt(1 + z), lambda z, phi: 0.5 / phi),
    "inverse_multiquadric": Basis(
        lambda z: 1 / np.sqrt(1 + z), lambda z, phi: -0.5 * phi / (1 + z)
    ),
    "thin_plate": Basis(
        lambda z: 0.5 * z * np.log(z + _TINY), lambda z, phi: 0.5 + phi / (z + _TINY)
    ),
}


def respond(z: Floats, basis: str = "gaussian", normalized: bool = False) -> tuple[Floats, Floats]:
    """The units' answers to z (N, K), and the divisor that normalized them (1 if none did)."""
    if not normalized:
        return BASES[basis].value(z), np.ones(1, z.dtype)
    if basis == "gaussian":
        z = z - z.min(axis=1, keepdims=True)  # the same ratios, without 0/0 far from the data
    phi = BASES[basis].value(z)
    total = np.maximum(np.abs(phi).sum(axis=1, keepdims=True), 1e-12)
    return phi / total, total


def squared_distances(X: Floats, centers: Floats) -> Floats:
    """‖x − c‖² for each row of X (N, D) and each center (K, D), as (N, K)."""
    if X.shape[1] <= 3:
        return _by_differences(X, centers)
    # a² + b² − 2ab is one fast matrix product, but it cancels when a and b are large and close.
    # So measure from the middle of the centers, and redo the rows where it still cancels.
    middle = centers.mean(axis=0)
    a, b = X - middle, centers - middle
    a2 = np.einsum("nd,nd->n", a, a)
    squares = a @ (-2 * b.T)
    squares += np.einsum("kd,kd->k", b, b)
    squares += a2[:, None]
    rows, units = np.divmod(np.flatnonzero(squares < 1e-6 * a2[:, None]), len(centers))
    for part in row_blocks(len(rows), X.shape[1]):
        gaps = X[rows[part]] - centers[units[part]]
        squares[rows[part], units[part]] = np.einsum("nd,nd->n", gaps, gaps)
    return squares


def _by_differences(X: Floats, centers: Floats) -> Floats:
    squares = (X[:, :1] - centers[:, 0]) ** 2
    for column in range(1, X.shape[1]):
        squares += (X[:, column, None] - centers[:, column]) ** 2
    return squares


def scaled_squares(X: Floats, centers: Floats, sigma: float | Floats) -> Floats:
    """z = r² / σ² as (N, K). σ is one number, one per feature (D,), or one per unit (K, 1)."""
    if np.ndim(sigma) == 1:
        return squared_distances((X - centers[0]) / sigma, (centers - centers[0]) / sigma)
    z = squared_distances(X, centers)
    z /= np.square(sigma).T
    return z


def spread(X: Floats) -> float:
    """The root-mean-square distance of the rows from their mean; 1 if they all coincide."""
    blocks = list(row_blocks(*X.shape))
    mean = sum((X[rows] - X[0]).sum(axis=0) for rows in blocks) / len(X)
    total = sum(((X[rows] - X[0] - mean) ** 2).sum() for rows in blocks)
    return float(np.sqrt(total / len(X))) or 1.0


def farthest_pair(centers: Floats) -> tuple[int, int, float]:
    """The two centers that lie farthest apart, and their distance d."""
    squares = squared_distances(centers, centers)
    first, second = np.unravel_index(squares.argmax(), squares.shape)
    return int(first), int(second), float(np.sqrt(squares.max()))


def heuristic_sigma(centers: Floats, X: Floats) -> float:
    """σ = d / √(2K). A lone center has d = 0, so the spread of the data stands in."""
    d = farthest_pair(centers)[2]
    return d / float(np.sqrt(2 * len(centers))) if d > 0 else spread(X)


def likeness(first: Floats, second: Floats) -> float:
    """The cosine between two patterns of activation: 1 is the same pattern, 0 shares no unit."""
    return float(first @ second / (np.linalg.norm(first) * np.linalg.norm(second)))


def sigma_from_gamma(gamma: float) -> float:
    """Our σ for scikit-learn's exp(−γr²)."""
    return float(1 / np.sqrt(2 * gamma))


def sigma_from_equation(s: float) -> float:
    """Our σ for exp(−r²/s²), the equation of the least-squares recipe."""
    return s / float(np.sqrt(2))


def sigma_from_program(s: float) -> float:
    """Our σ for exp(−r²/(2s)²), which the program of that recipe computes."""
    return s * float(np.sqrt(2))
