"""For Export: the examples behind the picture, and a program that prints its figures."""

from rbf_core.applications.forecasting import windows
from rbf_core.data.datasets import Dataset
from rbf_ui.lessons.forecast.settings import SOURCES, Settings

_PROGRAM = """\
from rbf_core.applications import forecasting
from rbf_core.metrics import rmse

series, window = forecasting.{s.data}(), {s.window}
network = forecasting.fit_network(series.past, window, k={s.k}, sigma={s.sigma}, seed={s.seed})
linear = forecasting.fit_autoregression(series.past, window)


def error(forecast, model):
    return rmse(forecast(model, series, window), series.future)


print("step_rmse =", error(forecasting.one_step, network))
print("free_rmse =", error(forecasting.free_run, network))
print("linear_rmse =", error(forecasting.one_step, linear))
print("persistence_rmse =", error(forecasting.one_step, forecasting.persistence))
"""


def program(settings: Settings) -> str:
    return _PROGRAM.format(s=settings)


def dataset(settings: Settings) -> Dataset:
    """The windows in the series' own units. Those with a future target are the test points."""
    series = SOURCES[settings.data].load()
    X, y = windows(series.values, settings.window)
    past = series.split - settings.window
    names = ("last value", "next value") if settings.window == 1 else ("older", "newer")
    return Dataset(X[:past], y[:past], X[past:], y[past:], (), names)
