"""What goes into a forecast, and what comes out."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from rbf_core.applications import forecasting
from rbf_core.applications.forecasting import Series
from rbf_ui.controls import common
from rbf_ui.controls.fields import Number
from rbf_ui.course.lab import Figure

Name = Literal["mackey_glass", "sunspots"]


@dataclass(frozen=True)
class Source:
    """A series, and the names of its axes."""

    load: Callable[[], Series]
    time: str
    value: str


SOURCES: dict[Name, Source] = {
    "mackey_glass": Source(forecasting.mackey_glass, "time", "value"),
    "sunspots": Source(forecasting.sunspots, "year", "sunspots"),
}
_NAMES = {"mackey_glass": "Mackey–Glass (generated)", "sunspots": "Yearly sunspots"}
_WINDOW = Number("Window", 1, 24, help="How many past values go in.", follows=("data",))


@dataclass(frozen=True)
class Settings:
    data: Annotated[Name, common.data_field(_NAMES)] = "mackey_glass"
    window: Annotated[int, _WINDOW] = 4
    k: Annotated[int, common.k_field(100, ("data",))] = 60
    sigma: Annotated[float, common.sigma_field(("data",))] = 0.4
    seed: Annotated[int, common.SEED] = 0


def presets(settings: Settings) -> Settings:
    window, sigma = (9, 1.5) if settings.data == "sunspots" else (Settings.window, Settings.sigma)
    return replace(settings, window=window, sigma=sigma)


@dataclass(frozen=True)
class Figures:
    step_rmse: Annotated[float, Figure("RMSE one step ahead")]
    free_rmse: Annotated[float, Figure("RMSE running free")]
    linear_rmse: Annotated[float, Figure("The linear model's RMSE one step ahead")]
    linear_free_rmse: Annotated[float, Figure("The linear model's RMSE running free")]
    persistence_rmse: Annotated[float, Figure("Persistence's RMSE one step ahead")]
    persistence_free_rmse: Annotated[float, Figure("Persistence's RMSE running free")]
    growth: Annotated[float, Figure("RMSE running free / RMSE one step ahead")]
    past_peak: Annotated[float, Figure("The largest value of the past", "{:g}".format)]
    future_peak: Annotated[float, Figure("The largest value of the future", "{:g}".format)]
    opening: Annotated[str, Figure("The first values of the series")]
    fourth_target: Annotated[float, Figure("The fourth example's target", "{:.2f}".format)]
    fourth_last_input: Annotated[float, Figure("The fourth example's last input", "{:.2f}".format)]
