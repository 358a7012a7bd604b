"""The verdicts over everything that the width lab can reach, by rules that are not their own.

`RBF_FULL_SCAN=1 pytest tests/core/test_diagnosis.py` runs every case, not a seeded part.
"""

import os
from functools import cache
from itertools import product

import numpy as np
import pytest

from rbf_core.data import datasets
from rbf_core.sweeps import Method, dealt_again, run_sweep
from rbf_core.sweeps.diagnosis import FAILURES, diagnose, landmarks

SIGMAS = [round(m * 10.0**p, 3) for p in (-2, -1, 0) for m in (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)]
SIGMAS += [10]
SETS = [*datasets.SHAPES, *datasets.MEASURED, "sine", "motorcycle"]
SOLVERS = {
    "lstsq": {},
    "ridge": {"alpha": 0.01},
    "sgd": {"solver": "sgd"},
    "random": {"centers": "random"},
    "greedy": {"centers": "greedy", "alpha": 1e-4},
}
CASES = [
    *product(SETS, SOLVERS, (1, 3, 8, 15, 40, 80, 150), range(3)),
    *product(SETS, ["kernel"], [1], range(3)),
]
if not os.environ.get("RBF_FULL_SCAN"):
    CASES = [CASES[i] for i in np.random.default_rng(0).choice(len(CASES), 70, replace=False)]


@cache
def swept(name, solver="lstsq", k=15, seed=0):
    data = datasets.load(name, 0.14 if name == "spiral" else 0.2, seed)
    method = Method(k=k, seed=seed, **SOLVERS.get(solver, {"solver": solver}))
    return run_sweep(dealt_again(data, seed), method, "sigma", SIGMAS)


@pytest.mark.parametrize(("name", "solver", "k", "seed"), CASES)
def test_verdicts_mean_what_they_say(name, solver, k, seed):
    sweep = swept.__wrapped__(name, solver, k, seed)
    data, verdicts = sweep.samples[0], diagnose(sweep)
    new = sweep.validation if sweep.test is None else sweep.test
    least = new[sweep.pick] if sweep.test is None else new.min()
    assert verdicts[sweep.pick] not in FAILURES
    shown = landmarks(sweep, verdicts)
    assert len(set(shown)) == 3 and sweep.pick in shown
    for index, verdict in enumerate(verdicts):
        here, train, units = new[index], sweep.train[index], sweep.networks[index].units
        if verdict in ("good", "limited"):
            assert here <= (least + 0.051 if data.classes else 1.25 * least)
        if verdict == "good":
            assert here < 0.65 * sweep.baseline
        if verdict in FAILURES:
            assert here > (least + 0.025 if data.classes else 1.1 * least)
        if verdict in ("memorizing", "swinging"):
            assert here > (train + 0.05 if data.classes else 1.3 * train)
        if verdict == "memorizing":
            assert "good" not in verdicts[:index]
        if verdict == "gaps":
            nearest = np.linalg.norm(data.X[:, None] - units.centers, axis=2).min(axis=1)
            assert (nearest > units.sigma).mean() > 0.15
        if verdict == "blurred":
            assert index > sweep.pick and train > sweep.train[:index].min()
        if verdict == "underfitting":
            assert train > least


@pytest.mark.parametrize(
    ("case", "sigma", "expected"),
    [
        (("blobs3", "sgd"), 2.5, "good"),
        (("spiral", "sgd", 40), 0.12, "good"),
        (("moons", "lstsq", 150), 0.05, "memorizing"),
        (("motorcycle", "lstsq", 12), 0.1, "good"),
        (("spiral", "greedy", 80, 1), 0.04, "gaps"),
        (("items28", "ridge", 28), 0.2, "fair"),
        (("moons",), 0.01, "gaps"),
        (("moons", "sgd"), 0.01, "gaps"),
        (("moons",), 0.12, "good"),
        (("moons",), 3, "fair"),
        (("moons", "ridge"), 3, "blurred"),
        (("moons", "sgd"), 3, "blurred"),
        (("moons", "kernel"), 1, "blurred"),
        (("spiral", "ridge", 2), 0.2, "limited"),
        (("sine", "ridge", 8), 0.01, "gaps"),
        (("sine", "lstsq", 30), 0.01, "memorizing"),
        (("sine", "ridge", 8), 3, "blurred"),
        (("sine", "lstsq", 10), 0.5, "shaky"),
    ],
)
def test_fits_that_were_looked_at(case, sigma, expected):
    assert diagnose(swept(*case))[SIGMAS.index(sigma)] == expected


@pytest.mark.parametrize(("case", "sigma"), [(("items28",), 0.2), (("sine", "lstsq", 10), 0.15)])
def test_among_ties_the_star_goes_to_a_width_with_modest_weights(case, sigma):
    sweep = swept(*case)
    assert sweep.stops[sweep.pick] == sigma and diagnose(sweep)[sweep.pick] == "good"
    assert sweep.largest_weight[sweep.pick] < 100 < sweep.largest_weight[sweep.validation.argmin()]


@pytest.mark.parametrize(
    ("name", "method", "setting", "stops", "expected"),
    [
        ("sine", Method(sigma=0.6), "k", [1, 5], ["underfitting", "good"]),
        ("moons", Method(), "k", [15, 150], ["good", "memorizing"]),
        ("moons", Method(k=150), "alpha", [0, 0.1], ["memorizing", "good"]),
        ("sine", Method(k=10), "alpha", [0.01, 100], ["good", "underfitting"]),
        ("moons", Method(), "points", [15, 150], ["memorizing", "good"]),
        ("sine", Method(solver="sgd", rate=0.5), "sigma", [3, 10], ["diverged", "diverged"]),
    ],
)
def test_other_sweeps(name, method, setting, stops, expected):
    sweep = run_sweep(dealt_again(datasets.load(name), 0), method, setting, stops)
    assert diagnose(sweep) == expected


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_a_sweep_of_points_is_judged_by_the_stops_that_did_not_diverge():
    method = Method(centers="all", sigma=1, solver="sgd", rate=0.1)
    sweep = run_sweep(dealt_again(datasets.load("sine"), 0), method, "points", [6, 10, 30])
    assert sweep.diverged_at.astype(bool).tolist() == [False, False, True] and sweep.pick == 1
    assert diagnose(sweep)[2] == "diverged" and diagnose(sweep)[1] not in FAILURES
