import tracemalloc

import numpy as np
import pytest
from scipy.interpolate import RBFInterpolator
from sklearn.datasets import make_moons
from sklearn.linear_model import Ridge
from sklearn.metrics.pairwise import rbf_kernel

from rbf_core import RBFClassifier, RBFRegressor
from rbf_core.fast.least_squares import design_matrix, fit_least_squares, textbook_weights
from rbf_core.fast.tuning import ridge_errors
from rbf_core.network import Units
from rbf_core.width import leave_one_out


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
    ("sigma", "plain", "ridge"),
    [(0.02, 0.54, 0.52), (0.1, 0.84, 0.84), (0.6, 0.97, 0.97), (3, 0.95, 0.87), (10, 0.94, 0.84)],
)
def test_reference_accuracies_on_two_moons(sigma, plain, ridge):
    def mean_accuracy(alpha):
        models = (RBFClassifier(15, sigma=sigma, alpha=alpha, random_state=s) for s in range(10))
        test = make_moons(1000, noise=0.2, random_state=99)
        fits = (m.fit(*make_moons(200, noise=0.2, random_state=m.random_state)) for m in models)
        return np.mean([model.score(*test) for model in fits])

    assert mean_accuracy(0) == pytest.approx(plain, abs=0.03)
    assert mean_accuracy(0.01) == pytest.approx(ridge, abs=0.03)


def test_blocks_keep_the_digits_that_the_explicit_inverse_loses():
    X, y = make_moons(30_000, noise=0.2, random_state=0)
    model = RBFClassifier(15, sigma=6, alpha=0).fit(X, y)
    G = design_matrix(model.network_.units, X)
    best = np.mean((G @ np.linalg.lstsq(G, y)[0] - y) ** 2)
    assert np.mean((model.decision_function(X) + 0.5 - y) ** 2) == pytest.approx(best, rel=0.02)
    assert np.mean((G @ textbook_weights(G, y) - y) ** 2) > 1.1 * best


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


@pytest.mark.parametrize(("k", "sigma", "alpha"), [(5, 0.3, 0), (5, 0.3, 0.1), (18, 0.1, 0)])
def test_leave_one_out_equals_refitting(k, sigma, alpha):
    rng = np.random.default_rng(2)
    X, T = rng.random((18, 2)), rng.normal(size=(18, 2))
    layer = Units(X[:k], sigma)
    folds = np.eye(18, dtype=bool)
    refits = np.vstack([fit_least_squares(layer, X[~o], T[~o], alpha).scores(X[o]) for o in folds])
    fit = leave_one_out(design_matrix(layer, X), T, alpha)
    whole = fit_least_squares(layer, X, T, alpha)
    np.testing.assert_allclose(fit.unseen, refits, atol=1e-6)
    np.testing.assert_allclose(fit.W, np.vstack([whole.weights, whole.bias]), atol=1e-6)
    if alpha:
        quick = ridge_errors(layer(X), T, np.array([alpha]), False, True)
        assert quick[0] == pytest.approx(((refits - T) ** 2).sum(axis=1).mean())
