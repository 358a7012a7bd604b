"""The same fit as a landscape, as the goal of SGD, and beside an SVM."""

from dataclasses import replace

import numpy as np

from rbf_core.arrays import spaced
from rbf_core.fast.grid import Grid
from rbf_core.recipe import Recipe
from rbf_core.training import train
from rbf_ui.charts import learning, maps
from rbf_ui.charts.basics import COLORS, GRAY, VIOLET, Axis, level, line, line_key, plot
from rbf_ui.course.lab import Layout, Picture
from rbf_ui.lessons.least_squares.fit import Fit
from rbf_ui.lessons.least_squares.plane import fit_map
from rbf_ui.lessons.least_squares.settings import Figures
from rbf_ui.player.scene import BESIDE_MAP, INK, Json, Key, Rings, Timeline
from rbf_ui.text import counted, number, percent


def relief_view(fit: Fit) -> Picture[Figures]:
    """The scores as heights."""
    grid = Grid(36)
    scores = grid.scores(fit.network)
    first = len(fit.data.classes) - len(scores)
    if len(scores) == 1:
        shades = [[0, COLORS[0]], [0.5, "#f2f2f2"], [1, COLORS[1]]]
        looks = [{"colorscale": shades, "cmin": 0, "cmax": 1}]
    else:
        looks = [{"colorscale": [[0, color], [1, color]]} for color in COLORS[: len(scores)]]
    sheet = {"type": "surface", "x": grid.ticks, "y": grid.ticks, "showscale": False}
    axes = zip("xyz", (*fit.data.axes, "score"), strict=True)
    space: Json = {
        f"{axis}axis": {
            "title": {"text": name},
            "gridcolor": GRAY,
            "showbackground": False,
            "nticks": 5,
        }
        for axis, name in axes
    }
    space |= {"camera": {"eye": {"x": 0.87, "y": -2.1, "z": 1.15}}, "aspectmode": "cube"}
    figure = {
        "data": [{**sheet, "z": z, **look} for z, look in zip(scores, looks, strict=True)],
        "layout": {"scene": space, "uirevision": "kept", "paper_bgcolor": "rgba(0,0,0,0)"},
    }
    legend = maps.class_keys(fit.data)[first:]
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
    panels = {"map": fit_map(fit, "Seen from above"), "relief": relief}
    return Picture(panels, Layout(["map relief"]), sentence, [fit.figures])


def descent_view(fit: Fit) -> Picture[Figures]:
    """SGD on the same units, falling toward the least-squares error."""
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
    floor = level(fit.mse, x, colors=[VIOLET])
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
        f"{learning.after(step)} SGD's MSE is {number(error)}. No weights for these "
        f"units can beat least squares, at {number(fit.mse)}.{remark}"
        for step, error in zip(steps, errors.tolist(), strict=True)
    ]
    title = (
        "SGD, online"
        if settings.batch == 1
        else f"SGD, in batches of {min(settings.batch, len(data.y))}"
    )
    panels = {
        "map": fit_map(fit, title, history=history),
        "mse": falling,
    }
    labels = learning.epoch_labels(steps, settings.epochs)
    timeline = Timeline(labels, f"descent {settings.data}", "Epoch")
    figures = replace(fit.figures, sgd_mse=float(errors[-1]))
    return Picture(panels, Layout(["map mse"], BESIDE_MAP), sentence, [figures], timeline)


def svm_view(fit: Fit) -> Picture[Figures]:
    """An SVM whose kernel has the same σ."""
    from sklearn.multiclass import OneVsRestClassifier
    from sklearn.svm import SVC

    data, grid = fit.data, maps.grid_for(fit.units.sigma)
    svm = OneVsRestClassifier(SVC(gamma=0.5 / float(fit.units.sigma) ** 2)).fit(data.X, data.y)
    margins = grid.fold(svm.decision_function(grid.points).reshape(len(grid.points), -1))
    scores = 0.5 + margins / 2
    x, y = data.X[np.unique(np.concatenate([each.support_ for each in svm.estimators_]))].T
    count, kept = len(x), Rings(x, y, 0.018, 0.018, 1.5)
    tests = fit.settings.tests
    legend = [*maps.class_keys(data, tests), Key("◯", INK, "support vector")]
    panels = {
        "map": fit_map(fit, f"RBF network: {counted(len(fit.units), 'center')}"),
        "svm": maps.decision_map(
            f"SVM, same σ: {count} support vectors",
            data,
            maps.surface(scores[None], False, grid),
            [kept],
            tests,
            legend=legend,
        ),
    }
    sentence = (
        f"Both add up Gaussians. The network has the {counted(len(fit.units), 'center')} that you "
        f"asked for ({percent(fit.figures.accuracy)} right in training). The support vector "
        f"machine (SVM) put a bump on {count} training points of its own choosing "
        f"({percent(svm.score(data.X, data.y))})."
    )
    figures = replace(fit.figures, support_vectors=count)
    return Picture(panels, Layout(["map svm"]), sentence + fit.remark(), [figures])
