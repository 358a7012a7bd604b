"""The same sweep on many samples: the mean error, its spread, and what it is made of."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.sweeps.layers import along
from rbf_core.sweeps.method import Method, Swept
from rbf_core.sweeps.samples import Sampler
from rbf_core.sweeps.stack import Stack, solve
from rbf_core.validation import bias_and_variance

REPEATS = 50


@dataclass(frozen=True)
class Truth:
    """The curve behind the samples, their noise's standard deviation, and where to compare."""

    curve: Callable[[Floats], Floats]  # from x (P,) to y (P,)
    noise: float
    x: Floats


@dataclass(frozen=True)
class ErrorParts:
    """One entry per stop, each a mean over the truth's x. inf where SGD diverged."""

    squared_bias: Floats
    variance: Floats
    noise: float  # its variance
    exact: bool  # worked out for all possible samples, not estimated from the repeats
    fits: Floats  # (stops, repeats, P): each repeat's curve; zero if it diverged

    @property
    def total(self) -> Floats:
        """The expected test MSE."""
        return self.squared_bias + self.variance + self.noise


@dataclass(frozen=True)
class Repeats:
    """Errors as (stops, repeats); inf where SGD diverged."""

    stops: Floats
    train: Floats
    test: Floats
    parts: ErrorParts | None

    @property
    def best(self) -> int:
        """The stop with the lowest mean test error."""
        return int(self.test.mean(axis=1).argmin())

    @staticmethod
    def band(errors: Floats) -> tuple[Floats, Floats]:
        """The errors between which 8 in 10 repeats lie."""
        low, high = np.quantile(errors, [0.1, 0.9], axis=-1, method="nearest")
        return low, high


def repeat_sweep(
    sampler: Sampler,
    method: Method,
    swept: Swept,
    stops: Sequence[float] | Floats,
    truth: Truth | None = None,
    count: int = REPEATS,
    turn: Callable[[float], AbstractContextManager[object]] = nullcontext,
) -> Repeats:
    """Fit the sampler's samples 1 to `count` at each stop. Each chooses its own centers.

    Every stop runs inside `turn(share done)`, where a server can let others go first.
    """
    stages, errors, splits, stack = method.stages(swept, stops), [], [], None
    placed = along(sampler, range(1, count + 1), stages, swept)
    for index, stage in enumerate(stages):
        with turn(index / len(stages)):
            samples, layers = next(placed)
            if stack is None or stack.samples is not samples:
                stack = Stack(samples, truth.x if truth else None)
            G, G_test, *G_truth = stack.answers(layers)
            W, b, failed = solve(G, stack.T, stage)
            found = stack.errors(G @ W + b, G_test @ W + b)
            errors.append(np.where(failed, np.inf, found))
            if truth:
                fits = (G_truth[0] @ W + b)[:, :, 0]
                exact = len(stack.X) == 1 and not stage.greedy
                if failed.any():
                    split = np.inf, np.inf
                elif exact:
                    split = _worked_out(stack.X[0, :, 0], G, G_truth[0], truth, stage)
                else:
                    split = bias_and_variance(fits, truth.curve(truth.x))
                splits.append((*split, exact, fits))
    parts = None
    if truth:
        squared_bias, variance, exacts, fans = map(np.array, zip(*splits, strict=True))
        parts = ErrorParts(squared_bias, variance, truth.noise**2, bool(exacts.all()), fans)
    train, test = np.array(errors).swapaxes(0, 1)
    return Repeats(np.array(stops, dtype=float), train, test, parts)


def _worked_out(
    x: Floats, G: Floats, G_truth: Floats, truth: Truth, method: Method
) -> tuple[float, float]:
    """Squared bias and variance over all possible samples at the training inputs x.

    With the same x every time, the fit is linear in the targets. So the mean fit is the fit to the
    curve itself, and each point's noise adds a variance of its own.
    """
    nudges = np.eye(len(x) + 1, len(x), -1)[:, :, None]
    W, b, _ = solve(G, truth.curve(x)[:, None] + nudges, method)
    mean_fit, *nudged = (G_truth @ W + b)[:, :, 0]
    variance = truth.noise**2 * ((np.array(nudged) - mean_fit) ** 2).sum(axis=0).mean()
    return float(((mean_fit - truth.curve(truth.x)) ** 2).mean()), float(variance)
