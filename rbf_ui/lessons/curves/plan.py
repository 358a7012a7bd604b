"""From the settings to a sweep that can be run, with a sentence for each that cannot be kept."""

from dataclasses import dataclass, replace

import numpy as np

from rbf_core.errors import InputError
from rbf_core.sweeps import Method, Swept
from rbf_core.training import train
from rbf_ui.course.lab import Scrubber
from rbf_ui.lessons.curves.points import Source, source, widths_for
from rbf_ui.lessons.curves.settings import COUNTS, MOST_POINTS, RIDGES, SIZES, Settings

FEWEST_TO_SPLIT = 5
# Work is counted in N·K·(K + 50), added up over all the fits.
HEAVY_WORK, MOST_WORK = 2e8, 2e9


@dataclass(frozen=True)
class _UpToGoal(Method):
    """Greedy selection that stops where the sample on show meets the error goal."""

    enough: tuple[tuple[float, int], ...] = ()  # each stop, and its K

    def at(self, swept: Swept, stop: float) -> Method:
        return replace(super().at(swept, stop), k=dict(self.enough)[stop])


@dataclass(frozen=True)
class Plan:
    """What will be fitted."""

    source: Source
    method: Method
    swept: Swept
    stops: tuple[float, ...]
    repeats: bool
    heavy: bool
    remarks: tuple[str, ...]


def method_of(settings: Settings) -> Method:
    """The settings that the chosen solver can use."""
    smoothing = settings.solver == "kernel"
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
    )


def has_goal(settings: Settings) -> bool:
    """Whether an error goal is set, and can stop the selection."""
    return (
        settings.goal > 0 and method_of(settings).centers == "greedy" and settings.widths == "one"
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


def _to_goal(settings: Settings, origin: Source, swept: Swept, stops: tuple[float, ...]) -> Method:
    def needed(stage: Method) -> int:
        data = origin.sampler(stage.points, 0)
        recipe = replace(
            stage.recipe(min(stage.k, data.distinct)), solver="lstsq", tol=settings.goal
        )
        return len(train(data.X, data.y, 0, recipe)[-1].units)

    stages = method_of(settings).stages(swept, stops)
    if swept in ("sigma", "points"):
        counts = [needed(stage) for stage in stages]
    else:  # neither K nor the ridge changes the order of the choices
        most = needed(stages[-1])
        counts = [min(stage.k, most) for stage in stages]
    return _UpToGoal(**vars(method_of(settings)), enough=tuple(zip(stops, counts, strict=True)))


def _work(stage: Method, origin: Source) -> float:
    rows = min(stage.points or 0, len(origin.pool.y) if origin.pool else MOST_POINTS)
    k = rows if stage.centers == "all" else min(stage.k, rows)
    choosing = rows * (rows + 2000) * k / 5 if stage.centers == "greedy" else 0
    return rows * k * (50 + k * (stage.solver != "kernel")) + choosing


def _ignored(settings: Settings) -> list[str]:
    greedy, smoothing = method_of(settings).centers == "greedy", settings.solver == "kernel"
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
    return [method_of(settings).obstacle(settings.sweep), *(k for k, v in reasons.items() if v)]


def plan_for(settings: Settings) -> Plan:
    """The sweep that comes nearest to the settings."""
    origin, swept, remarks = source(settings), _swept(settings), _ignored(settings)
    if origin.pool and len(origin.pool.y) < 2:
        raise InputError("A fit needs at least two training points.")
    stops = _stops(settings, origin, swept)
    method = _to_goal(settings, origin, swept, stops) if has_goal(settings) else method_of(settings)
    stages = method.stages(swept, stops)
    work, repeats = sum(_work(stage, origin) for stage in stages), settings.repeats
    # Samples with the same x and the same centers are solved together.
    shared = origin.curve and settings.sampling == "even" and method.centers != "greedy"
    repeated = work * (3 if shared else 50)
    if repeats and origin.pool and len(origin.pool.y) < FEWEST_TO_SPLIT:
        remarks.append(f"Repeats split the points anew, which takes at least {FEWEST_TO_SPLIT}.")
        repeats = False
    elif repeats and repeated > MOST_WORK:
        remarks.append("50 repeats of this would take too long. Use fewer points or units.")
        repeats = False
    heavy = 5 * work + repeated * repeats > HEAVY_WORK
    return Plan(origin, method, swept, stops, repeats, heavy, tuple(filter(None, remarks)))
