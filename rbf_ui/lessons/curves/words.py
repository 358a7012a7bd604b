"""The live sentence for each stop."""

from collections.abc import Sequence

from rbf_core.sweeps import Sweep
from rbf_ui.charts import sweep_words
from rbf_ui.lessons.curves.plan import Plan
from rbf_ui.lessons.curves.points import sent
from rbf_ui.lessons.curves.settings import Figures, Settings, digits
from rbf_ui.text import counted, number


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
        f"Squared bias {bias} + variance {variance} + noise² {noise} = {total}, the test MSE to "
        "expect from a fresh sample."
    )


def _closeness(sweep: Sweep, index: int, figures: Figures) -> str:
    """Without noise, more units nearly always help, so a fit gets its errors and no verdict."""
    method = sweep.methods[index]
    errors = figures.train_mae, figures.test_mae, figures.train_mse
    train, test, mse = (digits(error or 0) for error in errors)
    said = (
        f"On average the fit misses the training points by {train} and the test points by {test}."
    )
    if method.centers == "greedy" and method.widths == "one":
        place = digits(round(figures.last_center, 12))
        said = f"Unit {figures.units} goes at x = {place}, and the training MSE is then {mse}."
    if sweep.patchy[index]:
        said += " Most points lie more than σ from every center."
    if sweep.huge_weights[index]:
        said += f" It takes weights up to {number(sweep.largest_weight[index])}."
    return said


def _findings(
    settings: Settings, plan: Plan, sweep: Sweep, figures: Sequence[Figures]
) -> list[str]:
    if plan.repeats:
        return [_repeated(plan, it) for it in figures]
    exact = plan.source.curve is not None and settings.noise == 0
    return [
        _closeness(sweep, index, figures[index]) if exact and not sweep.diverged_at[index] else said
        for index, said in enumerate(sweep_words.sentences(sweep))
    ]


def _limits(settings: Settings, plan: Plan, sweep: Sweep, index: int) -> list[str]:
    """Why the fit has fewer units or points than were asked for."""
    stop, data, units = plan.stops[index], sweep.samples[index], len(sweep.networks[index].units)
    k = stop if plan.swept == "k" else settings.k
    points = stop if plan.swept == "points" else settings.points
    found = []
    if plan.method.tol and units < min(k, data.distinct):
        stops = f"Greedy selection stops at {counted(units, 'unit')}"
        found.append(f"{stops} on the sample on show." if plan.repeats else f"{stops}.")
    elif plan.method.centers != "all" and k > data.distinct:
        found.append(f"K is capped at {units}, the number of distinct x.")
    if pool := (sent() if settings.data == "yours" else plan.source.pool):
        if len(data.y_test) < len(pool.y_test):
            found.append(f"It is tested on {len(data.y_test)} of {len(pool.y_test):,} points.")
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
