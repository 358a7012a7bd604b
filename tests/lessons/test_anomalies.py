from itertools import product

import numpy as np
import pytest

from rbf_core.applications import anomalies
from rbf_ui.lessons.anomalies import LAB
from tests.lessons.course import Trial, figures

ALL_K = range(1, 101)


def test_the_flag_hints_agree_with_the_bars():
    says = set()
    for point in product(np.linspace(0, 1, 7), repeat=2):
        trial = Trial("anomalies/flag", point=(point,))
        tallest, verdict = trial.picture.panels["bars"]().over[0].height.max(), trial.verdict()
        assert verdict.met == (0.3 < tallest < trial.figures.least)
        assert ("recognizes" in verdict.say) == (tallest >= trial.figures.least)
        says.add(verdict.say)
    assert len(says) == 3


def test_the_gap_is_empty_and_enough_units_flag_it():
    start = Trial("anomalies/gap")
    data = LAB.dataset(start.settings)
    normal = np.vstack([data.X, data.X_test[data.y_test == 0]])
    assert np.linalg.norm(normal - start.settings.point, axis=1).min() > 0.05
    assert start.figures.strongest > 1.5 * start.figures.least
    met = [Trial("anomalies/gap", k=k).verdict().met for k in ALL_K]
    assert met == sorted(met)
    solved = Trial("anomalies/gap", **start.step.solution).figures
    assert solved.strongest < 0.9 * solved.least


def test_the_false_alarm_hints_lead_to_one_stretch_of_good_k():
    trials = {k: Trial("anomalies/alarms", k=k) for k in ALL_K}
    good = [k for k in ALL_K if trials[k].verdict().met]
    assert good == list(range(good[0], good[-1] + 1))
    assert len(good) > 20
    for k in set(ALL_K) - set(good):
        assert ("Add units" if k < good[0] else "fewer units") in trials[k].verdict().say
    assert trials[100].figures.false_alarm_rate > 0.2
    assert all(trials[k].figures.recall < 1 for k in good)


def test_rare_anomalies_make_most_flags_false():
    trial = Trial("anomalies/rare")
    cancer, harmless = (int(row[2].replace(",", "")) for row in trial.picture.panels["rare"]().rows)
    assert trial.verdict(f"{cancer / (cancer + harmless):.1%}").met
    found = trial.figures
    right, wrong = 0.001 * found.biopsy_recall, 0.999 * found.biopsy_false_alarm_rate
    assert found.rare_precision == pytest.approx(right / (right + wrong), abs=1e-4)
    assert found.rare_precision < 0.02 < 0.85 < found.biopsy_precision
    assert "real samples" in trial.verdict(f"{found.biopsy_precision:.1%}").say
    assert anomalies.biopsies().y_test.mean() > 0.52


def test_a_higher_threshold_trades_precision_for_recall():
    low, high = (figures("anomalies", threshold=threshold) for threshold in (0, 20))
    assert high.recall > low.recall + 0.2
    assert high.precision < low.precision - 0.2


@pytest.mark.parametrize("data", ["moons", "circles", "spiral", "blobs3"])
def test_the_sentence_compares_the_activation_rightly(data):
    for k, threshold, noise in product((1, 14, 100), (0, 40), (0, 0.3)):
        given = {"data": data, "k": k, "threshold": threshold, "noise": noise}
        picture = LAB.draw(LAB.form.resolve(given | {"point": ((0.5, 0.5),)}))
        found = picture.figures[0]
        assert ("is flagged" in picture.sentence) == (found.strongest < found.least)
        assert all(panel() for panel in picture.panels.values())
