"""The sweep engine, held to the plain functions and to the library's own training."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import ttest_rel

from rbf_core import InputError
from rbf_core.data import datasets
from rbf_core.data.datasets import Dataset
from rbf_core.fast.stacked_greedy import stacked_greedy
from rbf_core.greedy import greedy_centers
from rbf_core.least_squares import ridge, with_bias
from rbf_core.sgd import learn_item
from rbf_core.smoothing import kernel_smooth
from rbf_core.sweeps import Method, Truth, dealt_again, fresh_samples, repeat_sweep, run_sweep
from rbf_core.sweeps.contest import contest
from rbf_core.sweeps.fitting import fit
from rbf_core.sweeps.method import linear_targets
from rbf_core.training import train
from rbf_core.units import activations
from rbf_core.validation import leave_one_out

STOPS = {"sigma": [0.1, 0.2], "k": [2, 7], "alpha": [0.001, 0.3], "points": [12, 21]}


def mackay(x):
    return 1.1 * (1 - x + 2 * x**2) * np.exp(-(x**2) / 2)


def curve(even, low=0.0, high=1.0, truth=np.sin):
    def sample(points, repeat):
        rng = np.random.default_rng(repeat)
        x = np.linspace(low, high, points or 30) if even else rng.uniform(low, high, points or 30)
        x_test = rng.uniform(low, high, 200)
        y, y_test = (truth(at) + rng.normal(0, 0.2, len(at)) for at in (x, x_test))
        return Dataset(x[:, None], y, x_test[:, None], y_test, ())

    return sample


def plane(name):
    return fresh_samples(lambda seed: datasets.load(name, 0.3, seed), 0)


def random_case(seed):
    rng = np.random.default_rng(seed)

    def any_of(*options):
        return options[rng.integers(len(options))]

    flat = any_of(True, False)
    sampler = curve(any_of(True, False)) if flat else plane(any_of("moons", "blobs3"))
    solver = any_of("lstsq", "lstsq", "sgd", "kernel")
    method = Method(
        k=5,
        sigma=0.15,
        alpha=any_of(1e-4, 0.1),
        points=24,
        centers=any_of("kmeans", "random", "greedy", "all", "even" if flat else "kmeans"),
        widths=any_of("one", "one", "heuristic", "neighbors"),
        solver=solver,
        basis="gaussian" if solver == "kernel" else any_of("gaussian", "gaussian", "multiquadric"),
        bias=any_of(True, False),
        epochs=7,
        seed=seed,
    )
    swept = any_of(*(name for name in STOPS if not method.obstacle(name)))
    return sampler, method, swept, STOPS[swept]


def looped_sgd(G, T, method, skipped=None):
    start, order, rate = method.descent(G, T.shape[1])
    w, b = start[: G.shape[1]], np.zeros(T.shape[1])
    for i in np.tile(order[order != skipped], method.epochs):
        w, b = learn_item(w, b, G[i], T[i], rate, "squared")
        b = b * method.bias
    return G @ w + b


@pytest.mark.parametrize("seed", range(60))
def test_every_stop_is_the_network_that_plain_training_gives(seed):
    sweep = run_sweep(*random_case(seed))
    for data, method, network in zip(sweep.samples, sweep.methods, sweep.networks, strict=True):
        trained = train(data.X, data.y, len(data.classes), method.recipe(method.k))[-1]
        np.testing.assert_allclose(network.units(data.X), trained.units(data.X), atol=1e-9)
        wanted = trained.scores(data.X)
        if method.solver == "sgd":
            wanted = looped_sgd(network.units(data.X), linear_targets(data)[0], method)
        np.testing.assert_allclose(network.scores(data.X), wanted, atol=1e-7)


@pytest.mark.parametrize("seed", range(60))
def test_each_repeat_is_the_sweep_of_its_own_sample(seed):
    sampler, method, swept, stops = random_case(seed)
    if method.solver == "sgd":
        method = replace(method, rate=1e-5 if method.basis == "multiquadric" else 0.02)
    repeats = repeat_sweep(sampler, method, swept, stops, count=3)
    close = {"rtol": 1e-4 if method.solver == "kernel" else 1e-6, "atol": 1e-6}
    for repeat in (1, 3):
        alone = run_sweep(lambda points, _, r=repeat: sampler(points, r), method, swept, stops)
        np.testing.assert_allclose(repeats.train[:, repeat - 1], alone.train, **close)
        np.testing.assert_allclose(repeats.test[:, repeat - 1], alone.test, **close)


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize(
    ("centers", "sigma", "alpha"), [("even", 0.2, 0), ("even", 0.2, 0.1), ("all", 0.03, 1e-3)]
)
def test_validation_is_leave_one_out(centers, sigma, alpha, bias):
    method = Method(k=5, alpha=alpha, centers=centers, bias=bias)
    sweep = run_sweep(curve(True), method, "sigma", [sigma])
    data, G = sweep.samples[0], sweep.networks[0].units(sweep.samples[0].X)
    unseen = leave_one_out(with_bias(G) if bias else G, data.y, alpha, bias)
    assert sweep.validation[0] == pytest.approx(np.sqrt(np.mean((unseen - data.y) ** 2)))


def test_kernel_smoothing_is_validated_without_each_point():
    sweep = run_sweep(curve(False), Method(solver="kernel"), "sigma", [0.001, 0.1])
    X, y = sweep.samples[0].X, sweep.samples[0].y
    for sigma, validation in zip(sweep.stops, sweep.validation, strict=True):
        unseen = [kernel_smooth(X[o], X[~o], y[~o], sigma)[0] for o in np.eye(30, dtype=bool)]
        assert validation == pytest.approx(np.sqrt(np.mean((unseen - y) ** 2)))


@pytest.mark.parametrize(
    ("sigma", "rate", "epochs", "within"),
    [(0.1, 0.05, 1, 1e-7), (0.1, 0.5, 300, 1e-4), (0.1, 0.05, 30, 0.01), (3, 0.14, 30, 0.01)],
)
def test_sgd_is_validated_as_if_it_had_skipped_the_point(sigma, rate, epochs, within):
    """That is exact after one epoch and once it has settled, and close in between."""
    method = Method(k=6, solver="sgd", rate=rate, epochs=epochs)
    sweep = run_sweep(curve(False), method, "sigma", [sigma])
    data, units = sweep.samples[0], sweep.networks[0].units
    G, T = units(data.X), data.y[:, None]
    unseen, order = fit(data, units, G, method).unseen, method.descent(G, 1)[1]
    for row in order[[0, 11, -2, -1]]:
        assert unseen[row] == pytest.approx(looped_sgd(G, T, method, row)[row], abs=within)


@pytest.mark.parametrize("method", [Method(alpha=10), Method(solver="kernel")])
def test_a_network_that_knows_little_is_not_validated_as_always_wrong(method):
    sweep = run_sweep(plane("moons"), method, "sigma", [10])
    assert sweep.validation[0] == pytest.approx(sweep.test[0], abs=0.08)


def test_greedy_stops_are_those_of_the_brute_force_search():
    sweep = run_sweep(curve(False), Method(centers="greedy", sigma=0.1), "k", [1, 4])
    data = sweep.samples[0]
    wanted = greedy_centers(data.X, data.y, 0.1, 4)
    np.testing.assert_allclose(sweep.networks[1].units.centers, wanted)
    np.testing.assert_allclose(sweep.networks[0].units.centers, wanted[:1])


MACKAY = Truth(mackay, 0.2, np.linspace(-4, 4, 201))


def test_bias_and_variance_of_mackays_curve():
    method = Method(k=15, alpha=0.01, centers="even")
    repeats = repeat_sweep(curve(True, -4, 4, mackay), method, "sigma", [0.1, 0.8, 3], MACKAY)
    parts = repeats.parts
    assert parts.exact and parts.fits.shape == (3, 50, 201)
    assert parts.squared_bias == pytest.approx([0.3366, 0.0001, 0.1583], abs=5e-5)
    assert parts.variance == pytest.approx([0.0239, 0.0121, 0.0053], abs=5e-5)
    assert parts.fits.var(axis=1).mean(axis=1) == pytest.approx(parts.variance, rel=0.15)


@pytest.mark.parametrize("even", [True, False])
@pytest.mark.parametrize("solver", ["lstsq", "sgd", "kernel"])
def test_the_parts_add_up_to_the_test_error(even, solver):
    method = Method(k=9, alpha=0.1, centers="even", solver=solver)
    repeats = repeat_sweep(curve(even, -4, 4, mackay), method, "sigma", [0.5, 2], MACKAY)
    assert repeats.parts.exact == even
    assert (repeats.test**2).mean(axis=1) == pytest.approx(repeats.parts.total, rel=0.08)


def test_a_plain_ridge_on_the_plain_matrix_gives_the_same_weights():
    sweep = run_sweep(plane("blobs3"), Method(), "alpha", [0, 0.1])
    data = sweep.samples[0]
    for alpha, network in zip(sweep.stops, sweep.networks, strict=True):
        W = ridge(with_bias(network.units(data.X)), linear_targets(data)[0], alpha)
        np.testing.assert_allclose(np.vstack([network.weights, network.bias]), W, atol=1e-8)


def test_divergence_is_reported_and_leaves_no_nan():
    method = Method(k=10, centers="even", solver="sgd", rate=0.5)
    sweep = run_sweep(curve(True), method, "sigma", [0.02, 3])
    repeats = repeat_sweep(curve(True), method, "sigma", [0.02, 3], Truth(np.sin, 0.2, np.ones(3)))
    assert sweep.diverged_at.tolist() == [0, 1] and sweep.pick == 0
    for errors in (sweep.train, sweep.validation, repeats.test.mean(axis=1), repeats.parts.total):
        assert np.isfinite(errors[0]) and errors[1] == np.inf
    assert np.isfinite(repeats.parts.fits).all() and not sweep.networks[1].weights.any()


@pytest.mark.parametrize("solver", ["lstsq", "sgd", "kernel"])
def test_the_test_points_never_choose(solver):
    data = datasets.load("moons")
    honest, spoiled = (
        run_sweep(dealt_again(it, 0), Method(solver=solver), "sigma", [0.02, 0.1, 0.3, 3])
        for it in (data, replace(data, y_test=1 - data.y_test))
    )
    assert honest.pick == spoiled.pick
    np.testing.assert_allclose(honest.test, 1 - spoiled.test)


@pytest.mark.parametrize("name", ["items28", "penguins", "motorcycle"])
def test_measured_points_are_dealt_again_without_loss_or_copies(name):
    data = datasets.load(name)

    def rows(it):
        X, y = np.vstack([it.X, it.X_test]), np.append(it.y, it.y_test)
        return sorted(np.column_stack([X, y]).tolist())

    first, second = (dealt_again(data, 0)(None, repeat) for repeat in (1, 2))
    assert rows(first) == rows(second) == rows(data)
    assert len(first.y_test) == len(second.y_test) > 0 and not np.array_equal(first.X, second.X)
    repeats = repeat_sweep(dealt_again(data, 0), Method(centers="all"), "alpha", [0.1], count=4)
    alone = run_sweep(lambda *_: second, Method(centers="all"), "alpha", [0.1])
    assert repeats.test[0, 1] == pytest.approx(alone.test[0])


@pytest.mark.parametrize(
    ("method", "swept", "reason"),
    [
        (Method(widths="neighbors"), "sigma", "sets σ itself"),
        (Method(solver="kernel"), "k", "Every point is a center"),
        (Method(solver="sgd"), "alpha", "Only least squares"),
        (Method(centers="even"), "k", "one input"),
        (Method(points=1), "k", "two training points"),
    ],
)
def test_settings_that_cannot_work_say_why(method, swept, reason):
    with pytest.raises(InputError, match=reason):
        run_sweep(plane("moons"), method, swept, [2])


@pytest.mark.parametrize("sigma", [0.003, 0.1, 10])
def test_greedy_repeats_stay_sound_where_units_add_nothing(sigma):
    method, sampler = Method(k=20, centers="greedy", alpha=1e-6), curve(False)
    repeats = repeat_sweep(sampler, method, "sigma", [sigma], count=5)
    for repeat, train_error in enumerate(repeats.train[0], 1):
        alone = run_sweep(lambda *_, r=repeat: sampler(None, r), method, "sigma", [sigma])
        assert train_error == pytest.approx(alone.train[0], rel=0.05)


@pytest.mark.parametrize("seed", range(40))
def test_stacked_greedy_chooses_as_the_brute_force_search(seed):
    rng = np.random.default_rng(seed)
    X, sigma = rng.uniform(size=(3, 25, 1 + seed % 2)), rng.choice([0.08, 0.2, 0.4])
    y = np.sin(6 * X.sum(axis=2)) + rng.normal(0, rng.choice([0, 0.2]), (3, 25))
    X[:, -3:] = X[:, :3]  # one x with several y
    P = np.array([activations(own, own, sigma) for own in X])
    chosen = stacked_greedy(P, y[:, :, None], np.tile(np.arange(25) < 22, (3, 1)), 6, True, None)
    for own, wanted, rows in zip(X, y, chosen, strict=True):
        np.testing.assert_array_equal(own[rows], greedy_centers(own, wanted, sigma, 6))


@pytest.mark.parametrize("even", [True, False])
@pytest.mark.parametrize(
    ("swept", "stops"),
    [("sigma", [0.03, 0.1]), ("k", [2, 25]), ("alpha", [0, 0.1]), ("points", [15, 30])],
)
def test_every_repeat_meets_the_error_goal_with_its_own_number_of_units(swept, stops, even):
    sampler, method = curve(even), Method(k=25, sigma=0.05, centers="greedy", tol=0.03)
    repeats, counts = repeat_sweep(sampler, method, swept, stops, count=6), set()
    for index, stage in enumerate(method.stages(swept, stops)):
        for repeat in range(6):
            data = sampler(stage.points, repeat + 1)
            unshrunk = replace(stage, alpha=0).recipe(min(stage.k, len(data.y)))
            units = train(data.X, data.y, 0, unshrunk)[-1].units
            W = ridge(with_bias(units(data.X)), data.y, stage.alpha)
            misses = with_bias(units(data.X_test)) @ W - data.y_test
            assert repeats.test[index, repeat] == pytest.approx(np.sqrt(np.mean(misses**2)))
            counts.add(len(units))
    assert len(counts) > 2


@pytest.mark.parametrize("k", [6, 90])
def test_greedy_repeats_take_no_x_twice(k):
    sampler = dealt_again(datasets.load("motorcycle"), 0)
    method = Method(k=k, centers="greedy", alpha=0.1)
    repeats = repeat_sweep(sampler, method, "sigma", [0.004, 0.05], count=3)
    for repeat in (1, 2, 3):
        alone = run_sweep(lambda *_, r=repeat: sampler(None, r), method, "sigma", [0.004, 0.05])
        np.testing.assert_allclose(repeats.test[:, repeat - 1], alone.test)


def test_a_contest_is_decided_as_a_paired_t_test_would():
    rng, outcomes = np.random.default_rng(0), set()
    for lead in np.linspace(-0.8, 0.8, 41):
        holder = rng.normal(0, 5, 50)
        challenger = holder + rng.normal(lead, 1, 50)
        result, t = contest(challenger, holder), ttest_rel(challenger, holder).statistic
        assert result.outcome == ("better" if t < -2 else "worse" if t > 2 else "level")
        assert (result.wins, result.losses) == (sum(challenger < holder), sum(challenger > holder))
        outcomes.add((result.outcome, contest(challenger, holder, shared=0.67).outcome))
    assert {("better", "level"), ("level", "level"), ("worse", "level")} == outcomes
    assert contest(holder, holder).outcome == "level"
