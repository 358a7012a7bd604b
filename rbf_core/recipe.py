"""Every choice that goes into training a network, checked once."""

from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from rbf_core.errors import InputError
from rbf_core.units import BASES

SOLVERS = ("lstsq", "sgd", "adam")
LOSSES = ("published", "cross_entropy", "squared")


@dataclass(frozen=True)
class Recipe:
    """The estimators' parameters; `RBFClassifier` describes them."""

    n_centers: Any = "auto"
    sigma: Any = "auto"
    centers: Any = "kmeans"
    solver: str = "lstsq"
    loss: str = "published"
    batch_size: Any = "auto"
    fit_intercept: bool = True
    alpha: Any = "auto"
    learning_rate: Any = "auto"
    epochs: Any = "auto"
    basis: str = "gaussian"
    normalized: bool = False
    random_state: Any = 0

    def __post_init__(self) -> None:
        for name in ("n_centers", "batch_size", "epochs"):
            self._require(name, ("auto",), Integral, 1, "a whole number of at least 1")
        self._require("sigma", ("auto", "heuristic"), Real, 1e-100, "a finite number above 0")
        self._require("learning_rate", ("auto",), Real, 1e-100, "a finite number above 0")
        self._require("alpha", ("auto",), Real, 0, "a finite number of at least 0")
        self._require("solver", SOLVERS)
        self._require("loss", LOSSES)
        self._require("basis", tuple(BASES))
        if isinstance(self.centers, str):
            self._require("centers", ("kmeans", "random"), wanted="an array")
        for name in ("fit_intercept", "normalized"):
            if getattr(self, name) not in (True, False):
                raise InputError(f"{name} must be True or False, not {getattr(self, name)!r}.")

    def _require(
        self, name: str, words: tuple[str, ...], kind: Any = (), least: float = 0, wanted: str = ""
    ) -> None:
        value = getattr(self, name)
        if isinstance(value, str) and value in words:
            return
        if isinstance(value, kind) and not isinstance(value, bool) and least <= value < 1e100:
            return
        allowed = " or ".join(filter(None, [wanted, *map(repr, words)]))
        raise InputError(f"{name} must be {allowed}, not {value!r}.")

    def uses_softmax(self, n_classes: int) -> bool:
        """Whether the outputs are probabilities. No classes means regression."""
        by_sgd = self.solver == "sgd" and self.loss != "squared"
        return n_classes > 0 and (by_sgd or self.solver == "adam")
