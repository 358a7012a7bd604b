"""Forecasting: one step ahead and free-running, beside two simple rivals."""

from functools import lru_cache

from rbf_core.applications import forecasting
from rbf_core.applications.forecasting import Predictor, Series
from rbf_core.arrays import Floats
from rbf_core.metrics import rmse
from rbf_ui import common
from rbf_ui.challenges import Challenge
from rbf_ui.charts import learning
from rbf_ui.charts.basics import GRAY, ORANGE, VIOLET, Axis, around, line, plot
from rbf_ui.fields import Number
from rbf_ui.lab import Lab, Picture
from rbf_ui.player.scene import INK, Plot, Scene, Table, Timeline
from rbf_ui.settings import Form, Settings
from rbf_ui.text import counted, number

SERIES = {
    "mackey_glass": (forecasting.mackey_glass, "time", "x"),
    "sunspots": (forecasting.sunspots, "year", "sunspots"),
}
PRESETS = {"mackey_glass": (4, 60, 0.4), "sunspots": (9, 60, 1.5)}
LOOKS = {
    "persistence": (GRAY, "dot", 1.8),
    "linear": (ORANGE, "dash", 2),
    "RBF": (VIOLET, "solid", 3),
}
FORM = Form(
    "forecast",
    common.data_field(
        "mackey_glass", {"mackey_glass": "Mackey–Glass (generated)", "sunspots": "Yearly sunspots"}
    ),
    Number("window", "Window", 4, "How many past values go in.", ("data",), low=1, high=24),
    common.k_field(60, 100),
    common.sigma_field(0.4),
    common.SEED,
    presets=lambda known: common.by_data(PRESETS, "window k sigma", known),
)


def _both_ways(predict: Predictor, series: Series, window: int) -> tuple[Floats, Floats]:
    return forecasting.one_step(predict, series, window), forecasting.free_run(
        predict, series, window
    )


@lru_cache(maxsize=48)
def _rivals(series: Series, window: int) -> dict[str, tuple[Floats, Floats]]:
    linear = forecasting.fit_autoregression(series.values[: series.split], window)
    rivals = {"persistence": forecasting.persistence, "linear": linear}
    return {name: _both_ways(predict, series, window) for name, predict in rivals.items()}


def draw(settings: Settings) -> Picture:
    """The future, uncovered step by step."""
    load, time_name, value_name = SERIES[settings.data]
    series, window = load(), settings.window
    past = series.values[: series.split]
    future = series.values[series.split :]
    times = series.times[series.split :]
    network = forecasting.fit_network(past, window, settings.k, settings.sigma, settings.seed)
    forecasts = {**_rivals(series, window), "RBF": _both_ways(network, series, window)}
    errors = {name: [rmse(values, future) for values in pair] for name, pair in forecasts.items()}

    x, y = Axis(time_name, times[0], times[-1]), around(value_name, series.values, margin=0.15)
    titles = {
        "step": "One step ahead, from the true past",
        "free": "Free-running, fed its own predictions",
    }
    panels: dict[str, Plot | Table] = {}
    for way, (key, title) in enumerate(titles.items()):
        traces = [line(name, times, pair[way], *LOOKS[name]) for name, pair in forecasts.items()]
        traces.append(line("actual", times, future, INK, width=1.3))
        panels[key] = learning.growing(
            title, f"{title}: forecasts and actual values.", x, y, traces, times
        )
    panels["errors"] = Table(
        f"RMSE over all {len(future)} future steps",
        ["Model", "One step", "Free-running"],
        [[name, *map(number, pair)] for name, pair in reversed(errors.items())],
        "Persistence repeats the last value. Linear is an autoregression on the same window.",
    )
    panels["split"] = plot(
        "Split by time",
        "The whole series: the past trains, and the future tests.",
        Axis(time_name, series.times[0], times[-1], style={"nticks": 4, "tickangle": 0}),
        y,
        [
            line("train", series.times[: series.split], past, GRAY, width=1),
            line("test", times, future, width=1),
        ],
    )
    ours, linear = errors["RBF"], errors["linear"]
    sentence = (
        f"One step ahead, the network misses by {number(ours[0])}, which is "
        f"{'better' if ours[0] < linear[0] else 'worse'} than the linear model's "
        f"{number(linear[0])}. Running free, it misses by {number(ours[1])}, and the linear "
        f"model by {number(linear[1])}."
    )
    if future.max() > 1.05 * past.max():
        sentence += (
            f" The future peaks at {future.max():g}, and the network has seen nothing "
            f"above {past.max():g}."
        )
    labels = [f"{counted(step + 1, 'step')} ahead" for step in range(len(future))]
    timeline = Timeline(labels, settings.data, seconds=8)
    scene = Scene(panels, ["step errors", "free split"], sentence, timeline, "5fr 2fr", "1fr 1fr")
    return Picture.of(
        scene, step=ours[0], free=ours[1], linear=linear[0], same=errors["persistence"][0]
    )


CHALLENGES = (
    Challenge(
        "One step ahead, Mackey–Glass is predicted almost perfectly. And when running free?",
        ("About as well", "Many times worse"),
        {},
        lambda facts: int(facts["free"] > 3 * facts["step"]),
        "The error grows from {step:.3f} to {free:.3f}. Each small miss is fed back in, and a "
        "chaotic series magnifies it.",
    ),
    Challenge(
        "Give the network a window of one value. How does it compare with repeating that value?",
        ("Still far better", "Hardly better"),
        {"window": 1},
        lambda facts: int(facts["step"] > 0.7 * facts["same"]),
        "{step:.3f} against {same:.3f}. One value cannot tell whether the series is rising or "
        "falling.",
    ),
    Challenge(
        "On the real sunspots, which is better one year ahead?",
        ("The RBF network", "The linear autoregression"),
        {"data": "sunspots"},
        lambda facts: int(facts["linear"] < facts["step"]),
        "The network misses by {step:.1f} and the linear model by {linear:.1f}. The later "
        "peaks are higher than any before, and local units know little outside the data that "
        "they saw.",
    ),
)
LAB = Lab(FORM, draw, challenges=CHALLENGES)
