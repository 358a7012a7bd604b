"""What users of scikit-learn expect of an estimator, beyond its own checks."""

import gc
import weakref
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from threading import Thread

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.calibration import CalibratedClassifierCV
from sklearn.linear_model import Ridge
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from threadpoolctl import ThreadpoolController

from rbf_core import InputError, RBFClassifier, RBFRegressor
from rbf_core.data import datasets

SOLVERS = ["lstsq", "sgd", "adam", "kernel"]
MOONS = datasets.load("moons")


@pytest.mark.parametrize("rows", [80, 6000])
def test_weighted_least_squares_matches_ridge(rows):
    rng = np.random.default_rng(rows)
    X, y, weights = rng.random((rows, 2)), rng.normal(size=rows), rng.exponential(size=rows)
    model = RBFRegressor(centers=X[:9], sigma=0.5, alpha=0.2).fit(X, y, weights)
    oracle = Ridge(0.2).fit(rbf_kernel(X, X[:9], gamma=2), y, weights)
    np.testing.assert_allclose(model.weights_[:, 0], oracle.coef_, atol=1e-8)


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
def test_conflicting_rows_meet_at_their_weighted_mean(solver, scale):
    x = np.linspace(0, 1, 100)
    X, y = np.tile(x, 2)[:, None], np.concatenate([3 * x, 3 * x + 1])
    model = RBFRegressor(10, solver=solver).fit(X, y, scale * np.repeat([0.9, 0.1], 100))
    assert np.mean(model.predict(X) - 3 * X[:, 0]) == pytest.approx(0.1, abs=0.1)  # not 0.5


@pytest.mark.parametrize("weights", [[1, 2], [-1] * 150, [np.nan] * 150, [0] * 150, "heavy"])
def test_bad_weights_are_refused(weights):
    with pytest.raises(InputError, match=r"sample_weight|heavy"):
        RBFClassifier().fit(MOONS.X, MOONS.y, weights)


def test_the_default_one_hot_pipeline_equals_the_dense_one():
    X = np.random.default_rng(0).integers(4, size=(120, 5))
    first, second = (
        make_pipeline(OneHotEncoder(sparse_output=output), RBFClassifier(20)).fit(X, X[:, 0] > 1)
        for output in (True, False)
    )
    np.testing.assert_allclose(first.decision_function(X), second.decision_function(X))


def test_a_vast_sparse_table_is_refused():
    with pytest.raises(InputError, match="TruncatedSVD"):
        RBFRegressor().fit(sparse.eye_array(100_000), np.arange(100_000))


def test_transform_is_the_hidden_layer():
    model = RBFClassifier(4, sigma=0.5).set_output(transform="pandas").fit(MOONS.X, MOONS.y)
    hidden = model.transform(MOONS.X_test)
    np.testing.assert_allclose(hidden, rbf_kernel(MOONS.X_test, model.centers_, gamma=2))
    assert list(hidden.columns) == [f"rbfclassifier{j}" for j in range(4)]


@pytest.mark.parametrize("copies", [1, 20])
def test_the_fitted_choices_reproduce_the_fit(copies):
    X = np.tile(MOONS.X, (copies, 1)) + np.random.default_rng(0).normal(0, 0.01, (150 * copies, 2))
    y = np.tile(MOONS.y, copies)
    first = RBFClassifier(30).fit(X, y)
    again = RBFClassifier(centers=first.centers_, sigma=first.sigma_, alpha=first.alpha_).fit(X, y)
    assert first.alpha_ > 0
    np.testing.assert_allclose(again.decision_function(X), first.decision_function(X), atol=1e-6)


@pytest.mark.parametrize("k", [1, 2, 5])
@pytest.mark.parametrize("options", [{"solver": "adam", "epochs": 20}, {"sigma": "neighbors"}])
def test_fitted_widths_are_accepted_with_their_meaning(k, options):
    first = RBFClassifier(k, **options).fit(MOONS.X, MOONS.y)
    again = RBFClassifier(centers=first.centers_, sigma=first.sigma_).fit(MOONS.X, MOONS.y)
    np.testing.assert_allclose(again.transform(MOONS.X), first.transform(MOONS.X))


def test_the_remedies_for_missing_probabilities_work():
    with pytest.raises(AttributeError, match=r"decision_function.*adam.*CalibratedClassifierCV"):
        RBFClassifier().fit(MOONS.X, MOONS.y).predict_proba(MOONS.X)
    models = [RBFClassifier(10, solver=solver) for solver in SOLVERS[1:]]
    for model in (*models, CalibratedClassifierCV(RBFClassifier(10))):
        assert cross_val_score(model, MOONS.X, MOONS.y, scoring="neg_brier_score").mean() > -0.1


def test_sgd_uses_cross_entropy_unless_told_otherwise():
    def weights(**loss):
        return RBFClassifier(5, solver="sgd", epochs=3, **loss).fit(MOONS.X, MOONS.y).weights_

    assert (weights() == weights(loss="cross_entropy")).all()
    assert (weights() != weights(loss="published")).all()


@pytest.mark.parametrize("solver", SOLVERS)
def test_every_solver_reports_the_mse_over_one_output_per_class(solver):
    model = RBFClassifier(10, sigma=0.2, solver=solver).fit(MOONS.X, MOONS.y)
    second = model.network_.outputs(MOONS.X)[:, -1]
    assert model.history_.mse[-1] == pytest.approx(2 * np.mean((second - MOONS.y) ** 2))


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_data_frame_gives_the_same_network(solver):
    X = np.random.default_rng(0).normal(size=(2500, 5))
    first, second = (
        RBFRegressor(20, sigma=2, solver=solver, epochs=2).fit(given, X[:, 0]).predict(given[:50])
        for given in (X, pd.DataFrame(X))
    )
    np.testing.assert_allclose(first, second, atol=1e-4)


def test_fits_leave_the_threads_of_their_caller_alone():
    X = np.random.default_rng(0).normal(size=(20_000, 3))

    def fit(rows=20_000):
        RBFRegressor(20, sigma=1).fit(X[:rows], X[:rows, 0])

    blas = ThreadpoolController().select(user_api="blas")
    with blas.limit(limits=2), ThreadPoolExecutor(2) as pool:
        before = blas.info()
        fit()  # the pool has no threads yet, so this one runs alone
        fits = [pool.submit(fit, rows) for rows in (8000, 20_000)]
        while not all(work.done() for work in fits):
            assert blas.info() == before
        assert [work.result() for work in fits] == [None, None]
        assert blas.info() == before

    thread = Thread(target=fit)
    thread.start()
    thread.join()
    gone = weakref.ref(thread)
    del thread
    gc.collect()
    assert gone() is None


@pytest.mark.parametrize("rows", [[[1, 2, 3], [4]], [[1, None]], [[1, "a"]], [[1, [2]]], [[]], []])
def test_lists_that_are_no_table_of_numbers_are_refused(rows):
    model = RBFRegressor().fit([[0, 1], [2, 5]], [3, 4])
    assert model.predict([[2, 5], [0, True]]) == pytest.approx([4, 3])
    with pytest.raises(InputError):
        model.predict(rows)


@pytest.mark.parametrize("seed", range(4))
def test_lists_and_tuples_of_any_numbers_predict_as_their_array_does(seed):
    rng = np.random.default_rng(seed)
    X = rng.integers(0, 9, (rng.integers(1, 9000), rng.integers(1, 40))).astype(float)
    model = RBFRegressor(5, sigma=9).fit(rng.normal(4, 3, (40, X.shape[1])), rng.random(40))
    kinds = [float, int, np.float32, Fraction, *[str] * (seed == 0)]
    rows = [[kinds[i % len(kinds)](cell) for cell in row] for i, row in enumerate(X.tolist())]
    rows[::2] = map(tuple, rows[::2])
    assert np.array_equal(model.predict(rows), model.predict(X))
