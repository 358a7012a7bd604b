"""The 28-item demo: the map, the network and its curves, then the arithmetic."""

from collections.abc import Callable
from functools import partial

import numpy as np

from rbf_ui.charts import learning
from rbf_ui.charts.digits import point
from rbf_ui.charts.network import diagram
from rbf_ui.course.lab import Layout, Panel, Picture
from rbf_ui.lessons.training import panels, worked
from rbf_ui.lessons.training.run import DATA, Run, left_out_accuracy, linear_scores
from rbf_ui.lessons.training.settings import ITEMS, Figures, Settings
from rbf_ui.lessons.training.shares import raised, softmax_bars
from rbf_ui.player.scene import Timeline
from rbf_ui.text import percent


def _figures(run: Run, settings: Settings) -> list[Figures]:
    query, sizes = np.array(settings.query), run.sizes
    says = share = None
    if settings.linear:
        says = DATA.classes[linear_scores(query).argmax()]
        share = float((linear_scores(DATA.X).argmax(axis=1) == DATA.y).mean())
    left_out = (
        left_out_accuracy(settings.recipe) if settings.validate and not settings.slow else None
    )
    figures, powers = [], raised(run.history.scores(query)[:, 0])
    for frame, (o,) in enumerate(run.history.outputs(query)):
        update = run.updates[frame]
        own = DATA.y[update.item]
        figures.append(
            Figures(
                accuracy=run.curves.accuracy["train"][frame],
                mse=run.curves.mse["train"][frame],
                largest_weight=sizes[frame],
                conservative=o[0],
                moderate=o[1],
                liberal=o[2],
                liberal_exp=powers[frame, 2],
                total_exp=powers[frame].sum(),
                network_says=DATA.classes[o.argmax()],
                correction=update.g[own],
                old_weight=update.before.weights[update.unit, own],
                new_weight=update.after.weights[update.unit, own],
                linear_says=says,
                linear_accuracy=share,
                left_out_accuracy=left_out,
            )
        )
    return figures


def _answer(figures: Figures) -> str:
    shares = figures.conservative, figures.moderate, figures.liberal
    second, first = (round(share, 4) for share in sorted(shares)[1:])
    narrowly = ", by less than these digits show" if first == second else ""
    return f"{point(shares, 4)}, so {figures.network_says}{narrowly}"


def _sentences(run: Run, settings: Settings, figures: list[Figures]) -> list[str]:
    last, (x, y) = figures[-1], settings.query[0]
    remark = learning.width_warning(run.history[-1], DATA)
    if not settings.slow:
        remark += learning.divergence_warning(run.history, run.curves)
    if last.left_out_accuracy is not None:
        remark += f" Items that were left out end up {percent(last.left_out_accuracy)} right."
    if last.linear_accuracy is not None:
        remark += f" The linear model gets {percent(last.linear_accuracy)}."
    return [
        f"{learning.after(step, 'item' if settings.slow else 'epoch')} {percent(it.accuracy)} of "
        f"the items are right. The query ({x:g}, {y:g}) gives "
        f"{_answer(it)}.{remark}"
        for step, it in zip(run.history.steps.tolist(), figures, strict=True)
    ]


def _timeline(run: Run, settings: Settings) -> Timeline:
    steps = run.history.steps.tolist()
    if settings.slow:
        labels = [f"{seen} of {ITEMS}" for seen in steps]
        return Timeline(labels, "first epoch", "Items seen", blend=False)
    return Timeline(learning.epoch_labels(steps, settings.epochs), "training", "Epoch", seconds=12)


def draw(settings: Settings) -> Picture[Figures]:
    """A run that can be played. With `linear`, the linear model's map stands beside it."""
    run, query = Run.of(settings), np.array(settings.query[0])
    history, figures = run.history, _figures(run, settings)
    plane, curve = partial(panels.network_map, run, settings), partial(panels.curve, run, settings)
    shown: dict[str, Callable[[], Panel]] = {
        "map": lambda: plane("Drag the ?", full=True),
        "net": lambda: diagram(history, DATA.axes, DATA.classes, blend=run.smooth),
        "mse": lambda: curve("mse"),
        "accuracy": lambda: curve("accuracy"),
        "size": lambda: curve("size"),
        "trace": lambda: worked.trace(history, query),
        "update": lambda: worked.update_table(run, settings),
        "progress": lambda: worked.progress(run),
        "asked": lambda: plane(f"RBF network: {percent(figures[-1].accuracy)} right", marked=False),
        "marked": lambda: plane("The network's map", query=False),
        "regions": lambda: plane("The network's map", query=False, marked=False),
        "error": lambda: curve("mse", small=False),
        "shares": lambda: softmax_bars(history[-1].scores(query[None])[0], query),
        "nudge": lambda: worked.update_exercise(run.updates[-1], settings),
    }
    below = ["trace", "update"] if settings.slow else ["trace", "update", "progress"]
    areas = ["map net mse", "map net accuracy", "map net size"]
    layout = Layout(
        areas, "min(var(--height), var(--rbf-share, 52%) - 6%) 1.3fr 1fr", "1fr 1fr 1fr", below
    )
    if (share := figures[-1].linear_accuracy) is not None:
        shown["linear"] = lambda: panels.linear_map(settings, share)
        layout = Layout(["map linear"], below=below)
    sentences = _sentences(run, settings, figures)
    return Picture(shown, layout, sentences, figures, _timeline(run, settings))
