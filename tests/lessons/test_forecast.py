from itertools import product

import numpy as np
import pytest

from rbf_core.applications import forecasting
from rbf_ui.controls.common import SIGMAS
from rbf_ui.lessons.forecast import LAB
from tests.lessons.course import Trial, figures


def close(first, second):
    return first == pytest.approx(second, rel=0.035)


def sentence(**given):
    return LAB.draw(LAB.form.resolve(given)).sentence


def test_equal_digits_are_a_tie():
    assert "0.106, about the same as the linear model's 0.106" in sentence(window=2, k=5, sigma=4)


def test_the_sentence_agrees_with_the_table_of_errors():
    seen = set()
    for data, window, k, sigma in product(
        ("mackey_glass", "sunspots"), (1, 2, 9, 24), (1, 5, 100), (0.01, 0.1, 0.4, 4)
    ):
        picture = LAB.draw(
            LAB.form.resolve({"data": data, "window": window, "k": k, "sigma": sigma})
        )
        table = picture.panels["errors"]().rows
        for way, text in enumerate(picture.sentence.split("Running free"), 1):
            ours, linear, same = (float(row[way]) for row in table)
            assert f"RMSE is {table[0][way]}," in text
            true_if = {
                f"better than the linear model's {table[1][way]}.": ours < linear,
                f"worse than the linear model's {table[1][way]}.": ours > linear,
                f"the same as the linear model's {table[1][way]}.": close(ours, linear),
                f"persistence beats the network, with {table[2][way]}.": same < ours,
                f"Persistence does about as well, with {table[2][way]}.": close(ours, same),
            }
            said = {place: true for place, (it, true) in enumerate(true_if.items()) if it in text}
            assert all(said.values()), text
            assert len(said) == 2 or (len(said) == 1 and ours < same), text
            seen |= said.keys()
    assert len(seen) == 5


def test_the_fourth_target_is_the_sixth_value_on_screen():
    trial = Trial("forecast/window")
    values = trial.figures.opening.split(", ")
    assert [trial.verdict(value).met for value in values] == [it == 5 for it in range(8)]
    assert "newer input" in trial.verdict(values[4]).say


def test_only_the_shortest_good_window_passes_and_the_hints_lead_to_it():
    trials = {window: Trial("forecast/persistence", window=window) for window in range(1, 25)}
    assert trials[1].figures.step_rmse > 0.8 * trials[1].figures.persistence_rmse
    assert trials[3].figures.step_rmse > 0.015 > 0.007 > trials[4].figures.step_rmse
    for window, trial in trials.items():
        verdict = trial.verdict()
        assert verdict.met == (window == 4)
        assert ("shorter" in verdict.say) == (window > 4)


def test_the_growth_can_be_worked_from_the_digits_on_screen():
    trial = Trial("forecast/free")
    step, free = map(float, trial.picture.panels["errors"]().rows[0][1:])
    assert free > 20 * step
    assert trial.verdict(f"{free / step:.0f}").met
    assert not trial.verdict(f"{free - step}").met


def test_on_sunspots_wide_units_beat_persistence_and_never_the_linear_model():
    trials = [Trial("forecast/sunspots", sigma=sigma) for sigma in SIGMAS]
    met = [trial.verdict().met for trial in trials]
    assert met == sorted(met)
    for found in (trial.figures for trial in trials if trial.verdict().met):
        assert 1.05 * found.linear_rmse < found.step_rmse < 0.85 * found.persistence_rmse
    start = Trial("forecast/sunspots").figures
    assert start.step_rmse > 1.3 * start.persistence_rmse
    assert start.future_peak > 1.2 * start.past_peak


def test_the_exported_examples_are_split_by_time():
    series, data = forecasting.sunspots(), LAB.dataset(LAB.form.resolve({"data": "sunspots"}))
    assert (data.y_test == series.future).all()
    error = np.sqrt(np.mean((data.X_test[:, -1] - data.y_test) ** 2))
    assert figures("forecast", data="sunspots").persistence_rmse == pytest.approx(error)
