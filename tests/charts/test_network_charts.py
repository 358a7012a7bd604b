"""The network's pictures and tables, held to numbers that are worked out elsewhere."""

import numpy as np
import pytest

from rbf_core.data import datasets
from rbf_core.data.datasets import Dataset
from rbf_core.fast.grid import Grid
from rbf_core.network import History, Network, Units
from rbf_core.recipe import Recipe
from rbf_core.training import train
from rbf_ui.charts import activations, learning, maps, network, values, worked
from rbf_ui.charts.basics import BLUE, GRAY, ORANGE, Axis, line, plot
from rbf_ui.player.packing import pack
from rbf_ui.player.scene import Links, Scene, Tiles

MOONS = datasets.load("moons", 0.2, 0)
CENTERS = np.array([[0.2, 0.2], [0.5, 0.8], [0.8, 0.3]])


def trained(data=MOONS, **recipe):
    return train(data.X, data.y, len(data.classes), Recipe(random_state=0, **recipe))


def numbers(row):
    texts = (cell if isinstance(cell, str) else cell[-1] for cell in row[1:])
    return [float(text.replace("−", "-")) for text in texts if text]


def test_the_worked_sum_is_the_published_forward_pass():
    centers = np.array([[-3, -3.5, -3.8], [-1, -1.5, -1.8], [2, 2.5, 2.8], [4, 4.5, 4.8]])
    units = Units(centers, np.array([[2.22], [3.33], [4.44], [5.55]]))
    weights = np.array([[5, -5.1], [-5.2, 5.3], [-5.4, 5.5], [5.6, -5.7]])
    model = Network(units, weights, np.array([7, 7.1]), softmax=True)
    table = worked.sum_table(model, (1, -2, 3), ("no", "yes"), digits=4)
    phi = {unit: numbers(row)[1] for unit, row in zip(table.items, table.rows, strict=False)}
    assert phi == {0: 0.0014, 1: 0.2921, 2: 0.5828, 3: 0.4129}
    assert numbers(table.rows[-1]) == [0.0079, 0.9921]
    assert table.note == ["The largest score wins: yes."]


@pytest.mark.parametrize("solver", ["lstsq", "adam"])
def test_the_worked_sum_adds_up_as_it_is_written(solver):
    history = trained(n_centers=15, sigma=0.12, solver=solver, epochs=10)
    table = worked.sum_table(history, (0.4, 0.5), MOONS.classes, most=4)
    *units, others, bias, score = map(numbers, table.rows[:7])
    assert table.rows[4][0] == "11 others"
    for _, phi, weight, product, *_ in units:
        assert phi * weight == pytest.approx(product, abs=0.001 * (1 + abs(weight)))
    assert sum(row[3] for row in units) + others[0] + bias[0] == pytest.approx(score[0], abs=0.004)
    assert score == pytest.approx(history[-1].scores(np.array([[0.4, 0.5]]))[0], abs=0.001)


@pytest.mark.parametrize(
    ("weights", "classes", "colors"),
    [
        ([[1, -1], [-3, 3], [0, 0]], "AB", [BLUE, ORANGE, GRAY]),
        ([[-1], [3], [0]], "AB", [BLUE, ORANGE, GRAY]),  # a lone output scores the second class
        ([[-1], [3], [0]], "", [ORANGE, BLUE, GRAY]),  # as the bumps under a curve
    ],
)
def test_circles_show_their_votes_and_their_own_widths(weights, classes, colors):
    units = Units(CENTERS, np.array([[0.1], [0.2], [0.3]]))
    model = Network(units, np.array(weights, float), np.zeros(len(weights[0])))
    rings = maps.circles(model, classes=tuple(classes))[0]
    assert [rings.colors[pick] for pick in rings.color] == colors
    assert rings.width[2] < rings.width[0] < rings.width[1]
    assert rings.rx.tolist() == rings.ry.tolist() == [0.1, 0.2, 0.3]


def test_units_that_a_frame_lacks_are_hidden():
    models = [Network(Units(CENTERS[:k], 0.1), np.ones((k, 1)), np.ones(1)) for k in (1, 3)]
    layers = [*maps.circles(models, False), *network.diagram(models, blend=False).under[:2]]
    for layer in layers:
        assert (layer.color.frames.reshape(2, 3) >= 0).tolist() == [[1, 0, 0], [1, 1, 1]]


@pytest.mark.parametrize("count", [1, 2, 8, 9, 15, 60, 150])
@pytest.mark.parametrize(("inputs", "outputs"), [(1, 1), (2, 1), (2, 5)])
def test_a_diagram_has_each_weight_and_no_two_thumbnails_overlap(count, inputs, outputs):
    rng = np.random.default_rng(count)
    units = Units(rng.random((count, inputs)), 0.1, normalized=count == 8)
    weights = rng.normal(size=(4, count, outputs))
    run = History(np.arange(4), (units,), weights, np.ones((4, outputs)))
    panel = network.diagram(run, classes=tuple("ABCDE") if outputs > 1 else ())
    tiles = next(layer for layer in panel.over if isinstance(layer, Tiles))
    apart = [
        np.abs(at[:, None] - at) >= room
        for at, room in zip((tiles.x, tiles.y), tiles.room, strict=True)
    ]
    assert (apart[0] | apart[1] | np.eye(count, dtype=bool)).all()
    assert tiles.room[1] / 2 <= tiles.y.min() <= tiles.y.max() <= 1 - tiles.room[1] / 2
    links = panel.under[1]
    assert isinstance(links, Links)
    assert np.array_equal(links.weight.frames, weights)
    assert np.array_equal(links.y[:, 0], tiles.y[links.items])
    assert pack(Scene({"net": panel}, ["net"], ""))


def test_a_value_map_runs_through_its_scale_with_the_output():
    model = Network(Units(CENTERS, 0.2), np.array([[2.0], [-1], [0.5]]), np.array([0.25]))
    levels = values.value_surface([model, model], -1, 3, blend=False).levels.frames
    truth = model.scores(maps.GRID.points).reshape(levels.shape[1:])
    assert np.abs(levels[1] / 255 * 4 - 1 - truth).max() < 0.01


def test_bars_and_columns_belong_to_their_units():
    G = Units(CENTERS, 0.2)(MOONS.X[:5])
    bars, cells = activations.bars(G[0]), activations.matrix(np.c_[G, np.ones(5)], bias=True)
    assert (bars.x - bars.items).tolist() == [1, 1, 1]
    assert cells.columns == ["unit 1", "unit 2", "unit 3", "bias"]
    assert cells.box[:2] == (0.5, 4.5)


def test_test_points_wait_to_be_asked_for_and_covered_points_show():
    counts = [sum(len(it["x"]) for it in maps.class_points(MOONS, *test)) for test in ([], [True])]
    assert counts == [150, 300]
    X = np.array([[0.5, 0.5], [0.1, 0.1], [0.5, 0.5]])
    under, over = maps.class_points(Dataset(X, np.array([0, 0, 1]), X[:0], X[:0, 0], ("A", "B")))
    assert under["marker"]["size"][0] > 1.5 * over["marker"]["size"]
    assert under["marker"]["size"][1] == over["marker"]["size"]


def test_one_output_and_two_are_on_one_scale_of_mse():
    units, steps = (Units(CENTERS, 0.2),), np.arange(1)
    lone = History(steps, units, np.zeros((1, 3, 1)), np.full((1, 1), 0.5))
    pair = History(steps, units, np.zeros((1, 3, 2)), np.zeros((1, 2)), softmax=True)
    assert [learning.Curves.of(run, MOONS).mse["train"][0] for run in (lone, pair)] == [0.5, 0.5]


def test_the_first_epochs_get_room_and_traces_follow_the_axis():
    x = learning.step_axis([0, 1, 2000])
    panel = plot("", "", x, Axis("y", 0, 1), [line("a", [0, 1, 2000], [1, 0, 0])])
    trace, axis = panel.figure["data"][0], panel.figure["layout"]["xaxis"]
    assert trace["x"][1] > 0.08 * axis["range"][1]
    assert trace["x"][2] == axis["range"][1] == axis["tickvals"][-1]
    assert (trace["customdata"][2], axis["ticktext"][-1]) == (2000, "2,000")


def test_the_accuracy_axis_starts_just_under_the_curves():
    curves = learning.Curves({}, {"train": np.array([0.72, 0.9]), "test": np.array([0.75, 0.8])})
    assert learning.accuracy_axis(curves).low == 0.7


@pytest.mark.parametrize("count", [1, 2, 5, 15, 40])
@pytest.mark.parametrize("sigma", [0.005, 0.03, 0.12, 1, 10])
def test_a_warning_about_the_width_is_true(count, sigma):
    model = trained(n_centers=count, sigma=sigma, solver="lstsq", alpha=0)[-1]
    warning = learning.width_warning(model, MOONS)
    nearest = np.linalg.norm(MOONS.X[:, None] - model.units.centers, axis=2).min(axis=1)
    silent = nearest > sigma * np.sqrt(2 * np.log(100))
    assert ("no unit fires" in warning) == (silent.mean() > 0.3)
    assert count > 1 or "σ" not in warning
    assert sigma < 0.12 or "so small" not in warning
    if "the bias alone" in warning:
        assert (model.classify(MOONS.X[silent]) == (model.bias > 0.5)).mean() >= 0.9
    if "nearly identical" in warning:
        assert np.ptp(model.units(MOONS.X), axis=1).max() < 0.2


@pytest.mark.parametrize("name", ["moons", "blobs3"])
@pytest.mark.parametrize("solver", ["lstsq", "adam"])
def test_a_surface_has_the_class_that_the_network_gives(name, solver):
    history = trained(datasets.load(name, 0.2, 0), n_centers=9, sigma=0.15, solver=solver)
    lags = maps.history_surface(history).lags.frames[-1]
    drawn = lags[0] > 128 if len(lags) == 1 else lags.argmin(axis=0)
    truth = history[-1].classify(Grid(len(drawn)).points)
    assert (drawn.ravel() == truth).mean() > 0.998


@pytest.mark.parametrize("kind", [{}, {"basis": "inverse_multiquadric"}, {"normalized": True}])
def test_the_legend_names_the_answer_on_a_circle_only_where_it_holds(kind):
    units = Units(CENTERS, 0.3, **kind)
    on_circle = units(CENTERS[:1] + np.array([0.3, 0]))[0, 0]
    for run in ([units], Network(units, np.ones((3, 1)), np.zeros(1))):
        said = "φ = 0.61" in maps.circle_keys(maps.circles(run))[-1].text
        assert said == (round(on_circle, 2) == 0.61)
