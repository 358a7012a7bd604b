"""From the lab's settings to a sweep: the points, the method, and the scrubber's stops."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from rbf_core.data import datasets
from rbf_core.data.datasets import Dataset
from rbf_core.sweeps import Method, Sampler, Sweep, Swept, dealt_again, fresh_samples, run_sweep
from rbf_core.sweeps.method import Widths
from rbf_ui.controls import common, sketch
from rbf_ui.course.lab import Scrubber
from rbf_ui.lessons.width.settings import COUNTS, SIZES, Scrubbed, Settings

SWEPT: dict[Scrubbed, Swept] = {"sigma": "sigma", "k": "k", "alpha": "alpha", "n": "points"}
GENERATED = (*datasets.SHAPES, "sine")


@dataclass(frozen=True)
class Plan:
    """All that decides a sweep. The method's own value of the swept setting is never used."""

    data: Dataset
    sampler: Sampler
    fresh: bool  # whether repeats have new points, or only new splits of the same ones
    method: Method
    swept: Swept
    stops: tuple[float, ...]

    def run(self) -> Sweep:
        return run_sweep(self.sampler, self.method, self.swept, self.stops)

    def by_rule(self, widths: Widths) -> "Plan":
        """The one network that a width rule gives."""
        method = replace(self.method, widths=widths)
        return replace(self, method=method, swept="points", stops=(len(self.data.y),))


def method_of(settings: Settings) -> Method:
    """The settings under the library's names."""
    return Method(
        k=settings.k,
        sigma=settings.sigma,
        alpha=settings.alpha if settings.solver == "ridge" else 0,
        centers=settings.centers,
        widths=settings.widths,
        solver="lstsq" if settings.solver == "ridge" else settings.solver,
        epochs=settings.epochs,
        seed=settings.seed,
    )


def sweepable(settings: Settings) -> list[Scrubbed]:
    """The settings that make a difference to this method."""
    return [key for key, swept in SWEPT.items() if not method_of(settings).obstacle(swept)]


def scrubbed(settings: Settings) -> Scrubbed:
    """The setting that was asked for, or else the first that can be swept."""
    return settings.sweep if settings.sweep in sweepable(settings) else sweepable(settings)[0]


def _ladder(rungs: Sequence[int], asked: int, most: int) -> tuple[int, ...]:
    """The rungs that the data allows. The last stop stands for all that it does not."""
    top = [max(asked, most)] if most <= max(asked, rungs[-1]) else []
    return (*sorted(stop for stop in {*rungs, asked} if stop < most), *top)


def scrubber(settings: Settings) -> Scrubber:
    """Round values. One that a link names in between is computed too."""
    key, data = scrubbed(settings), sketch.dataset(settings)
    if key == "k":
        return Scrubber(key, _ladder(COUNTS, settings.k, data.distinct))
    if key == "n":
        return Scrubber(key, _ladder(SIZES, settings.n, len(data.y)))
    rungs = common.SIGMAS if key == "sigma" else common.ALPHA.rungs
    return Scrubber(key, tuple(sorted({*rungs, getattr(settings, key)})))


def plan_of(settings: Settings) -> Plan:
    """The sweep that the settings ask for."""
    data, held, fresh = sketch.dataset(settings), scrubber(settings), settings.data in GENERATED
    sampler = dealt_again(data, settings.seed)
    if fresh:
        sampler = fresh_samples(
            partial(datasets.load, settings.data, settings.noise), settings.seed
        )
    most = {"k": data.distinct, "n": len(data.y)}.get(held.key, math.inf)
    stops = tuple(min(stop, most) for stop in held.stops)
    return Plan(data, sampler, fresh, method_of(settings), SWEPT[scrubbed(settings)], stops)
