"""The automatic choices on tiny tables and on tables with repeated rows."""

from itertools import product

import numpy as np
import pytest

from rbf_core import RBFClassifier, RBFRegressor
from rbf_core.fast.rows import fingerprints


def parity(bits):
    X = np.array(list(product([0.0, 1.0], repeat=bits)))
    return X, X.sum(axis=1) % 2


def test_xor_on_two_given_centers():
    X, y = parity(2)
    model = RBFRegressor(centers=[[0, 0], [1, 1]], sigma=0.707).fit(X, y)
    assert model.predict(X) == pytest.approx([0, 1, 1, 0], abs=1e-9)
    assert model.alpha_ == 0


@pytest.mark.parametrize("solver", ["lstsq", "sgd", "adam", "kernel"])
@pytest.mark.parametrize(
    ("bits", "copies"), [(1, 1), (2, 1), (3, 1), (4, 1), (2, 2), (2, 3), (2, 25)]
)
def test_truth_tables_are_learned_with_the_defaults(solver, bits, copies):
    X, y = (part.repeat(copies, axis=0) for part in parity(bits))
    assert RBFRegressor(solver=solver).fit(X, y).predict(X) == pytest.approx(y, abs=0.05)
    assert RBFClassifier(solver=solver).fit(X, y).score(X, y) == 1


def test_a_small_noisy_curve_is_still_smoothed():
    X = np.linspace(0, 6, 15)[:, None]
    truth, noise = np.sin(X[:, 0]), np.random.default_rng(0).normal(0, 0.3, 15)
    predicted = RBFRegressor().fit(X, truth + noise).predict(X)
    assert np.std(predicted - truth) < 0.9 * noise.std()


@pytest.mark.parametrize("solver", ["lstsq", "kernel"])
@pytest.mark.parametrize("distinct", [100, 450])
def test_copies_do_not_make_noise_look_learnable(solver, distinct):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(distinct, 3)), rng.normal(size=distinct)
    model = RBFRegressor(solver=solver).fit(X.repeat(5, axis=0), y.repeat(5))
    once = RBFRegressor(solver=solver).fit(X, y)
    assert model.score(X, y) == pytest.approx(once.score(X, y), abs=0.1)
    assert model.score(X, y) < 0.3  # memorizing scores 1


@pytest.mark.parametrize("solver", ["lstsq", "kernel"])
@pytest.mark.parametrize(("bits", "copies"), [(3, 5), (6, 4), (6, 25), (6, 60)])
def test_few_distinct_inputs_each_keep_their_own_mean(solver, bits, copies):
    rng, X = np.random.default_rng(0), parity(bits)[0]
    means = rng.normal(size=len(X))
    y = means.repeat(copies) + rng.normal(0, 0.2, len(X) * copies)
    assert RBFRegressor(solver=solver).fit(X.repeat(copies, axis=0), y).score(X, means) > 0.95


@pytest.mark.parametrize("values", [(0, 1), (-1, 1), (-0.0, 0.0, 2), (0.1, 1e13, -3)])
def test_fingerprints_tell_rows_apart(values):
    X = np.random.default_rng(0).choice(np.array(values, dtype=float), (20_000, 14))
    assert len(np.unique(fingerprints(X))) == len(np.unique(X + 0.0, axis=0))
