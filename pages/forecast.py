"""Application: forecasting a time series."""

from rbf_core.applications import forecasting
from rbf_ui.challenges import Facts
from rbf_ui.lessons.forecast import LAB
from rbf_ui.page import Prose, show_page
from rbf_ui.settings import Settings


def controls(settings: Settings, facts: Facts) -> None:
    settings.controls("data", "window", "k", "sigma", "seed")


show_page(
    LAB,
    controls,
    Prose(
        """
        Slide a **window** over the series: its values are the inputs, and the value after it is
        the target. Each unit then stands for one short stretch of history, and the forecast
        blends what followed similar stretches. Values are scaled so that the past runs from 0
        to 1, and σ is in those units.

        The split is by **time**. Scaling, centers and weights see only the past, because a random
        split would let the network peek at the neighbors of each test value. **One step ahead**
        it always gets true inputs. **Running free** it gets its own predictions, so errors
        compound. A forecast is worth only what it gains over repeating the last value and over
        a linear model.

        Sunspots: National Geophysical Data Center, public domain. The Mackey–Glass series is
        generated from its delay equation, and is chaotic.
        """,
        r"\hat{x}_{t+1} = \sum_{j=1}^{K} w_j\,\varphi_j(x_{t-m+1}, \dots, x_t) + b",
        [forecasting.windows, forecasting.fit_network, forecasting.one_step, forecasting.free_run],
    ),
)
