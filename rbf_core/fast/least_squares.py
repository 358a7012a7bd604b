"""The W of `rbf_core.least_squares` for any number of rows, and for units that are nearly alike.

[1 | G | T] is reduced by QR in blocks of rows, and the small triangle is solved by SVD.
"""

from contextlib import nullcontext

import numpy as np

from rbf_core.arrays import Floats, Ints
from rbf_core.fast.blocks import one_blas_thread, row_blocks
from rbf_core.fast.rows import Rows
from rbf_core.least_squares import least_squares, ridge, with_bias
from rbf_core.network import History, Network, Units

EPSILON = float(np.finfo(float).eps)
FEW_CELLS = 4000


def fit_least_squares(
    units: Units, X: Floats, T: Floats, alpha: float | None = 0.0, fit_intercept: bool = True
) -> Network:
    """The best linear outputs for these units. With `alpha=None` the ridge picks itself."""
    return fit_ridge(units, Rows(X, T), alpha, fit_intercept)[0]


def fit_ridge(
    units: Units, rows: Rows, alpha: float | None, fit_intercept: bool
) -> tuple[Network, float]:
    """The same for rows that may have weights, and the ridge that was used."""
    k = len(units)
    if alpha is not None and rows.weights is None and k < len(rows) <= FEW_CELLS / k:
        G = design_matrix(units, rows.X) if fit_intercept else units(rows.X)
        # The plain solvers agree with the factorization unless rounding error decides W.
        if np.linalg.cond(G) < 1e6 and G.max() > 1e-6:
            W = ridge(G, rows.T, alpha, fit_intercept) if alpha else least_squares(G, rows.T)
            return Network(units, W[:k], W[k] if fit_intercept else np.zeros(W.shape[1])), alpha
    # QR of tall, thin blocks gains little from threads, and loses much on a busy machine.
    with one_blas_thread() if len(rows) > 5000 else nullcontext():
        R = triangular_factor(units, rows, fit_intercept)
    weights, bias, alpha = solve_factor(R, k, rows, alpha, fit_intercept)
    return Network(units, weights, bias), alpha


def triangular_factor(units: Units, rows: Rows, fit_intercept: bool) -> Floats:
    """R of the QR factorization of [1 | G | T], built block by block: G is never held whole."""
    first, width = int(fit_intercept), fit_intercept + len(units) + rows.T.shape[1]
    R = np.zeros((0, width))
    for part in row_blocks(len(rows), min(width, 400)):
        G = units(rows.X[part])
        stack = np.empty((len(R) + len(G), width), order="F")  # the order that LAPACK works in
        stack[: len(R)], new = R, stack[len(R) :]
        new[:, :first], new[:, first : first + len(units)] = 1, G
        new[:, first + len(units) :] = rows.T[part]
        if rows.weights is not None:
            new *= np.sqrt(rows.weights[part, None])
        del G  # a block is large, so each goes as soon as it has been used
        R = np.asarray(np.linalg.qr(stack, mode="r"))
        del stack, new
    return R


def solve_factor(
    R: Floats, k: int, rows: Rows, alpha: float | None, fit_intercept: bool
) -> tuple[Floats, Floats, float]:
    """Weights (K, C), biases (C,) and the ridge, from the triangular factor."""
    # The ones came first, so what lies below R's first row is the problem with its means
    # removed. Solving that part alone keeps the ridge away from the bias.
    first = int(fit_intercept)
    G, T = R[first:, first : first + k], R[first:, first + k :]
    U, s, Vt = np.linalg.svd(G, full_matrices=False)
    keep = s > noise_level(R[:, : first + k], len(rows))
    U, s, Vt = U[:, keep], s[keep], Vt[keep]
    if alpha is None:
        alpha = _cross_validated_ridge(U, s, T, rows, first)
    weights = Vt.T @ ((s / (s**2 + alpha))[:, None] * (U.T @ T))
    if not fit_intercept:
        return weights, np.zeros(T.shape[1]), alpha
    return weights, (R[0, 1 + k :] - R[0, 1 : 1 + k] @ weights) / R[0, 0], alpha


def noise_level(G: Floats, rows: int) -> float:
    """Singular values of G below this are rounding error."""
    return EPSILON * max(rows, G.shape[1]) * float(np.linalg.norm(G))


def _cross_validated_ridge(U: Floats, s: Floats, T: Floats, rows: Rows, biases: int) -> float:
    """The α with the least generalized cross-validation error, which needs no more of G."""
    if not len(s):
        return 0.0
    along = U.T @ T
    missed, items = ((T - U @ along) ** 2).sum(), len(rows)
    if rows.groups is not None:  # a row and its copies are one item, with their mean target
        within = rows.counts @ ((rows.T - rows.pooled()[1]) ** 2).sum(axis=1)
        missed, items = max(missed - within, 0), int(rows.groups.max()) + 1
    alphas = s[0] ** 2 * np.logspace(-16, 0, 49)
    lost = alphas[:, None] / (s**2 + alphas[:, None])
    errors = missed + lost**2 @ (along**2).sum(axis=1)
    freedom = max(items - biases - len(s), 0) + lost.sum(axis=1)
    return float(alphas[np.argmin(errors / freedom**2)])


def grow_least_squares(
    units: Units, X: Floats, T: Floats, alpha: float, counts: Ints, fit_intercept: bool = True
) -> History:
    """Solve again for the first 1, 2, ... units, to watch what each one adds."""
    weights = np.zeros((len(counts), len(units), T.shape[1]))
    bias = np.zeros((len(counts), T.shape[1]))
    layers = tuple(units.first(count) for count in counts)
    for index, layer in enumerate(layers):
        R = triangular_factor(layer, Rows(X, T), fit_intercept)
        solved = solve_factor(R, len(layer), Rows(X, T), alpha, fit_intercept)
        weights[index, : len(layer)], bias[index] = solved[:2]
    return History(counts, layers, weights, bias, alpha=alpha)


def design_matrix(units: Units, X: Floats) -> Floats:
    """G with its column of ones for the bias, as (N, K + 1)."""
    return with_bias(units(X))
