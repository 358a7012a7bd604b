import numpy as np
import pytest
from sklearn.cluster import KMeans

from rbf_core.centers import choose_centers, kmeans, random_centers
from rbf_core.fast.kmeans import settle


@pytest.mark.parametrize("seed", range(8))
def test_kmeans_matches_sklearn_from_the_same_start(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(200, 2 + seed))
    start = random_centers(X, 6, rng)
    run, oracle = kmeans(X, start), KMeans(6, init=start, algorithm="lloyd", tol=0).fit(X)
    np.testing.assert_allclose(run.centers[-1], oracle.cluster_centers_, atol=1e-10)
    assert run.inertia(X)[-1] == pytest.approx(oracle.inertia_)
    assert (np.diff(run.inertia(X)) <= 1e-9).all()


@pytest.mark.parametrize("seed", range(8))
def test_the_fast_kmeans_ends_where_the_plain_one_does(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rng.integers(20, 900), 1 + seed))
    start = rng.normal(0, 3, (12, 1 + seed))  # so far out that some centers get no points
    np.testing.assert_allclose(settle(X, start), kmeans(X, start).centers[-1], atol=1e-10)


def test_a_center_without_points_is_reseeded():
    X = np.random.default_rng(0).random((30, 2))
    run = kmeans(X, np.array([[0.5, 0.5], [50, 50], [60, 60.0]]))
    assert np.isfinite(run.centers).all()
    assert set(run.labels[-1]) == {0, 1, 2}


@pytest.mark.parametrize("method", ["random", "kmeans"])
@pytest.mark.parametrize("copies", [10, 5000])
def test_repeated_rows_give_distinct_centers(method, copies):
    X = np.vstack([np.zeros((copies, 2)), -np.zeros((1, 2)), np.eye(2), [[1, 1]]])
    centers = choose_centers(X, 4, method, np.random.default_rng(0))
    assert len(np.unique(centers, axis=0)) == 4
    with pytest.raises(ValueError, match=r"5 centers .* only 4 distinct"):
        choose_centers(X, 5, method, np.random.default_rng(0))
