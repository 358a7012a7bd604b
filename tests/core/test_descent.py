import numpy as np
import pytest
from scipy.special import log_softmax, softmax
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.svm import SVC, LinearSVC

from rbf_core import RBFClassifier, RBFRegressor, sgd
from rbf_core.bases import BASES
from rbf_core.data import datasets
from rbf_core.fast.adam import Parameters, gradients
from rbf_core.fast.sgd import fit_sgd
from rbf_core.network import Units

ITEMS = datasets.load("items28")


@pytest.mark.parametrize("loss", ["published", "cross_entropy", "squared"])
@pytest.mark.parametrize("batch", [1, 5, 28])
def test_compiled_loop_equals_the_rule_written_out(loss, batch):
    layer, T = Units(ITEMS.X[::3], 0.2), np.eye(3)[ITEMS.y]
    history = fit_sgd(
        layer, ITEMS.X, T, np.array([0, 7]), np.random.default_rng(5), 0.1, loss, batch
    )

    rng, G = np.random.default_rng(5), layer(ITEMS.X)
    w, b = rng.uniform(-0.01, 0.01, (10, 3)), np.zeros(3)
    for order in rng.permuted(np.tile(np.arange(28), (7, 1)), axis=1):
        for rows in np.split(order, range(batch, 28, batch)):
            o = G[rows] @ w + b if loss == "squared" else softmax(G[rows] @ w + b, axis=1)
            g = 0.1 * (o - T[rows]) * (o * (1 - o) if loss == "published" else 1)
            w, b = w - G[rows].T @ g / len(rows), b - g.mean(axis=0)
    np.testing.assert_allclose(history[-1].weights, w, atol=1e-12)
    np.testing.assert_allclose(history[-1].bias, b, atol=1e-12)


@pytest.mark.parametrize("loss", ["published", "cross_entropy", "squared"])
@pytest.mark.parametrize("seed", range(4))
def test_compiled_loop_equals_the_plain_epochs(loss, seed):
    draw = np.random.default_rng(seed)
    rows, k, classes = draw.integers(2, [40, 20, 6])
    X, T = draw.random((rows, 2)), np.eye(classes)[draw.integers(classes, size=rows)]
    layer = Units(draw.random((k, 2)), 0.3)
    history = fit_sgd(layer, X, T, np.array([0, 3]), np.random.default_rng(seed), 0.05, loss)

    rng = np.random.default_rng(seed)
    w, b = rng.uniform(-0.01, 0.01, (k, classes)), np.zeros(classes)
    for _ in range(3):
        w, b = sgd.epoch(w, b, layer(X), T, 0.05, loss, rng)
    np.testing.assert_allclose(history[-1].weights, w, atol=1e-12)
    np.testing.assert_allclose(history[-1].bias, b, atol=1e-12)


def test_the_28_items_hold_the_published_ones_and_defeat_straight_borders():
    published = {
        0: (0.4, 0.6),
        1: (0.5, 0.6),
        9: (0.4, 0.7),
        10: (0.5, 0.7),
        18: (0.2, 0.6),
        27: (0.6, 0.3),
    }
    assert {index: tuple(ITEMS.X[index]) for index in published} == published
    assert ITEMS.y.tolist() == [0] * 9 + [1] * 9 + [2] * 10
    assert ITEMS.classes == ("conservative", "moderate", "liberal")
    np.testing.assert_allclose(ITEMS.X * 10, np.round(ITEMS.X * 10))
    # Tenfold inputs are C = 100, in every release of scikit-learn.
    logistic = make_pipeline(FunctionTransformer(lambda X: 10 * X), LogisticRegression())
    for linear in (logistic, SVC(C=100, kernel="linear"), LinearSVC(C=100)):
        assert (
            make_pipeline(StandardScaler(), linear).fit(ITEMS.X, ITEMS.y).score(ITEMS.X, ITEMS.y)
            <= 0.75
        )


@pytest.mark.parametrize("seed", range(10))
def test_the_28_item_demo(seed):
    model = RBFClassifier(
        15,
        sigma=0.1,
        centers="random",
        solver="sgd",
        loss="published",
        learning_rate=0.005,
        epochs=1000,
        random_state=seed,
    )
    model.fit(ITEMS.X, ITEMS.y)
    assert (model.weights_.size, model.bias_.size) == (45, 3)
    assert model.history_.mse[0] == pytest.approx(2 / 3, abs=0.01)
    assert model.history_.mse[-1] < 0.4
    assert model.predict([[0.15, 0.25]]) == [2]


@pytest.mark.parametrize("alpha", [0, 2])
def test_batch_descent_reaches_least_squares(alpha):
    data = datasets.load("sine")
    shared = {"sigma": 0.1, "n_centers": 5, "alpha": alpha}
    exact = RBFRegressor(**shared).fit(data.X, data.y)
    descent = RBFRegressor(solver="sgd", batch_size=30, learning_rate=0.5, epochs=20_000, **shared)
    np.testing.assert_allclose(descent.fit(data.X, data.y).weights_, exact.weights_, atol=1e-4)


@pytest.mark.parametrize("basis", BASES)
@pytest.mark.parametrize("normalized", [False, True])
@pytest.mark.parametrize("classify", [False, True])
def test_adam_gradients_match_finite_differences(basis, normalized, classify):
    rng = np.random.default_rng(3)
    X, T = rng.normal(size=(9, 4)), np.eye(3)[rng.integers(0, 3, 9)]
    p = Parameters(*(0.5 * rng.normal(size=shape) for shape in [(5, 3), 3, (5, 4), 4]))

    def loss():
        scores = Units(p.centers, np.exp(p.log_sigma), basis, normalized)(X) @ p.weights + p.bias
        terms = -T * log_softmax(scores, axis=1) if classify else (scores - T) ** 2 / 2
        return terms.sum() / len(X)

    found = gradients(p, X, T, Units(p.centers, 1.0, basis, normalized), classify)
    for values, slopes in zip(p, found, strict=True):
        for place in np.ndindex(values.shape):
            values[place] += 1e-6
            above = loss()
            values[place] -= 2e-6
            assert slopes[place] == pytest.approx((above - loss()) / 2e-6, rel=1e-4, abs=1e-6)
            values[place] += 1e-6


def test_adam_widens_the_useless_features():
    X = np.random.default_rng(0).normal(size=(1200, 8))
    model = RBFRegressor(solver="adam").fit(X, 1000 + 50 * np.sin(2 * X[:, 0]))
    assert model.sigma_[1:].min() > 3 * model.sigma_[0]
    assert model.score(X, 1000 + 50 * np.sin(2 * X[:, 0])) > 0.98
