import random
import re
from dataclasses import replace
from urllib.parse import urlencode

import numpy as np
import pytest

from rbf_core.data import datasets, drawing
from rbf_core.training import train
from rbf_ui.charts.basics import COLORS
from rbf_ui.controls import common
from rbf_ui.course.scenes import scene_of
from rbf_ui.lessons.playground import LAB
from rbf_ui.lessons.playground.run import run_of
from rbf_ui.lessons.playground.settings import FORM, SOLVERS, pin_of
from rbf_ui.player.packing import pack
from rbf_ui.player.scene import Lines
from tests.lessons.course import figures


def scene(**given):
    settings = FORM.resolve(given)
    return scene_of(LAB, settings, LAB.draw(settings))


def last(texts):
    return texts if isinstance(texts, str) else texts[-1]


def pin(**given):
    return pin_of(FORM.resolve(given))


@pytest.mark.parametrize("data", common.PLANE_SETS)
@pytest.mark.parametrize("solver", SOLVERS)
def test_each_set_opens_with_settings_that_learn_it(data, solver):
    found = figures("", data=data, solver=solver)
    assert (found.test_accuracy or found.train_accuracy) >= 0.88


def test_the_first_run_shows_the_usual_case():
    found = LAB.measure(FORM.parse(LAB.first)[0])
    assert found.test_mse > found.train_mse
    assert found.test_accuracy <= found.train_accuracy


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("data", ["moons", "blobs3"])
def test_every_solver_has_one_mse(solver, data):
    run = run_of(FORM.resolve({"solver": solver, "data": data}))
    outputs = run.history[-1].outputs(run.data.X)
    if outputs.shape[1] == 1:
        outputs = np.hstack([1 - outputs, outputs])
    wanted = np.eye(len(run.data.classes))[run.data.y]
    assert run.figures[-1].train_mse == pytest.approx(((outputs - wanted) ** 2).sum() / 150)


def test_kept_centers_give_the_network_that_the_library_trains_afresh():
    rng, settings = random.Random(4), FORM.resolve({"data": "ripley", "epochs": 5})
    options = {
        "k": [3, 9],
        "seed": [0, 1],
        "sigma": [0.1, 0.3],
        "centers": ["kmeans", "random", "greedy"],
        "solver": ["sgd", "adam", "lstsq"],
        "heuristic": [False, True],
    }
    for key in rng.choices(list(options), k=80):
        run = run_of(settings := replace(settings, **{key: rng.choice(options[key])}))
        fresh, shown = train(run.data.X, run.data.y, 2, run.recipe)[-1], run.history[-1]
        np.testing.assert_allclose(shown.scores(run.data.X), fresh.scores(run.data.X), atol=1e-6)


def test_a_surface_is_fitted_and_its_rmse_is_that_of_the_network():
    places = np.array([[0, 0], [0.5, 0.5], [1, 1.0]])
    np.testing.assert_allclose(datasets.franke(places), [0.766421, 0.325762, 0.035870], atol=1e-6)
    run = run_of(FORM.resolve({"data": "franke", "solver": "lstsq", "centers": "greedy"}))
    misses = run.history[-1].scores(run.data.X_test)[:, 0] - run.data.y_test
    assert run.figures[-1].test_rmse == pytest.approx(np.sqrt(np.mean(misses**2)))
    assert run.figures[-1].test_rmse < 0.2 * run.data.y_test.std()


def test_greedy_units_come_one_at_a_time_until_the_goal():
    given = {"solver": "lstsq", "centers": "greedy", "k": 40}
    errors = [it.train_mse for it in LAB.draw(FORM.resolve(given)).figures]
    assert len(errors) == 40
    assert errors == sorted(errors, reverse=True)
    stopped = figures("", **given, goal=0.1)
    assert errors[stopped.units - 1] <= 0.1 < errors[stopped.units - 2]
    assert f"stopped at {stopped.units} units" in scene(**given, goal=0.1).sentence[-1]


@pytest.mark.parametrize("change", [{"seed": 4}, {"noise": 0.5}, {"data": "spiral"}, {"k": 3}])
def test_a_pinned_run_stays_as_it_was(change):
    accuracy = f"{figures('').test_accuracy:.0%}"
    assert f"The pinned run ends at {accuracy} test" in scene(pin=pin(), **change).sentence[-1]


def test_a_pin_that_names_no_data_says_that_it_follows_the_data():
    shown = scene(pin="solver=sgd&k=15&sigma=0.12&seed=0", noise=0.5)
    accuracy = f"{figures('', noise=0.5).test_accuracy:.0%}"
    assert f"trained again on the data on show, ends at {accuracy}" in shown.sentence[-1]


def test_titles_differ_whenever_the_runs_do():
    changes = {"seed": 2, "noise": 0.3, "data": "xor", "solver": "adam", "centers": "random"}
    changes |= {"k": 9, "sigma": 0.2, "lr": 0.1, "epochs": 50, "heuristic": True, "batch": 5}
    changes |= {"neighbors": True, "loss": "squared", "alpha": 1.0, "normalized": True}
    for key, value in (changes | {"basis": "multiquadric"}).items():
        panels = scene(pin=pin(), **{key: value}).panels
        assert f"Pinned: {last(panels['map'].title)}" != panels["pinned"].title, key
    assert "η = 0.02" in scene(pin=pin(), lr=0.1).panels["pinned"].title


def test_a_pinned_curve_is_never_cut_off():
    rng = random.Random(0)

    def model():
        choices = {"solver": list(SOLVERS)[:3], "epochs": [10, 400], "lr": [0.02, 1, 100]}
        choices |= {"k": [3, 25], "loss": ["published", "squared"]}
        return {key: rng.choice(values) for key, values in choices.items()}

    for _ in range(12):
        for name in ("mse", "accuracy"):
            plot = scene(pin=pin(**model()), **model()).panels[name]
            line = [it for it in plot.over if isinstance(it, Lines)][-1]
            assert plot.x.low <= line.x.min() <= line.x.max() <= plot.x.high
            assert plot.y.low <= line.y.min() <= line.y.max() <= plot.y.high


def test_a_diverged_pin_keeps_its_warning():
    assert "Its training diverged" in scene(pin=pin(lr=100, loss="squared")).sentence[-1]


def two_rows(first, second):
    row = np.column_stack([np.linspace(0.1, 0.9, 9), np.full(9, 0.3)])
    return drawing.add(drawing.add((), row, first), row + np.array([0, 0.3]), second)


def test_only_the_classes_that_were_drawn_are_trained():
    apart, together = (figures("", data="drawn", points=two_rows(0, it)) for it in (4, 1))
    assert apart == together
    assert drawing.as_dataset(two_rows(0, 4)).classes == ("class A", "class E")
    plot = scene(data="drawn", points=two_rows(0, 4)).panels["map"]
    of_points = [trace["marker"]["color"] for trace in plot.figure["data"]]
    assert of_points == list(plot.under[0].colors) == [COLORS[0], COLORS[4]]


def test_a_fast_eraser_skips_nothing():
    left = drawing.erase(two_rows(0, 1), np.array([[0.0, 0.31], [1.0, 0.31]]))
    assert left == two_rows(0, 1)[9:]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"data": "items28", "k": 50}, "K is capped at 28"),
        ({"sigma": 0.01}, "σ is so small that no unit fires .* the bias alone decides"),
        ({"k": 1}, r"^(?!.*σ).*With only 1 unit"),
        (
            {"sigma": 10, "solver": "lstsq"},
            r"nearly identical; the largest weight ends at [\d.]+×10",
        ),
        ({"lr": 100, "loss": "squared"}, "^Before training, .* diverged in epoch 1"),
        ({"data": "drawn"}, "no points yet. Add"),
        ({"data": "drawn", "points": ((1, 1, 0),)}, "Add points of a second class"),
    ],
)
def test_awkward_settings_are_explained(given, expected):
    assert re.search(expected, last(scene(**given).sentence))


def test_work_on_a_full_drawing_is_bounded_and_says_so():
    rng = np.random.default_rng(0)
    points = drawing.add(drawing.add((), rng.random((250, 2)), 0), rng.random((250, 2)), 1)
    said = scene(data="drawn", points=points, solver="adam", k=60, epochs=2000).sentence[-1]
    assert "After 1,200 epochs" in said
    assert "Adam gets 1,200 epochs at most" in said


@pytest.mark.parametrize("given", [{"data": "blobs3"}, {"solver": "lstsq"}, {"solver": "kernel"}])
def test_the_surface_that_travels_is_the_networks(given):
    surface = scene(**given).panels["map"].under[0]
    lags = surface.lags.frames[-1]
    winners = lags.argmin(axis=0) if len(lags) > 1 else lags[0] > 128
    ticks = np.linspace(*surface.box[:2], len(winners))
    network = run_of(FORM.resolve(given)).history[-1]
    expected = network.classify(np.array([(x, y) for y in ticks for x in ticks]))
    assert (winners.ravel() == expected).mean() > 0.999


@pytest.mark.parametrize(
    ("given", "kilobytes"),
    [({}, 60), ({"k": 60, "sigma": 0.03}, 100), ({"data": "blobs5", "k": 60, "sigma": 0.03}, 180)],
)
def test_a_scene_is_small(given, kilobytes):
    assert len(pack(scene(**given))) < 1000 * kilobytes


def test_a_pin_holds_no_pin_and_survives_its_link():
    settings = replace(FORM.resolve({}), pin=pin(data="drawn", points=two_rows(0, 1)))
    assert FORM.parse(FORM.link(settings)) == (settings, [])
    assert FORM.parse({"pin": urlencode({"pin": settings.pin, "k": 3})})[0].pin == "k=3"
    assert LAB.private(settings) is not None
