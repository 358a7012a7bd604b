"""What lesson 3 shows and says, against scikit-learn's k-means."""

import re

import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist
from sklearn.cluster import KMeans

from rbf_core import units
from rbf_core.data import datasets
from rbf_ui.controls.common import PLANE_SETS
from rbf_ui.lessons.kmeans import LAB
from rbf_ui.lessons.kmeans.run import starting_centers
from tests.lessons.course import Trial, figures
from tests.lessons.reading import assert_program_agrees, gesture, panel, picture, rows_of

CROWDED = [(0, 0), (0.02, 0), (0, 0.02), (0.03, 0.03), (0.5, 0.5)]


def clumps(name, noise=0.2):
    data = datasets.load(name, noise)
    return np.array([data.X[data.y == label].mean(axis=0) for label in np.unique(data.y)])


def centers_at(drawn, frame):
    return np.array([row[:2] for row in rows_of(panel(drawn, "centers"), frame).values()])


@pytest.mark.parametrize("data", ["blobs5", "moons", "spiral", "ripley"])
@pytest.mark.parametrize("k", [2, 5, 12])
def test_the_table_ends_where_scikit_learn_does(data, k):
    settings = LAB.form.resolve({"data": data, "k": k})
    drawn, start = LAB.draw(settings), starting_centers(settings)
    oracle = KMeans(k, init=start, n_init=1, tol=0).fit(datasets.load(data).X)
    table, centers = np.array([*rows_of(panel(drawn, "centers")).values()]), oracle.cluster_centers_
    np.testing.assert_allclose(table[:, :2], centers, atol=6e-4)
    assert table[:, 2].tolist() == np.bincount(oracle.labels_).tolist()
    assert (table[:, 3] - 1).tolist() == cdist(centers, centers).argmax(axis=1).tolist()
    np.testing.assert_allclose(table[:, 4], cdist(centers, centers).max(axis=1), atol=6e-4)
    assert drawn.figures[0].inertia == pytest.approx(oracle.inertia_)
    assert drawn.figures[0].sigma == pytest.approx(pdist(centers).max() / np.sqrt(2 * k))


@pytest.mark.parametrize("data", PLANE_SETS)
def test_no_step_raises_the_inertia(data):
    for start in ((), CROWDED):
        said = " ".join(picture(LAB, data=data, k=7, start=start).sentence)
        values = [float(it) for it in re.findall(r"inertia is ([\d.]+)\.", said)]
        assert len(values) >= 3
        assert values == sorted(values, reverse=True)


@pytest.mark.parametrize("start", [CROWDED, [(1.06, 1.06), (0.8, 0.7)], ()])
def test_a_move_says_which_centers_have_no_points_and_where_they_go(start):
    drawn, X, empties = picture(LAB, start=start), datasets.load("blobs5").X, 0
    for frame, label in enumerate(drawn.timeline.labels):
        if not label.endswith("move"):
            continue
        before, after = centers_at(drawn, frame - 1), centers_at(drawn, frame)
        owners = cdist(X, before).argmin(axis=1)
        empty = [j for j in range(len(before)) if j not in owners]
        named = re.search(r"Centers? (.*) ha(?:s|ve) none", drawn.sentence[frame])
        assert [int(it) - 1 for it in re.findall(r"\d+", named[1] if named else "")] == empty
        assert ("each center goes to the mean" in drawn.sentence[frame]) == (not empty)
        placed = [after[j] for j in np.unique(owners)]
        for j in empty:
            np.testing.assert_allclose(
                after[j], X[cdist(X, placed).min(axis=1).argmax()], atol=1e-3
            )
            placed.append(after[j])
        empties += len(empty)
    assert bool(empties) == bool(start)


def test_a_bad_start_is_called_bad_and_a_good_one_is_not():
    lowest = KMeans(5, n_init=20, random_state=0).fit(datasets.load("blobs5").X).inertia_
    drawn = [picture(LAB, restart=restart) for restart in range(8)]
    called_bad = ["ends badly" in it.sentence[-1] for it in drawn]
    assert called_bad == [it.figures[0].inertia > 1.4 * lowest for it in drawn]
    assert set(called_bad) == {True, False}


def test_one_center_has_no_span_and_more_centers_are_narrower():
    assert "falls back on the data's spread" in picture(LAB, k=1).sentence[-1]
    assert "Raise K" in Trial("kmeans/width", k=1).verdict("0").say
    widths = [figures("kmeans", k=k).sigma for k in (2, 5, 10, 20)]
    assert all(np.diff(widths) < 0)


def test_our_width_lies_between_those_of_the_published_recipe():
    d, k = 0.8, 7
    s = d / np.sqrt(2 * k)
    assert units.sigma_from_equation(s) == pytest.approx(d / (2 * np.sqrt(k)))
    assert units.sigma_from_program(s) == pytest.approx(d / np.sqrt(k))


def test_a_center_near_the_middle_of_each_clump_is_good_enough():
    rng, X = np.random.default_rng(0), datasets.load("blobs3").X
    for _ in range(20):
        trial = Trial("kmeans/place", start=clumps("blobs3") + rng.uniform(-0.04, 0.04, (3, 2)))
        assert trial.verdict().met
        inertia = (cdist(X, trial.settings.start).min(axis=1) ** 2).sum()
        assert rows_of(panel(trial.picture, "shares"))["All"][1] == pytest.approx(
            inertia, abs=0.006
        )


def test_the_mean_can_be_worked_out_from_the_table():
    trial = Trial("kmeans/move")
    points = np.array([*rows_of(panel(trial.picture, "points")).values()])
    assert 3 <= len(points) <= 6
    assert trial.verdict(f"{points[:, 1].mean():.2f}").met
    assert "other column" in trial.verdict(f"{points[:, 0].mean():.2f}").say
    assert "divide by the number" in trial.verdict(f"{points[:, 1].sum():.2f}").say
    assert trial.figures.switched > 0


def test_the_count_is_in_the_sentence_of_the_frame_that_the_task_names():
    trial, X = Trial("kmeans/repeat"), datasets.load("blobs3").X
    frame = trial.picture.timeline.labels.index("Round 2: assign")
    first, second = (cdist(X, centers_at(trial.picture, at)).argmin(axis=1) for at in (0, frame))
    count = (first != second).sum()
    assert f"{count} points found a new nearest center" in trial.picture.sentence[frame]
    assert trial.verdict(str(count)).met
    assert not trial.verdict(str(count + 1)).met


def test_the_hinted_start_gets_stuck_with_an_unsteady_hand():
    right, top, left, *lowest = clumps("blobs5", noise=0)
    rng = np.random.default_rng(0)
    for lone in 15 * [lowest[0], np.mean(lowest, axis=0)]:
        hinted = np.array([top, top, left, right, lone])
        trial = Trial("kmeans/stuck", start=hinted + rng.uniform(-0.05, 0.05, (5, 2)))
        assert trial.verdict().met
        assert trial.figures.times_best > 1.5
    assert Trial("kmeans/stuck").figures.times_best < 1.01


def test_the_width_can_be_worked_out_for_any_k():
    for k in range(2, 21):
        trial = Trial("kmeans/width", k=k)
        d = round(trial.figures.span, 3)
        assert trial.verdict(f"{d / np.sqrt(2 * k):.3f}").met
        assert not trial.verdict(f"{d / (2 * k):.3f}").met


def test_a_drag_or_a_click_changes_the_run_but_not_its_story():
    before = LAB.form.resolve({"k": 2, "start": [(0.1, 0.1), (0.9, 0.9)]})
    dragged = LAB.react(before, gesture("start", (0.7, 0.7), 0))
    clicked = LAB.react(before, gesture("click", (0.7, 0.7)))
    assert (dragged.start[0], clicked.start[1]) == ((0.7, 0.7), (0.7, 0.7))
    assert len({LAB.draw(it).timeline.story for it in (before, dragged, clicked)}) == 1


@pytest.mark.parametrize(
    "settings", [{}, {"k": 1}, {"start": CROWDED[:3]}, {"data": "items28", "k": 20, "restart": 3}]
)
def test_the_program_prints_the_figures(settings):
    assert_program_agrees(LAB, **settings)
