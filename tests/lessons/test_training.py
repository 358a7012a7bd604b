"""What lesson 5 shows and says, against sums done from the digits on screen."""

import re

import numpy as np
import pytest
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from rbf_ui.course.scenes import scene_of
from rbf_ui.lessons.training import LAB, run
from rbf_ui.lessons.training.run import DATA, Run, linear_scores
from rbf_ui.player.packing import pack
from rbf_ui.player.scene import Labels, Rings, Track
from tests.lessons.course import Trial, figures
from tests.lessons.reading import (
    assert_program_agrees,
    gesture,
    numbers_in,
    panel,
    picture,
    rows_of,
    text_at,
)


def phi_in(table, frame=-1):
    return float(re.search(r"φ\s=\s([\d.]+)\.", text_at(table.note, frame))[1])


def assert_update_adds_up(settings):
    drawn = picture(LAB, **settings)
    table = panel(drawn, "update")
    for frame in (0, 5, len(drawn.figures) - 1):
        t, o, g, w, new_w, b, new_b = rows_of(table, frame).values()
        slope = o * (1 - o) if settings["loss"] == "published" else 1
        np.testing.assert_allclose(g, settings["lr"] * (o - t) * slope, rtol=0, atol=6e-7)
        np.testing.assert_allclose(new_w, w - g * phi_in(table, frame), rtol=0, atol=1.6e-6)
        np.testing.assert_allclose(new_b, b - g, rtol=0, atol=1.6e-6)


@pytest.mark.parametrize("loss", ["published", "cross_entropy"])
@pytest.mark.parametrize("lr", [0.005, 1, 20])
@pytest.mark.parametrize("slow", [False, True])
def test_every_digit_of_the_update_can_be_reproduced(loss, lr, slow):
    assert_update_adds_up({"loss": loss, "lr": lr, "slow": slow, "item": 13, "epochs": 20})


def test_that_check_notices_a_wrong_step_for_the_bias(monkeypatch):
    def doubled(w, b, *rest, learn_item=run.learn_item):
        new_w, new_b = learn_item(w, b, *rest)
        return new_w, 2 * new_b - b

    monkeypatch.setattr(run, "learn_item", doubled)
    with pytest.raises(AssertionError):
        assert_update_adds_up({"loss": "published", "lr": 0.005})


def test_a_click_is_traced_from_distances_to_softmax():
    drawn = LAB.draw(LAB.react(LAB.form.resolve({}), gesture("click", (0.45, 0.55))))
    rows = rows_of(panel(drawn, "trace"))
    centers = np.array([numbers_in(name.partition(" at ")[2]) for name in rows if " at " in name])
    units = np.array(list(rows.values())[:15])
    np.testing.assert_allclose(units[:, 0], np.hypot(*(centers - (0.45, 0.55)).T), atol=6e-5)
    np.testing.assert_allclose(units[:, 1], np.exp(-(units[:, 0] ** 2) / 0.02), atol=1e-3)
    scores = units[:, 1] @ units[:, 2:] + rows["+ bias"]
    np.testing.assert_allclose(rows["= score"], scores, atol=1e-3)
    np.testing.assert_allclose(rows["softmax"], softmax(scores), atol=1e-3)
    assert drawn.sentence[-1].endswith("so conservative.")


@pytest.mark.parametrize("seed", range(10))
def test_the_demo_runs_as_published(seed):
    drawn = picture(LAB, seed=seed)
    assert drawn.figures[0].mse == pytest.approx(2 / 3, abs=0.01)
    assert drawn.figures[-1].mse < 0.4
    assert re.search(r"\(0.15, 0.25\) gives .* so liberal", drawn.sentence[-1])
    epochs = [row[0] for row in panel(drawn, "progress").rows]
    assert epochs == [f"{n:,}" for n in range(0, 1001, 100)]


def ringed(drawn, frame):
    (ring,) = (
        it for it in panel(drawn, "map").over if isinstance(it, Rings) and isinstance(it.x, Track)
    )
    return [ring.x.frames[frame, 0], ring.y.frames[frame, 0]]


def test_the_updated_item_is_ringed_on_the_map():
    assert ringed(picture(LAB, item=27), -1) == [0.6, 0.3]
    drawn = picture(LAB, slow=True)
    titles, places = panel(drawn, "update").title, [ringed(drawn, at) for at in range(1, 29)]
    assert sorted(places) == sorted(DATA.X.tolist())
    assert places == [numbers_in(title.partition(" at ")[2]) for title in titles[1:]]


@pytest.mark.parametrize("loss", ["published", "cross_entropy"])
def test_the_slow_epoch_is_the_first_of_the_compiled_run(loss):
    given = {"loss": loss, "lr": 0.3, "seed": 7, "epochs": 1}
    slow, whole = (Run.of(LAB.form.resolve(given | {"slow": it})) for it in (True, False))
    np.testing.assert_allclose(slow.history.weights[[0, -1]], whole.history.weights, atol=1e-12)
    after = [update.after.weights for update in slow.updates[1:]]
    np.testing.assert_allclose(after, slow.history.weights[1:], atol=1e-12)


@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_the_linear_model_is_logistic_regression_and_is_clearly_worse():
    scaler, places = StandardScaler().fit(DATA.X), np.random.default_rng(0).random((500, 2))
    model = LogisticRegression(C=100).fit(scaler.transform(DATA.X), DATA.y)
    same = model.predict(scaler.transform(places)) == linear_scores(places).argmax(axis=1)
    assert same.mean() > 0.99
    found = Trial("training/linear").figures
    assert found.linear_accuracy < 0.75 < 0.9 < found.accuracy
    assert DATA.classes[DATA.y[(DATA.X == 0.8).all(axis=1)][0]] == "liberal"
    for at in ((0.77, 0.8), (0.83, 0.8), (0.8, 0.77), (0.8, 0.83)):
        assert Trial("training/linear", query=[at]).verdict().met


def test_softmax_can_be_followed_from_the_bars():
    trial = Trial("training/softmax")
    labels = [it.texts for it in panel(trial.picture, "shares").over if isinstance(it, Labels)]
    scores, powers, outputs = (texts for texts in labels if len(texts) == 3)
    scores, powers = (np.array(numbers_in(",".join(it))) for it in (scores, powers))
    np.testing.assert_allclose(powers, np.exp(scores), rtol=0.01)
    assert ["exp(score)", f"total {powers.sum():.2f}"] in labels
    assert outputs == [*(f"{it:.2f}" for it in softmax(scores)[:2]), "?"]
    assert trial.verdict(f"{powers[2] / powers.sum():.2f}").met
    assert "between 0 and 1" in trial.verdict(f"{powers[2]:.2f}").say


def test_the_exercise_can_be_finished_and_its_slips_are_named():
    trial = Trial("training/update")
    table = panel(trial.picture, "nudge")
    t, o, hidden_g, w, hidden_w = (row[2] for row in table.rows)
    assert (table.header[2], t, hidden_g, hidden_w) == ("moderate", "1", "?", "?")
    g, w, phi = 0.5 * (float(o) - 1), numbers_in(w)[0], phi_in(table)
    assert trial.verdict(f"{w - g * phi:.2f}").met
    assert "That is g" in trial.verdict(f"{g:.3f}").say
    assert "must grow" in trial.verdict(f"{w + g * phi:.3f}").say
    assert "by the φ" in trial.verdict(f"{w - g:.3f}").say
    for column in (1, 3):
        assert numbers_in(table.rows[4][column]) < numbers_in(table.rows[3][column])


def test_going_on_to_the_right_meets_the_goals_on_items_and_epochs():
    shares = [it.accuracy for it in Trial("training/epoch").picture.figures]
    assert min(shares[-3:]) > 0.85
    assert (np.diff(shares) < 0).any(), "the hint says that an item can undo others"
    rungs = LAB.form.fields["epochs"].rungs
    errors = [Trial("training/mse", epochs=epochs).figures.mse for epochs in rungs]
    assert all(np.diff(errors) < 0)
    assert errors[rungs.index(20)] > 0.1 > 0.06 > errors[rungs.index(300)]


def test_the_hints_on_the_rate_point_toward_the_rates_that_work():
    trials = {lr: Trial("training/rate", lr=lr) for lr in LAB.form.fields["lr"].rungs}
    good = [lr for lr, trial in trials.items() if trial.verdict().met]
    assert good == [0.2, 0.3, 0.5, 1]
    for lr in set(trials) - set(good):
        assert ("Raise η" if lr < 0.2 else "Lower η") in trials[lr].verdict().say
        rises = np.diff([it.mse for it in trials[lr].picture.figures]).max()
        assert (rises > 0.2) == (lr > 1)
    start = Trial("training/rate").picture
    assert start.figures[-1].mse > start.figures[0].mse + 0.2
    assert "diverged" in start.sentence[-1]


def test_weights_keep_growing_after_the_items_are_right():
    frames = picture(LAB, loss="cross_entropy", lr=1).figures
    first = next(it for it in frames if it.accuracy == 1)
    assert frames[-1].largest_weight > 2 * first.largest_weight


def test_a_narrow_unit_on_every_item_fails_on_items_that_were_left_out():
    usual = figures("training", validate=True)
    narrow = figures("training", k=28, sigma=0.02, validate=True)
    assert narrow.accuracy > 0.9
    assert narrow.left_out_accuracy < 0.5 < 0.7 < usual.left_out_accuracy


@pytest.mark.parametrize("more", [{}, {"slow": True}, {"lr": 100, "sigma": 0.4}])
def test_the_largest_scene_is_small(more):
    settings = LAB.form.resolve({"k": 28, **more})
    assert len(pack(scene_of(LAB, settings, LAB.draw(settings)))) < (
        110_000 if settings.slow else 90_000
    )


@pytest.mark.parametrize(
    "settings",
    [{}, {"loss": "cross_entropy", "k": 4, "seed": 3}, {"slow": True, "seen": 9, "lr": 1}],
)
def test_the_program_prints_the_figures(settings):
    assert_program_agrees(LAB, **settings)


def test_a_winner_that_the_digits_do_not_show_is_called_narrow():
    ties = 0
    for k in range(2, 29):
        for sentence in LAB.draw(LAB.form.resolve({"k": k, "epochs": 5})).sentence:
            shares = sorted(map(float, re.search(r"gives \((.+?)\)", sentence)[1].split(", ")))
            ties += shares[1] == shares[2]
            assert ("by less than these digits" in sentence) == (shares[1] == shares[2])
    assert ties
