"""Fifty repeats of a sweep on a shared server: at once, in turns with others, or not at all."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from rbf_core.sweeps.repeats import REPEATS
from rbf_ui.server import jobs

FEWEST_POINTS = 5
LIGHT_SECONDS, MOST_SECONDS = 0.15, 8


def obstacle(seconds: float, to_split: int | None) -> str:
    """Why repeats that take so long are not run, or "". `to_split` counts measured points."""
    if to_split is not None and to_split < FEWEST_POINTS:
        return f"Repeats hold some points out for testing, so they need at least {FEWEST_POINTS}."
    if seconds > MOST_SECONDS:
        return f"{REPEATS} repeats of this would take too long. Use fewer points or units."
    return ""


def turns(seconds: float) -> Callable[[float], AbstractContextManager[None]]:
    """For `repeat_sweep`: slow repeats show a bar, and let other jobs in after every stop."""
    if seconds <= LIGHT_SECONDS:
        return lambda done: nullcontext()
    return lambda done: jobs.turn(f"Fitting {REPEATS} samples", done)
