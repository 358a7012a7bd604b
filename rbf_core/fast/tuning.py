"""Choose σ and the ridge from the training rows alone, by leave-one-out error."""

import numpy as np

from rbf_core.arrays import Floats, sample_rows
from rbf_core.bases import respond
from rbf_core.fast.distances import spread, squared_distances
from rbf_core.network import Units

RIDGES = np.logspace(-9, 2, 23)


def ridge_errors(
    G: Floats, T: Floats, alphas: Floats, classify: bool, fit_intercept: bool
) -> Floats:
    """The leave-one-out error of each ridge α, all from one eigendecomposition.

    Leaving row i out changes its residual from e_i to e_i / (1 − h_i), where h_i is the pull
    that the row has on its own prediction. So nothing is refitted.
    """
    centered = T - T.mean(axis=0) * fit_intercept
    G = G - G.mean(axis=0) * fit_intercept
    values, vectors = np.linalg.eigh(G.T @ G)
    P = G @ vectors
    gain = 1 / (np.maximum(values, 0)[:, None] + alphas + 1e-14 * values[-1] + 1e-300)
    freedom = np.maximum(1 - fit_intercept / len(G) - (P * P) @ gain, 1e-9)
    errors = np.zeros(len(alphas))
    for target, column in zip(T.T[:, :, None], centered.T, strict=True):
        residual = (column[:, None] - P @ (gain * (column @ P)[:, None])) / freedom
        if classify:  # a score beyond its 0 or 1 is no mistake
            residual = np.maximum(residual * (2 * target - 1), 0)
        errors += (residual**2).mean(axis=0)
    return errors


class WidthSearch:
    """The leave-one-out error of some centers at any σ, each with the best of `alphas`."""

    def __init__(
        self, units: Units, X: Floats, T: Floats, alphas: Floats, classify: bool, intercept: bool
    ) -> None:
        self.units, self.size, self.alphas = units, spread(X), alphas
        self._squares = squared_distances(X, units.centers)
        self._problem = T, alphas, classify, intercept
        self._tried: dict[float, Floats] = {}

    def _errors(self, sigma: float) -> Floats:
        if sigma not in self._tried:
            G = respond(self._squares / sigma**2, self.units.basis, self.units.normalized)[0]
            self._tried[sigma] = ridge_errors(G, *self._problem)
        return self._tried[sigma]

    def error(self, sigma: float) -> float:
        """The least error at this σ."""
        return float(self._errors(sigma).min())

    def best_alpha(self, sigma: float) -> float:
        """The ridge that gives it."""
        return float(self.alphas[self._errors(sigma).argmin()])

    def best_sigma(self) -> float:
        """Walk downhill in octaves from the size of the data, then in half octaves."""
        octave = -1.0
        for stride in (1.0, 0.5):
            while True:
                near = [o for o in (octave, octave - stride, octave + stride) if -8 <= o <= 2]
                best = min(near, key=lambda o: self.error(self.size * 2**o))
                if best == octave:
                    break
                octave = best
        return float(self.size * 2**octave)


def smoothing_sigma(X: Floats, T: Floats, rng: np.random.Generator) -> float:
    """The σ at which kernel smoothing has the least leave-one-out error."""
    kept = sample_rows(len(X), 20_000, rng)
    X, T = X[kept], T[kept]
    asked = sample_rows(len(X), 4_000_000 // len(X), rng)
    squares = squared_distances(X[asked], X)
    squares[np.arange(len(asked)), asked] = np.finfo(float).max ** 0.5
    size = spread(X)

    def error(octave: float) -> float:
        shares = respond(squares / (size * 2**octave) ** 2, normalized=True)[0]
        return float(((shares @ T - T[asked]) ** 2).sum())

    best = min(np.arange(1.0, -10, -1), key=error)
    for stride in (0.5, 0.25):
        best = min((best, best - stride, best + stride), key=error)
    return float(size * 2**best)
