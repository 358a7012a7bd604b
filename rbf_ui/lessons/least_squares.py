"""Lesson 4: the least-squares recipe with its numbers, and four other looks at it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from rbf_core.arrays import Floats, spaced
from rbf_core.datasets import Dataset
from rbf_core.grid import Grid
from rbf_core.least_squares import design_matrix, fit_least_squares, textbook_weights
from rbf_core.metrics import accuracy, mse
from rbf_core.network import Network, Units
from rbf_core.recipe import Recipe
from rbf_core.training import place_units, targets, train
from rbf_core.units import farthest_pair
from rbf_ui import common, learning, maps
from rbf_ui.challenges import Challenge
from rbf_ui.charts import GRAY, VIOLET, Axis, around, heat_map, level, line, line_key, plot, ticks
from rbf_ui.fields import Choice, Points, Switch, moved
from rbf_ui.lessons import xor
from rbf_ui.page import Lab, Picture
from rbf_ui.player.mount import Event
from rbf_ui.player.scene import BESIDE_MAP, INK, Key, Plot, Rings, Scene, Table, Timeline
from rbf_ui.settings import Changes, Form, Settings
from rbf_ui.text import condition, counted, number, percent

VIEWS = {
    "recipe": "The recipe, with numbers",
    "relief": "The surface in 3-D",
    "xor": "XOR in feature space",
    "descent": "SGD descends to it",
    "svm": "Beside an RBF-kernel SVM",
}
HATCHING = ("", "/", ".", "x", "-")  # so that bars differ by more than color
FORM = Form(
    "least_squares",
    Choice("view", "View", "recipe", options=VIEWS),
    common.data_field("moons", common.PLANE_SETS),
    common.k_field(8, 40, follows=()),
    Switch("heuristic", "Heuristic σ = d/√(2K)", True),
    common.sigma_field(0.2, follows=()),
    common.rate_field(0.02),
    common.epochs_field(200, 2000),
    common.BATCH,
    common.NOISE,
    common.SEED,
    Points("placed", "Centers", (), follows=("data", "k", "seed")),
    Points("pair", "XOR centers", ((0, 0), (1, 1)), low=xor.GRID.low, high=xor.GRID.high),
)


def _sigma(settings: Settings) -> float | str:
    return "heuristic" if settings.heuristic else float(settings.sigma)


@dataclass(frozen=True)
class Fit:
    """The least-squares network for the settings."""

    settings: Settings
    data: Dataset

    @cached_property
    def units(self) -> Units:
        k = common.capped(self.settings.k, self.data)[0]
        centers = np.array(self.settings.placed) if len(self.settings.placed) == k else "kmeans"
        recipe = Recipe(k, _sigma(self.settings), centers)
        return place_units(self.data.X, recipe, np.random.default_rng(self.settings.seed))

    @cached_property
    def T(self) -> Floats:
        return targets(self.data.y, len(self.data.classes), Recipe())

    @cached_property
    def network(self) -> Network:
        return fit_least_squares(self.units, self.data.X, self.T)

    @property
    def outputs(self) -> tuple[str, ...]:
        """The class that each output scores."""
        return self.data.classes[-self.T.shape[1] :]

    @cached_property
    def error(self) -> float:
        return float(mse(self.network.scores(self.data.X), self.T))

    @cached_property
    def accuracy(self) -> float:
        return float(accuracy(self.network.scores(self.data.X), self.T))

    def map(self, title: str, regions: Any = None) -> Plot:
        regions = regions or maps.network_surface(self.network)
        units, handles = (
            maps.circles([self.units], follows="center"),
            maps.center_handles(self.units),
        )
        return maps.decision_map(title, self.data, regions, units, handles=handles)

    def remark(self) -> str:
        capped = common.capped(self.settings.k, self.data)[1]
        return capped + learning.width_warning(self.network, self.data)


def _design_plot(fit: Fit, G: Floats) -> Plot:
    rows, columns = G.shape
    order = np.lexsort((G[:, :-1].argmax(axis=1), fit.data.y))
    return plot(
        f"Step 2: G, each unit's answer to each point ({rows} × {columns})",
        "The matrix G as a heat map, with a row per point and a column per unit.",
        _unit_axis(columns),
        Axis("point, by class", rows - 0.5, -0.5),
        [heat_map(G[order], "φ = %{z:.3f}", zmin=0, zmax=1)],
        legend=[Key("■", VIOLET, "φ = 1")],
    )


def _weights_plot(fit: Fit, W: Floats) -> Plot:
    first = len(fit.data.classes) - W.shape[1]
    traces = [
        {
            "type": "bar",
            "y": column,
            "marker": {"color": maps.COLORS[label], "pattern": {"shape": HATCHING[label - first]}},
            "hovertemplate": f"{name}: %{{y:.4g}}<extra></extra>",
        }
        for label, (name, column) in enumerate(zip(fit.outputs, W.T, strict=True), first)
    ]
    return plot(
        "Step 3: W solves GW ≈ T",
        "A bar for each weight.",
        _unit_axis(len(W)),
        around("weight", W, 0, zeroline=True, zerolinecolor=GRAY),
        traces,
        legend=[
            replace(key, symbol=f"■{hatch}")
            for key, hatch in zip(
                maps.class_keys(fit.data, test=False)[first:], HATCHING, strict=False
            )
        ],
    )


def _unit_axis(columns: int) -> Axis:
    shown = range(0, columns - 1 - columns // 14, 1 + columns // 14)
    labels = ticks([*shown, columns - 1], [*(str(j + 1) for j in shown), "bias"])
    return Axis("unit", -0.5, columns - 0.5, style={**labels, "tickangle": 0})


def _textbook(G: Floats, T: Floats) -> tuple[float, float] | None:
    """The MSE and accuracy of the explicit inverse, if it can be computed at all."""
    try:
        with np.errstate(all="ignore"):
            outputs = G @ textbook_weights(G, T)
            error = float(mse(outputs, T))
    except np.linalg.LinAlgError:
        return None
    return (error, float(accuracy(outputs, T))) if np.isfinite(error) else None


def _recipe(fit: Fit) -> Picture:
    data, units = fit.data, fit.units
    G, W = design_matrix(units, data.X), np.vstack([fit.network.weights, fit.network.bias])
    d, sigma, cond = farthest_pair(units.centers)[2], float(units.sigma), np.linalg.cond(G)
    rule = f"{d:.3f}/√{2 * len(units)} = " if fit.settings.heuristic and d > 0 else ""
    places = [*([f"{x:.3f}", f"{y:.3f}"] for x, y in units.centers), ["", ""]]
    names = [*(str(j + 1) for j in range(len(units))), "bias"]
    rows = [[name, *at, *map(number, w)] for name, at, w in zip(names, places, W, strict=True)]
    textbook = _textbook(G, fit.T)
    solvers = [
        ["Stable: QR and SVD", number(fit.error), percent(fit.accuracy)],
        [
            "(GᵀG)⁻¹GᵀT, literally",
            *([number(textbook[0]), percent(textbook[1])] if textbook else ["fails", "fails"]),
        ],
    ]
    panels: dict[str, Plot | Table] = {
        "map": fit.map(f"Step 1: {counted(len(units), 'center')}, σ = {rule}{number(sigma)}"),
        "design": _design_plot(fit, G),
        "weights": _weights_plot(fit, W),
        "numbers": Table(
            "The centers and W", ["Unit", *data.axes, *(f"w, {c}" for c in fit.outputs)], rows
        ),
        "solvers": Table(
            "Two ways to solve for W",
            ["Method", "Training MSE", "Training accuracy"],
            solvers,
            f"cond(G) is {condition(cond)}. Forming GᵀG squares it, and past about 10¹⁶ no digit "
            "of the inverse can be trusted.",
        ),
    }
    rule = (
        f"a score above 0.5 means {fit.outputs[0]}"
        if len(fit.outputs) == 1
        else "the largest score wins"
    )
    sentence = (
        f"Step 4: {rule}, which colors the map. {percent(fit.accuracy)} "
        f"of the training points are right, with an MSE of {number(fit.error)}.{fit.remark()}"
    )
    scene = Scene(
        panels, ["map design", "map weights"], sentence, columns=BESIDE_MAP, rows="3fr 2fr"
    )
    literal = textbook[0] if textbook else np.inf
    return Picture.of(scene, error=fit.error, literal=literal, cond=condition(cond))


def _relief(fit: Fit) -> Picture:
    grid = Grid(36)
    scores = grid.scores(fit.network)
    first = len(fit.data.classes) - len(scores)
    if len(scores) == 1:
        shades = [[0, maps.COLORS[0]], [0.5, "#f2f2f2"], [1, maps.COLORS[1]]]
        looks = [{"colorscale": shades, "cmin": 0, "cmax": 1}]
    else:
        looks = [{"colorscale": [[0, color], [1, color]]} for color in maps.COLORS[: len(scores)]]
    sheet = {"type": "surface", "x": grid.ticks, "y": grid.ticks, "showscale": False}
    axes = zip("xyz", (*fit.data.axes, "score"), strict=True)
    space: dict[str, Any] = {
        f"{axis}axis": {
            "title": {"text": name},
            "gridcolor": GRAY,
            "showbackground": False,
            "nticks": 5,
        }
        for axis, name in axes
    }
    space |= {"camera": {"eye": {"x": 0.9, "y": -2.2, "z": 1.2}}, "aspectmode": "cube"}
    figure = {
        "data": [{**sheet, "z": z, **look} for z, look in zip(scores, looks, strict=True)],
        "layout": {"scene": space, "uirevision": "kept", "paper_bgcolor": "rgba(0,0,0,0)"},
    }
    legend = maps.class_keys(fit.data, test=False)[first:]
    relief = replace(
        plot(
            "The score as a height. Drag to turn it.",
            "The scores as a landscape.",
            Axis("", 0, 1),
            Axis("", 0, 1),
        ),
        figure=figure,
        legend=legend,
        margins=(0, 0, 0, 0),
    )
    border = "crosses 0.5" if len(scores) == 1 else "of one class gives way to another's"
    sentence = (
        f"The border on the map lies where the score {border}. Here the scores run from "
        f"{number(scores.min())} to {number(scores.max())}; they are not "
        f"probabilities.{fit.remark()}"
    )
    return Picture.of(
        Scene({"map": fit.map("Seen from above"), "relief": relief}, ["map relief"], sentence)
    )


def _descent(fit: Fit) -> Picture:
    settings, data = fit.settings, fit.data
    recipe = Recipe(
        sigma=fit.units.sigma,
        centers=fit.units.centers,
        solver="sgd",
        loss="squared",
        batch_size=settings.batch,
        learning_rate=settings.lr,
        epochs=settings.epochs,
        random_state=settings.seed,
    )
    history = train(data.X, data.y, len(data.classes), recipe, spaced(settings.epochs, 65, 2))
    curves = learning.Curves.of(history, data)
    errors, x = curves.mse["train"], learning.step_axis(history.steps)
    floor = level(fit.error, x, colors=[VIOLET])
    falling = learning.growing(
        "Training MSE",
        "SGD's error falls toward the level of least squares.",
        x,
        learning.mse_axis(curves),
        [line("SGD", history.steps, errors)],
        history.steps,
        over=[floor],
        keys=[line_key("least squares", VIOLET, "dash")],
    )
    remark = fit.remark() + learning.divergence_warning(history, curves)
    steps = history.steps.tolist()
    sentence = [
        f"After {counted(step, 'epoch')} SGD's error is {number(error)}. No weights for these "
        f"units can beat least squares, at {number(fit.error)}.{remark}"
        for step, error in zip(steps, errors.tolist(), strict=True)
    ]
    title = (
        "SGD, online"
        if settings.batch == 1
        else f"SGD, in batches of {min(settings.batch, len(data.y))}"
    )
    panels: dict[str, Plot | Table] = {
        "map": fit.map(title, maps.history_surface(history)),
        "mse": falling,
    }
    timeline = Timeline(learning.epoch_labels(steps, settings.epochs), f"descent {settings.data}")
    return Picture.of(
        Scene(panels, ["map mse"], sentence, timeline, BESIDE_MAP), sgd=errors[-1], error=fit.error
    )


def _beside_svm(fit: Fit) -> Picture:
    from sklearn.multiclass import OneVsRestClassifier
    from sklearn.svm import SVC

    data, grid = fit.data, maps.grid_for(fit.units.sigma)
    svm = OneVsRestClassifier(SVC(gamma=0.5 / float(fit.units.sigma) ** 2)).fit(data.X, data.y)
    margins = grid.fold(svm.decision_function(grid.points).reshape(len(grid.points), -1))
    scores = 0.5 + margins / 2
    x, y = data.X[np.unique(np.concatenate([each.support_ for each in svm.estimators_]))].T
    count, kept = len(x), Rings(x, y, 0.018, 0.018, 1.5)
    legend = [*maps.class_keys(data), Key("◯", INK, "support vector")]
    panels: dict[str, Plot | Table] = {
        "map": fit.map(f"RBF network: {counted(len(fit.units), 'center')}"),
        "svm": maps.decision_map(
            f"SVM, same σ: {count} support vectors",
            data,
            maps.surface(scores[None], False, grid),
            [kept],
            legend=legend,
        ),
    }
    sentence = (
        f"Both add up Gaussians. The network has the {counted(len(fit.units), 'center')} that you "
        f"asked for ({percent(fit.accuracy)} right in training). The SVM put a bump on {count} "
        f"training points of its own choosing ({percent(svm.score(data.X, data.y))})."
    )
    return Picture.of(
        Scene(panels, ["map svm"], sentence + fit.remark()), k=len(fit.units), kept=count
    )


def draw(settings: Settings) -> Picture:
    """The chosen view."""
    if settings.view == "xor":
        return xor.draw(np.array(settings.pair, dtype=float), _sigma(settings))
    views = {"recipe": _recipe, "relief": _relief, "descent": _descent, "svm": _beside_svm}
    return views[settings.view](Fit(settings, common.dataset(settings)))


def react(settings: Settings, event: Event) -> Changes:
    """A dragged center."""
    if settings.view == "xor":
        return {"pair": moved(settings.pair, event.index, event.points[0])}
    centers = Fit(settings, common.dataset(settings)).units.centers
    return {"placed": moved(centers, event.index, event.points[0])}


CHALLENGES = (
    Challenge(
        "With 15 wide units (σ = 3), does computing (GᵀG)⁻¹GᵀT literally find the best weights?",
        ("Yes, it is the exact formula", "No, it does worse, with no warning"),
        {"k": 15, "heuristic": False, "sigma": 3},
        lambda facts: int(facts["literal"] > 1.05 * facts["error"]),
        "Its MSE is {literal:.3g}, where the stable solver gets {error:.3g}: cond(G) is {cond}, "
        "and the inverse squares it. Don't just invert GᵀG.",
    ),
    Challenge(
        "Put XOR's two centers at (0, 0.5) and (1, 0.5). How many of the four points come "
        "out right?",
        ("All four", "Three", "Two"),
        {"view": "xor", "pair": ((0, 0.5), (1, 0.5))},
        lambda facts: min(2, 4 - facts["right"]),
        "{right} of 4. Each center is equally far from a point of either class, so no weights can "
        "tell them apart.",
    ),
    Challenge(
        "Is an SVM with an RBF kernel the same model? Give it the same σ and see where its "
        "bumps go.",
        ("On the same 8 centers", "On more points, which it picks itself"),
        {"view": "svm"},
        lambda facts: int(facts["kept"] > facts["k"]),
        "It keeps {kept} training points, those that are hard to place, and maximizes a margin. "
        "The network summarizes all the data with {k} centers and minimizes the squared error.",
    ),
)
LAB = Lab(FORM, draw, react, challenges=CHALLENGES)
