"""Reading a lab's picture as a student would, and running the program that it exports."""

import io
from contextlib import redirect_stdout

import numpy as np
import pytest

from rbf_ui.player.mount import Event
from rbf_ui.player.scene import Cell


def picture(lab, **settings):
    return lab.draw(lab.form.resolve(settings))


def panel(drawn, name):
    found = drawn.panels[name]
    return found() if callable(found) else found


def text_at(cell, frame=-1):
    text = cell.text if isinstance(cell, Cell) else cell
    return text if isinstance(text, str) else text[min(frame, len(text) - 1)]


def numbers_in(text):
    """The numbers of a cell, such as "−0.25" or "(0.1, 0.2)"."""
    return [float(it) for it in text.strip("()").replace("−", "-").split(",") if it]


def rows_of(table, frame=-1):
    """Each row's numbers, by the text of its first cell."""
    return {
        text_at(name): np.array([n for cell in cells for n in numbers_in(text_at(cell, frame))])
        for name, *cells in table.rows
    }


def gesture(name, at, index=0):
    return Event(name, index, np.array([at], dtype=float))


def assert_program_agrees(lab, **given):
    settings, printed = lab.form.resolve(given), io.StringIO()
    with redirect_stdout(printed):
        exec(lab.program(settings), {})
    results = dict(line.split(" = ") for line in printed.getvalue().splitlines())
    assert len(results) >= 3
    figures = lab.measure(settings)
    for name, text in results.items():
        assert float(text) == pytest.approx(getattr(figures, name), rel=1e-5, abs=1e-8), name
