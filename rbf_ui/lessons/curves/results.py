"""Run a plan, and measure each of its fits."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.metrics import largest_error, mean_absolute_error, rmse
from rbf_core.network import Network
from rbf_core.smoothing import kernel_smooth
from rbf_core.sweeps import Repeats, Sweep, Truth, repeat_sweep, run_sweep
from rbf_ui.lessons.curves.plan import Plan, plan_for, scrubber
from rbf_ui.lessons.curves.points import Source
from rbf_ui.lessons.curves.settings import Figures, Settings
from rbf_ui.server import jobs
from rbf_ui.server.repeats import turns

COMPARED_AT = 201  # even x, over which bias and variance are averaged


def truth_of(origin: Source, noise: float) -> Truth:
    """Measured points have no true curve. A flat one stands in, so that their fits are kept."""
    x = np.linspace(origin.low, origin.high, COMPARED_AT)
    return Truth(origin.curve.formula, noise, x) if origin.curve else Truth(np.zeros_like, 0, x)


def sweep_of(plan: Plan) -> Sweep:
    """The sample on show, fitted at every stop."""
    with jobs.turn("Fitting every stop") if plan.heavy else nullcontext():
        return run_sweep(plan.source.sampler, plan.method, plan.swept, plan.stops)


def repeats_of(plan: Plan, noise: float, stops: Sequence[float]) -> Repeats | None:
    """Fifty other samples, if they are wanted."""
    if not plan.repeats:
        return None
    truth, turn = truth_of(plan.source, noise), turns(plan.repeat_seconds)
    return repeat_sweep(plan.source.sampler, plan.method, plan.swept, stops, truth, turn=turn)


def _errors(network: Network, X: Floats, y: Floats) -> list[float | None]:
    if not len(y):
        return [None] * 3
    fitted = network.scores(X)[:, 0]
    return [measure(fitted, y) for measure in (rmse, mean_absolute_error, largest_error)]


def _value(sweep: Sweep, index: int, x: float) -> float:
    method, data, at = sweep.methods[index], sweep.samples[index], np.array([[x]])
    if method.solver == "kernel" and method.widths == "one":
        return float(kernel_smooth(at, data.X, data.y, method.sigma)[0])
    return float(sweep.networks[index].scores(at)[0, 0])


def figures_of(sweep: Sweep, index: int, x: float) -> Figures:
    """One stop's results."""
    network, data = sweep.networks[index], sweep.samples[index]
    picks = sweep.swept in ("sigma", "alpha") and np.isfinite(sweep.validation[sweep.pick])
    train_rmse, train_mae, train_max = _errors(network, data.X, data.y)
    test_rmse, test_mae, test_max = _errors(network, data.X_test, data.y_test)
    measured = {
        "train_rmse": train_rmse,
        "train_mse": train_rmse and train_rmse**2,
        "train_mae": train_mae,
        "train_max": train_max,
        "test_rmse": test_rmse,
        "test_mae": test_mae,
        "test_max": test_max,
        "validation_rmse": float(sweep.validation[index]),
        "value": _value(sweep, index, x),
        "largest_weight": float(sweep.largest_weight[index]),
    }
    return Figures(
        units=len(network.units),
        pick=float(sweep.stops[sweep.pick]) if picks else None,
        last_center=float(network.units.centers[-1, 0]),
        **(dict.fromkeys(measured) if sweep.diverged_at[index] else measured),
    )


def with_repeats(figures: Figures, plan: Plan, repeats: Repeats | None, index: int) -> Figures:
    """The results with those of the repeats at one stop, unless one of them diverged."""
    if repeats is None or repeats.parts is None or not np.isfinite(repeats.test[index]).all():
        return figures
    figures, parts = (
        replace(figures, mean_test_rmse=float(repeats.test[index].mean())),
        repeats.parts,
    )
    if plan.source.curve is None:
        return figures
    return replace(
        figures,
        squared_bias=float(parts.squared_bias[index]),
        variance=float(parts.variance[index]),
        noise_variance=parts.noise,
        expected_mse=float(parts.total[index]),
    )


def measure(settings: Settings) -> Figures | None:
    """The results at the settings' own stop. The other stops are not repeated."""
    if settings.data == "drawn" and scrubber(settings) is None:
        return None
    plan = plan_for(settings)
    stop = getattr(settings, plan.swept)
    figures = figures_of(sweep_of(plan), plan.stops.index(stop), settings.x)
    return with_repeats(figures, plan, repeats_of(plan, settings.noise, [stop]), 0)
