"""Even and greedy centers, a width per unit and kernel smoothing, on textbook exercises."""

import tracemalloc

import numpy as np
import pytest
from scipy.special import softmax
from sklearn.datasets import load_iris
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import OrthogonalMatchingPursuit, Ridge
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.neighbors import KernelDensity

from benchmarks.tables import franke
from rbf_core import InputError, RBFClassifier, RBFRegressor
from rbf_core.data import datasets
from rbf_core.fast.grid import Grid
from rbf_core.fast.least_squares import grow_least_squares
from rbf_core.greedy import greedy_centers
from rbf_core.least_squares import with_bias
from rbf_core.metrics import mean_absolute_error, mse, rmse
from rbf_core.network import Units
from rbf_core.smoothing import kernel_smooth

X = np.arange(63)[:, None] / 10
SINE = np.sin(2 * X[:, 0])
MOONS = datasets.load("moons")


def even_errors(curve, sigma):
    errors = {}
    for k in range(1, 64):
        model = RBFRegressor(k, sigma=sigma, centers="even", alpha=0, fit_intercept=False)
        predicted = model.fit(X, curve(X[:, 0])).predict(X + 0.05)
        errors[k] = mean_absolute_error(predicted, curve(X[:, 0] + 0.05))
    return errors


@pytest.mark.parametrize(("sigma", "fewest"), [(0.5, [8, 13, 20]), (1, [6, 9, 12])])
def test_fewest_even_units_for_the_sine(sigma, fewest):
    errors = even_errors(lambda x: np.sin(2 * x), sigma)
    assert [min(k for k in errors if errors[k] < goal) for goal in (0.1, 0.01, 0.001)] == fewest
    if sigma == 0.5:
        assert [errors[k] for k in fewest] == pytest.approx([0.04619, 0.00951, 0.00091], abs=5e-6)


@pytest.mark.parametrize("sigma", [0.5, 1])
def test_no_number_of_even_units_fits_the_square_wave(sigma):
    assert min(even_errors(lambda x: np.sign(np.sin(2 * x)), sigma).values()) > 0.1


def test_greedy_centers_on_the_sine_one_at_a_time():
    model = RBFRegressor(6, sigma=0.5, centers="greedy", alpha=0).fit(X, SINE)
    assert model.centers_.ravel().tolist() == [0.7, 3.9, 1.2, 2.2, 5.5, 2.7]
    assert (greedy_centers(X, SINE, 0.5, 6) == model.centers_).all()
    growth = grow_least_squares(model.network_.units, X, SINE[:, None], 0, np.arange(1, 7))
    expected = [0.3478, 0.03799, 0.03003, 0.02262, 0.005712, 0.003394]
    assert mse(growth.outputs(X), SINE[:, None]) == pytest.approx(expected, rel=3e-4)


@pytest.mark.parametrize("seed", range(6))
def test_fast_selection_equals_the_plain_search(seed):
    rng = np.random.default_rng(seed)
    inputs, T = rng.random((30, 2 + seed % 3)), rng.normal(size=(30, 1 + seed % 2))
    sigma = (0.1, 0.4, 3)[seed // 2]
    model = RBFRegressor(9, sigma=sigma, centers="greedy", alpha=0).fit(inputs, T)
    assert (model.centers_ == greedy_centers(inputs, T, sigma, 9)).all()


@pytest.mark.parametrize("basis", ["gaussian", "multiquadric", "thin_plate"])
@pytest.mark.parametrize("sigma", [0.05, 0.25])
def test_every_choice_is_the_best_even_when_little_error_is_left(basis, sigma):
    inputs, y = franke(300, seed=2)
    model = RBFRegressor(70, sigma=sigma, centers="greedy", basis=basis).fit(inputs, y)
    G, columns = model.transform(inputs), Units(inputs, sigma, basis)(inputs)
    for k in range(70):
        rest = np.linalg.qr(with_bias(G[:, :k]), mode="complete")[0][:, k + 1 :].T
        outside = rest @ np.column_stack([columns, G[:, k]])
        sizes = (outside**2).sum(axis=0)
        gains = ((rest @ y) @ outside) ** 2 / np.maximum(sizes, 1e-16)
        assert gains[-1] == pytest.approx(gains.max(), rel=1e-4)


@pytest.mark.parametrize("intercept", [False, True])
def test_weighted_selection_equals_a_search_with_sklearn(intercept):
    rng = np.random.default_rng(0)
    inputs, y, weights = rng.random((25, 2)), rng.normal(1, 1, 25), rng.uniform(0.1, 5, 25)
    G, chosen = rbf_kernel(inputs, gamma=8), []

    def fit(i):
        columns = G[:, [*chosen, i]]
        return Ridge(0, fit_intercept=intercept).fit(columns, y, weights).score(columns, y, weights)

    for _ in range(4):
        chosen.append(max(set(range(25)) - set(chosen), key=fit))
    model = RBFRegressor(4, sigma=0.25, centers="greedy", fit_intercept=intercept)
    assert (model.fit(inputs, y, weights).centers_ == inputs[chosen]).all()


@pytest.mark.parametrize(("tol", "k"), [(0.5, 1), (0.031, 3), (0.01, 5), (0.004, 6)])
def test_selection_stops_at_the_error_goal(tol, k):
    assert len(RBFRegressor(sigma=0.5, centers="greedy", tol=tol).fit(X, SINE).centers_) == k
    assert len(greedy_centers(X, SINE, 0.5, 63, tol)) == k


def test_the_goal_for_classes_is_on_the_scale_of_their_mse():
    model = RBFClassifier(sigma=0.15, centers="greedy", tol=0.1).fit(MOONS.X, MOONS.y)
    fewer = RBFClassifier(sigma=0.15, centers=model.centers_[:-1], alpha=0).fit(MOONS.X, MOONS.y)
    assert model.history_.mse[-1] <= 0.1 < fewer.history_.mse[-1]


def test_a_missed_goal_is_reported():
    with pytest.warns(ConvergenceWarning, match="0.038 with 2 centers"):
        RBFRegressor(2, sigma=0.5, centers="greedy", tol=0.001).fit(X, SINE)


@pytest.mark.parametrize("sigma", [1e-9, 10, 1e9])
def test_greedy_gives_k_distinct_centers_at_any_width(sigma):
    model = RBFRegressor(40, sigma=sigma, centers="greedy", alpha=0).fit(X, SINE)
    assert len(np.unique(model.centers_)) == 40
    assert model.history_.mse[-1] <= SINE.var() + 1e-9


def test_greedy_beats_matching_pursuit_and_kmeans_on_franke():
    (inputs, y), (test, truth) = franke(2000, seed=0), franke(2000, seed=1)
    errors = {}
    for centers in ("greedy", "kmeans"):
        model = RBFRegressor(40, sigma=0.12, centers=centers, alpha=0).fit(inputs, y)
        errors[centers] = rmse(model.predict(test), truth)
    gamma = 0.5 / 0.12**2
    rival = OrthogonalMatchingPursuit(n_nonzero_coefs=40).fit(rbf_kernel(inputs, gamma=gamma), y)
    assert errors["greedy"] == pytest.approx(0.007, abs=0.002)
    assert errors["kmeans"] == pytest.approx(0.019, abs=0.006)
    assert errors["greedy"] < rmse(rival.predict(rbf_kernel(test, inputs, gamma)), truth)


def test_haykins_xor():
    model = RBFRegressor(centers=[[1, 1], [0, 0]], sigma=0.5**0.5)
    model.fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])
    assert [*model.weights_[:, 0], *model.bias_] == pytest.approx(
        [-2.5027, -2.5027, 2.8413], abs=5e-5
    )


def test_kernel_smoothing_of_the_sine_near_and_far():
    at, expected = np.array([[0.75], [2], [-1e6], [1e6]]), [0.920834, -0.698617, 0, SINE[-1]]
    model = RBFRegressor(sigma=0.2, solver="kernel").fit(X, SINE)
    assert model.predict(at) == pytest.approx(expected, abs=1e-6)
    assert kernel_smooth(at, X, SINE, 0.2) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("rows", [slice(None), slice(50, None)], ids=["three", "two"])
@pytest.mark.parametrize("weighted", [False, True])
def test_pnn_equals_a_kernel_density_for_each_class(rows, weighted):
    inputs, y = (part[rows] for part in load_iris(return_X_y=True))
    weights = np.random.default_rng(0).uniform(0.1, 2, len(y)) if weighted else np.ones(len(y))
    logs = []
    for own in y == np.unique(y)[:, None]:
        density = KernelDensity(bandwidth=0.5).fit(inputs[own], sample_weight=weights[own])
        logs.append(density.score_samples(inputs + 0.1) + np.log(weights[own].sum()))
    model = RBFClassifier(sigma=0.5, solver="kernel").fit(inputs, y, weights)
    np.testing.assert_allclose(
        model.predict_proba(inputs + 0.1), softmax(logs, axis=0).T, atol=1e-8
    )


@pytest.mark.parametrize("copies", [1, 3])
def test_the_automatic_smoothing_width_is_the_best_by_leave_one_out(copies):
    y = SINE + np.random.default_rng(0).normal(0, 0.3, 63)

    def error(sigma):
        out = np.eye(63, dtype=bool)
        return sum((kernel_smooth(X[o], X[~o], y[~o], sigma)[0] - y[o][0]) ** 2 for o in out)

    model = RBFRegressor(solver="kernel").fit(X.repeat(copies, axis=0), y.repeat(copies))
    assert error(model.sigma_) < 1.02 * min(map(error, np.geomspace(0.01, 3, 40)))


def test_without_noise_the_smoothing_width_still_blends_neighbors():
    assert 0.02 < RBFRegressor(solver="kernel").fit(X, SINE).sigma_ < 0.1


@pytest.mark.parametrize("options", [{"solver": "kernel"}, {"centers": "greedy", "n_centers": 30}])
def test_large_tables_take_bounded_memory(options):
    inputs, y = franke(60_000, seed=0)
    tracemalloc.start()
    score = RBFRegressor(**options).fit(inputs, y).score(inputs[:500], y[:500])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert score > 0.99
    assert peak < 150e6


def test_all_points_interpolate():
    model = RBFRegressor(sigma=0.1, centers="all", alpha=0).fit(np.vstack([X, X]), [*SINE, *SINE])
    assert (model.centers_ == X).all()
    np.testing.assert_allclose(model.predict(X), SINE, atol=1e-9)


def test_widths_per_unit_and_per_feature_are_never_confused():
    def answers(sigma, centers=((0, 0), (1, 1))):
        model = RBFRegressor(centers=centers, sigma=sigma).fit(MOONS.X, MOONS.y)
        return -2 * np.log(model.transform([[2, 3]])[0])

    assert answers([[1], [2]]) == pytest.approx([13, 5 / 4])
    assert answers([[1, 2]]) == pytest.approx([4 + 9 / 4, 1 + 4 / 4])
    assert answers([1, 2, 3], [[0, 0], [1, 1], [2, 0]]) == pytest.approx([13, 5 / 4, 1])
    with pytest.raises(InputError, match=r"\(2, 1\) for one per unit"):
        answers([1, 2])


@pytest.mark.parametrize(
    "options",
    [
        {"centers": "greedy", "sigma": "neighbors"},
        {"centers": "greedy", "sigma": "heuristic", "solver": "sgd"},
        {"centers": "all", "sigma": "neighbors"},
        {"sigma": "neighbors", "solver": "sgd", "normalized": True},
        {"solver": "kernel"},
        {"solver": "kernel", "sigma": "neighbors"},
        {"solver": "kernel", "sigma": 0.002},
    ],
    ids=str,
)
@pytest.mark.parametrize("weights", [None, 0.5 + MOONS.X[:, 0]], ids=["even", "weighted"])
def test_each_method_learns_and_is_drawn_as_it_is(options, weights):
    model, grid = RBFClassifier(20, **options).fit(MOONS.X, MOONS.y, weights), Grid(12)
    assert model.score(MOONS.X_test, MOONS.y_test) > 0.88
    drawn, computed = grid.scores(model.network_), model.network_.scores(grid.points)
    np.testing.assert_allclose(drawn, grid.fold(computed), atol=1e-8)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"centers": "even"}, "one input, and the data has 2"),
        ({"centers": "greedy", "n_centers": 200}, "only 150 distinct"),
        ({"centers": "greedy", "normalized": True}, "cannot be normalized"),
        ({"centers": "greedy", "n_centers": 3, "sigma": [1, 2, 3]}, "no units yet"),
        ({"centers": "greedy", "tol": 0.1, "sigma": "neighbors"}, "needs the centers first"),
        ({"tol": 0.1}, 'needs centers="greedy"'),
        ({"solver": "kernel", "centers": "greedy"}, "a center on every point"),
        ({"solver": "kernel", "basis": "multiquadric"}, "must be Gaussian"),
        ({"solver": "adam", "sigma": "neighbors"}, "one width per feature"),
    ],
    ids=str,
)
def test_settings_that_cannot_work_say_why(options, reason):
    with pytest.raises(InputError, match=reason):
        RBFClassifier(**options).fit(MOONS.X, MOONS.y)


@pytest.mark.parametrize(
    "options", [{"centers": "all"}, {"solver": "kernel", "sigma": "neighbors"}]
)
def test_too_many_points_as_centers_are_refused(options):
    with pytest.raises(InputError, match="works for up to"):
        RBFRegressor(**options).fit(*franke(30_000, seed=0))
