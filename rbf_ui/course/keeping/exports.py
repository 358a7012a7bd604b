"""The numbers behind a picture, as CSV files."""

import html
import re
from collections.abc import Iterator, Sequence

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.data.datasets import Dataset
from rbf_ui.controls.form import S
from rbf_ui.course.lab import F, Lab
from rbf_ui.course.scenes import scene_of
from rbf_ui.course.stage import Shown
from rbf_ui.course.steps import values_of
from rbf_ui.player.layers import NUMBER, Bars, Cells, Layer, Lines, Marks, Texts, Track, Values
from rbf_ui.player.scene import Cell, Plot, Table

COLUMNS = ("panel", "series", "x", "y")
Row = tuple[str, str, object, object]
Series = tuple[str, Floats, Floats]
_TOLD = re.compile(f"(?m)^(.+): {NUMBER}")


def text_at(texts: Texts, frame: int) -> str:
    """One text, or that of a frame; −1 is the last."""
    return texts if isinstance(texts, str) else texts[min(frame, len(texts) - 1)]


def as_csv(header: Sequence[str], rows: Sequence[Sequence[object]]) -> bytes:
    """A file that a spreadsheet opens, and in which it runs no text as a formula."""
    from rbf_core.tables.spreadsheet import to_csv  # its package loads pandas

    return to_csv([list(map(str, row)) for row in (header, *rows)])


def _table_rows(name: str, table: Table, frame: int) -> Iterator[Row]:
    """The first cell names its row, unless the table has only one."""
    named = len(table.rows) > 1
    header, *rows = (
        [text_at(cell.text if isinstance(cell, Cell) else cell, frame) for cell in row]
        for row in (table.header, *table.rows)
    )
    for row in rows:
        for column, cell in list(zip(header, row, strict=False))[named:]:
            if cell:
                yield name, column, row[0] if named else "", cell.replace("−", "-")


def _at(values: Values, frame: int) -> Floats:
    if not isinstance(values, Track):
        return np.atleast_1d(np.asarray(values, dtype=float))
    key = frame if frame < 0 or values.at is None else int(np.searchsorted(values.at, frame))
    return _at(values.frames[min(key, len(values.frames) - 1)], frame)


def _quantity(plot: Plot, frame: int) -> str:
    axis = plot.figure["layout"].get("yaxis", {}).get("title", {}).get("text")
    return html.unescape(axis or text_at(plot.title, frame).partition(":")[0])


def _name(layer: Lines | Marks | Bars, plot: Plot, frame: int) -> str:
    """As in the legend, or else in the layer's tooltip or on the plot."""
    if isinstance(layer, Marks) and layer.cross:
        return "center"
    keys = [key for key in plot.legend if [key.color] == list(layer.colors) and not key.ramp]
    if isinstance(layer, Marks):
        return next((key.text for key in keys if not key.stroke), "point")
    if keys:
        return keys[0].text
    if layer.tips and (told := _TOLD.search(text_at(layer.tips.texts[0], frame))):
        return told[1]
    return _quantity(plot, frame) + (", dashed" if layer.dashed else "")


def _trace_series(plot: Plot, frame: int) -> Iterator[Series]:
    """Plotly's own curves and points. What tells nothing when pointed at is decoration."""
    for trace in plot.figure.get("data", ()):
        name = trace.get("name") or re.split(r":? ?\(?%\{", trace.get("hovertemplate", ""))[0]
        silent = not name and trace.get("hoverinfo") == "skip"
        if trace["type"] in ("scatter", "bar") and "x" in trace and not silent:
            yield html.unescape(name) or _quantity(plot, frame), trace["x"], trace["y"]


def _layer_series(layer: Layer, plot: Plot, frame: int) -> Iterator[Series]:
    """Curves, points, bars and matrices. Guides and cursors are none."""
    if isinstance(layer, Cells):
        for name, column in zip(layer.columns, _at(layer.values, frame).T, strict=False):
            yield name, np.arange(1.0, len(column) + 1), column
    if not isinstance(layer, Lines | Marks | Bars) or layer.reveal:
        return
    y = _at(layer.height if isinstance(layer, Bars) else layer.y, frame)
    xs, ys = np.broadcast_arrays(*map(np.atleast_2d, (_at(layer.x, frame), y)))
    name = _name(layer, plot, frame)
    if not isinstance(layer, Lines):
        shown = np.resize(_at(layer.color, frame), xs.size) >= 0
        yield name, xs.ravel()[shown], ys.ravel()[shown]
    elif xs.shape[1] > 2:
        colors, widths = (np.resize(_at(it, frame), len(xs)) for it in (layer.color, layer.width))
        for line in np.flatnonzero((colors >= 0) & (widths > 0)):
            yield name if len(xs) == 1 else f"{name} ({line + 1})", xs[line], ys[line]


def _plot_rows(name: str, plot: Plot, frame: int) -> Iterator[Row]:
    layout = plot.figure.get("layout", {})
    if not layout.get("xaxis", {}).get("visible", True):  # a diagram, whose places mean nothing
        return
    series = list(_trace_series(plot, frame))
    for layer in (*plot.under, *plot.over):
        series += _layer_series(layer, plot, frame)
    for label, xs, ys in series:
        for x, y in zip(np.ravel(xs).tolist(), np.ravel(ys).tolist(), strict=True):
            yield name, label, x, y


def _result_rows(
    lab: Lab[S, F], results: Sequence[F], labels: Sequence[str], asked: str
) -> Iterator[Row]:
    """All but the one that a task has `asked` to work out."""
    frames = [values_of(lab.form.kind(), figures) for figures in results]
    for key, figure in lab.figures.items():
        for label, values in zip(labels, frames, strict=True):
            if values[key] is not None and key != asked:
                yield "results", figure.label, label, values[key]


def plotted(shown: Shown[S, F]) -> list[Row]:
    """Each curve, point and table on screen, and the results at every frame."""
    lab, picture = shown.lab, shown.lab.draw(shown.settings)
    per_frame = picture.timeline and len(picture.figures) > 1
    labels = picture.timeline.labels if picture.timeline and per_frame else [""]
    asked = shown.step.answer if shown.step else ""
    rows = list(_result_rows(lab, picture.figures, labels, asked)) if picture.figures else []
    frame = -1 if (scrubbed := lab.frame(shown.settings)) is None else scrubbed
    for name, panel in scene_of(lab, shown.settings, picture, shown.step).panels.items():
        if isinstance(panel, Plot):
            rows += _plot_rows(name, panel, frame)
        else:
            rows += _table_rows(name, panel, frame)
    return rows


def data_csv(data: Dataset) -> bytes:
    """The points, with their class or value and whether they train or test."""
    inputs = data.X.shape[1]
    names = data.axes[:inputs] if inputs <= 2 else [f"input {at + 1}" for at in range(inputs)]
    target = "class" if data.classes else data.axes[1] if inputs == 1 else "value"
    rows = [
        [*x, data.classes[value] if data.classes else value, part]
        for part, X, y in (("train", data.X, data.y), ("test", data.X_test, data.y_test))
        for x, value in zip(X.tolist(), np.asarray(y).tolist(), strict=True)
    ]
    return as_csv([*names, target, "part"], rows)
