"""Each challenge has the intended answer, and each claim in the lessons' text holds."""

from importlib import import_module

import numpy as np
import pytest

from rbf_core import units
from rbf_core.applications import dimensions, forecasting
from rbf_core.data import datasets
from rbf_core.network import Units
from rbf_ui.lessons import bank, least_squares, width
from tests.app.support import checked, control, open_page, scene, sentence

ANSWERS = {
    "neuron": ["About a seventh", "A much wider one", "Worse than a smaller K"],
    "fields": ["Nearly the same", "Less than half", "They all stay nearly silent"],
    "kmeans": ["No, k-means gets stuck", "No, never", "About half"],
    "least_squares": [
        "No, it does worse, with no warning",
        "Two",
        "On more points, which it picks itself",
    ],
    "training": ["No", "Far worse", "They grow several times larger"],
    "width": [
        "No, they fail on those too",
        "No, it still fits",
        "No, validation finds a much better one",
    ],
    "bank": ["About the same", "Yes, the AUC drops", "Yes, it falls to near guessing"],
    "forecast": ["Many times worse", "Hardly better", "The linear autoregression"],
    "anomalies": ["No, it passes", "Far more", "Nearly all would be false alarms"],
}


def facts(slug, **settings):
    lab = import_module(f"rbf_ui.lessons.{slug}").LAB
    return lab.draw(lab.form.resolve(settings)).facts


@pytest.mark.parametrize(("slug", "number"), [(slug, n) for slug in ANSWERS for n in range(3)])
def test_each_challenge_can_be_solved(slug, number):
    app, key = open_page(f"/{slug}?seed=5"), f"{slug}.challenge{number}"
    assert app.button(f"{key}.load").disabled
    app.radio(key).set_value(ANSWERS[slug][number]).run()
    checked(app.button(f"{key}.load").click().run())
    assert [box.value[:10] for box in (*app.success, *app.warning)] == ["**Right.**"], app.warning[
        0
    ].value


def test_the_place_of_an_option_does_not_give_the_answer_away():
    last = [
        challenge.listed[-1] == answer
        for slug, answers in ANSWERS.items()
        for challenge, answer in zip(
            import_module(f"rbf_ui.lessons.{slug}").LAB.challenges, answers, strict=True
        )
    ]
    assert 1 / 3 <= np.mean(last) <= 2 / 3


def test_a_wrong_guess_is_corrected_and_the_verdict_goes_with_its_settings():
    app = open_page("/fields")
    app.radio("fields.challenge0").set_value("Still very different").run()
    app.button("fields.challenge0.load").click().run()
    assert "The answer: Nearly the same" in app.warning[0].value
    assert not control(app, "K").set_value(5).run().warning


def test_neuron_claims():
    answers = Units(np.zeros((1, 1)), 1.0)(np.array([[0], [1], [3.0]]))[:, 0]
    assert answers.round(2).tolist() == [1, 0.61, 0.01]
    assert facts("neuron", view="sum", solved=True)["train"] < facts("neuron", view="sum")["train"]
    errors = [facts("neuron", view="sum", k=k, noise=0)["test"] for k in (4, 10, 20)]
    assert errors == sorted(errors, reverse=True)
    assert facts("neuron", view="sum", k=30)["train"] < 1e-6
    data = datasets.load("motorcycle")
    means = np.array([data.y[data.X[:, 0] == x].mean() for x in data.X[:, 0]])
    full = facts("neuron", view="sum", data="motorcycle", k=94, sigma=0.005)
    assert full["train"] == pytest.approx(np.sqrt(np.mean((means - data.y) ** 2)), rel=1e-3)


def test_fields_claims():
    found = facts("fields")
    assert found["AB"] > 0.9 > 0.05 > found["AC"]
    assert found["covered"] > 0.9


def test_kmeans_claims():
    d, k = 0.8, 7
    s = d / np.sqrt(2 * k)
    assert units.sigma_from_equation(s) == pytest.approx(d / (2 * np.sqrt(k)))
    assert units.sigma_from_program(s) == pytest.approx(d / np.sqrt(k))
    runs = [facts("kmeans", restart=seed) for seed in range(8)]
    assert {run["inertia"] > 1.15 * run["best"] for run in runs} == {True, False}
    assert facts("kmeans")["sigma"] == pytest.approx(0.2, abs=0.01)


@pytest.mark.parametrize("batch", [1, 20, 150])
def test_least_squares_claims(batch):
    found = facts("least_squares", view="descent", batch=batch, epochs=2000, lr=0.005 * batch)
    assert found["error"] <= found["sgd"] < 1.1 * found["error"]
    fit = least_squares.Fit(least_squares.FORM.resolve({}), datasets.load("moons"))
    scores = fit.network.scores(fit.data.X)
    assert scores.min() < 0
    assert scores.max() > 1


def test_training_claims_and_worked_numbers():
    assert facts("training")["size"] < 5
    panels = scene(open_page("/training"))["panels"]

    def last(table):
        rows = panels[table]["rows"]
        return {
            row[0]: np.array([float(cell[-1].replace("−", "-")) for cell in row[-3:]])
            for row in rows
        }

    trace, unit_rows = last("trace"), panels["trace"]["rows"][:15]
    distances, phi = (np.array([float(row[at]) for row in unit_rows]) for at in (1, 2))
    np.testing.assert_allclose(phi, np.exp(-(distances**2) / 0.02), atol=1e-3)
    score = phi @ np.array([trace[row[0]] for row in unit_rows]) + trace["+ bias"]
    np.testing.assert_allclose(trace["softmax"], np.exp(score) / np.exp(score).sum(), atol=1e-3)
    t, o, g, _, _, bias, new_bias = last("update").values()
    np.testing.assert_allclose(g, 0.005 * (o - t) * o * (1 - o), atol=2e-6)
    np.testing.assert_allclose(new_bias, bias - g, atol=2e-6)
    assert [row[0] for row in panels["progress"]["rows"]] == [f"{n:,}" for n in range(0, 1001, 100)]


def test_width_claims():
    assert facts("width", k=150)["train"][width.NARROW] == 0
    for solver in ("ridge", "sgd"):
        assert sentence(open_page(f"/width?solver={solver}&sigma=3")).startswith("Blurred")


def test_bank_claims():
    steps = {step: facts("bank", step=step) for step in bank.STEPS}
    assert 0.88 <= steps["published"]["accuracy"] < 0.89
    aucs = [steps[step]["auc"] for step in ("published", "bias", "onehot", "centers", "sigma")]
    assert aucs == sorted(aucs)
    assert steps["honest"]["auc"] < steps["trained"]["auc"] - 0.1
    clean, noisy = (dimensions.contest(dimensions.noisy_xor(count)) for count in (0, 40))
    assert abs(clean["common"] - clean["trained"]) < 0.02
    assert min(noisy["trained"], noisy["mlp"]) > noisy["common"] + 0.25
    assert "says 50% for each class. The MLP says over 99.9%" in sentence(
        open_page("/bank?view=far")
    )


def test_forecast_claims():
    series = forecasting.sunspots()
    assert series.values[series.split :].max() > series.values[: series.split].max()
    found = facts("forecast")
    assert found["step"] < 0.1 * min(found["linear"], found["same"])


def test_anomaly_claims():
    low, high = (facts("anomalies", threshold=threshold) for threshold in (0, 20))
    assert high["recall"] > low["recall"]
    assert high["precision"] < low["precision"]
    assert facts("anomalies", point=((0.37, 0.61),))["flagged"]
