"""Application: forecasting a time series."""

from rbf_core.applications.forecasting import fit_network, free_run, one_step, persistence, windows
from rbf_ui.controls.form import Form
from rbf_ui.controls.widgets import Controls
from rbf_ui.course.lab import Lab
from rbf_ui.lessons.forecast.picture import draw
from rbf_ui.lessons.forecast.program import dataset, program
from rbf_ui.lessons.forecast.settings import Figures, Settings, presets


def controls(ui: Controls[Settings], figures: Figures | None) -> None:
    ui.show("data", "window", "k", "sigma", "seed")


LAB = Lab(
    "forecast",
    Form(Settings, presets),
    Figures,
    draw,
    controls,
    formula=r"\hat{x}_{t+1} = \sum_{j=1}^{K} w_j\,\varphi_j(x_{t-m+1}, \dots, x_t) + b",
    code=[windows, fit_network, persistence, one_step, free_run],
    notes="""
    The window holds m values. They are scaled so that the past runs from 0 to 1, and σ is in those
    units. The split is by time: a random one would let the network peek at each test value's
    neighbors.

    Sunspots: National Geophysical Data Center, public domain. The Mackey–Glass series is generated
    from its delay equation, and is chaotic.
    """,
    dataset=dataset,
    program=program,
)
