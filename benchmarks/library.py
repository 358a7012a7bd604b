"""The library's public calls, beside what people would otherwise use."""

import io
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd
from sklearn import datasets as sk
from sklearn.cluster import KMeans
from sklearn.linear_model import OrthogonalMatchingPursuit, Ridge
from sklearn.metrics import roc_auc_score
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import StratifiedShuffleSplit, cross_val_score
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from benchmarks import tables
from benchmarks.report import heading, milliseconds, row
from rbf_core import RBFClassifier, RBFRegressor, load_model, planning, read_table, sgd
from rbf_core.applications import bank
from rbf_core.arrays import Floats
from rbf_core.data import datasets
from rbf_core.data.bundled import FOLDER
from rbf_core.metrics import rmse
from rbf_core.recipe import Solver
from rbf_core.study.rivals import timed_fit
from rbf_core.study.trial import run_study

SIGMA = 3.0
SOLVERS: tuple[Solver, ...] = ("lstsq", "sgd", "adam")


def numpy_loop(G: Floats, T: Floats, epochs: int, rate: float) -> None:
    """The published update rule, one item at a time in plain NumPy."""
    rng = np.random.default_rng(0)
    w: Floats = rng.uniform(-0.01, 0.01, (G.shape[1], T.shape[1]))
    b: Floats = np.zeros(T.shape[1])
    for _ in range(epochs):
        w, b = sgd.epoch(w, b, G, T, rate, "published", rng)


def demo() -> None:
    data = datasets.load("items28")
    model = RBFClassifier(
        15,
        sigma=0.1,
        centers="random",
        solver="sgd",
        loss="published",
        learning_rate=0.005,
        epochs=1000,
    )
    G = model.fit(data.X, data.y).network_.units(data.X)
    ours = milliseconds(lambda: model.fit(data.X, data.y), 31)
    theirs = milliseconds(lambda: numpy_loop(G, np.eye(3)[data.y], 1000, 0.005))
    heading("The 28-item fit", "RBFClassifier.fit (ms)", "NumPy loop (ms)", "Times faster")
    row(ours, theirs, theirs / ours)


def _pipeline(data: bank.Split, k: int) -> Floats:
    centers, gamma = KMeans(k, random_state=0).fit(data.X).cluster_centers_, 0.5 / SIGMA**2
    ridge = Ridge(1e-3).fit(rbf_kernel(data.X, centers, gamma), data.y)
    return ridge.predict(rbf_kernel(data.X_test, centers, gamma))


def _ours(data: bank.Split, k: int, alpha: float) -> Floats:
    return (
        RBFClassifier(k, sigma=SIGMA, alpha=alpha)
        .fit(data.X, data.y)
        .decision_function(data.X_test)
    )


def least_squares() -> None:
    heading(
        "Fit and predict on the full bank split, σ = 3",
        "Columns",
        "K",
        "Ours (ms)",
        "AUC",
        "KMeans + rbf_kernel + Ridge (ms)",
        "AUC",
        "Times faster",
    )
    for onehot in (False, True):
        data = bank.prepare(tables.bank(), bank.Columns(onehot))
        for k in (64, 256):
            works = partial(_ours, data, k, 1e-3), partial(_pipeline, data, k)
            ours, theirs = map(milliseconds, works)
            aucs = [f"{roc_auc_score(data.y_test, work()):.4f}" for work in works]
            row(
                "one-hot" if onehot else "published",
                k,
                ours,
                aucs[0],
                theirs,
                aucs[1],
                theirs / ours,
            )


def greedy() -> None:
    (X, y), (X_test, truth) = tables.franke(2000, seed=0), tables.franke(2000, seed=1)
    sigma, rival = 0.12, "rbf_kernel + OrthogonalMatchingPursuit (ms)"
    gamma, title = 0.5 / sigma**2, "Greedy centers on 2,000 points of Franke's function"
    heading(title, "K", "Ours (ms)", "Test RMSE", rival, "Test RMSE", "Times faster")

    def pursue(k: int) -> OrthogonalMatchingPursuit:
        return OrthogonalMatchingPursuit(n_nonzero_coefs=k).fit(rbf_kernel(X, gamma=gamma), y)

    for k in (20, 40, 80):
        model = RBFRegressor(k, sigma=sigma, centers="greedy", alpha=0)
        ours, theirs = milliseconds(partial(model.fit, X, y)), milliseconds(partial(pursue, k))
        predictions = model.predict(X_test), pursue(k).predict(rbf_kernel(X_test, X, gamma))
        errors = [rmse(predicted, truth) for predicted in predictions]
        row(k, ours, errors[0], theirs, errors[1], theirs / ours)


def adam() -> None:
    data = bank.prepare(tables.bank(), bank.Columns(onehot=True))
    X = pd.DataFrame(data.X).to_numpy()  # in column order, as most users' arrays are
    heading("Adam on the full bank split, one-hot, means of five seeds", "Model", "AUC", "Fit (s)")
    for model in (RBFClassifier(solver="adam"), MLPClassifier(early_stopping=True)):
        results = []
        for seed in range(5):
            seconds = timed_fit(model.set_params(random_state=seed), X, data.y)[1]
            results.append(
                (roc_auc_score(data.y_test, model.predict_proba(data.X_test)[:, 1]), seconds)
            )
        auc, seconds = np.mean(results, axis=0).tolist()
        row(type(model).__name__, f"{auc:.4f}", seconds)


def _working_megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def scaling() -> None:
    heading(
        "Fit and predict by rows, 16 columns",
        "Model",
        "450 (ms)",
        "45,000 (ms)",
        "450,000 (ms)",
        "Ratio",
        "Working memory at 450,000 (MB)",
    )
    X = np.random.default_rng(0).normal(size=(450_000, 16))
    y = X[:, 0] * X[:, 1] + X[:, 2]
    models = (
        RBFClassifier(64, sigma=SIGMA),
        RBFClassifier(256, sigma=SIGMA, alpha=0),
        RBFClassifier(),
        RBFClassifier(solver="sgd"),
        RBFClassifier(solver="adam"),
        RBFRegressor(),
    )
    for model in models:
        target = y if isinstance(model, RBFRegressor) else y > 0

        def work(
            rows: int, model: RBFClassifier | RBFRegressor = model, target: np.ndarray = target
        ) -> None:
            model.fit(X[:rows], target[:rows]).predict(X[:rows])

        small, middle = milliseconds(partial(work, 450)), milliseconds(partial(work, 45_000), 3)
        large = milliseconds(partial(work, len(X)), 3)
        row(
            f"`{model}`",
            small,
            middle,
            large,
            large / middle,
            _working_megabytes(partial(work, len(X))),
        )


def calls() -> None:
    names = ("fit", "predict", "decision_function", "predict_proba")
    heading("Each call of the estimators, 16 columns (ms)", "Model", "Rows", *names)
    X = np.random.default_rng(1).normal(size=(45_000, 16))
    y = X[:, 0] * X[:, 1] + X[:, 2]
    for model in (*(RBFClassifier(solver=solver) for solver in SOLVERS), RBFRegressor()):
        for rows in (450, len(X)):
            target = y[:rows] if isinstance(model, RBFRegressor) else y[:rows] > 0
            times: list[float | str] = [milliseconds(partial(model.fit, X[:rows], target), 3)]
            for call in (getattr(model, name, None) for name in names[1:]):
                times.append(milliseconds(partial(call, X[:rows]), 3) if call else "")
            row(f"`{model}`", f"{rows:,}", *times)


def layouts() -> None:
    wide = np.random.default_rng(2).normal(size=(100_000, 40))
    X = wide[:, :30].copy()
    y = X[:, 0] * X[:, 1] + X[:, 2] > 0
    forms = {
        "C array": X,
        "DataFrame": pd.DataFrame(X),
        "Slice": wide[:, :30],
        "float32": X.astype(np.float32),
        "Lists": X.tolist(),
    }
    heading("What users pass, 100,000 × 30 (ms)", "Solver", "Call", *forms, "Worst / best")
    for solver in (*SOLVERS, "kernel"):
        model, fits, predictions = RBFClassifier(solver=solver), [], []
        for given in forms.values():
            fits.append(milliseconds(partial(model.fit, given, y), 3))
            asked = given[:500] if solver == "kernel" else given  # its cost is rows × rows
            predictions.append(milliseconds(partial(model.predict, asked), 3))
        for call, times in (("fit", fits), ("predict", predictions)):
            row(solver, call, *times, max(times) / min(times))
    conversions = [milliseconds(partial(np.asarray, given, float)) for given in forms.values()]
    row("none", "np.asarray", *conversions, "")


def files() -> None:
    heading(
        "Tables and model files (ms)",
        "Table",
        "read_table",
        "pandas.read_csv",
        "run_study",
        "to_json",
        "load_model",
        "Model.predict",
    )
    contents = {
        "penguins": (FOLDER / "penguins.csv").read_bytes(),
        "bank, 45,211 rows": tables.bank().to_csv(index=False).encode(),
        "10,000 × 28": tables.generated_csv(10_000, 28),
        "100,000 × 28": tables.generated_csv(100_000, 28),
    }
    for name, content in contents.items():
        frame = read_table(content)
        study = partial(run_study, frame, planning.propose(frame))
        model = study().model
        works: tuple[Callable[[], object], ...] = (
            partial(read_table, content),
            lambda content=content: pd.read_csv(io.BytesIO(content)),  # type: ignore[misc]
            study,
            model.to_json,
            partial(load_model, model.to_json().encode()),
            partial(model.predict, frame),
        )
        row(name, *(milliseconds(work, 3) for work in works))


def ordinary_tables() -> Iterator[tuple[str, tuple[np.ndarray, np.ndarray]]]:
    """Real and generated classification problems, as (name, (X, y))."""
    for name in ("iris", "wine", "breast_cancer", "digits"):
        yield name, getattr(sk, f"load_{name}")(return_X_y=True)
    for name, target in {"penguins": "sex", "biopsy": "class", "ripley": "yc", "bank": "y"}.items():
        frame = pd.read_csv(FOLDER / f"{name}.csv").dropna().drop(columns="part", errors="ignore")
        X = pd.get_dummies(frame.drop(columns=target)).to_numpy(float)
        yield name, (X, frame[target].to_numpy())
    yield (
        "generated",
        sk.make_classification(1000, 12, n_informative=6, n_classes=3, random_state=7),
    )
    yield "hastie", sk.make_hastie_10_2(1500, random_state=7)


def accuracy() -> None:
    heading("Test error of the defaults (%), five splits", "Table", "RBFClassifier()", "SVC()")
    splits, errors = StratifiedShuffleSplit(5, test_size=0.3, random_state=0), []
    for name, (X, y) in ordinary_tables():
        models = (make_pipeline(StandardScaler(), model) for model in (RBFClassifier(), SVC()))
        errors.append(
            [100 * (1 - float(cross_val_score(m, X, y, cv=splits).mean())) for m in models]
        )
        row(name, *errors[-1])
    row("**Mean**", *np.mean(errors, axis=0).tolist())


def main() -> None:
    for benchmark in (demo, least_squares, greedy, adam, scaling, calls, layouts, files, accuracy):
        benchmark()
