"""Choose σ and the ridge from the training rows alone, by leave-one-out error."""

from functools import cache

import numpy as np

from rbf_core.arrays import Floats, sample_rows
from rbf_core.bases import respond
from rbf_core.fast.blocks import row_blocks
from rbf_core.fast.distances import spread, squared_distances
from rbf_core.fast.rows import Rows
from rbf_core.network import Units

RIDGES = np.logspace(-9, 2, 23)


def ridge_errors(
    G: Floats, rows: Rows, alphas: Floats, classify: bool, fit_intercept: bool
) -> Floats:
    """The leave-one-out error of each ridge α, all from one eigendecomposition.

    Leaving row i out changes its residual from e_i to e_i / (1 − h_i), where h_i is the pull
    that the row has on its own prediction. So nothing is refitted. A row's copies leave with it:
    together they act as one heavier row with their mean target.
    """
    totals, means = rows.pooled()
    G = G - rows.mean(G) * fit_intercept
    values, vectors = np.linalg.eigh(
        G.T @ (G if rows.weights is None else G * rows.weights[:, None])
    )
    P = G @ vectors
    gain = 1 / (np.maximum(values, 0)[:, None] + alphas + 1e-14 * values[-1] + 1e-300)
    pull = totals[:, None] * (fit_intercept / rows.counts.sum() + (P * P) @ gain)
    freedom = np.maximum(1 - pull, 1e-9)
    errors = np.zeros(len(alphas))
    for target, mean in zip(rows.T.T, means.T, strict=True):
        centered = mean - rows.mean(mean) * fit_intercept
        fitted = P @ (gain * ((centered * rows.counts) @ P)[:, None])
        residual = (target - mean)[:, None] + (centered[:, None] - fitted) / freedom
        if classify:  # a score beyond its 0 or 1 is no mistake
            residual = np.maximum(residual * (2 * target[:, None] - 1), 0)
        errors += rows.mean(residual**2)
    return errors


class WidthSearch:
    """The leave-one-out error of some centers at any σ, each with the best of `alphas`."""

    def __init__(
        self,
        units: Units,
        X: Floats,
        T: Floats,
        alphas: Floats,
        classify: bool,
        intercept: bool,
        weights: Floats | None = None,
    ) -> None:
        self.units, self.size, self.alphas = units, spread(X), alphas
        self._squares = squared_distances(X, units.centers)
        self._problem = Rows(X, T, weights), alphas, classify, intercept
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


def smoothing_sigma(rows: Rows, rng: np.random.Generator) -> tuple[float, float]:
    """The σ at which kernel smoothing has the least leave-one-out error, and that error."""
    rows = rows.sample(20_000, rng)
    asked, size = sample_rows(len(rows), 4_000_000 // len(rows), rng), spread(rows.X)
    groups = np.arange(len(rows)) if rows.groups is None else rows.groups
    squares = squared_distances(rows.X[asked], rows.X)
    squares[groups[asked, None] == groups] = np.inf
    squares -= squares.min(axis=1, keepdims=True)
    weighted = np.column_stack([rows.T, np.ones(len(rows))]) * rows.counts[:, None]

    @cache
    def error(octave: float) -> float:
        blocks = (squares[part] for part in row_blocks(len(asked), 16 * len(rows)))
        sums = np.vstack([respond(z / (size * 2**octave) ** 2)[0] @ weighted for z in blocks])
        misses = ((sums[:, :-1] / sums[:, -1:] - rows.T[asked]) ** 2).sum(axis=1)
        return float(np.average(misses, weights=rows.counts[asked]))

    octaves = np.arange(1, -10.1, -0.25).tolist()
    best = min(octaves[::4], key=error)
    for stride in (0.5, 0.25):
        best = min((best, best - stride, best + stride), key=error)
    # Once only the nearest neighbors count, every narrower σ ties. The widest is the smoothest.
    least = error(best)
    while best < octaves[0] and error(best + 0.25) <= least * (1 + 1e-3):
        best += 0.25
    return float(size * 2**best), least
