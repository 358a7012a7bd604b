"""One sample, one network per stop, and the stop that validation picks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from rbf_core.arrays import Floats, Ints
from rbf_core.data.datasets import Dataset
from rbf_core.fast.blocks import each
from rbf_core.least_squares import with_bias
from rbf_core.metrics import mse
from rbf_core.network import Network, Units
from rbf_core.sweeps.fitting import Fitted, fit
from rbf_core.sweeps.layers import along
from rbf_core.sweeps.method import Method, Swept, error, linear_targets
from rbf_core.sweeps.samples import Sampler

HUGE = 100  # a weight this many times the targets' range only works by canceling another


@dataclass(frozen=True)
class Sweep:
    """One entry per stop. An error is a share misclassified or an RMSE; inf if SGD diverged."""

    swept: Swept
    stops: Floats
    methods: tuple[Method, ...]
    samples: tuple[Dataset, ...]  # all the same, unless the number of points is swept
    networks: tuple[Network, ...]
    train: Floats
    validation: Floats  # by leave-one-out, with the centers and widths left as they are
    test: Floats | None
    validation_mse: Floats  # of the outputs, which tells equal counts of mistakes apart
    covered: Floats  # the share of training points inside a circle
    weakest: Floats  # the smallest φ that any unit gives any training point
    condition: Floats  # cond(G); NaN for kernel smoothing, which solves nothing
    diverged_at: Ints  # the epoch, or 0

    @cached_property
    def largest_weight(self) -> Floats:
        return np.array([np.abs(network.weights).max() for network in self.networks])

    @cached_property
    def huge_weights(self) -> NDArray[np.bool_]:
        """Whether each fit rests on weights out of all proportion to the targets."""
        return self.largest_weight > HUGE * np.abs(linear_targets(self.samples[-1])[0]).max()

    @cached_property
    def baseline(self) -> float:
        """The training error of guessing the most common class, or the mean."""
        data = self.samples[-1]
        T = linear_targets(data)[0]
        return float(error(np.broadcast_to(T.mean(axis=0), T.shape), T, bool(data.classes)))

    @cached_property
    def patchy(self) -> NDArray[np.bool_]:
        """Whether each fit's units fall silent, with most training points outside their circles."""
        return (self.covered < 0.5) & self.networks[0].units.local

    def overshoots(self, index: int) -> bool:
        """Whether some update of SGD carries its point's output past the target."""
        method = self.methods[index]
        if method.solver != "sgd" or method.rate is None:
            return False
        G = self.networks[index].units(self.samples[index].X)
        return bool(method.rate * (np.vecdot(G, G).max() + method.bias) > 1)

    @cached_property
    def pick(self) -> int:
        """The stop with the least validation error, unless a sounder one ties with it."""
        if self.swept == "points":  # not a choice: more are better, and few validate nothing
            return int(max(np.flatnonzero(self.diverged_at == 0), default=len(self.stops) - 1))
        ranked = np.lexsort((self.validation_mse, self.validation))
        least, data = self.validation[ranked[0]], self.samples[ranked[0]]
        # A lead of four points is one that a fair coin gives too often. For numbers, a tie is
        # two standard errors of an RMSE.
        tie = min(4.5 / len(data.y), 0.15) if data.classes else least * np.sqrt(2 / len(data.y))
        sound = (self.validation <= least + tie) & ~self.huge_weights & ~self.patchy
        return int(ranked[sound[ranked].argmax()] if np.isfinite(least) else ranked[0])


def run_sweep(
    sampler: Sampler, method: Method, swept: Swept, stops: Sequence[float] | Floats
) -> Sweep:
    """Fit the sampler's first sample at each stop. The test points choose nothing."""
    stages = method.stages(swept, stops)
    jobs = [
        (samples[0], layers[0], stage)
        for stage, (samples, layers) in zip(
            stages, along(sampler, range(1), stages, swept), strict=True
        )
    ]
    large = max(len(data.y) * len(units) for data, units, _ in jobs) >= 10_000
    fits, figures = zip(*each(lambda job: _measure(*job), jobs, two_threads=large), strict=True)
    train, validation, test, *others = np.array(figures).T
    validation_mse, covered, weakest, condition = others
    return Sweep(
        swept=swept,
        stops=np.array(stops, dtype=float),
        methods=tuple(stages),
        samples=tuple(data for data, _, _ in jobs),
        networks=tuple(fitted.network for fitted in fits),
        train=train,
        validation=validation,
        test=test if len(jobs[0][0].y_test) else None,
        validation_mse=validation_mse,
        covered=covered,
        weakest=weakest,
        condition=condition,
        diverged_at=np.array([fitted.diverged_at for fitted in fits]),
    )


def _measure(data: Dataset, units: Units, method: Method) -> tuple[Fitted, list[float]]:
    G, (T, T_test), classify = units(data.X), linear_targets(data), bool(data.classes)
    fitted = fit(data, units, G, method)
    network = fitted.network
    errors = [
        error(G @ network.weights + network.bias, T, classify),
        error(fitted.unseen, T, classify),
        error(network.scores(data.X_test), T_test, classify) if len(T_test) else np.nan,
        mse(fitted.unseen, T),
    ]
    solved = method.solver != "kernel"
    return fitted, [
        *(np.inf if fitted.diverged_at else float(value) for value in errors),
        float((units.reach(data.X) <= 1).mean()),
        float(G.min() if solved else G.min() / G.max()),
        float(np.linalg.cond(with_bias(G) if method.bias else G)) if solved else np.nan,
    ]
