"""A name for each fit of a sweep, from measures that mean what the name means.

Validation chooses the stop. The test points choose nothing, but they have the last word on what
a fit is called, because they are judged by the very network that is on show.
"""

from typing import Literal

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.sweeps.sweep import Sweep

Verdict = Literal[
    "good",  # near the best on validation and test points, and far better than guessing
    "limited",  # near the best, but the best is poor
    "picked",  # validation's choice, although the test points prefer another stop
    "fair",  # a little worse than the best
    "shaky",  # near the best on the test points, but far from it with one point left out
    "gaps",  # poor, with many training points outside every circle
    "memorizing",  # poor on new points only
    "swinging",  # the same, with units wider than those of a good fit
    "blurred",  # poor even on the training points, with units wider than the best
    "underfitting",  # poor even on the training points, for another reason
    "unsteady",  # worse than guessing on the training points, because SGD's steps are too large
    "diverged",
]
FAILURES: frozenset[Verdict] = frozenset(
    {"gaps", "memorizing", "swinging", "blurred", "underfitting", "unsteady", "diverged"}
)
MOSTLY = 0.8  # of the training points, inside circles


def on_new_points(sweep: Sweep) -> Floats:
    """The test error, or the validation error where there are no test points."""
    return sweep.validation if sweep.test is None else sweep.test


def best_stop(sweep: Sweep) -> int:
    """The stop that the others are compared with."""
    return sweep.pick if sweep.test is None else int(sweep.test.argmin())


def margin(sweep: Sweep, error: float) -> float:
    """How far above `error` another may lie and still count as the same."""
    data = sweep.samples[-1]
    if data.classes:  # one point more never counts, however few there are
        one_point = 1 / (len(data.y_test) or len(data.y))
        return max(float(np.clip(0.02 + 0.2 * error, 0.03, 0.05)), 1.5 * one_point) + 1e-9
    return 0.15 * error + 0.02 * sweep.baseline + 1e-9


def diagnose(sweep: Sweep) -> list[Verdict]:
    """A verdict for each stop."""
    if sweep.diverged_at.all():
        return ["diverged"] * len(sweep.stops)
    new, best, picked = on_new_points(sweep), best_stop(sweep), sweep.validation[sweep.pick]
    # In margins: up to 1 is as good as the best, and above 2 is clearly worse.
    behind = (new - new[best]) / margin(sweep, new[best])
    doubted = (sweep.validation - picked) / margin(sweep, picked)
    if sweep.swept == "points" and sweep.test is not None:  # few points validate nothing
        doubted = behind
    useful = new <= (0.3 if sweep.samples[0].classes else 0.6) * sweep.baseline + 1e-9
    patchy = sweep.patchy & ~sweep.patchy[sweep.pick]
    level = (behind <= 1) & (doubted <= 1) & ~patchy

    def verdict(index: int) -> Verdict:
        if sweep.diverged_at[index]:
            return "diverged"
        if level[index]:
            return "good" if useful[index] else "limited"
        if index == sweep.pick:
            return "fair" if sweep.swept == "points" else "picked"
        if behind[index] > 2 or (behind[index] > 1 and patchy[index]):
            return _fault(sweep, index, past_good=bool((level & useful)[:index].any()))
        if behind[index] <= 1 and doubted[index] > 2:
            return "shaky"
        return "fair" if useful[index] or behind[index] > 1 else "limited"

    return [verdict(index) for index in range(len(sweep.stops))]


def _fault(sweep: Sweep, index: int, past_good: bool) -> Verdict:
    """What is wrong with a fit that does clearly worse on new points than the best."""
    new, units = on_new_points(sweep), sweep.networks[index].units
    train, least = sweep.train[index], new[best_stop(sweep)]
    if train > sweep.baseline and sweep.overshoots(index):
        return "unsteady"
    by_width, near = sweep.swept == "sigma", margin(sweep, least)
    wider = by_width and index > max(sweep.pick, best_stop(sweep))
    uncovered = units.local and sweep.covered[index] < MOSTLY
    fits_its_points = train <= least + near or new[index] - train > train - least
    gap = new[index] - train
    only_those = fits_its_points and gap > max(2 * near, 0.3 * new[index])
    # Narrow units mostly miss new points by covering little. Recalling each point takes many.
    recalls = 3 * len(units) >= len(sweep.samples[index].y) and gap > 4 * near
    if only_those and (recalls or not uncovered):
        return "swinging" if by_width and past_good else "memorizing"
    if uncovered and not wider:
        return "gaps"
    if fits_its_points:
        return "fair"
    return "blurred" if wider and not uncovered else "underfitting"


def landmarks(sweep: Sweep, verdicts: list[Verdict]) -> list[int]:
    """Three stops that tell a sweep's story: the pick and, if possible, a fault on each side."""
    new, count = np.minimum(on_new_points(sweep), sweep.baseline), len(verdicts)

    def telling(side: range) -> int:
        faults = [index for index in side if verdicts[index] in FAILURES]
        if not faults:
            return side[-1]
        # The first that is nearly as bad as it gets: further out there is little left to see.
        bad = new[sweep.pick] + 0.7 * (new[faults].max() - new[sweep.pick])
        return next((index for index in faults if new[index] >= bad), faults[-1])

    sides = range(sweep.pick - 1, -1, -1), range(sweep.pick + 1, count)
    chosen = {sweep.pick, *(telling(side) for side in sides if side)}
    for spare in (0, count - 1, count // 2, 1):  # the pick lies at an end
        if len(chosen) < min(3, count):
            chosen.add(spare)
    return sorted(chosen)
