"""What lesson 4 shows and says, against scikit-learn and sums done from the digits on screen."""

from itertools import product

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.metrics.pairwise import rbf_kernel

from rbf_core.data import datasets
from rbf_ui.lessons.least_squares import LAB
from rbf_ui.player.scene import Cells, Labels, Marks, Rings
from tests.lessons.course import Trial, figures
from tests.lessons.reading import (
    assert_program_agrees,
    gesture,
    numbers_in,
    panel,
    picture,
    rows_of,
)

CORNERS, T = np.array([[0, 0], [1, 1], [0, 1], [1, 0]]), np.array([0, 0, 1, 1])


def layers(plot, kind):
    return [layer for layer in plot.over if isinstance(layer, kind)]


def oracle(drawn, X, y):
    """scikit-learn's fit for the centers on the map, with a column for every class."""
    centers = [handle.at for handle in panel(drawn, "map").handles if handle.name != "query"]
    G = rbf_kernel(X, centers, gamma=0.5 / drawn.figures[0].width ** 2)
    targets = np.eye(y.max() + 1)[y]
    scores = LinearRegression().fit(G, targets).predict(G)
    return G, scores, ((scores - targets) ** 2).sum(axis=1).mean()


@pytest.mark.parametrize("name", ["moons", "spiral", "blobs5", "items28", "iris"])
def test_g_the_scores_the_targets_and_the_mse_are_those_of_scikit_learn(name):
    data, drawn = datasets.load(name), picture(LAB, data=name)
    G, scores, error = oracle(drawn, data.X, data.y)
    shown, *columns = (cells.values for cells in layers(panel(drawn, "design"), Cells))
    order = sorted(range(len(G)), key=lambda i: (data.y[i], data.X[i, 0]))
    outputs = len(columns) // 2
    np.testing.assert_allclose(shown, np.column_stack([G, np.ones(len(G))])[order], atol=1e-9)
    np.testing.assert_allclose(np.hstack(columns[:outputs]), scores[order, -outputs:], atol=1e-6)
    assert (np.hstack(columns[outputs:]) == np.eye(scores.shape[1])[data.y[order], -outputs:]).all()
    assert drawn.figures[0].mse == pytest.approx(error)
    assert drawn.figures[0].accuracy == (scores.argmax(axis=1) == data.y).mean()
    assert f"MSE of {error:.3g}" in drawn.sentence


def test_the_rows_of_g_stay_in_place_when_a_center_is_dragged():
    before = LAB.form.resolve({"heuristic": False})
    after = LAB.react(before, gesture("placed", (0.9, 0.9), 2))
    old, new = (layers(panel(LAB.draw(it), "design"), Cells)[0] for it in (before, after))
    assert old.rows == new.rows
    assert np.flatnonzero(np.abs(old.values - new.values).max(axis=0) > 0.01).tolist() == [2]


@pytest.mark.parametrize("name", ["moons", "blobs3"])
def test_a_click_on_a_point_works_its_row_out(name):
    data, start = datasets.load(name), LAB.form.resolve({"data": name})
    _, scores, _ = oracle(LAB.draw(start), data.X, data.y)
    for i in range(0, len(data.y), 15):
        table = panel(LAB.draw(LAB.react(start, gesture("click", data.X[i]))), "row")
        *terms, score, target = rows_of(table).values()
        column = 1 if name == "moons" else scores[i].argmax()
        for _, phi, weight, share in terms[:3]:
            assert share == pytest.approx(phi * weight, abs=3e-3)
        assert sum(term[-1] for term in terms) == pytest.approx(score[0], abs=3e-3)
        assert score[0] == pytest.approx(scores[i, column], abs=6e-4)
        assert target[0] == (data.y[i] == column)
    assert "target" not in rows_of(panel(picture(LAB, data=name, query=[(1.05, 1.05)]), "row"))


def test_test_points_show_only_when_asked_for():
    hidden, shown = (picture(LAB, tests=tests) for tests in (False, True))
    counts = [sum(len(t["x"]) for t in panel(it, "map").figure["data"]) for it in (hidden, shown)]
    assert counts == [150, 300]
    assert ["test points" in it.sentence for it in (hidden, shown)] == [False, True]


def test_xor_is_written_out_whole_with_haykins_weights():
    *rows, weights = rows_of(panel(picture(LAB, view="xor"), "numbers")).values()
    table = np.array(rows)
    assert weights.tolist() == [-2.5027, -2.5027, 2.8413]
    np.testing.assert_allclose(table[:, :2], rbf_kernel(CORNERS, CORNERS[:2], gamma=1), atol=5e-5)
    np.testing.assert_allclose(table[:, :3] @ weights, table[:, 3], atol=5e-4)
    assert table[:, 4].tolist() == T.tolist()


@pytest.mark.parametrize("pair", [[(0, 0.5), (1, 0.5)], [(0.5, 0), (0.5, 1)], [(0.5, 0.5)] * 2])
def test_xor_points_that_coincide_both_show_and_the_reason_is_given(pair):
    drawn = picture(LAB, view="xor", pair=pair)
    assert drawn.sentence.startswith("2 of the 4 points are right (50%). Points of different")
    features = panel(drawn, "features")
    assert all(layer.apart for layer in layers(features, Marks | Labels))
    assert len(layers(features, Marks)[0].x) == 4


def test_no_line_gets_all_of_xor_and_cutting_off_a_corner_gets_three():
    rng = np.random.default_rng(0)
    lines = [*rng.uniform(-0.4, 1.4, (100, 2, 2)), *product(CORNERS, repeat=2)]
    assert max(Trial("least_squares/line", line=it).figures.right for it in lines) == 3
    for x, y in CORNERS:
        assert Trial("least_squares/line", line=[(x, 0.5), (0.5, y)]).verdict().met


def test_centers_near_the_blue_points_separate_xor():
    rng = np.random.default_rng(0)
    for _ in range(30):
        pair = rng.permutation(CORNERS[:2]) + rng.uniform(-0.15, 0.15, (2, 2))
        assert Trial("least_squares/features", pair=pair).verdict().met


def test_the_entry_is_the_one_that_the_task_names_and_one_column_changes():
    start, moved = Trial("least_squares/matrix"), Trial("least_squares/matrix", pair=CORNERS[::2])
    old, new = (layers(panel(it.picture, "matrix"), Labels)[0].texts for it in (start, moved))
    assert (old[3 * 2 + 1], new[3 * 2 + 1]) == (f"{np.exp(-1 / 0.5):.2f}", "1.00")
    assert {at % 3 for at in range(12) if old[at] != new[at]} == {1}
    assert not Trial("least_squares/matrix", pair=[(0, 1), (1, 1)]).verdict().met


@pytest.mark.parametrize("start", [(0.5, 0), (-3, -3), (3, 3), (-3, 3), (3, -3), (-1.3, 1.6)])
def test_following_the_hints_leads_to_good_weights(start):
    moves = {"Lower w": (-1, 0), "Raise w": (1, 0), "Lower b": (0, -1), "Raise b": (0, 1)}
    G, (w, b) = rbf_kernel(CORNERS, CORNERS[:2], gamma=2), start
    for _ in range(120):
        trial = Trial("least_squares/misses", weight=w, bias=b)
        assert trial.figures.squared_misses == pytest.approx(((G @ [w, w] + b - T) ** 2).sum())
        if (verdict := trial.verdict()).met:
            break
        (move,) = (it for words, it in moves.items() if words in verdict.say)
        w, b = np.round(np.add((w, b), 0.1 * np.array(move)), 1)
    assert verdict.met


def test_the_pseudo_inverse_on_screen_gives_the_least_squares_weights():
    trial = Trial("least_squares/inverse")
    boxes = [
        it.texts for it in layers(panel(trial.picture, "solution"), Labels) if len(it.texts) > 1
    ]
    G, inverse = (np.array([numbers_in(it)[0] for it in boxes[at]]) for at in (0, 3))
    G, inverse = G.reshape(4, 3), inverse.reshape(3, 4)
    np.testing.assert_allclose(inverse, np.linalg.inv(G.T @ G) @ G.T, atol=0.03)
    W = inverse @ T
    assert boxes[-1] == ["?", *(f"{w:.2f}".replace("-", "−") for w in W[1:])]
    assert trial.verdict(f"{W[0]:.2f}").met
    assert not trial.verdict(f"{inverse[0].sum():.2f}").met
    lowest = oracle(trial.picture, CORNERS, T)[2] * 2  # four points, each counted twice
    assert trial.figures.squared_misses == pytest.approx(lowest)
    assert lowest > 0.02, "the step says that the equations cannot all be met"


def test_more_units_reach_the_accuracy_and_the_formula_of_the_mse_holds():
    trials = [Trial("least_squares/moons", k=k) for k in range(1, 41)]
    met = [trial.verdict().met for trial in trials]
    assert met == sorted(met)
    assert all(abs(trial.figures.accuracy - 0.92) > 0.01 for trial in trials)
    for found in (trial.figures for trial in trials):
        assert found.mse == pytest.approx(2 * found.squared_misses / found.points)


def test_the_thickest_orange_circle_holds_a_score_above_one():
    start = Trial("least_squares/votes")
    (rings,) = layers(panel(start.picture, "votes"), Rings)
    weights = [row[-1] for row in rows_of(panel(start.picture, "numbers")).values()][:-1]
    assert (rings.color == (np.array(weights) > 0)).all()
    j = np.argmax(rings.width * rings.color)
    for x, y in ((0, 0), (0.02, 0), (-0.02, 0), (0, 0.02), (0, -0.02)):
        at = rings.x[j] + x, rings.y[j] + y
        assert Trial("least_squares/votes", query=[at]).figures.score > 1.03


def test_the_literal_inverse_fails_silently_where_the_notes_say():
    usual, wide = (
        figures("least_squares"),
        figures("least_squares", k=15, heuristic=False, sigma=10),
    )
    assert usual.literal_mse == pytest.approx(usual.mse)
    assert wide.literal_mse is None or wide.literal_mse > 1.2 * wide.mse


@pytest.mark.parametrize("batch", [1, 20, 150])
def test_sgd_ends_just_above_least_squares_on_the_same_scale(batch):
    found = figures("least_squares", view="descent", batch=batch, epochs=2000, lr=0.005 * batch)
    assert found.mse <= found.sgd_mse < 1.1 * found.mse


def test_the_svm_picks_more_points_than_there_are_centers():
    found = figures("least_squares", view="svm")
    assert 3 * found.units < found.support_vectors < found.points


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"view": "xor"},
        {"view": "xor", "pair": [(0, 0.5), (1, 0.5)]},
        {"view": "descent", "data": "blobs3", "batch": 5},
        {"view": "descent", "lr": 100},
        {"k": 2, "placed": [(0.1, 0.2), (0.7, 0.7)], "heuristic": False},
        {"data": "items28", "k": 40, "heuristic": False, "sigma": 0.05},
        {"heuristic": False, "sigma": 0.01},
        {"k": 1},
    ],
)
def test_the_program_prints_the_figures(settings):
    assert_program_agrees(LAB, **settings)
