"""What lesson 2 shows and says, against distances and kernels from other libraries."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.metrics.pairwise import cosine_similarity, rbf_kernel

from rbf_core.data import datasets
from rbf_ui.controls.common import PLANE_SETS, SIGMAS
from rbf_ui.lessons.fields import LAB
from tests.lessons.course import Trial, figures
from tests.lessons.reading import assert_program_agrees, gesture, panel, picture, rows_of

SWEEP = [(x, y) for x in np.linspace(-0.06, 1.06, 9) for y in np.linspace(-0.06, 1.06, 9)]


def centers_in(drawn):
    return np.array([row[:2] for row in rows_of(panel(drawn, "numbers")).values()])


@pytest.mark.parametrize("data", PLANE_SETS)
def test_the_table_the_bars_and_the_figures_follow_from_the_centers_on_screen(data):
    inputs, sigma = np.random.default_rng(len(data)).random((3, 2)).round(2), 0.25
    drawn = picture(LAB, data=data, k=9, sigma=sigma, inputs=inputs)
    table = np.array(list(rows_of(panel(drawn, "numbers")).values()))
    centers, (found,) = table[:, :2], drawn.figures
    phi = rbf_kernel(inputs, centers, gamma=0.5 / sigma**2)
    np.testing.assert_allclose(table[:, 2::2].T, cdist(inputs, centers), atol=2e-3)
    np.testing.assert_allclose(table[:, 3::2].T, phi, atol=3e-3)
    np.testing.assert_allclose([bars.height for bars in panel(drawn, "bars").over], phi, atol=3e-3)
    assert found.alike_ac == pytest.approx(cosine_similarity(phi)[0, 2], abs=5e-3)
    inside = cdist(datasets.load(data).X, centers).min(axis=1) <= sigma
    assert found.covered == pytest.approx(inside.mean(), abs=0.015)


def test_near_inputs_are_alike_and_the_width_decides_how_near():
    usual = figures("fields")
    assert usual.alike_ab > 0.9 > 0.05 > usual.alike_ac
    assert usual.covered > 0.9 > 0.4 > figures("fields", sigma=0.05).covered
    assert figures("fields", sigma=2).alike_ac > 0.98


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"sigma": 0.01}, "No unit fires for A or B or C"),
        ({"sigma": 2}, "nearly identical"),
        ({"k": 1, "sigma": 0.5}, "One unit makes no pattern"),
        ({"sigma": 0.06, "inputs": [(0.1, 0.6), (0.6, 0.2), (0.9, 0.55)]}, "nothing in common"),
        ({"inputs": [(0.1, 0.6), (0.3, 0.7)]}, "A and B have a likeness of"),
        ({}, "A and B give the most similar"),
    ],
)
def test_the_sentence_fits_the_patterns(settings, words):
    assert words in picture(LAB, **settings).sentence


def test_the_circle_is_where_the_first_task_is_met():
    (center,) = centers_in(Trial("fields/circle").picture)
    for radius, said in ((0.1, "too close"), (0.2, "on the circle"), (0.3, "too far")):
        for angle in range(6):
            at = center + radius * np.array([np.cos(angle), np.sin(angle)])
            assert said in Trial("fields/circle", inputs=[at]).verdict().say


def test_the_distance_can_be_worked_out_from_the_digits_in_the_task():
    for at in SWEEP:
        trial = Trial("fields/distance", inputs=[at])
        a, b, c, d = (round(trial.values[it], 2) for it in ("a_x", "a_y", "center_x", "center_y"))
        assert trial.verdict(f"{np.hypot(a - c, b - d):.2f}").met
    assert "square root" in Trial("fields/distance").verdict("0.11").say


def test_a_unit_fires_within_about_three_widths():
    centers = centers_in(Trial("fields/silence").picture)
    for at in SWEEP:
        widths = cdist([at], centers).min() / 0.12
        if abs(widths - 3) > 0.1:
            assert Trial("fields/silence", inputs=[at]).verdict().met == (widths > 3)
    assert Trial("fields/silence", inputs=[(0.98, 0.98)]).verdict().met


def test_the_hints_on_the_width_point_toward_the_widths_that_work():
    verdicts = {sigma: Trial("fields/cover", sigma=sigma).verdict() for sigma in SIGMAS}
    good = [sigma for sigma, verdict in verdicts.items() if verdict.met]
    assert len(good) >= 2
    for sigma in set(SIGMAS) - set(good):
        assert ("Widen σ" if sigma < good[0] else "narrow σ") in verdicts[sigma].say
        assert not good[0] < sigma < good[-1]


def test_c_next_to_a_meets_the_task_and_a_silent_input_is_called_back():
    for offset in ((0.05, 0), (-0.05, 0), (0, 0.05), (0, -0.05)):
        inputs = [(0.26, 0.72), (0.32, 0.77), np.add((0.26, 0.72), offset)]
        assert Trial("fields/patterns", inputs=inputs).verdict().met
    lost = Trial("fields/patterns", inputs=[(0.26, 0.72), (0.32, 0.77), (1.06, 1.06)])
    assert "too far from every unit" in lost.verdict().say


def test_a_click_calls_the_nearest_input():
    before = LAB.form.resolve({})
    assert LAB.react(before, gesture("click", (0.9, 0.1))).inputs == (
        *before.inputs[:2],
        (0.9, 0.1),
    )


@pytest.mark.parametrize(
    "settings", [{}, {"data": "iris", "k": 28, "seed": 4}, {"sigma": 0.01}, {"inputs": [(0, 1)]}]
)
def test_the_program_prints_the_figures(settings):
    assert_program_agrees(LAB, **settings)
