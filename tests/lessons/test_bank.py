import re
import subprocess
import sys
from itertools import pairwise, product

import numpy as np
import pytest
from sklearn import metrics

from rbf_core.applications import bank, bank_data, dimensions
from rbf_core.recipe import Recipe
from rbf_core.training import train
from rbf_ui.course.scenes import scene_of
from rbf_ui.lessons.bank import LAB
from rbf_ui.lessons.bank.models import network_result
from rbf_ui.lessons.bank.settings import FORM, STAGES, THRESHOLDS, USELESS, at_stage
from tests.lessons.course import Trial, figures


@pytest.fixture(params=["sample", "full"])
def rows(request, monkeypatch):
    if request.param == "full":
        path = request.getfixturevalue("shared") / "data" / "bank-full.csv"
        monkeypatch.setenv("RBF_BANK_FULL", str(path))
    return request.param


def scene(**given):
    settings = FORM.resolve(given)
    return scene_of(LAB, settings, LAB.draw(settings))


def measured(settings, threshold):
    """Accuracy, recall and precision by scikit-learn."""
    result = network_result(settings)
    pair = result.y, result.scores > threshold
    precision = metrics.precision_score(*pair, zero_division=np.nan)
    return metrics.accuracy_score(*pair), metrics.recall_score(*pair), precision


def test_released_links_keep_their_meaning():
    rivals = FORM.parse({"view": "rivals"})[0]
    assert (rivals.step, rivals.k, rivals.width, rivals.threshold) == (
        "trained",
        128,
        "trained",
        0.25,
    )
    assert FORM.parse({"view": "rivals", "step": "bias", "k": "32"})[0].width == "published"
    honest = FORM.parse({"step": "honest", "k": "16"})[0]
    assert (honest.duration, honest.onehot, honest.k) == (False, True, 16)


def test_changing_the_view_changes_nothing_else():
    views = FORM.fields["view"].options
    for before, after in product(views, views):
        old = FORM.resolve({"view": before, "step": "bias", "k": 32, "threshold": 0.3})
        assert FORM.differences(old, FORM.changed(old, {"view": after})).keys() <= {"view"}


def test_each_stage_changes_one_thing():
    stages = [at_stage(FORM.resolve({"k": 2, "scaled": False}), name) for name in STAGES]
    assert stages[0] == FORM.resolve({})
    for before, after in pairwise(stages):
        assert len(FORM.differences(before, after).keys() - {"step"}) == 1


def test_every_row_names_its_threshold_and_gives_precision_beside_recall():
    table = scene(step="honest", threshold=0.4).panels["models"]
    assert table.header == ["Model", "Accuracy", "Recall", "Precision", "AUC", "Threshold"]
    frame = THRESHOLDS.index(0.4)
    for stage, row in zip(STAGES, table.rows[1:], strict=True):
        cells = [it if isinstance(it, str) else it[min(frame, len(it) - 1)] for it in row]
        shown = [float(it.rstrip("%").replace("n/a", "nan")) / 100 for it in cells[1:4]]
        expected = measured(FORM.resolve({"step": stage}), float(cells[5]))
        assert shown == pytest.approx(expected, abs=6e-4, nan_ok=True)


@pytest.mark.parametrize("stage", ["published", "sigma", "honest"])
def test_the_sentence_is_true_at_every_threshold(stage):
    result = network_result(FORM.resolve({"step": stage}))
    for threshold, sentence in zip(THRESHOLDS, scene(step=stage).sentence, strict=True):
        said = result.scores > threshold
        if said.any():
            found = result.y[said]
            assert f"With {len(found):,} call" in sentence
            assert f"finds {found.sum()} of the {result.y.sum()}" in sentence
            assert f"precision {found.mean():.1%}" in sentence
        else:
            assert "nobody" in sentence
        assert f"accuracy is {np.mean(said == result.y):.1%}" in sentence


def test_the_published_recipe_does_about_as_well_as_always_saying_no(rows):
    found = figures("bank", rows=rows)
    assert 0.88 < found.baseline < 0.89
    assert abs(found.accuracy - found.baseline) < 0.005
    assert found.recall < 0.15


def test_the_steps_claims_hold_with_a_margin(rows):
    def at(**changes):
        return figures("bank", rows=rows, step="sigma", **changes)

    good = at()
    assert good.auc > figures("bank", rows=rows).auc + 0.1
    assert good.auc > at(k=2).auc + 0.1
    assert good.auc > at(onehot=False).auc + 0.005
    assert good.auc > at(scaled=False).auc + 0.04
    assert at(onehot=False).auc > at(onehot=False, scaled=False).auc + 0.02
    assert good.auc > at(duration=False).auc + 0.1
    low, honest = at(threshold=0.2), at(threshold=0.2, duration=False)
    assert low.recall > good.recall + 0.3
    assert low.precision < good.precision - 0.15
    assert honest.precision > 3 * honest.taker_share


def test_a_gain_from_leaving_out_the_standardizing_comes_from_duration(rows):
    assert "That gain is luck" in scene(rows=rows, scaled=False).sentence[0]
    table = bank_data.full() if rows == "full" else bank_data.sample()
    widest = np.argsort(bank.prepare(table, bank.Columns(scaled=False)).X.std(axis=0))[::-1]
    assert [list(table)[place] for place in widest[:2]] == ["balance", "duration"]
    assert metrics.roc_auc_score(bank.answers(table), table["duration"]) > 0.8
    assert figures("bank", rows=rows, scaled=False, duration=False).auc < 0.65


def test_luck_is_claimed_only_where_duration_explains_it():
    claims = 0
    for k, width, seed in product((2, 4, 8, 32, 256), ("published", "validated"), (0, 1, 2)):
        given = {"k": k, "width": width, "seed": seed, "scaled": False}
        if "luck" in LAB.draw(FORM.resolve(given)).sentence[0]:
            claims += 1
            raw = figures("bank", **given).auc
            assert raw > figures("bank", **given | {"scaled": True}).auc
            assert raw > figures("bank", **given, duration=False).auc + 0.1
    assert claims > 5
    for seed in range(6):
        raw, scaled = (figures("bank", step="sigma", seed=seed, scaled=it) for it in (False, True))
        assert scaled.auc > raw.auc + 0.02


def test_the_steps_show_the_sample_even_where_the_full_data_is(shared, monkeypatch):
    monkeypatch.setenv("RBF_BANK_FULL", str(shared / "data" / "bank-full.csv"))
    assert figures("bank").clients == 14_920
    for name in ("baseline", "precision", "threshold", "auc", "columns", "honest"):
        assert Trial(f"bank/{name}").figures.clients == 1492


def test_the_number_tasks_can_be_worked_from_the_screen():
    trial = Trial("bank/baseline")
    assert trial.verdict(f"{100 * 1326 / 1492:.1f}").met
    assert "Divide" in trial.verdict("88").say
    assert "wrong" in trial.verdict("11.1").say
    trial = Trial("bank/precision")
    no, yes = trial.picture.panels["confusion"]().rows
    wasted, missed, found = (int(it[THRESHOLDS.index(0.5)]) for it in (no[2], yes[1], yes[2]))
    assert trial.verdict(f"{found / (found + wasted):.0%}").met
    assert "That is the recall" in trial.verdict(f"{found / (found + missed):.0%}").say


@pytest.mark.parametrize(
    ("name", "given", "least"),
    [("threshold", {}, (0.75, 0.3)), ("honest", {"duration": False}, (0.4, 0.25))],
)
def test_threshold_hints_point_to_the_goal(name, given, least):
    trials = {it: Trial(f"bank/{name}", threshold=it, **given) for it in THRESHOLDS}
    good = [
        it for it in THRESHOLDS if all(np.greater(measured(trials[it].settings, it)[1:], least))
    ]
    assert len(good) >= 2
    for threshold, trial in trials.items():
        verdict = trial.verdict()
        assert verdict.met == (threshold in good)
        if not verdict.met:
            assert ("Lower" if threshold > max(good) else "Raise") in verdict.say


def test_adding_units_and_mending_both_kinds_of_column_reach_the_goals():
    met = [Trial("bank/auc", k=k).verdict().met for k in FORM.fields["k"].rungs]
    assert met == sorted(met)
    assert sum(met) >= 2
    for scaled, onehot in product((False, True), repeat=2):
        verdict = Trial("bank/columns", scaled=scaled, onehot=onehot).verdict()
        assert verdict.met == (scaled and onehot)


def test_useless_columns_ruin_one_width_and_spare_the_others():
    found = [figures("bank", view="dimensions", useless=count) for count in USELESS]
    common = [it.common_accuracy for it in found]
    assert common == sorted(common, reverse=True)
    assert common[0] > 0.97
    assert common[-3] > 0.7 > 0.6 > common[-2]
    assert min(it.trained_accuracy for it in found) > 0.95
    assert found[-1].mlp_lead > 0.25
    digits = [float(row[2][:-1]) for row in scene(view="dimensions").panels["table"].rows]
    assert digits[0] > max(digits) - 3


def test_trained_widths_grow_for_the_useless_columns():
    data = dimensions.noisy_xor(20)
    sigma = train(data.X, data.y, 2, Recipe(dimensions.UNITS, solver="adam"))[-1].units.sigma
    assert sigma[2:].min() > 3 * sigma[:2].max()


def test_far_from_the_data_only_the_mlp_is_sure():
    assert "says 50% for each class. The MLP says over 99.9%" in scene(view="far").sentence
    assert figures("bank", view="far", probe=((0.3, 0.8),)).confidence > 0.9


def test_the_first_step_loads_neither_pandas_nor_scikit_learn():
    program = (
        "import sys; from tests.lessons.course import Trial; from rbf_ui.course import scenes\n"
        "it = Trial('bank/baseline'); scenes.packed(it.lab, it.settings, it.step)\n"
        "print(*sys.modules)"
    )
    run = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    assert "rbf_ui.lessons.bank" in run.stdout
    assert not re.search(r"(^| )(pandas|sklearn|scipy|numba) ", run.stdout)
