"""Samples of one size, fitted together as arrays whose first axis is the repeat."""

import numpy as np
from numpy.typing import NDArray

from rbf_core.arrays import Floats
from rbf_core.bases import respond
from rbf_core.data.datasets import Dataset
from rbf_core.fast.cycles import blown_up, descend
from rbf_core.fast.stacks import stacked_answers, stacked_least_squares, stacked_squares
from rbf_core.network import Units
from rbf_core.sweeps.method import Method, error, linear_targets


def _once_if_equal(stack: Floats) -> Floats:
    """Where all repeats agree, one stands for all, and broadcasting saves the others' work."""
    return stack[:1] if (stack == stack[0]).all() else stack


class Stack:
    """The samples, and their distances to the centers for as long as those stay."""

    def __init__(self, samples: list[Dataset], also_at: Floats | None) -> None:
        self.samples = samples
        self.T, self.T_test = map(np.array, zip(*map(linear_targets, samples), strict=True))
        self.X = _once_if_equal(np.array([data.X for data in samples]))
        self._inputs = [self.X, _once_if_equal(np.array([data.X_test for data in samples]))]
        self._inputs += [] if also_at is None else [also_at[None, :, None]]
        self._centers: Floats = np.empty(0)
        self._squares: list[Floats] = []
        self._answers: list[Floats] = []

    def _measure(self, centers: Floats, smoothing: bool) -> None:
        self._centers, shared = centers, _once_if_equal(centers)
        self._squares = [stacked_squares(X, shared) for X in self._inputs]
        if smoothing:
            # With one σ, the shift that keeps the shares from 0/0 is the same at every stop. They
            # lose nothing to cancellation, so half the digits do.
            shifted = (it - it.min(axis=2, keepdims=True) for it in self._squares)
            self._squares = [it.astype(np.float32) for it in shifted]

    def answers(self, layers: list[Units]) -> list[Floats]:
        """G for the training points, the test points and `also_at`, until the next call."""
        counts, like = np.array([len(units) for units in layers]), layers[0]
        k = counts.max()
        centers, widths = np.zeros((len(layers), k, self.X.shape[2])), np.ones((len(layers), k))
        for own, sigma, units, count in zip(centers, widths, layers, counts, strict=True):
            own[:count], sigma[:count] = units.centers, np.ravel(units.sigma)
        if not np.array_equal(centers, self._centers):
            self._measure(centers, like.normalized and not like.own_widths)
        widths = _once_if_equal(widths)[:, None]
        if like.normalized and like.own_widths:
            scaled = (squares / widths**2 for squares in self._squares)
            return [respond(z.reshape(-1, k), normalized=True)[0].reshape(z.shape) for z in scaled]
        shapes = [np.broadcast_shapes(it.shape, widths.shape) for it in self._squares]
        if shapes != [G.shape for G in self._answers]:
            self._answers = [np.empty(shape, self._squares[0].dtype) for shape in shapes]
        if (widths == widths.flat[0]).all():  # NumPy is quicker with one number than with a row
            widths = widths[0, 0, 0]
        for squares, G in zip(self._squares, self._answers, strict=True):
            stacked_answers(squares, widths, like.basis, G)
            if like.normalized:
                np.divide(G, G @ np.ones((k, 1), G.dtype), out=G)
        if counts.min() == k:
            return self._answers
        # A sample with fewer distinct points, or one that met the error goal, has fewer units.
        return [G * (np.arange(k) < counts[:, None, None]) for G in self._answers]

    def errors(self, outputs: Floats, test_outputs: Floats) -> tuple[Floats, Floats]:
        """Each repeat's training and test error."""
        classify = bool(self.samples[0].classes)
        return error(outputs, self.T, classify), error(test_outputs, self.T_test, classify)


def solve(G: Floats, T: Floats, method: Method) -> tuple[Floats, Floats, NDArray[np.bool_]]:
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
