"""The same sweep on many samples: the mean error, its spread, and what it is made of."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rbf_core.arrays import Floats
from rbf_core.bases import respond
from rbf_core.data.datasets import Dataset
from rbf_core.fast.cycles import blown_up, descend
from rbf_core.fast.stacks import stacked_least_squares, stacked_squares
from rbf_core.network import Units
from rbf_core.sweeps.layers import along
from rbf_core.sweeps.method import Method, Swept, error, linear_targets
from rbf_core.sweeps.samples import Sampler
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
                stack = _Stack(samples, truth)
            train, test, split = stack.fit(layers, stage)
        errors.append((train, test))
        splits += [split] if split else []
    parts = None
    if truth:
        squared_bias, variance, exact, fits = map(np.array, zip(*splits, strict=True))
        parts = ErrorParts(squared_bias, variance, truth.noise**2, bool(exact.all()), fits)
    train, test = np.array(errors).swapaxes(0, 1)
    return Repeats(np.array(stops, dtype=float), train, test, parts)


def _once_if_equal(stack: Floats) -> Floats:
    """Where all repeats agree, one stands for all, and broadcasting saves the others' work."""
    return stack[:1] if (stack == stack[0]).all() else stack


class _Stack:
    """Samples of one size, as arrays whose first axis is the repeat."""

    def __init__(self, samples: list[Dataset], truth: Truth | None) -> None:
        self.samples, self.truth = samples, truth
        self.T, self.T_test = map(np.array, zip(*map(linear_targets, samples), strict=True))
        self.X = _once_if_equal(np.array([data.X for data in samples]))
        self._inputs = [self.X, _once_if_equal(np.array([data.X_test for data in samples]))]
        self._inputs += [truth.x[None, :, None]] if truth else []
        self._centers: Floats = np.empty(0)
        self._squares: list[Floats] = []

    def _answers(self, layers: list[Units]) -> list[Floats]:
        """G for the training points, the test points and the truth's x."""
        k, like = max(map(len, layers)), layers[0]
        centers, widths = np.zeros((len(layers), k, self.X.shape[2])), np.ones((len(layers), k))
        for own, sigma, units in zip(centers, widths, layers, strict=True):
            own[: len(units)], sigma[: len(units)] = units.centers, np.ravel(units.sigma)
        # A sample with fewer distinct points than the others has fewer units.
        real = np.arange(k) < np.array([len(units) for units in layers])[:, None, None]
        # With one σ, the shift that keeps kernel smoothing from 0/0 is the same at every stop.
        smoothing = like.normalized and not like.own_widths
        if not np.array_equal(centers, self._centers):
            self._centers, shared = centers, _once_if_equal(centers)
            self._squares = [stacked_squares(X, shared) for X in self._inputs]
            if smoothing:  # shares of a sum lose nothing to cancellation, so half the digits do
                shifted = (it - it.min(axis=2, keepdims=True) for it in self._squares)
                self._squares = [it.astype(np.float32) for it in shifted]
        scale, answers = _once_if_equal(widths)[:, None] ** -2, []
        for squares in self._squares:
            z = squares * scale.astype(squares.dtype)
            if smoothing:
                G = respond(z)[0]
                G /= G @ np.ones((k, 1), G.dtype)
            else:
                G = respond(z.reshape(-1, k), like.basis, like.normalized)[0].reshape(z.shape)
            answers.append(G if real.all() else G * real)
        return answers

    def fit(
        self, layers: list[Units], method: Method
    ) -> tuple[Floats, Floats, tuple[float, float, bool, Floats] | None]:
        """Each repeat's training and test error, and with a truth the parts of the error."""
        G, G_test, *G_truth = self._answers(layers)
        W, b, failed = _solve(G, self.T, method)
        train, test = (
            np.where(failed, np.inf, error(answers @ W + b, T, bool(self.samples[0].classes)))
            for answers, T in ((G, self.T), (G_test, self.T_test))
        )
        if self.truth is None:
            return train, test, None
        fits, wanted = (G_truth[0] @ W + b)[:, :, 0], self.truth.curve(self.truth.x)
        exact = len(self.X) == 1 and method.recipe(1).placement != "greedy"
        if failed.any():
            return train, test, (np.inf, np.inf, exact, fits)
        if not exact:
            return train, test, (*bias_and_variance(fits, wanted), False, fits)
        # With the same x every time, the fit is linear in the targets. So the mean fit is the fit
        # to the curve itself, and each point's noise adds a variance of its own.
        nudges = np.eye(G.shape[1] + 1, G.shape[1], -1)[:, :, None]
        W, b, _ = _solve(G, self.truth.curve(self.X[0, :, 0])[:, None] + nudges, method)
        mean_fit, *nudged = (G_truth[0] @ W + b)[:, :, 0]
        variance = self.truth.noise**2 * ((np.array(nudged) - mean_fit) ** 2).sum(axis=0).mean()
        return train, test, (float(((mean_fit - wanted) ** 2).mean()), variance, True, fits)


def _solve(G: Floats, T: Floats, method: Method) -> tuple[Floats, Floats, NDArray[np.bool_]]:
    """Weights (R, K, C), biases (R, 1, C) and which diverged. One G can serve every T."""
    (count, rows, outputs), k, copies = T.shape, G.shape[2], len(T) // len(G)
    if method.solver == "kernel":
        return T, np.zeros((count, 1, outputs)), np.zeros(count, dtype=bool)
    columns = T.reshape(len(G), copies, rows, outputs).swapaxes(1, 2).reshape(len(G), rows, -1)
    if method.solver == "lstsq":
        W = stacked_least_squares(G, columns, method.alpha, method.bias)
    else:
        start, order, rate = method.descent(G, outputs)
        G = np.concatenate([G, np.ones((len(G), rows, int(method.bias)))], axis=2)
        W = descend(G[:, order], columns[:, order], np.tile(start, copies), rate, method.epochs)
    W = W.reshape(len(G), -1, copies, outputs).swapaxes(1, 2).reshape(count, -1, outputs)
    failed = blown_up(W, T) & (method.solver == "sgd")
    W[failed] = 0
    return W[:, :k], W[:, k:].sum(axis=1, keepdims=True), failed
