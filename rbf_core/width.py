"""What width does: one network per σ, each judged without touching the test points."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from rbf_core.arrays import Floats, each
from rbf_core.data.datasets import Dataset
from rbf_core.fast.least_squares import design_matrix, noise_level
from rbf_core.metrics import accuracy, mse
from rbf_core.network import Network, Units
from rbf_core.recipe import Recipe
from rbf_core.training import targets

FEW_POINTS = 40  # up to here, SGD too is validated by leaving out one point at a time
FOLDS = 3


@dataclass(frozen=True)
class Sweep:
    """One entry per width. Errors are the share misclassified, or the RMSE of a regression."""

    sigmas: Floats
    networks: tuple[Network, ...]
    train: Floats
    validation: Floats
    test: Floats | None
    covered: Floats  # the share of training points inside a circle
    largest_weight: Floats
    condition: Floats  # cond(G)
    best: int  # the index of the best validated width
    baseline: float  # the training error of the bias alone
    tolerance: float  # errors that differ by less count as equal


class Fit(NamedTuple):
    """Linear outputs at one width."""

    W: Floats  # (K + 1, C); the last row is the bias
    unseen: Floats  # (N, C): an output for each training row, from weights fitted without it


def leave_one_out(G: Floats, T: Floats, alpha: float) -> Fit:
    """Least squares on G, whose last column is ones, and on G without each row, by one SVD.

    Left out, row i gets t_i − e_i / (1 − h_i). Both e_i and 1 − h_i vanish as the network starts
    to interpolate, so each is summed from the directions that the fit misses, not subtracted.
    """
    rows = len(G)
    mirror = np.ones(rows)
    mirror[0] += np.sqrt(rows)
    mirror /= np.linalg.norm(mirror)

    def reflect(A: Floats) -> Floats:  # swaps the bias's direction with the first row's
        return A - 2 * np.outer(mirror, mirror @ A)

    U, s, Vt = np.linalg.svd(reflect(G[:, :-1])[1:], full_matrices=False)
    U = reflect(np.vstack([np.zeros(len(s)), U]))
    noise, along = noise_level(G, rows), U.T @ T
    ridge = max(alpha, (1e-3 * noise) ** 2)
    weights = Vt.T @ (np.where(s > noise, s / (s**2 + ridge), 0)[:, None] * along)
    missed = np.where(s > noise, ridge / (s**2 + ridge), 1)
    error, freedom = (U * missed) @ along, U**2 @ missed
    if rows > G.shape[1]:  # then some directions lie outside those of all the units
        outside = np.eye(rows) - 1 / rows - U @ U.T
        error += outside @ (outside @ T)
        freedom += np.einsum("ij,ij->i", outside, outside)
    bias = (T - G[:, :-1] @ weights).mean(axis=0)
    return Fit(np.vstack([weights, bias]), T - error / freedom[:, None])


def stable_rate(k: int) -> float:
    """An η that is stable at every width, even where all K units answer 1."""
    return min(0.05, 0.5 / (k + 1))


def _leave_folds_out(G: Floats, T: Floats, recipe: Recipe) -> Fit:
    from rbf_core.fast.sgd import cycle_sgd

    def descend(rows: Any) -> Floats:
        rng = np.random.default_rng(recipe.random_state)
        return cycle_sgd(G[rows], T[rows], recipe.epochs, rng, stable_rate(G.shape[1] - 1))

    count = len(G) if len(G) <= FEW_POINTS else FOLDS
    folds, unseen = np.random.default_rng(0).permutation(len(G)) % count, np.empty_like(T)
    for out in folds == np.arange(count)[:, None]:
        unseen[out] = G[out] @ descend(~out)
    return Fit(descend(slice(None)), unseen)


def sweep_widths(data: Dataset, centers: Floats, sigmas: Floats, recipe: Recipe) -> Sweep:
    """Fit linear outputs at each width, by the recipe's solver, ridge and epochs."""
    T, T_test = (targets(y, len(data.classes), Recipe()) for y in (data.y, data.y_test))

    def error(outputs: Floats, wanted: Floats = T) -> Floats:
        return 1 - accuracy(outputs, wanted) if data.classes else np.sqrt(mse(outputs, wanted))

    def at_width(sigma: float) -> tuple[Network, Floats, Floats, Floats, float]:
        units = Units(centers, sigma)
        G = design_matrix(units, data.X)
        by_sgd = recipe.solver == "sgd"
        W, unseen = _leave_folds_out(G, T, recipe) if by_sgd else leave_one_out(G, T, recipe.alpha)
        tested = design_matrix(units, data.X_test) @ W
        return Network(units, W[:-1], W[-1]), G @ W, unseen, tested, np.linalg.cond(G)

    large = len(T) * len(centers) >= 10_000
    networks, *results = zip(*each(at_width, sigmas.tolist(), two_threads=large), strict=True)
    fitted, unseen, tested, conditions = map(np.array, results)
    baseline = float(error(np.broadcast_to(T.mean(axis=0), T.shape)))
    return Sweep(
        sigmas=sigmas,
        networks=networks,
        train=error(fitted),
        validation=error(unseen),
        test=error(tested, T_test) if len(T_test) else None,
        covered=(Units(centers, 1.0).reach(data.X) <= sigmas[:, None]).mean(axis=1),
        largest_weight=np.array([np.abs(network.weights).max() for network in networks]),
        condition=conditions,
        best=int(np.lexsort((mse(unseen, T), error(unseen)))[0]),  # the MSE breaks ties
        baseline=baseline,
        tolerance=max(0.03, 1.5 / len(T)) if data.classes else 0.06 * baseline,
    )


def diagnose(sweep: Sweep, index: int) -> str:
    """Name the fit: "gaps", "memorizing", "good", "blurred", "ill-conditioned" or "weak"."""
    train, validation = sweep.train[index], sweep.validation[index]
    best = sweep.validation[sweep.best]
    if sweep.largest_weight[index] > 1e3 and sweep.covered[index] > 0.95:
        return "ill-conditioned"
    if (
        train <= 0.5 * best + 1e-9
        and train < 0.4 * validation
        and validation > best + sweep.tolerance
    ):
        return "memorizing"
    if best >= 0.6 * sweep.baseline:  # no width does much better than guessing
        return "weak"
    if validation <= best + sweep.tolerance:
        return "good"
    if index < sweep.best:
        return "gaps" if sweep.covered[index] < 0.9 else "weak"
    return "blurred" if train > sweep.train[sweep.best] else "weak"
