import tracemalloc

import numpy as np
import pytest
from scipy.interpolate import RBFInterpolator
from sklearn.datasets import make_moons
from sklearn.linear_model import Ridge
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import LeaveOneGroupOut, LeaveOneOut, cross_val_predict

from rbf_core import RBFClassifier, RBFRegressor
from rbf_core import least_squares as plain
from rbf_core.fast.least_squares import design_matrix, fit_least_squares
from rbf_core.fast.rows import Rows
from rbf_core.fast.tuning import ridge_errors
from rbf_core.network import Units
from rbf_core.validation import bias_and_variance, leave_one_out


@pytest.mark.parametrize("rows", [7, 60, 9000])
@pytest.mark.parametrize("intercept", [True, False])
def test_ridge_matches_sklearn(rows, intercept):
    rng = np.random.default_rng(rows)
    X = rng.normal(size=(rows, 5))
    T = rng.normal(3, 1, (rows, 2))
    centers = rng.normal(size=(130, 5))
    network = fit_least_squares(Units(centers, 1.0), X, T, 0.1, intercept)
    oracle = Ridge(0.1, fit_intercept=intercept).fit(rbf_kernel(X, centers, gamma=0.5), T)
    np.testing.assert_allclose(network.weights, oracle.coef_.T, atol=1e-8)
    np.testing.assert_allclose(network.bias, oracle.intercept_, atol=1e-8)


@pytest.mark.filterwarnings("ignore:`degree` should not be below")
@pytest.mark.parametrize(
    ("basis", "kernel", "epsilon"),
    [
        ("gaussian", "gaussian", 1 / (0.2 * np.sqrt(2))),
        ("multiquadric", "multiquadric", 5),
        ("inverse_multiquadric", "inverse_multiquadric", 5),
        ("thin_plate", "thin_plate_spline", 5),
    ],
)
def test_a_center_on_every_point_interpolates_like_scipy(basis, kernel, epsilon):
    rng = np.random.default_rng(1)
    X, y, probes = rng.random((20, 2)), rng.normal(size=20), rng.random((30, 2))
    model = RBFRegressor(sigma=0.2, centers=X, alpha=0, fit_intercept=False, basis=basis).fit(X, y)
    oracle = RBFInterpolator(X, y, kernel=kernel, epsilon=epsilon, degree=-1)
    np.testing.assert_allclose(model.predict(probes), oracle(probes), atol=1e-6)


@pytest.mark.parametrize(
    ("sigma", "unpenalized", "ridge"),
    [(0.02, 0.54, 0.52), (0.1, 0.84, 0.84), (0.6, 0.97, 0.97), (3, 0.95, 0.87), (10, 0.94, 0.84)],
)
def test_reference_accuracies_on_two_moons(sigma, unpenalized, ridge):
    def mean_accuracy(alpha):
        models = (RBFClassifier(15, sigma=sigma, alpha=alpha, random_state=s) for s in range(10))
        test = make_moons(1000, noise=0.2, random_state=99)
        fits = (m.fit(*make_moons(200, noise=0.2, random_state=m.random_state)) for m in models)
        return np.mean([model.score(*test) for model in fits])

    assert mean_accuracy(0) == pytest.approx(unpenalized, abs=0.03)
    assert mean_accuracy(0.01) == pytest.approx(ridge, abs=0.03)


def test_blocks_keep_the_digits_that_the_explicit_inverse_loses():
    X, y = make_moons(30_000, noise=0.2, random_state=0)
    model = RBFClassifier(15, sigma=6, alpha=0).fit(X, y)
    G = design_matrix(model.network_.units, X)
    best = np.mean((G @ np.linalg.lstsq(G, y)[0] - y) ** 2)
    assert np.mean((model.decision_function(X) + 0.5 - y) ** 2) == pytest.approx(best, rel=0.02)
    assert np.mean((G @ plain.textbook_weights(G, y) - y) ** 2) > 1.1 * best


@pytest.mark.parametrize("solver", ["lstsq", "sgd"])
def test_working_memory_is_in_blocks(solver):
    X = np.random.default_rng(0).normal(size=(150_000, 2))
    model = RBFRegressor(200, sigma=1.0, solver=solver, epochs=1).fit(X[:300], X[:300, 0])
    tracemalloc.start()
    model.fit(X, X[:, 0]).predict(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 0.5 * len(X) * 200 * 8
    assert model.score(X, X[:, 0]) > 0.95


def test_the_three_plain_solvers_agree():
    G, T = np.split(np.random.default_rng(0).normal(size=(30, 7)), [5], axis=1)
    oracle = Ridge(0, fit_intercept=False).fit(G, T).coef_.T
    for solve in (plain.least_squares, plain.pseudo_inverse_weights, plain.textbook_weights):
        np.testing.assert_allclose(solve(G, T), oracle)


@pytest.mark.parametrize("seed", range(16))
def test_the_factorization_equals_the_plain_ridge(seed):
    rng = np.random.default_rng(seed)
    rows, alpha, intercept = (40, 5000)[seed % 2], (0, 0.3)[seed // 2 % 2], seed % 8 < 4
    X, T = rng.random((rows, 3)), rng.normal(2, 1, (rows, 2))
    layer = Units(X[: rng.integers(1, 20)], rng.uniform(0.1, 0.5))
    G = design_matrix(layer, X) if intercept else layer(X)
    network = fit_least_squares(layer, X, T, alpha, intercept)
    np.testing.assert_allclose(
        network.scores(X), G @ plain.ridge(G, T, alpha, intercept), atol=1e-8
    )


@pytest.mark.parametrize("seed", range(6))
def test_leave_one_out_equals_refitting(seed):
    rng, intercept = np.random.default_rng(seed), seed % 2 == 0
    X, T, alpha = rng.random((18, 2)), rng.normal(size=(18, 2)), 10 ** rng.uniform(-4, 0)
    G = Units(X[: rng.integers(2, 19)], 0.2)(X)
    refits = cross_val_predict(Ridge(alpha, fit_intercept=intercept), G, T, cv=LeaveOneOut())
    unseen = leave_one_out(plain.with_bias(G) if intercept else G, T, alpha, intercept)
    np.testing.assert_allclose(unseen, refits, atol=1e-8)
    quick = ridge_errors(G, Rows(X, T), np.array([alpha]), False, intercept)
    assert quick[0] == pytest.approx(((unseen - T) ** 2).sum(axis=1).mean())


@pytest.mark.parametrize("seed", range(3))
def test_a_row_is_left_out_with_its_copies(seed):
    rng = np.random.default_rng(seed)
    groups = np.concatenate([np.arange(40), rng.integers(40, size=50)])
    X, T, weights = rng.random((40, 2))[groups], rng.normal(size=(90, 2)), rng.uniform(1, 3, 90)
    G, fit = Units(X[:12], 0.2)(X), {"sample_weight": weights}
    refits = cross_val_predict(Ridge(0.1), G, T, groups=groups, cv=LeaveOneGroupOut(), params=fit)
    quick = ridge_errors(G, Rows(X, T, weights), np.array([0.1]), False, True)
    assert quick[0] == pytest.approx(np.average(((refits - T) ** 2).sum(axis=1), weights=weights))


def test_bias_and_variance_add_up_to_the_error():
    assert bias_and_variance(np.array([[1.0, 0], [3, 0]]), np.array([0.0, 1])) == (2.5, 0.5)
    fits, truth = np.split(np.random.default_rng(0).normal(size=(21, 9)), [20])
    assert sum(bias_and_variance(fits, truth[0])) == pytest.approx(((fits - truth) ** 2).mean())
