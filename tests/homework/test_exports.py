import numpy as np
import pytest

from rbf_ui.course.keeping.exports import plotted
from rbf_ui.course.stage import Shown
from rbf_ui.lessons import lab_of
from tests.homework.test_assignment_file import one_task


def series(slug, step=None):
    lab, found = lab_of(slug), {}
    for panel, name, x, y in plotted(Shown(lab, lab.form.resolve({}), step, None, b"")):
        found.setdefault((panel, name), []).append((x, y))
    return found


@pytest.mark.parametrize("slug", ["", "neuron", "kmeans", "least_squares", "training", "width"])
def test_every_series_has_a_name_from_the_page(slug):
    assert not {name for _, name in series(slug)} & {"", "lines", "marks", "bars"}


def test_bars_of_one_color_stay_apart_and_are_the_activations():
    found = series("fields")
    sigma, centers = lab_of("fields").form.resolve({}).sigma, np.array(found["map", "center"])
    expected = np.exp(-((centers - [0.26, 0.72]) ** 2).sum(axis=1) / (2 * sigma**2))
    assert [y for _, y in found["bars", "φ for A"]] == pytest.approx(expected)


def test_the_number_that_a_task_asks_for_is_left_out():
    step = one_task("curves", 'answer = "train_mse"\nwithin = 0.01').tasks["1"].step
    assert series("curves").keys() - series("curves", step).keys() == {("results", "Training MSE")}
