"""What lesson 6's cards say, held to the networks that they show."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from rbf_core.fast.grid import Grid
from rbf_ui.course.steps import judge, values_of
from rbf_ui.lessons.width import LAB, landscape
from rbf_ui.lessons.width.plan import plan_of
from tests.lessons.course import STEPS, Trial

RAISE, LOWER = ("wider", "widening", "more units", "raise"), ("narrower", "go back", "lower")


def walk(name, **changes):
    """The sweep of a step, and at each of its stops the figures and the card's verdict."""
    trial = Trial(f"width/{name}", **changes)
    held = LAB.scrubber(trial.settings)
    verdicts = [
        judge(LAB, trial.step, values_of(replace(trial.settings, **{held.key: stop}), figures))
        for stop, figures in zip(held.stops, trial.picture.figures, strict=True)
    ]
    met = np.array([verdict.met for verdict in verdicts])
    return plan_of(trial.settings).run(), met, verdicts, LAB.frame(trial.settings)


@pytest.mark.parametrize("name", [it[6:] for it in STEPS if it.startswith("width/")])
def test_every_hint_points_toward_the_goal(name):
    _, met, verdicts, _ = walk(name, **({"k": 30} if name == "map" else {}))
    goal = np.flatnonzero(met)
    assert list(goal) == list(range(goal[0], goal[-1] + 1))
    for index in np.flatnonzero(~met):
        said = verdicts[index].say.lower()
        up, down = (any(word in said for word in words) for words in (RAISE, LOWER))
        assert (up, down) == (index < goal[0], index > goal[-1]), said


def test_in_the_gaps_the_network_guesses():
    sweep, met, _, start = walk("narrow")
    network, X = sweep.networks[start], sweep.samples[0].X
    silent = network.units(X).max(axis=1) < 0.01
    assert silent.mean() > 0.5
    assert np.abs(network.scores(X)[silent] - network.bias).max() < 0.02
    assert (network.classify(X) == sweep.samples[0].y)[silent].mean() < 0.6
    assert (sweep.test[met] < 0.05).all()


def test_wide_units_look_alike_and_draw_an_almost_straight_border():
    sweep, met, _, _ = walk("wide")
    points = Grid(20, 0, 1).points
    for index in np.flatnonzero(met):
        network = sweep.networks[index]
        assert np.ptp(network.units(points)) < 0.2 and sweep.train[index] > 3 * sweep.train.min()
        classes = network.classify(points)
        assert LogisticRegression(C=1e4).fit(points, classes).score(points, classes) > 0.95


def test_the_best_width_lies_in_a_valley_below_the_distance_between_the_arms():
    sweep, met, _, _ = walk("best")
    X, y = sweep.samples[0].X, sweep.samples[0].y
    to_other_arm = np.median(np.linalg.norm(X[y == 0, None] - X[y == 1], axis=2).min(axis=1))
    assert (to_other_arm / 4 < sweep.stops[met]).all() and (sweep.stops[met] < to_other_arm).all()
    assert min(sweep.test[0], sweep.test[-1]) > 0.4
    assert (sweep.covered[: met.argmax()] < 0.7).all()


def test_a_unit_per_point_is_perfect_in_training_and_worse_in_the_test():
    sweep, met, _, start = walk("overfit")
    assert [len(it.units) for it in np.array(sweep.networks)[met]] == [len(sweep.samples[0].y)]
    assert sweep.train[met] < 1e-6 and sweep.test[met] > 1.5 * sweep.test[start]


def test_the_red_lines_are_the_validation_error_and_the_test_points_agree():
    sweep, met, _, _ = walk("validate")
    lines = Trial("width/validate").picture.panels["left_out"]().under[-1].y.frames
    misses = np.sqrt((np.diff(lines) ** 2).mean(axis=(1, 2)))
    np.testing.assert_allclose(misses, sweep.validation, rtol=1e-6)
    assert (sweep.test[met] < 1.15 * sweep.test.min()).all()
    assert sweep.stops[sweep.train.argmin()] < 0.02


def test_huge_weights_cancel_and_a_ridge_calms_them():
    sweep, met, _, start = walk("ridge")
    x = np.linspace(0, 1, 200)[:, None]
    weights = sweep.networks[start].weights
    assert np.abs(weights).min() > 100 and abs(weights.sum()) < 0.05 * np.abs(weights).sum()
    bends = np.array([np.abs(np.diff(it.scores(x)[:, 0], 2)).sum() for it in sweep.networks])
    assert (bends[met] < bends[start] / 2).all()
    assert (sweep.validation[met] < sweep.validation[start] / 2).all()
    assert (np.diff(sweep.largest_weight) < 0).all()


def test_more_units_open_a_range_of_good_widths():
    trial = Trial("width/map")
    errors = dict(
        zip(
            landscape.COUNTS, landscape.errors(trial.settings, plan_of(trial.settings)), strict=True
        )
    )
    assert all(errors[k].min() > 0.06 for k in errors if k < 30)
    assert all((errors[k] < 0.06).sum() >= 3 for k in errors if k >= 30)
    narrowest = [(errors[k] < 0.06).argmax() for k in (30, 80)]
    assert narrowest[1] < narrowest[0]


def test_the_heuristic_misses_the_dip():
    trial, (sweep, met, _, start) = Trial("width/heuristic"), walk("heuristic")
    centers, data = sweep.networks[0].units.centers, sweep.samples[0]
    assert trial.figures.heuristic_sigma == pytest.approx(np.ptp(centers) / np.sqrt(2 * 8))
    assert trial.settings.sigma == pytest.approx(trial.figures.heuristic_sigma, rel=0.1)
    depths = np.array([network.scores(data.X).min() for network in sweep.networks])
    assert depths[start] > -0.9 and (depths[met] < -1).all()
    assert met[sweep.pick] and (sweep.test[met] < 0.85 * sweep.test[start]).all()
