"""The network's arithmetic, written out in numbers."""

from collections.abc import Callable, Sequence

import numpy as np

from rbf_core.arrays import Floats, spaced
from rbf_core.network import History
from rbf_core.units import squared_distances
from rbf_ui.charts.digits import fixed, point
from rbf_ui.lessons.training.run import DATA, TARGETS, Run, Update
from rbf_ui.lessons.training.settings import Settings
from rbf_ui.player.scene import Table, Texts
from rbf_ui.text import number, percent

RULES = {"published": "g = η (o − t) o (1 − o)", "cross_entropy": "g = η (o − t)"}


def _by_frame(texts: list[str]) -> Texts:
    return texts if len(set(texts)) > 1 else texts[0]


def _columns(values: Floats, digits: int) -> list[Texts]:
    """Values (frames, classes) as one changing cell per class."""
    return [_by_frame([fixed(value, digits) for value in column]) for column in values.T.tolist()]


def _rows(
    updates: Sequence[Update], settings: Settings, digits: int, more: int
) -> list[list[Texts]]:
    """The factors of a product get `more` digits, so that the product's own can be checked."""
    steps: dict[str, tuple[Callable[[Update], Floats], int]] = {
        "target t": (lambda it: TARGETS[it.item], 0),
        "output o": (lambda it: it.o, digits + more),
        RULES[settings.loss]: (lambda it: it.g, digits),
        "weight w": (lambda it: it.before.weights[it.unit], digits),
        "new w = w − g φ": (lambda it: it.after.weights[it.unit], digits),
        "bias b": (lambda it: it.before.bias, digits),
        "new b = b − g": (lambda it: it.after.bias, digits),
    }
    return [
        [name, *_columns(np.array([values(update) for update in updates]), places)]
        for name, (values, places) in steps.items()
    ]


def _title(update: Update) -> str:
    return f"One update, on item {update.item} at {point(DATA.X[update.item], 1)}"


def _note(update: Update, settings: Settings, digits: int) -> str:
    return (
        f"η = {settings.lr:g}. The weights are those of unit {update.unit + 1}, which answers this "
        f"item most, with φ\u00a0=\u00a0{fixed(update.phi, digits)}. Every other unit's "
        "weights move in the same way, each by its own φ."
    )


def update_table(run: Run, settings: Settings) -> Table:
    """One update for every frame. η magnifies the rounding of o, so a large one adds digits."""
    more = 1 + max(0, int(np.ceil(np.log10(settings.lr))))
    return Table(
        _by_frame([_title(it) for it in run.updates]),
        ["Step", *DATA.classes],
        _rows(run.updates, settings, 6, more),
        _by_frame([_note(it, settings, 6 + more) for it in run.updates]),
        items=[] if settings.slow else _unit_rows(run.updates[0]),
    )


def _unit_rows(update: Update) -> list[int]:
    bias = len(update.before.units)
    return [-1, -1, -1, update.unit, update.unit, bias, bias]


def update_exercise(update: Update, settings: Settings) -> Table:
    """The update without its biases, and with the column of the item's class left to finish."""
    rows, own = _rows([update], settings, 3, 0)[:5], 1 + DATA.y[update.item]
    rows[2][own] = rows[4][own] = "?"
    note = _note(update, settings, 3)
    return Table(_title(update), ["", *DATA.classes], rows, note, _unit_rows(update)[:5], totals=1)


def trace(history: History, query: Floats) -> Table:
    """From the query to its class: distance, φ and weights, then the sums and softmax."""
    units, x = history.units[0], query[None]
    distances, phi = np.sqrt(squared_distances(x, units.centers))[0], units(x)[0]
    nearest_first = np.argsort(distances, kind="stable").tolist()
    rows: list[list[Texts]] = []
    for j in nearest_first:
        name = f"{j + 1} at {point(units.centers[j], 1)}"
        weights = _columns(history.weights[:, j], 4)
        rows.append([name, fixed(distances[j], 4), fixed(phi[j], 4), *weights])
    scores, outputs = history.scores(x)[:, 0], history.outputs(x)[:, 0]
    totals = {
        "Σ φ × w": scores - history.bias,
        "+ bias": history.bias,
        "= score": scores,
        "softmax": outputs,
    }
    rows += [[name, "", "", *_columns(values, 4)] for name, values in totals.items()]
    return Table(
        f"The query ({query[0]:g}, {query[1]:g}), worked out, nearest unit first",
        ["Unit", "Distance", "φ", *(f"w to {name}" for name in DATA.classes)],
        rows,
        [f"The largest output wins: {DATA.classes[k]}." for k in outputs.argmax(axis=1)],
        items=[*nearest_first, -1, len(units)],
        totals=2,
    )


def progress(run: Run) -> Table:
    """A row for every tenth of the run, which appears when the run gets there."""
    steps, curves = run.history.steps, run.curves
    rows: list[list[Texts]] = []
    for frame in np.flatnonzero(np.isin(steps, spaced(int(steps[-1]), 11))).tolist():
        cells = (
            f"{curves.mse['train'][frame]:.4f}",
            percent(curves.accuracy["train"][frame]),
            number(run.sizes[frame]),
        )
        rows.append([f"{steps[frame]:,}", *([""] * frame + [cell] for cell in cells)])
    note = "All 28 items train, so there is no test curve."
    return Table("Progress", ["Epoch", "MSE", "Accuracy", "Largest |w|"], rows, note)
