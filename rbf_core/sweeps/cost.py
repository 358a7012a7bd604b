"""How long a sweep will take, so that a page can queue it or decline it beforehand."""

from collections.abc import Sequence

from rbf_core.sweeps.layers import FEW_POINTS
from rbf_core.sweeps.method import Method, Swept


def seconds_per_repeat(method: Method, swept: Swept, stops: Sequence[float], points: int) -> float:
    """A rough figure for one core, which leaves out fixed costs. `points` caps the samples."""
    moves = swept in ("k", "points")  # the centers are chosen anew at every stop
    if method.greedy:
        moves = swept in ("sigma", "points") or (swept == "k" and method.widths != "one")
    nanoseconds = 0.0
    for stage in method.stages(swept, stops):
        n = min(stage.points or points, points)
        k = n if stage.recipe(1).placement == "all" else min(stage.k, n)
        nanoseconds += n * k * (4 if stage.solver == "kernel" else 12 + k / 4)
        if stage.solver == "sgd":
            nanoseconds += k**3
        if moves and stage.greedy:
            nanoseconds += k * (n**2 if n <= FEW_POINTS else 150_000)
        elif moves:
            nanoseconds += 30 * n * k
    return nanoseconds / 1e9
