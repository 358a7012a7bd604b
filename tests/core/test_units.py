import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.metrics.pairwise import rbf_kernel

from rbf_core import metrics, units
from rbf_core.bases import BASES
from rbf_core.fast import distances
from rbf_core.fast.grid import Grid, cell_borders
from rbf_core.metrics import accuracy, mse
from rbf_core.network import Network, Units


def test_published_mse_example():
    T = np.array([[0, 1, 0], [1, 0, 0], [0, 0, 1.0]])
    outputs = np.array([[0.1, 0.7, 0.3], [0.6, 0.2, 0.2], [0.4, 0.1, 0.5]])
    assert [mse(outputs[[i]], T[[i]]) for i in range(3)] == pytest.approx([0.19, 0.24, 0.42])
    assert mse(outputs, T) == pytest.approx(0.85 / 3)
    assert accuracy(outputs, T) == 1


def test_a_lone_output_is_scored_as_two():
    lone, pair = np.array([[0.2], [0.9]]), np.array([[0.8, 0.2], [0.1, 0.9]])
    for outputs in (lone, pair):
        for T in (np.array([[0.0], [1]]), np.eye(2)):
            assert metrics.class_mse(outputs, T) == pytest.approx((0.08 + 0.02) / 2)


def test_errors_of_a_series():
    predicted, actual = np.array([1.0, -4, 0]), np.array([0.0, 0, 1])
    assert metrics.mean_absolute_error(predicted, actual) == 2
    assert metrics.largest_error(predicted, actual) == 4
    assert metrics.rmse(predicted, actual) == pytest.approx(6**0.5)


def test_published_forward_pass():
    centers = np.array([[-3, -3.5, -3.8], [-1, -1.5, -1.8], [2, 2.5, 2.8], [4, 4.5, 4.8]])
    layer = Units(centers, np.array([[2.22], [3.33], [4.44], [5.55]]))
    weights = np.array([[5, -5.1], [-5.2, 5.3], [-5.4, 5.5], [5.6, -5.7]])
    x = np.array([[1, -2, 3.0]])
    assert layer(x)[0] == pytest.approx([0.0014, 0.2921, 0.5828, 0.4129], abs=5e-5)
    outputs = Network(layer, weights, np.array([7, 7.1]), softmax=True).outputs(x)
    assert outputs[0] == pytest.approx([0.0079, 0.9921], abs=5e-5)


@pytest.mark.parametrize("columns", [1, 2, 3, 4, 30])
def test_distances_and_activations_match_scipy_and_sklearn(columns):
    X, centers = np.split(np.random.default_rng(columns).normal(size=(50, columns)), [43])
    np.testing.assert_allclose(units.squared_distances(X, centers), cdist(X, centers) ** 2)
    layer = Units(centers, units.sigma_from_gamma(0.3))
    np.testing.assert_allclose(layer(X), rbf_kernel(X, centers, gamma=0.3))


@pytest.mark.parametrize("seed", range(12))
def test_the_fast_functions_equal_the_plain_ones(seed):
    rng = np.random.default_rng(seed)
    columns, k = (1, 2, 5, 40)[seed % 4], (2, 30, 200)[seed % 3]
    X, centers = np.split(rng.normal(100, 1, (400 + k, columns)), [400])
    widths = rng.uniform(1, 3, k)
    pairs = [
        (distances.squared_distances(X, centers), units.squared_distances(X, centers)),
        (Units(centers, 2.0)(X), units.activations(X, centers, 2.0)),
        (Units(centers, widths[:, None])(X), units.activations(X, centers, widths)),
        (distances.heuristic_sigma(centers, X), units.heuristic_sigma(centers, X)),
        (distances.neighbor_widths(centers, X)[:, 0], units.neighbor_widths(centers)),
        (distances.spread(np.tile(X, (40, 1))), units.spread(X)),
    ]
    for fast, plain in pairs:
        np.testing.assert_allclose(fast, plain, rtol=1e-9)


def test_neighbor_widths_and_their_awkward_cases():
    line = np.array([[0.0], [1], [3], [7]])
    assert units.neighbor_widths(line) ** 2 == pytest.approx([5, 2.5, 6.5, 26])
    assert distances.neighbor_widths(line[[0, 0, 0, 2]], line).ravel().tolist() == [3] * 4
    assert distances.neighbor_widths(line[:1], line).item() == pytest.approx(line.std())


@pytest.mark.parametrize("columns", [1, 8])
def test_huge_coordinates_keep_small_distances(columns):
    centers = np.array([np.zeros(columns), np.full(columns, 1e13)])
    X = centers[1:] + 100 * np.eye(columns)[[0] * 6000]
    assert units.squared_distances(X, centers)[0, 1] == 100**2
    assert distances.squared_distances(X, centers)[0, 1] == 100**2


def test_other_conventions_convert():
    def phi(sigma):
        return Units(np.zeros((1, 1)), sigma)(np.array([[0.7]]))[0, 0]

    assert phi(units.sigma_from_equation(0.4)) == pytest.approx(np.exp(-(0.7**2) / 0.4**2))
    assert phi(units.sigma_from_program(0.4)) == pytest.approx(np.exp(-(0.7**2) / 0.8**2))
    assert phi(units.sigma_from_spread(0.7)) == pytest.approx(0.5)


def test_heuristic_and_its_fallback_for_one_center():
    centers = np.array([[0, 0], [3, 4], [1, 1.0]])
    assert units.heuristic_sigma(centers, centers) == pytest.approx(5 / np.sqrt(6))
    X = np.array([[-2, 0], [2, 0.0]])
    assert units.heuristic_sigma(X[:1], X) == pytest.approx(2)


def test_normalized_units_sum_to_one_even_far_away():
    answers = Units(np.array([[0.0], [1.0]]), 0.01, normalized=True)(np.array([[0.5], [900.0]]))
    np.testing.assert_allclose(answers, [[0.5, 0.5], [0, 1]], atol=1e-12)


@pytest.mark.parametrize("basis", BASES)
@pytest.mark.parametrize("sigma", [0.2, 0.004, np.array([0.1, 0.4]), np.geomspace([0.02], 0.5, 6)])
@pytest.mark.parametrize("normalized", [False, True])
def test_the_drawn_grid_is_the_network_itself(basis, sigma, normalized):
    rng, grid = np.random.default_rng(0), Grid(9)
    network = Network(
        Units(rng.random((6, 2)), sigma, basis, normalized), rng.normal(size=(6, 3)), rng.random(3)
    )
    np.testing.assert_allclose(grid.scores(network), grid.fold(network.scores(grid.points)))
    strongest = network.units.strongest(grid.points).reshape(9, 9)
    np.testing.assert_allclose(grid.strongest(network.units), strongest, atol=1e-6)


@pytest.mark.parametrize("seed", range(5))
def test_cell_borders_match_scipy(seed):
    from scipy.spatial import Voronoi

    centers = np.random.default_rng(seed).random((9, 2))
    borders = cell_borders(centers, far=1e6)
    assert len(borders) == len(Voronoi(centers).ridge_points)
    nearest = np.sort(cdist(borders.mean(axis=1), centers), axis=1)
    np.testing.assert_allclose(nearest[:, 0], nearest[:, 1])
