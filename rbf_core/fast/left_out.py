"""Leave-one-out without refitting: for least squares, and for SGD in one fixed order."""

from dataclasses import dataclass

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.fast.least_squares import noise_level


@dataclass(frozen=True)
class Fit:
    """Linear outputs on one hidden layer."""

    weights: Floats  # (K, C)
    bias: Floats  # (C,)
    unseen: Floats  # (N, C): an output for each training row, from a fit without its target


def least_squares_left_out(G: Floats, T: Floats, alpha: float, bias: bool) -> Fit:
    """Least squares on G (N, K), and on G without each row, by one SVD.

    Left out, row i gets t_i − e_i / (1 − h_i). Both e_i and 1 − h_i vanish as the network starts
    to interpolate, so each is summed from the directions that the fit misses, not subtracted.
    """
    rows = len(G)
    U, s, Vt = _centered_svd(G) if bias else np.linalg.svd(G, full_matrices=False)
    noise, along = noise_level(np.hstack([G, np.ones((rows, int(bias)))]), rows), U.T @ T
    ridge = max(alpha, (1e-3 * noise) ** 2, 1e-300)
    weights = Vt.T @ (np.where(s > noise, s / (s**2 + ridge), 0)[:, None] * along)
    missed = np.where(s > noise, ridge / (s**2 + ridge), 1)
    error, freedom = (U * missed) @ along, U**2 @ missed
    if rows > G.shape[1] + bias:  # then some directions lie outside those of all the units
        outside = np.eye(rows) - bias / rows - U @ U.T
        error += outside @ (outside @ T)
        freedom += np.einsum("ij,ij->i", outside, outside)
    return Fit(weights, (T - G @ weights).mean(axis=0) * bias, T - error / freedom[:, None])


def _centered_svd(G: Floats) -> tuple[Floats, Floats, Floats]:
    """The SVD of G without its column means. No column of U has any of the bias's direction."""
    mirror = np.ones(len(G))
    mirror[0] += np.sqrt(len(G))
    mirror /= np.linalg.norm(mirror)

    def reflect(A: Floats) -> Floats:  # swaps the bias's direction with the first row's
        return A - 2 * np.outer(mirror, mirror @ A)

    U, s, Vt = np.linalg.svd(reflect(G)[1:], full_matrices=False)
    return reflect(np.vstack([np.zeros(len(s)), U])), s, Vt


def idle_targets(outputs: Floats, T: Floats, pull: Floats) -> Floats:
    """For each row, the target that would equal the row's own output, and so teach nothing.

    `pull` (N,) is how far a row's output moves per unit of its own target.
    """
    # At a pull of 1 every value would do. A trace of the mean target then settles it.
    trace, from_others = 1e-9, outputs - pull[:, None] * T
    return (from_others + trace * T.mean(axis=0)) / (1 + trace - pull[:, None])
