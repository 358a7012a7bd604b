"""From the settings to a sweep that can be run, with a sentence for each that cannot be kept."""

from dataclasses import dataclass

import numpy as np

from rbf_core.errors import InputError
from rbf_core.sweeps import Method, Swept
from rbf_core.sweeps.cost import seconds_per_repeat
from rbf_core.sweeps.repeats import REPEATS
from rbf_ui.charts.sweep_words import other_sweep
from rbf_ui.course.lab import Scrubber
from rbf_ui.lessons.curves.points import Source, source, widths_for
from rbf_ui.lessons.curves.settings import COUNTS, MOST_POINTS, RIDGES, SIZES, Settings
from rbf_ui.server import repeats as queue

ALONE = 8  # the sample on show is validated too, which takes as long as this many repeats


@dataclass(frozen=True)
class Plan:
    """What will be fitted."""

    source: Source
    method: Method
    swept: Swept
    stops: tuple[float, ...]
    repeats: bool
    heavy: bool  # even without repeats
    repeat_seconds: float
    remarks: tuple[str, ...]


def method_of(settings: Settings) -> Method:
    """The settings that the chosen solver can use."""
    smoothing = settings.solver == "kernel"
    can_stop = settings.centers == "greedy" and settings.widths == "one" and not smoothing
    return Method(
        k=settings.k,
        sigma=settings.sigma,
        alpha=settings.alpha if settings.solver == "lstsq" else 0.0,
        points=settings.points,
        centers="all" if smoothing else settings.centers,
        widths=settings.widths,
        solver=settings.solver,
        basis="gaussian" if smoothing else settings.basis,
        bias=settings.bias and not smoothing,
        rate=settings.rate,
        epochs=settings.epochs,
        seed=settings.seed,
        tol=settings.goal if settings.goal and can_stop else None,
    )


def _swept(settings: Settings) -> Swept:
    wishes: tuple[Swept, ...] = (settings.sweep, "sigma", "k", "points")
    return next(wish for wish in wishes if not method_of(settings).obstacle(wish))


def _up_to(rungs: tuple[int, ...], most: int) -> tuple[int, ...]:
    return tuple(dict.fromkeys(min(rung, most) for rung in rungs))


def _stops(settings: Settings, origin: Source, swept: Swept) -> tuple[float, ...]:
    rungs: tuple[float, ...] = RIDGES
    if swept == "sigma":
        rungs = widths_for(origin)
    elif swept == "k":
        rungs = _up_to(COUNTS, origin.sampler(settings.points, 0).distinct)
    elif swept == "points":
        rungs = _up_to((*SIZES, MOST_POINTS), len(origin.pool.y)) if origin.pool else SIZES
    value = getattr(settings, swept)
    if value > rungs[-1]:
        return (*rungs, value)
    # A typed value takes a stop's place, so the others stay where the hand knows them.
    taken = int(np.argmin([abs(rung - value) for rung in rungs]))
    return (*rungs[:taken], value, *rungs[taken + 1 :])


def scrubber(settings: Settings) -> Scrubber | None:
    """The swept setting and its stops, once there are points to fit."""
    try:
        origin = source(settings)
    except InputError:
        return None
    if origin.pool and len(origin.pool.y) < 2:
        return None
    swept = _swept(settings)
    return Scrubber(swept, _stops(settings, origin, swept))


def _ignored(settings: Settings) -> list[str]:
    greedy, smoothing = method_of(settings).greedy, settings.solver == "kernel"
    reasons = {
        "Kernel smoothing averages nearby points, so it uses the Gaussian.": smoothing
        and settings.basis != "gaussian",
        "Only least squares uses the ridge.": settings.alpha > 0
        and settings.solver != "lstsq"
        and settings.sweep != "alpha",
        "The error goal is for greedy centers only.": settings.goal > 0 and not greedy,
        "The error goal is not used: it needs one σ, known before the centers.": settings.goal > 0
        and greedy
        and settings.widths != "one",
    }
    instead = other_sweep(method_of(settings), settings.sweep, _swept(settings))
    return [instead, *(reason for reason, holds in reasons.items() if holds)]


def plan_for(settings: Settings) -> Plan:
    """The sweep that comes nearest to the settings."""
    origin, swept, remarks = source(settings), _swept(settings), _ignored(settings)
    if origin.pool and len(origin.pool.y) < 2:
        raise InputError("A fit needs at least two training points.")
    stops, method = _stops(settings, origin, swept), method_of(settings)
    pooled = len(origin.pool.y) if origin.pool else None
    once = seconds_per_repeat(method, swept, stops, pooled or MOST_POINTS)
    # Samples with the same x and the same centers are solved together.
    shared = origin.curve and settings.sampling == "even" and not method.greedy
    seconds = once * (ALONE if shared else REPEATS)
    refusal = queue.obstacle(seconds, pooled) if settings.repeats else ""
    repeats, heavy = settings.repeats and not refusal, ALONE * once > queue.LIGHT_SECONDS
    said = tuple(filter(None, [*remarks, refusal]))
    return Plan(origin, method, swept, stops, repeats, heavy, seconds, said)
