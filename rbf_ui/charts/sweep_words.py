"""The live sentence under a sweep: each stop's verdict, in that stop's own numbers."""

import numpy as np

from rbf_core.sweeps import Method, Sweep, Swept
from rbf_core.sweeps.diagnosis import FAILURES, Verdict, best_stop, diagnose, margin, on_new_points
from rbf_ui.charts.sweep import SYMBOLS, error_name, speller, stop_label
from rbf_ui.text import number, percent

HEADINGS: dict[Verdict, str] = {
    "good": "Good",
    "limited": "As good as it gets",
    "picked": "Validation's pick",
    "fair": "Not the best",
    "shaky": "Shaky",
    "gaps": "Gaps",
    "memorizing": "Memorizing",
    "swinging": "Swinging",
    "blurred": "Blurred",
    "underfitting": "Too simple",
    "unsteady": "Unsteady",
    "diverged": "Diverged",
}
ALIKE = 0.8  # units that all answer every point at least this strongly are nearly identical


def sentences(sweep: Sweep) -> list[str]:
    """What each stop's fit is, then anything about it that the picture would not show."""
    return [
        f"{HEADINGS[verdict]}: {_finding(sweep, index, verdict)}{_remarks(sweep, index, verdict)}"
        for index, verdict in enumerate(diagnose(sweep))
    ]


def other_sweep(method: Method, wish: Swept, swept: Swept) -> str:
    """Why the scrubber does not hold the setting that was asked for, or "" if it does."""
    return (
        "" if wish == swept else f"{method.obstacle(wish)} For now the bar holds {SYMBOLS[swept]}."
    )


def _finding(sweep: Sweep, index: int, verdict: Verdict) -> str:
    if verdict == "diverged":
        return f"the weights blew up in epoch {sweep.diverged_at[index]}. Lower the learning rate."
    spell, errors, best = speller(sweep), on_new_points(sweep), best_stop(sweep)
    train = f"{spell(sweep.train[index])} on the training points"
    left_out = f"{spell(sweep.validation[index])} on points left out"
    new = left_out if sweep.test is None else f"{spell(errors[index])} on the test points"
    rival = f"{stop_label(sweep, best)} gets {spell(errors[best])}"
    error = error_name(sweep)
    near = "within σ of a center" if sweep.samples[0].X.shape[1] == 1 else "inside a circle"
    both, symbol = f"The {error} is {train} and {new}; {rival}.", SYMBOLS[sweep.swept]
    return {
        "good": f"the {error} is {train} and {new}. No {symbol} does much better.",
        "limited": f"no {symbol} does much better, yet the {error} is {new}, against "
        f"{spell(sweep.baseline)} for guessing. Other settings may help, unless it is all noise.",
        "picked": f"the {error} is {left_out} and {new}, where {rival}. Both are only estimates.",
        "fair": f"the {error} is {train} and {new}; {_better(sweep, index)}.",
        "shaky": f"the {error} is {new}, near the best, but {left_out}. "
        "The fit leans on single points.",
        "gaps": f"only {percent(sweep.covered[index])} of the training points lie {near}. " + both,
        "memorizing": f"the {error} is {train} but {new}. The network has learned these points "
        "better than their pattern.",
        "swinging": f"the {error} is {train} but {new}. To reach these points, the fit swings wide "
        "of the others.",
        "blurred": f"the units are too wide to draw the detail. {both}",
        "underfitting": f"{_too_simple(sweep.swept, index < best)}. {both}",
        "unsteady": f"the {error} is {train}, worse than guessing.",
    }[verdict]


def _better(sweep: Sweep, index: int) -> str:
    """The evidence on which another stop beats this one."""
    spell, errors, best = speller(sweep), on_new_points(sweep), best_stop(sweep)
    doubt = sweep.validation[index] - sweep.validation[sweep.pick]
    doubt *= sweep.swept != "points"
    if errors[index] - errors[best] >= max(doubt, 1e-9):
        return f"{stop_label(sweep, best)} gets {spell(errors[best])}"
    if doubt > 0:
        here, there = spell(sweep.validation[index]), spell(sweep.validation[sweep.pick])
        return f"on points left out it is {here}, and {stop_label(sweep, sweep.pick)} gets {there}"
    return f"{stop_label(sweep, sweep.pick)} covers more of them"


def _too_simple(swept: Swept, below_best: bool) -> str:
    if swept == "k" and below_best:
        return "so few units cannot draw the pattern"
    if swept == "alpha" and not below_best:
        return "the ridge keeps the weights too small to draw the pattern"
    return "the network misses the pattern even where it has points"


def _remarks(sweep: Sweep, index: int, verdict: Verdict) -> str:
    """What goes beside the verdict: on coverage, on the weights and on the pick."""
    if verdict == "diverged":
        return ""
    units, said = sweep.networks[index].units, ""
    if sweep.patchy[index] and verdict in ("gaps", "memorizing", "fair"):
        alone = "the bias alone decides" if sweep.methods[index].bias else "the output is 0"
        said += f" Where no unit fires, {alone}."
    if units.local and len(units) > 1 and sweep.weakest[index] >= ALIKE:
        said += " The units are nearly identical."
    if verdict != "good" and sweep.overshoots(index):
        said += " SGD's steps overshoot their targets, so try a lower learning rate."
    if sweep.huge_weights[index]:
        weights, size = sweep.networks[index].weights, number(sweep.largest_weight[index])
        answers = units(sweep.samples[index].X)[:, np.abs(weights).max(axis=1).argmax()]
        if np.abs(answers).max() < 0.1:
            said += f" A unit that barely fires gets a weight of {size}."
        else:
            said += f" The fit rests on weights up to {size} that almost cancel."
    greedy, hoped = sweep.methods[index].greedy, sweep.validation[index]
    if (
        greedy
        and verdict not in FAILURES
        and on_new_points(sweep)[index] > hoped + margin(sweep, hoped)
    ):
        said += " Greedy centers have seen every target, which flatters validation."
    least = int(sweep.validation.argmin())
    passed_over = sweep.swept != "points" and sweep.validation[least] < sweep.validation[index]
    if index == sweep.pick and passed_over:
        flaw = "needs huge weights" if sweep.huge_weights[least] else "leaves gaps"
        said += f" {stop_label(sweep, least)} validates a little better, but {flaw}."
    return said
