"""Lesson 5: the 28-item demo, trained online."""

from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

import numpy as np

from rbf_core.arrays import each, spaced
from rbf_core.data import datasets
from rbf_core.recipe import Recipe
from rbf_core.training import train
from rbf_ui import common
from rbf_ui.challenges import Challenge
from rbf_ui.charts import learning, maps
from rbf_ui.charts.learning import ACCURACY_AXIS, Curves
from rbf_ui.fields import Number, Points, Switch
from rbf_ui.lab import Lab, Picture
from rbf_ui.lessons import training_worked as worked
from rbf_ui.lessons.training_diagram import network_diagram
from rbf_ui.player.scene import SQUARE, Handle, Plot, Scene, Table, Timeline
from rbf_ui.settings import Form, Settings
from rbf_ui.text import counted, number, percent

DATA = datasets.load("items28")
ITEMS = len(DATA.y)
SOFTMAX_RULES = {name: text for name, text in common.LOSS.options.items() if name != "squared"}

FORM = Form(
    "training",
    common.k_field(15, ITEMS, follows=()),
    common.sigma_field(0.1, follows=()),
    common.rate_field(0.005),
    common.epochs_field(1000, 5000),
    replace(common.LOSS, options=SOFTMAX_RULES),
    common.SEED,
    Number("item", "Item to update on", 0, low=0, high=ITEMS - 1, typed=True),
    Points("query", "Query", ((0.15, 0.25),)),
    Switch("linear", "Try a linear classifier", False),
    Switch("validate", "Validate by leave-one-out", False),
)


@cache
def _linear_map() -> tuple[Plot, float]:
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import FunctionTransformer, StandardScaler

    # Tenfold inputs weaken the penalty as C = 100 does, a parameter that newer releases deprecate.
    tenfold = FunctionTransformer(lambda X: 10 * X)
    model = make_pipeline(StandardScaler(), tenfold, LogisticRegression()).fit(DATA.X, DATA.y)
    scores = maps.GRID.fold(model.decision_function(maps.GRID.points))
    share = model.score(DATA.X, DATA.y)
    title = f"Logistic regression: {percent(share)} right"
    return maps.decision_map(title, DATA, maps.surface(scores[None], True, maps.GRID)), share


@lru_cache(maxsize=64)
def left_out_accuracy(recipe: Recipe) -> float:
    """Train 28 times, each time without one item, and test on that item."""
    recipe = replace(recipe, n_centers=min(recipe.n_centers, ITEMS - 1))

    def is_right(out: Any) -> bool:
        network = train(DATA.X[~out], DATA.y[~out], 3, recipe, np.array([0, recipe.epochs]))[-1]
        return bool(network.classify(DATA.X[out]) == DATA.y[out])

    return float(np.mean(each(is_right, np.eye(ITEMS, dtype=bool), two_threads=True)))


def _curves(curves: Curves, steps: Any, sizes: Any) -> dict[str, Plot]:
    x = replace(learning.step_axis(steps), style={"nticks": 3, "tickangle": 0})
    series: dict[str, Any] = {
        "mse": ("MSE", curves.mse["train"], learning.mse_axis(curves), number),
        "accuracy": ("Accuracy", curves.accuracy["train"], ACCURACY_AXIS, percent),
        "size": ("Largest |w|", sizes, learning.from_zero("", sizes.max()), number),
    }
    return {
        key: learning.growing(
            [f"{name}: {spell(value)}" for value in values.tolist()],
            f"{name} against the epoch.",
            x,
            replace(y, title=""),
            [],
            steps,
            strokes=[learning.stroke(steps, values)],
            margins=(2.8, 1.2, 0.4, 2.7),
        )
        for key, (name, values, y, spell) in series.items()
    }


def _progress(curves: Curves, steps: Any, sizes: Any, note: str) -> Table:
    """A row for every tenth of the run, which appears when the run gets there."""
    rows: list[list[Any]] = []
    for frame in np.flatnonzero(np.isin(steps, spaced(int(steps[-1]), 11))).tolist():
        cells = (
            f"{curves.mse['train'][frame]:.4f}",
            percent(curves.accuracy["train"][frame]),
            number(sizes[frame]),
        )
        rows.append([f"{steps[frame]:,}", *([""] * frame + [cell] for cell in cells)])
    return Table("Progress", ["Epoch", "MSE", "Accuracy", "Largest |w|"], rows, note)


def draw(settings: Settings) -> Picture:
    """The surface, the network's insides and its curves, then the arithmetic."""
    recipe = Recipe(
        settings.k,
        settings.sigma,
        "random",
        "sgd",
        settings.loss,
        learning_rate=settings.lr,
        epochs=settings.epochs,
        random_state=settings.seed,
    )
    steps = np.union1d(spaced(settings.epochs, 11), spaced(settings.epochs, 21, 1.5))
    history = train(DATA.X, DATA.y, 3, recipe, steps)
    curves, query, steps = Curves.of(history, DATA), np.array(settings.query), history.steps
    sizes = np.abs(history.weights).max(axis=(1, 2))
    facts: dict[str, Any] = {"accuracy": curves.accuracy["train"][-1], "size": sizes[-1]}

    remark = learning.width_warning(history[-1], DATA) + learning.divergence_warning(
        history, curves
    )
    if settings.validate:
        facts["left_out"] = left_out_accuracy(recipe)
        remark += (
            f" Items that were left out of training end up {percent(facts['left_out'])} right."
        )
    handle = Handle("query", 0, settings.query[0], "The query", "?")
    regions, units = maps.history_surface(history), maps.circles(history.units)
    panels: dict[str, Plot | Table] = {
        "map": maps.decision_map("Drag the ?", DATA, regions, units, handles=[handle])
    }
    layout: dict[str, Any] = {"areas": ["map linear"]}
    if settings.linear:
        panels["linear"], facts["linear"] = _linear_map()
        remark += f" Straight borders get only {percent(facts['linear'])}."
    else:
        panels |= {"net": network_diagram(history, DATA), **_curves(curves, steps, sizes)}
        areas = ["map net net net", "map mse accuracy size"]
        layout = {"areas": areas, "columns": f"{SQUARE} 1fr 1fr 1fr", "rows": "3fr 2fr"}
    note = "All 28 items train, so there is no test curve."
    panels |= {
        "trace": worked.trace(history, query, DATA),
        "update": worked.update(history, DATA, settings.item, settings.lr, settings.loss),
        "progress": _progress(curves, steps, sizes, note),
    }
    outputs = history.outputs(query)[:, 0]
    sentence = [
        f"After {counted(step, 'epoch')}, {percent(share)} of the items are right. The query "
        f"({query[0, 0]:g}, {query[0, 1]:g}) gives ({', '.join(f'{o:.4f}' for o in output)}), so "
        f"{DATA.classes[output.argmax()]}.{remark}"
        for step, share, output in zip(
            steps.tolist(), curves.accuracy["train"], outputs, strict=True
        )
    ]
    timeline = Timeline(
        learning.epoch_labels(steps.tolist(), settings.epochs), "training", seconds=12
    )
    return Picture.of(Scene(panels, sentence=sentence, timeline=timeline, **layout), **facts)


CHALLENGES = (
    Challenge(
        "Can a classifier with straight borders get nine in ten of these items right?",
        ("Yes", "No"),
        {"linear": True},
        lambda facts: int(facts["linear"] < 0.9),
        "Logistic regression gets {linear:.0%} and the network {accuracy:.0%}. One class wraps "
        "around another, and straight borders cannot follow it.",
    ),
    Challenge(
        "Give every item a narrow unit of its own (K = 28, σ = 0.02). How do left-out items fare?",
        ("As well as the training items", "Far worse"),
        {"k": 28, "sigma": 0.02, "validate": True},
        lambda facts: int(facts["left_out"] < facts["accuracy"] - 0.2),
        "Training accuracy ends at {accuracy:.0%}, but left-out items get {left_out:.0%}. The "
        "network has memorized the list.",
    ),
    Challenge(
        "The published run ends with weights under 5. Train harder (cross-entropy, η = 1). Now?",
        ("They settle at about the same size", "They grow several times larger"),
        {"loss": "cross_entropy", "lr": 1},
        lambda facts: int(facts["size"] > 10),
        "The largest ends at {size:.1f}. Softmax is never quite satisfied, so weights keep growing "
        "after the items are right, which is a warning of overfitting.",
    ),
)
LAB = Lab(FORM, draw, lambda settings, event: {"query": event.points}, challenges=CHALLENGES)
