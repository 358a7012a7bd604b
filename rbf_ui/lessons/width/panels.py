"""The width lab's pictures of a sweep's networks."""

from dataclasses import replace

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.bases import respond
from rbf_core.fast.grid import Grid
from rbf_core.sweeps import Sweep
from rbf_core.sweeps.diagnosis import Verdict, landmarks
from rbf_ui.charts import curves, maps, values
from rbf_ui.charts import sweep as charts
from rbf_ui.charts.basics import COLORS, SYMBOLS, looks
from rbf_ui.charts.sweep_words import HEADINGS
from rbf_ui.player.scene import INK, Marks, Plot, Table, Track
from rbf_ui.text import condition, counted, number, percent

THUMBNAIL = Grid(56)


def _title(sweep: Sweep) -> str:
    """What stays the same along the sweep. The scrubber says the rest."""
    units, method = sweep.networks[-1].units, sweep.methods[-1]
    size = counted(len(units), "unit") if sweep.swept in ("sigma", "alpha") else ""
    width = {
        "one": "" if sweep.swept == "sigma" else f"σ = {method.sigma:g}",
        "heuristic": "heuristic σ" if size else "Heuristic σ",
        "neighbors": "a σ per unit" if size else "A σ per unit",
    }[method.widths]
    return ", ".join(filter(None, [size, width]))


def fit(sweep: Sweep, tests: bool) -> Plot:
    """The network at each stop, over the points that it was trained on."""
    data, networks = sweep.samples[-1], sweep.networks
    if data.X.shape[1] == 1:
        return curves.fit_plot(_title(sweep), sweep.samples, networks, test=tests)
    on_every_point = sweep.methods[0].solver == "kernel"  # so many circles would hide the map
    circles = [] if on_every_point else maps.circles(networks, False, classes=data.classes)
    if data.classes:
        grid = maps.animation_grid(80, len(data.classes))
        scores = np.array([grid.scores(network) for network in networks])
        regions = maps.surface(scores, False, grid, _firing(sweep, grid), blend=False)
        picture = maps.decision_map(_title(sweep), data, regions, circles, tests)
    else:  # a number over two columns of a table
        picture = values.value_map(_title(sweep), data, networks, circles, False, tests)
    return _with_own_points(picture, sweep) if sweep.swept == "points" else picture


def _firing(sweep: Sweep, grid: Grid) -> Floats | None:
    layers = [network.units for network in sweep.networks]
    if sweep.swept != "sigma" or sweep.methods[0].centers == "greedy" or not layers[0].local:
        return maps.firing(layers[:1] if sweep.swept == "alpha" else layers, grid)
    # The centers stay where they are, so the distance to the nearest is measured only once.
    nearest = grid.fold(layers[0].reach(grid.points)[:, None] * sweep.stops[0])
    return respond((nearest / sweep.stops[:, None, None]).astype(np.float32) ** 2)[0]


def _with_own_points(picture: Plot, sweep: Sweep) -> Plot:
    """A map with the training points of each stop, in place of those of the last."""
    places = np.zeros((len(sweep.stops), len(sweep.samples[-1].y), 2))
    colors = np.full(places.shape[:2], -1, dtype=np.int8)
    for at, color, data in zip(places, colors, sweep.samples, strict=True):
        at[: len(data.y)], color[: len(data.y)] = data.X, data.y if data.classes else 0
    x, y, color_of = (Track(it, False) for it in (places[..., 0], places[..., 1], colors))
    classes = sweep.samples[0].classes
    inks = looks(COLORS, classes) if classes else [INK]
    points = Marks(x, y, 9, symbols=looks(SYMBOLS, classes), colors=inks, color=color_of)
    traces = picture.figure["data"]  # a class has a trace of its own, after those of test points
    tested = traces[: -len(set(data.y))] if data.classes else traces[1:]
    return replace(picture, figure=picture.figure | {"data": tested}, over=[*picture.over, points])


def numbers(sweep: Sweep) -> Table:
    """The current stop's figures."""
    spell, solved = charts.speller(sweep), sweep.methods[0].solver != "kernel"
    columns = {
        "Train error": (spell, sweep.train),
        "Validation": (spell, sweep.validation),
        "Test": (spell, sweep.test),
        "Covered": (percent, sweep.covered if solved else None),
        "Largest |w|": (number, sweep.largest_weight if solved else None),
        "cond(G)": (condition, sweep.condition if solved else None),
    }
    cells = {
        name: list(map(form, values))
        for name, (form, values) in columns.items()
        if values is not None
    }
    return Table("", list(cells), [list(cells.values())])


def thumbnail(sweep: Sweep, verdicts: list[Verdict], place: int) -> Plot:
    """The first, second or third of the stops that tell the sweep's story."""
    index = landmarks(sweep, verdicts)[place]
    data, network = sweep.samples[index], sweep.networks[index]
    star = "★ " * (index == sweep.pick and sweep.swept != "points")
    huge = ", huge w" * bool(sweep.huge_weights[index])  # which the picture would not show
    title = f"{HEADINGS[verdicts[index]]}\n{star}{charts.stop_label(sweep, index)}{huge}"
    if data.X.shape[1] == 1:
        return curves.fit_thumbnail(title, data, network)
    if not data.classes:
        heights = values.value_surface(network, float(data.y.min()), float(data.y.max()))
        return maps.plane(title, f"The surface. {title}.", [], None, under=[heights])
    points, regions = maps.class_points(data, False, 3.5), maps.network_surface(network, THUMBNAIL)
    regions = maps.in_class_colors(regions, data)
    return maps.plane(title, f"The surface. {title}.", points, None, under=[regions])
