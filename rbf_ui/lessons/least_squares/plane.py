"""The fitted network as a map and as a diagram."""

from dataclasses import replace

from rbf_core.network import History
from rbf_ui.charts import maps
from rbf_ui.charts.network import diagram
from rbf_ui.lessons.least_squares.fit import Fit
from rbf_ui.player.scene import Handle, Layer, Plot
from rbf_ui.text import counted

MOST_NUMBERED = 16


def unit_numbers(fit: Fit) -> list[Layer]:
    """The units' numbers, while there is room for them."""
    labels = replace(maps.unit_numbers(fit.units, beside=True), follows=fit.key, apart=True)
    return [labels] if fit.k <= MOST_NUMBERED else []


def center_handles(fit: Fit) -> list[Handle]:
    """A ring on each center, named after the setting that it changes."""
    return [replace(handle, name=fit.key) for handle in maps.center_handles(fit.units)]


def fit_map(
    fit: Fit, title: str, centers: bool = True, query: bool = False, history: History | None = None
) -> Plot:
    """The regions and votes of the fit, or of a `history`. Centers and a ? may be dragged."""
    circles = maps.circles(history or fit.network, follows=fit.key, classes=fit.data.classes)
    asked = Handle("query", 0, fit.mark.tolist(), "The point to work out", "?")
    return maps.decision_map(
        title,
        fit.data,
        maps.history_surface(history) if history else maps.network_surface(fit.network, fit.grid),
        [*circles, *unit_numbers(fit)],
        fit.settings.tests,
        grid=fit.grid,
        handles=[*(center_handles(fit) if centers else ()), *([asked] if query else ())],
        pointer="click" if query else "",
        pointer_hint="Click a place or a point to work it out in numbers.",
    )


def regions(fit: Fit) -> Plot:
    """The map at rest, with plain circles."""
    surface, circles = maps.network_surface(fit.network), maps.circles([fit.units])
    return maps.decision_map(counted(fit.k, "unit"), fit.data, surface, circles)


def fit_diagram(fit: Fit) -> Plot:
    """Weights that are set by hand keep one scale, so that their lines grow with the slider."""
    heaviest = 2 if fit.settings.view == "hand" else None
    span = fit.grid.low, fit.grid.high
    return diagram(fit.network, fit.data.axes, fit.data.classes, span=span, heaviest=heaviest)
