"""The live sentence for each stop."""

from collections.abc import Sequence

from rbf_core.sweeps import Sweep
from rbf_core.sweeps.diagnosis import diagnose
from rbf_ui.charts import sweep_words
from rbf_ui.lessons.curves.plan import Plan, has_goal
from rbf_ui.lessons.curves.settings import Figures, Settings, digits
from rbf_ui.text import counted


def _repeated(plan: Plan, figures: Figures) -> str:
    if figures.mean_test_rmse is None:
        return "SGD diverged on some of the 50 samples. Lower the learning rate."
    parts = figures.squared_bias, figures.variance, figures.noise_variance, figures.expected_mse
    if plan.source.curve is None:
        return (
            f"Over 50 new splits of these points, the mean test RMSE is "
            f"{digits(figures.mean_test_rmse)}. Their true curve is unknown, so the error cannot "
            "be split into bias and variance."
        )
    bias, variance, noise, total = (digits(part or 0) for part in parts)
    return (
        f"Squared bias {bias} + variance {variance} + noise {noise} = {total}, the test MSE to "
        "expect from a fresh sample."
    )


def _closeness(plan: Plan, figures: Figures) -> str:
    """Without noise, more units nearly always help, so a fit gets its errors and no verdict."""
    train, test, mse = (
        digits(it or 0) for it in (figures.train_mae, figures.test_mae, figures.train_mse)
    )
    if plan.method.centers == "greedy" and plan.method.widths == "one":
        place = digits(round(figures.last_center, 12))
        return f"Unit {figures.units} goes at x = {place}, and the training MSE is then {mse}."
    return (
        f"On average the fit misses the training points by {train} and the test points by {test}."
    )


def _findings(
    settings: Settings, plan: Plan, sweep: Sweep, figures: Sequence[Figures]
) -> list[str]:
    if plan.repeats:
        return [_repeated(plan, it) for it in figures]
    findings = sweep_words.sentences(sweep)
    if plan.source.curve and settings.noise == 0:
        for index, verdict in enumerate(diagnose(sweep)):
            if verdict != "diverged":
                remarks = sweep_words.remarks(sweep, index, verdict)
                findings[index] = " ".join([_closeness(plan, figures[index]), *remarks])
    return findings


def _limits(settings: Settings, plan: Plan, sweep: Sweep, index: int) -> list[str]:
    """Why the fit has fewer units or points than were asked for."""
    stop, data, units = plan.stops[index], sweep.samples[index], len(sweep.networks[index].units)
    k = stop if plan.swept == "k" else settings.k
    points = stop if plan.swept == "points" else settings.points
    found = []
    if has_goal(settings) and units < min(k, data.distinct):
        found.append(f"Greedy selection stops at {counted(units, 'unit')}.")
        found += ["The repeats use as many."] * plan.repeats
    elif plan.method.centers != "all" and k > data.distinct:
        found.append(f"K is capped at {units}, the number of distinct x.")
    if pool := plan.source.pool:
        if points > len(pool.y):
            found.append(f"There are only {len(pool.y):,} training points.")
        elif points < len(pool.y):
            found.append(f"It uses {points:,} of the {len(pool.y):,} training points.")
    return found


def sentences(
    settings: Settings, plan: Plan, sweep: Sweep, figures: Sequence[Figures]
) -> list[str]:
    """What each fit is, and why any setting could not be kept."""
    return [
        " ".join([finding, *_limits(settings, plan, sweep, index), *plan.remarks])
        for index, finding in enumerate(_findings(settings, plan, sweep, figures))
    ]
