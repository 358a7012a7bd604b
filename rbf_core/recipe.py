"""Every choice that goes into training a network, and every check on those choices."""

from dataclasses import dataclass
from numbers import Integral, Real
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from rbf_core.arrays import Floats
from rbf_core.bases import BASES, Basis
from rbf_core.errors import InputError
from rbf_core.sgd import Loss

Auto = Literal["auto"]
Solver = Literal["lstsq", "sgd", "adam", "kernel"]
Placement = Literal["kmeans", "random", "greedy", "even", "all"]
WidthRule = Literal["auto", "heuristic", "neighbors"]
Seed = int | np.random.Generator | np.random.RandomState | None
Numbers = Floats | list[float] | list[list[float]]

SOLVERS: tuple[Solver, ...] = get_args(Solver)
LOSSES: tuple[Loss, ...] = get_args(Loss)
PLACEMENTS: tuple[Placement, ...] = get_args(Placement)
WIDTH_RULES: tuple[WidthRule, ...] = get_args(WidthRule)


@dataclass(frozen=True)
class Recipe:
    """The estimators' parameters; `RBFClassifier` describes them. Only the default loss differs."""

    n_centers: int | Auto = "auto"
    sigma: float | WidthRule | Numbers = "auto"
    centers: Placement | Numbers = "kmeans"
    solver: Solver = "lstsq"
    loss: Loss = "published"
    batch_size: int | Auto = "auto"
    fit_intercept: bool = True
    alpha: float | Auto = "auto"
    learning_rate: float | Auto = "auto"
    epochs: int | Auto = "auto"
    basis: Basis = "gaussian"
    normalized: bool = False
    random_state: Seed = 0
    tol: float | None = None

    def __post_init__(self) -> None:
        for name in ("n_centers", "batch_size", "epochs"):
            self._require(name, ("auto",), Integral, 1, "a whole number of at least 1")
        if isinstance(self.sigma, str) or not np.iterable(self.sigma):
            self._require("sigma", WIDTH_RULES, Real, 1e-100, "a finite number above 0")
        elif not (_numbers("sigma", self.sigma) >= 1e-100).all():
            raise InputError("sigma must be above 0 for every unit or feature.")
        self._require("learning_rate", ("auto",), Real, 1e-100, "a finite number above 0")
        self._require("alpha", ("auto",), Real, 0, "a finite number of at least 0")
        if self.tol is not None:
            self._require("tol", (), Real, 0, "None or a finite number of at least 0")
        self._require("solver", SOLVERS)
        self._require("loss", LOSSES)
        self._require("basis", tuple(BASES))
        if isinstance(self.centers, str):
            self._require("centers", PLACEMENTS, wanted="an array")
        for name in ("fit_intercept", "normalized"):
            if not np.isscalar(value := getattr(self, name)) or value not in (True, False):
                raise InputError(f"{name} must be True or False, not {value!r}.")
        if reason := self._conflict():
            raise InputError(reason)

    def _require(
        self,
        name: str,
        words: tuple[str, ...],
        kind: type | tuple[()] = (),
        least: float = 0,
        wanted: str = "",
    ) -> None:
        value = getattr(self, name)
        if isinstance(value, str) and value in words:
            return
        is_number = isinstance(value, kind) and not isinstance(value, bool)
        if is_number and least <= value < 1e100:
            return
        allowed = " or ".join(filter(None, [wanted, *map(repr, words)]))
        raise InputError(f"{name} must be {allowed}, not {value!r}.")

    def _conflict(self) -> str | None:
        """Why these choices cannot work together, if they cannot."""
        if self.solver == "kernel" and self.placement not in ("kmeans", "all"):
            return "Kernel smoothing puts a center on every point, so centers cannot be chosen."
        if self.solver == "kernel" and self.basis != "gaussian":
            return "Kernel smoothing averages the nearest targets, so its basis must be Gaussian."
        if self.solver == "adam" and self.width_rule == "neighbors":
            return _ADAM_WIDTHS
        if self.placement == "greedy" and self.normalized:
            return (
                "Greedy selection needs units that stay as they are when another is added, "
                "so they cannot be normalized."
            )
        if self.tol is not None and self.placement != "greedy":
            return 'The error goal tol stops greedy selection, so it needs centers="greedy".'
        if self.tol is not None and self.width_rule in ("heuristic", "neighbors"):
            return (
                "An error goal needs σ before the centers are chosen, and this width rule needs "
                "the centers first. Give σ as a number."
            )
        return None

    @property
    def placement(self) -> Placement | None:
        """How the centers are chosen; None if they are given."""
        return self.centers if isinstance(self.centers, str) else None

    @property
    def width_rule(self) -> WidthRule | None:
        """How σ is chosen; None if it is given."""
        return self.sigma if isinstance(self.sigma, str) else None

    @property
    def follows_row_order(self) -> bool:
        """Whether the order of the rows was relied on: to say which is which unit, or by a seed."""
        listed = self.placement == "all" or np.ndim(self.sigma) > 0
        return listed or self.n_centers != "auto"

    def uses_softmax(self, n_classes: int) -> bool:
        """Whether the outputs pass through softmax. No classes means regression."""
        by_sgd = self.solver == "sgd" and self.loss != "squared"
        return n_classes > 0 and (by_sgd or self.solver == "adam")

    def rng(self) -> np.random.Generator:
        """The source of every random choice."""
        try:
            return np.random.default_rng(self.random_state)  # type: ignore[arg-type]
        except (TypeError, ValueError) as error:
            raise InputError(
                "random_state must be a whole number of at least 0, a NumPy generator or None, "
                f"not {self.random_state!r}."
            ) from error

    def given_centers(self, features: int) -> Floats:
        """The centers that were given, as (K, D)."""
        centers = _numbers("centers", self.centers)
        if centers.shape[1:] != (features,) or not centers.size:
            raise InputError(
                f"centers must be finite numbers in the shape (K, {features}); "
                f"these have the shape {centers.shape}."
            )
        return centers

    def given_sigma(self, k: int, features: int) -> float | Floats:
        """The σ that was given: a number, one per feature as (D,), or one per unit as (K, 1)."""
        sigma = _numbers("sigma", self.sigma)
        if sigma.ndim == 0:
            return float(sigma)
        per_feature = sigma.shape in ((features,), (1, features))
        if not per_feature and sigma.shape not in ((k,), (k, 1)):
            raise InputError(
                f"sigma must be one number, one for each of the {k} units, or one for each of the "
                f"{features} features; this has the shape {sigma.shape}."
            )
        if sigma.shape == (k,) == (features,) and k > 1:
            raise InputError(
                f"sigma has {k} widths, and there are {k} units and {k} features. Give a column "
                f"of the shape ({k}, 1) for one per unit, or a row (1, {k}) for one per feature."
            )
        if per_feature:
            return sigma.ravel()
        if self.solver == "adam":
            raise InputError(_ADAM_WIDTHS)
        if self.placement == "greedy":
            raise InputError("Greedy selection has no units yet to give a width each. Give one σ.")
        return sigma.reshape(k, 1)


_ADAM_WIDTHS = "Adam trains one width per feature, so it cannot start from one width per unit."


def require_usable(name: str, values: Floats) -> Floats:
    """The data, unless it is empty or its squares would not be finite."""
    if not values.size:
        raise InputError(f"There are no {name}. Add some rows.")
    size = max(values.max(), -values.min())
    if np.isnan(size):
        raise InputError(f"The {name} hold NaN. Fill in or drop the missing values first.")
    if size > 1e50:
        raise InputError(f"The {name} hold infinity or numbers beyond ±1e50. Scale them first.")
    return values


def _numbers(name: str, value: ArrayLike) -> Floats:
    try:
        array = np.array(value, dtype=float, order="C")
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must be an array of numbers: {error}") from error
    if not (np.abs(array) < 1e100).all():
        raise InputError(f"{name} must be finite numbers.")
    return array
