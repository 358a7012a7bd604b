"""The code that a lab shows is the code that runs, and what it exports gives its numbers."""

import csv
import inspect
import io
import random
import sys
from dataclasses import replace

import pytest

from rbf_core import InputError
from rbf_ui.course.contents import LABS, step_ids
from rbf_ui.course.keeping.exports import COLUMNS, as_csv, data_csv, plotted
from rbf_ui.course.scenes import scene_of
from rbf_ui.course.stage import Shown
from rbf_ui.lessons import lab_of
from tests.lessons.course import Trial
from tests.lessons.sampling import random_link

SLUGS = [stop.slug for stop in LABS if stop.slug != "your_data"]
OFF_THE_PATH = {"": {"solver": "lstsq"}, "kmeans": {"start": ((0, 0), (0.01, 0), (0.5, 0.5))}}


@pytest.mark.parametrize("slug", SLUGS)
def test_the_exported_program_prints_the_numbers_on_screen(slug, capsys):
    lab, rng, compared = lab_of(slug), random.Random(slug), 0
    links = [{}, *(random_link(lab.form, rng, 0.3, extreme=False) for _ in range(5))]
    for link in links:
        settings = lab.form.parse(link)[0]
        try:
            figures, program = lab.measure(settings), lab.program(settings)
        except InputError:
            continue
        if not program:
            continue
        assert "rbf_ui" not in program
        assert len(program.splitlines()) <= 45
        exec(program, {})
        printed = dict(line.split(" = ") for line in capsys.readouterr().out.splitlines())
        assert printed
        for name, text in printed.items():
            on_screen = getattr(figures, name)
            if isinstance(on_screen, bool | str):
                assert text == str(on_screen), (link, name)
            else:
                assert float(text) == pytest.approx(on_screen, rel=2e-3, abs=1e-6), (link, name)
        compared += 1
    assert compared >= 2


@pytest.mark.parametrize("slug", SLUGS)
def test_shown_code_is_short_and_plain(slug):
    functions = lab_of(slug).code
    sources = [inspect.getsource(function) for function in functions]
    assert max(len(source.splitlines()) for source in sources) <= 18
    assert sum(len(source.splitlines()) for source in sources) <= 70
    assert not [it for it in functions if not it.__module__.startswith("rbf_core")]
    assert not [it for it in functions if ".fast." in it.__module__]


@pytest.mark.parametrize("slug", SLUGS)
def test_shown_code_really_runs(slug):
    lab, called = lab_of(slug), set()
    starts = [lab.form.resolve(it) for it in ({}, OFF_THE_PATH.get(slug, {}))]
    starts += [*(Trial(f"{slug}/{it}").settings for it in step_ids(slug))]
    sys.setprofile(lambda frame, event, _: called.add(frame.f_code))
    try:
        for start in starts:  # with a seed that no cache has seen
            picture = lab.draw(replace(start, seed=77))
            for panel in filter(callable, picture.panels.values()):
                panel()
    finally:
        sys.setprofile(None)
    assert [it.__name__ for it in lab.code if inspect.unwrap(it).__code__ not in called] == []


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


@pytest.mark.parametrize("slug", SLUGS)
def test_the_numbers_file_holds_the_results_and_every_table_or_chart(slug):
    lab = lab_of(slug)
    settings = lab.form.resolve({})
    figures = lab.measure(settings)
    rows = rows_of(as_csv(COLUMNS, plotted(Shown(lab, settings, None, figures, b""))))
    written = {(row["series"], row["y"]) for row in rows if row["panel"] == "results"}
    for name, figure in lab.figures.items():
        if (value := getattr(figures, name)) is not None:
            assert (figure.label, str(value)) in written
    panels = scene_of(lab, settings, lab.draw(settings)).panels
    assert set(panels) - {row["panel"] for row in rows} <= {"net", "network"}
    if data := lab.dataset(settings):
        assert len(rows_of(data_csv(data))) == len(data.y) + len(data.y_test)


def test_a_fitted_curve_is_exported_with_all_its_digits():
    lab = lab_of("curves")
    settings = lab.form.resolve({})
    rows = rows_of(as_csv(COLUMNS, plotted(Shown(lab, settings, None, None, b""))))
    fit = [row for row in rows if row["series"] == "fit"]
    assert len(fit) > 100
    for row in fit[5::40]:
        at = lab.form.changed(settings, {"x": float(row["x"])})
        assert float(row["y"]) == pytest.approx(lab.measure(at).value, abs=1e-6)
