"""Output weights in one step: minimize ‖GW + b − T‖² + α‖W‖².

The textbook answer W = (GᵀG)⁻¹GᵀT squares the condition number of G, and with wide units it
fails without a sign. An orthogonal factorization gives the same W and keeps the digits.
"""

from contextlib import nullcontext

import numpy as np
from threadpoolctl import threadpool_limits

from rbf_core.arrays import Floats, Ints
from rbf_core.fast.blocks import row_blocks
from rbf_core.least_squares import least_squares, ridge, with_bias
from rbf_core.least_squares import textbook_weights as textbook_weights
from rbf_core.network import History, Network, Units

EPSILON = float(np.finfo(float).eps)
FEW_CELLS = 4000


def fit_least_squares(
    units: Units, X: Floats, T: Floats, alpha: float | None = 0.0, fit_intercept: bool = True
) -> Network:
    """The best linear outputs for these units. With `alpha=None` the ridge picks itself."""
    if alpha is not None and len(units) < len(X) <= FEW_CELLS / len(units):
        G = design_matrix(units, X) if fit_intercept else units(X)
        # The plain solvers agree with the factorization unless rounding error decides W.
        if np.linalg.cond(G) < 1e6 and G.max() > 1e-6:
            W = ridge(G, T, alpha, fit_intercept) if alpha else least_squares(G, T)
            return Network(units, W[: len(units)], W[-1] if fit_intercept else np.zeros(T.shape[1]))
    # QR of tall, thin blocks is slower on several threads than on one.
    with threadpool_limits(1, "blas") if len(X) > 5000 else nullcontext():
        R = triangular_factor(units, X, T, fit_intercept)
    return Network(units, *solve_factor(R, len(units), len(X), alpha, fit_intercept))


def triangular_factor(units: Units, X: Floats, T: Floats, fit_intercept: bool) -> Floats:
    """R of the QR factorization of [1 | G | T], built block by block: G is never held whole."""
    width = fit_intercept + len(units) + T.shape[1]
    R = np.zeros((0, width))
    for rows in row_blocks(len(X), min(width, 128)):
        ones = np.ones((len(X[rows]), int(fit_intercept)))
        R = np.block([[R], [ones, units(X[rows]), T[rows]]])
        R = np.asarray(np.linalg.qr(R, mode="r"))
    return R


def solve_factor(
    R: Floats, k: int, rows: int, alpha: float | None, fit_intercept: bool
) -> tuple[Floats, Floats]:
    """Weights (K, C) and biases (C,) from the triangular factor."""
    # The ones came first, so what lies below R's first row is the problem with its means
    # removed. Solving that part alone keeps the ridge away from the bias.
    first = int(fit_intercept)
    G, T = R[first:, first : first + k], R[first:, first + k :]
    U, s, Vt = np.linalg.svd(G, full_matrices=False)
    keep = s > noise_level(R[:, : first + k], rows)
    U, s, Vt = U[:, keep], s[keep], Vt[keep]
    if alpha is None:
        alpha = _cross_validated_ridge(U, s, T, rows - first)
    weights = Vt.T @ ((s / (s**2 + alpha))[:, None] * (U.T @ T))
    if not fit_intercept:
        return weights, np.zeros(T.shape[1])
    return weights, (R[0, 1 + k :] - R[0, 1 : 1 + k] @ weights) / R[0, 0]


def noise_level(G: Floats, rows: int) -> float:
    """Singular values of G below this are rounding error."""
    return EPSILON * max(rows, G.shape[1]) * float(np.linalg.norm(G))


def _cross_validated_ridge(U: Floats, s: Floats, T: Floats, freedom: int) -> float:
    """The α with the least generalized cross-validation error, which needs no pass over rows."""
    if not len(s):
        return 0.0
    alphas = s[0] ** 2 * np.logspace(-16, 0, 49)
    along = U.T @ T
    lost = alphas[:, None] / (s**2 + alphas[:, None])
    errors = ((T - U @ along) ** 2).sum() + lost**2 @ (along**2).sum(axis=1)
    return float(alphas[np.argmin(errors / (freedom - len(s) + lost.sum(axis=1)) ** 2)])


def grow_least_squares(
    units: Units, X: Floats, T: Floats, alpha: float, counts: Ints, fit_intercept: bool = True
) -> History:
    """Solve again for the first 1, 2, ... units, to watch what each one adds."""
    weights = np.zeros((len(counts), len(units), T.shape[1]))
    bias = np.zeros((len(counts), T.shape[1]))
    layers = []
    for index, count in enumerate(counts):
        layers.append(units.first(count))
        network = fit_least_squares(layers[-1], X, T, alpha, fit_intercept)
        weights[index, :count], bias[index] = network.weights, network.bias
    return History(counts, tuple(layers), weights, bias, alpha=alpha)


def design_matrix(units: Units, X: Floats) -> Floats:
    """G with its column of ones for the bias, as (N, K + 1)."""
    return with_bias(units(X))
