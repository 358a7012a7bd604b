"""The future, one step ahead and free-running, beside two simple rivals."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from rbf_core.applications import forecasting
from rbf_core.applications.forecasting import Predictor, Series
from rbf_core.arrays import Floats
from rbf_core.metrics import rmse
from rbf_ui.charts import learning
from rbf_ui.charts.basics import GRAY, ORANGE, VIOLET, Axis, around, line, plot
from rbf_ui.course.lab import Layout, Panel, Picture
from rbf_ui.lessons.forecast import examples
from rbf_ui.lessons.forecast.settings import SOURCES, Figures, Settings, Source
from rbf_ui.lessons.forecast.verdict import sentence
from rbf_ui.player.scene import INK, Plot, Table, Timeline
from rbf_ui.text import number

LOOKS = {
    "persistence": (GRAY, "dot", 1.8),
    "linear model": (ORANGE, "dash", 2),
    "network": (VIOLET, "solid", 3),
}
STEP, FREE = "One step ahead, from the true past", "Free-running, fed its own predictions"


@dataclass(frozen=True)
class Forecast:
    """One model's two forecasts of the future, and their RMSEs."""

    step: Floats
    free: Floats
    step_rmse: float
    free_rmse: float

    @classmethod
    def of(cls, predict: Predictor, series: Series, window: int) -> "Forecast":
        step = forecasting.one_step(predict, series, window)
        free = forecasting.free_run(predict, series, window)
        return cls(step, free, rmse(step, series.future), rmse(free, series.future))


@lru_cache(maxsize=48)
def _linear(series: Series, window: int) -> Forecast:
    return Forecast.of(forecasting.fit_autoregression(series.past, window), series, window)


def _future(title: str, source: Source, forecasts: Mapping[str, Floats]) -> Plot:
    series = source.load()
    times = series.times[series.split :]
    traces = [line(name, times, values, *LOOKS[name]) for name, values in forecasts.items()]
    traces.append(line("what happened", times, series.future, INK, width=1.3))
    x, y = Axis(source.time, times[0], times[-1]), around(source.value, series.values, margin=0.15)
    return learning.growing(title, f"{title}: forecasts and true values.", x, y, traces, times)


def _split(source: Source) -> Plot:
    series = source.load()
    before, after = series.times[: series.split], series.times[series.split :]
    return plot(
        "Split by time",
        "The whole series: the past trains, and the future tests.",
        Axis(source.time, before[0], after[-1], style={"nticks": 4, "tickangle": 0}),
        around(source.value, series.values, margin=0.15),
        [
            line("past: train", before, series.past, GRAY, width=1),
            line("future: test", after, series.future, width=1),
        ],
    )


def _errors(forecasts: Mapping[str, Forecast], steps: int) -> Table:
    return Table(
        f"RMSE over all {steps} future steps",
        ["Model", "One step", "Free-running"],
        [[name, number(it.step_rmse), number(it.free_rmse)] for name, it in forecasts.items()][
            ::-1
        ],
        "Persistence repeats the last value. The linear model is a weighted sum of the window.",
    )


def _labels(source: Source) -> list[str]:
    series = source.load()
    times: Sequence[float] = series.times[series.split :].tolist()
    return [f"{source.time.capitalize()} {time:g}" for time in times]


def draw(settings: Settings) -> Picture[Figures]:
    """The future, uncovered step by step."""
    source, window = SOURCES[settings.data], settings.window
    series = source.load()
    network = forecasting.fit_network(
        series.past, window, settings.k, settings.sigma, settings.seed
    )
    ours, linear = Forecast.of(network, series, window), _linear(series, window)
    same = Forecast.of(forecasting.persistence, series, window)
    forecasts = dict(zip(LOOKS, (same, linear, ours), strict=True))
    inputs, targets = forecasting.windows(series.values[: window + 4], window)
    figures = Figures(
        step_rmse=ours.step_rmse,
        free_rmse=ours.free_rmse,
        linear_rmse=linear.step_rmse,
        linear_free_rmse=linear.free_rmse,
        persistence_rmse=same.step_rmse,
        persistence_free_rmse=same.free_rmse,
        growth=ours.free_rmse / ours.step_rmse,
        past_peak=series.past.max(),
        future_peak=series.future.max(),
        opening=", ".join(examples.opening(series, window)),
        fourth_target=targets[3],
        fourth_last_input=inputs[3, -1],
    )
    panels: dict[str, Callable[[], Panel]] = {
        "step": partial(_future, STEP, source, {k: it.step for k, it in forecasts.items()}),
        "free": partial(_future, FREE, source, {k: it.free for k, it in forecasts.items()}),
        "errors": partial(_errors, forecasts, len(series.future)),
        "split": partial(_split, source),
        "example": partial(examples.first_example, series, source, window),
        "baseline": partial(
            _future, STEP, source, {"persistence": same.step, "network": ours.step}
        ),
        "drift": partial(_future, FREE, source, {"network": ours.free}),
    }
    if window <= 2:
        panels["network"] = partial(examples.diagram, network, window)
    return Picture(
        panels,
        Layout(["step errors", "free split"], "5fr 2fr", "1fr 1fr"),
        sentence(figures),
        [figures],
        Timeline(_labels(source), settings.data, source.time.capitalize(), seconds=8),
    )
