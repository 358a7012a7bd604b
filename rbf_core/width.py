"""What width does: one network per σ, each judged without touching the test points."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.datasets import Dataset
from rbf_core.least_squares import design_matrix, fit_least_squares, noise_level
from rbf_core.metrics import accuracy, mse
from rbf_core.network import Network, Units
from rbf_core.recipe import Recipe
from rbf_core.training import targets

FEW_POINTS = 40  # up to here, SGD too is validated by leaving out one point at a time
FOLDS = 3
Result = TypeVar("Result")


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


def leave_one_out(G: Floats, T: Floats, alpha: float) -> Floats:
    """What least squares with a bias predicts for each row, when fitted to all the others.

    The prediction is t_i − e_i / (1 − h_i). Both e_i and 1 − h_i vanish as the network starts
    to interpolate, so each is summed from the directions that the fit misses, not subtracted.
    """
    mirror = np.ones(len(G))
    mirror[0] += np.sqrt(len(G))
    mirror /= np.linalg.norm(mirror)

    def reflect(A: Floats) -> Floats:  # swaps the bias's direction with the first row's
        return A - 2 * np.outer(mirror, mirror @ A)

    U, s, _ = np.linalg.svd(reflect(G)[1:])
    U = reflect(np.vstack([np.zeros(len(U)), U]))
    noise = noise_level(np.column_stack([G, np.ones(len(G))]), len(G))
    ridge, missed = max(alpha, (1e-3 * noise) ** 2), np.ones(U.shape[1])
    missed[: len(s)] = np.where(s > noise, ridge / (s**2 + ridge), 1)
    return T - (U * missed) @ (U.T @ T) / (U**2 @ missed)[:, None]


def stable_rate(k: int) -> float:
    """An η that is stable at every width, even where all K units answer 1."""
    return min(0.05, 0.5 / (k + 1))


def _descend(G: Floats, T: Floats, recipe: Recipe) -> Floats:
    from rbf_core.sgd import cycle_sgd

    rng = np.random.default_rng(recipe.random_state)
    return cycle_sgd(G, T, recipe.epochs, rng, stable_rate(G.shape[1] - 1))


def _fit(units: Units, X: Floats, T: Floats, recipe: Recipe) -> Network:
    if recipe.solver == "lstsq":
        return fit_least_squares(units, X, T, recipe.alpha)
    W = _descend(design_matrix(units, X), T, recipe)
    return Network(units, W[:-1], W[-1])


def _unseen_outputs(units: Units, X: Floats, T: Floats, recipe: Recipe) -> Floats:
    """An output for each training row, from weights that were fitted without that row."""
    if recipe.solver == "lstsq":
        return leave_one_out(units(X), T, recipe.alpha)
    count = len(X) if len(X) <= FEW_POINTS else FOLDS
    folds = np.random.default_rng(0).permutation(len(X)) % count
    G, outputs = design_matrix(units, X), np.empty_like(T)
    for out in folds == np.arange(count)[:, None]:
        outputs[out] = G[out] @ _descend(G[~out], T[~out], recipe)
    return outputs


def _at_each_width(
    work: Callable[[Units], Result], data: Dataset, centers: Floats, sigmas: Floats
) -> list[Result]:
    layers = [Units(centers, float(sigma)) for sigma in sigmas]
    if len(data.X) * len(centers) < 10_000:  # small matrices gain nothing from a second thread
        return list(map(work, layers))
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(work, layers))


def _error(outputs: Floats, T: Floats, data: Dataset) -> Floats:
    return 1 - accuracy(outputs, T) if data.classes else np.sqrt(mse(outputs, T))


def _targets(y: Floats, data: Dataset) -> Floats:
    return targets(y, len(data.classes), Recipe())


def validate_widths(
    data: Dataset, centers: Floats, sigmas: Floats, recipe: Recipe
) -> tuple[Floats, int]:
    """The validation error at each width, and the index of the best; the MSE breaks ties."""
    T = _targets(data.y, data)
    unseen = np.array(
        _at_each_width(
            lambda units: _unseen_outputs(units, data.X, T, recipe), data, centers, sigmas
        )
    )
    errors = _error(unseen, T, data)
    return errors, int(np.lexsort((mse(unseen, T), errors))[0])


def sweep_widths(data: Dataset, centers: Floats, sigmas: Floats, recipe: Recipe) -> Sweep:
    """Fit linear outputs at each width, by the recipe's solver, ridge and epochs."""
    T = _targets(data.y, data)

    def fit(units: Units) -> tuple[Network, float]:
        return _fit(units, data.X, T, recipe), np.linalg.cond(design_matrix(units, data.X))

    networks, conditions = zip(*_at_each_width(fit, data, centers, sigmas), strict=True)

    def errors(X: Floats, y: Floats) -> Floats:
        return _error(np.array([n.scores(X) for n in networks]), _targets(y, data), data)

    validation, best = validate_widths(data, centers, sigmas, recipe)
    baseline = float(_error(np.broadcast_to(T.mean(axis=0), T.shape), T, data))
    return Sweep(
        sigmas=sigmas,
        networks=networks,
        train=errors(data.X, data.y),
        validation=validation,
        test=errors(data.X_test, data.y_test) if len(data.y_test) else None,
        covered=(Units(centers, 1.0).reach(data.X) <= sigmas[:, None]).mean(axis=1),
        largest_weight=np.array([np.abs(n.weights).max() for n in networks]),
        condition=np.array(conditions),
        best=best,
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
