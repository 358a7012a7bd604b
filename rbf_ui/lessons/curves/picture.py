"""The fit over its points, beside the errors along the sweep."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from rbf_core.sweeps import Repeats, Sweep
from rbf_ui.charts import curves, network
from rbf_ui.charts import sweep as charts
from rbf_ui.charts.curve_layers import Window, training_points
from rbf_ui.controls.common import BASIS
from rbf_ui.course.lab import Layout, Panel, Picture
from rbf_ui.lessons.curves import results, strokes
from rbf_ui.lessons.curves.panels import candidate_plot, error_table, residual_plot
from rbf_ui.lessons.curves.plan import Plan, plan_for, scrubber
from rbf_ui.lessons.curves.settings import Figures, Settings
from rbf_ui.lessons.curves.words import sentences
from rbf_ui.player.scene import Plot
from rbf_ui.text import counted, number

LAYOUT = Layout(["fit errors", "zoomed table"], "3fr 2fr", "3fr 1fr")


def _with_pointer(plot: Plot, settings: Settings) -> Plot:
    if settings.data == "drawn":
        return replace(plot, pointer="brush", pointer_hint="Click or brush to add points.")
    return replace(plot, pointer="click", pointer_hint="Click to read the fit at an x.")


def _blank_paper(settings: Settings) -> Picture[Figures]:
    data = strokes.as_dataset(settings.drawing)
    paper = curves.canvas("Click or brush to draw", "The points drawn so far.", strokes.PAPER)
    paper = replace(paper, over=[training_points([data])] if len(data.y) else [])
    wanted = "one more point" if len(data.y) else "at least two points"
    sentence = f"Draw {wanted}, and the network will fit them."
    layout = replace(LAYOUT, areas=["fit .", ". ."])  # so that the paper stays where it is
    return Picture({"fit": _with_pointer(paper, settings)}, layout, sentence)


def _titles(sweep: Sweep) -> list[str]:
    titles = []
    for fitted, diverged in zip(sweep.networks, sweep.diverged_at, strict=True):
        least, most = map(number, np.sort(np.ravel(fitted.units.sigma))[[0, -1]])
        width = f"σ = {least}" if least == most else f"σ from {least} to {most}"
        basis = fitted.units.basis
        kind = "unit" if basis == "gaussian" else f"{BASIS.options[basis].lower()} unit"
        titles.append("No fit" if diverged else f"{counted(len(fitted.units), kind)}, {width}")
    return titles


def _fan(plan: Plan, sweep: Sweep, repeats: Repeats, window: Window) -> Plot:
    assert repeats.parts
    curve, x = plan.source.curve, results.truth_of(plan.source, 0).x
    title = f"Fits to {repeats.test.shape[1]} {'fresh samples' if curve else 'new splits'}"
    fits = repeats.parts.fits[:, :, ::2]  # half the points draw it as well, and travel faster
    fan = curves.fan_plot(title, x[::2], fits, window, curve.formula if curve else None)
    return fan if curve else replace(fan, over=[training_points(sweep.samples)])


def _errors(settings: Settings, plan: Plan, sweep: Sweep, repeats: Repeats | None) -> Plot:
    exact = plan.source.curve is not None and settings.noise == 0  # errors then span decades
    if repeats and repeats.parts:
        known = plan.source.curve is not None
        return (
            charts.parts_plot(sweep, repeats.parts) if known else charts.spread_plot(sweep, repeats)
        )
    picks = plan.swept in ("sigma", "alpha")
    shown = charts.CURVES if picks or sweep.test is None else ("train", "test")
    plot = charts.error_plot(sweep, shown, star=picks, log=exact)
    return replace(plot, margins=(5.2, *plot.margins[1:])) if exact else plot  # for 0.000001


def draw(settings: Settings) -> Picture[Figures]:
    """A real fit at every stop of the scrubber."""
    if settings.data == "drawn" and scrubber(settings) is None:
        return _blank_paper(settings)
    plan = plan_for(settings)
    sweep, repeats = results.sweep_of(plan), results.repeats_of(plan, settings.noise, plan.stops)
    figures = [
        results.with_repeats(results.figures_of(sweep, index, settings.x), plan, repeats, index)
        for index in range(len(plan.stops))
    ]
    window = strokes.PAPER if settings.data == "drawn" else Window.around(sweep.samples)
    networks, truth = sweep.networks, plan.source.curve.formula if plan.source.curve else None

    def fit(bumps: bool, misses: bool = False) -> Plot:
        if repeats:
            return _fan(plan, sweep, repeats, window)
        return curves.fit_plot(
            _titles(sweep),
            sweep.samples,
            networks,
            test=settings.tests,
            truth=None if misses else truth,
            bumps=bumps,
            misses=misses,
            window=window,
        )

    def main() -> Plot:
        plot = fit(bumps=True)
        probe = [] if repeats else curves.probe(settings.x, networks, window)
        return _with_pointer(replace(plot, over=[*plot.over, *probe]), settings)

    inputs, output = sweep.samples[0].axes[:1], sweep.samples[0].axes[1]
    span = window.x.low, window.x.high
    panels: dict[str, Callable[[], Panel]] = {
        "fit": main,
        "errors": lambda: _errors(settings, plan, sweep, repeats),
        "zoomed": lambda: replace(
            residual_plot(sweep, window, settings.tests, zoom=True),
            title="Residuals" + " of one sample" * plan.repeats,
        ),
        "table": lambda: replace(error_table(settings, figures), title="One sample" * plan.repeats),
        "network": lambda: network.diagram(networks, inputs, output=output, blend=False, span=span),
        # For steps, which show less at once.
        "curve": lambda: fit(bumps=False),
        "bumps": lambda: fit(bumps=True),
        "misses": lambda: fit(bumps=True, misses=True),
        "residuals": lambda: residual_plot(sweep, window, settings.tests, zoom=False),
    }
    if plan.method.centers == "greedy" and settings.bias and settings.basis == "gaussian":
        panels["candidates"] = lambda: candidate_plot(sweep, window)
    return Picture(
        panels,
        replace(LAYOUT, below=["network"] * charts.has_diagram(sweep)),
        sentences(settings, plan, sweep, figures),
        figures,
        charts.timeline(sweep),
    )
