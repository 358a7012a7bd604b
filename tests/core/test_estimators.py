import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_iris, load_wine, make_classification
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import check_estimator

from rbf_core import InputError, RBFClassifier, RBFRegressor
from rbf_core.data import datasets

SOLVERS = ["lstsq", "sgd", "adam"]
MOONS = datasets.load("moons")


@pytest.mark.parametrize("kind", [RBFClassifier, RBFRegressor])
@pytest.mark.parametrize("solver", [*SOLVERS, "kernel"])
def test_sklearn_conventions(kind, solver):
    results = check_estimator(kind(solver=solver), on_fail=None, on_skip=None)
    assert [r["check_name"] for r in results if r["status"] == "failed"] == []


def test_grid_search_in_a_pipeline():
    grid = {"rbfclassifier__sigma": [0.01, "heuristic"], "rbfclassifier__n_centers": [1, 12]}
    search = GridSearchCV(make_pipeline(StandardScaler(), RBFClassifier()), grid)
    best = search.fit(*load_iris(return_X_y=True)).best_params_
    assert best == {"rbfclassifier__sigma": "heuristic", "rbfclassifier__n_centers": 12}


def test_defaults_keep_up_with_svc():
    tables = [load(return_X_y=True) for load in (load_iris, load_wine, load_breast_cancer)]
    tables.append(make_classification(500, 10, n_informative=5, random_state=0))

    def mean_accuracy(model):
        pipeline = make_pipeline(StandardScaler(), model)
        return np.mean([cross_val_score(pipeline, X, y).mean() for X, y in tables])

    assert mean_accuracy(RBFClassifier()) > mean_accuracy(SVC()) - 0.005


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize(
    "centers", ["kmeans", "random", "greedy", MOONS.X[:20]], ids=lambda centers: str(centers)[:6]
)
@pytest.mark.parametrize("sigma", [0.15, "heuristic", "auto"])
def test_every_choice_mixes_with_every_other(solver, centers, sigma):
    model = RBFClassifier(20, sigma=sigma, centers=centers, solver=solver, epochs=100)
    assert model.fit(MOONS.X, MOONS.y).score(MOONS.X_test, MOONS.y_test) > 0.88


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_seed_repeats_and_a_constant_column_has_no_effect(solver):
    def scores(X, seed=0):
        model = RBFClassifier(10, solver=solver, epochs=40, random_state=seed)
        return model.fit(X, MOONS.y).decision_function(X)

    assert (scores(MOONS.X) == scores(MOONS.X)).all()
    assert (scores(MOONS.X) != scores(MOONS.X, 1)).any()
    padded = np.column_stack([MOONS.X, np.full((150, 2), 1234.1)])
    np.testing.assert_allclose(scores(padded), scores(MOONS.X), atol=1e-3)


@pytest.mark.parametrize("solver", SOLVERS)
def test_inputs_far_from_the_origin(solver):
    model = RBFClassifier(12, solver=solver).fit(1e13 + 1000 * MOONS.X, MOONS.y)
    assert model.score(1e13 + 1000 * MOONS.X_test, MOONS.y_test) > 0.9


def test_only_softmax_outputs_are_probabilities():
    assert not hasattr(RBFClassifier(), "predict_proba")
    assert not hasattr(RBFClassifier(solver="sgd", loss="squared"), "predict_proba")
    model = RBFClassifier(solver="sgd").fit(MOONS.X, MOONS.y)
    odds = model.predict_proba(MOONS.X)
    np.testing.assert_allclose(model.decision_function(MOONS.X), np.log(odds[:, 1] / odds[:, 0]))


def test_two_linear_classes_turn_at_one_half_even_without_a_bias():
    model = RBFClassifier(6, sigma=0.1, fit_intercept=False, alpha=0).fit(MOONS.X, MOONS.y)
    score = model.network_.units(MOONS.X) @ model.weights_[:, 0]
    np.testing.assert_allclose(model.decision_function(MOONS.X), score - 0.5)
    assert (model.predict(MOONS.X) == (score > 0.5)).all()


def test_only_the_winning_class_has_a_positive_decision():
    X, y = load_iris(return_X_y=True)
    model = RBFClassifier().fit(X, y)
    assert ((model.decision_function(X) > 0) == np.eye(3)[model.predict(X)]).all()


def test_one_input_with_several_outputs_gets_their_mean():
    model = RBFRegressor(2, sigma=0.3, alpha=0).fit([[0], [0], [0], [1], [1]], [1, 2, 6, 5, 7])
    assert model.predict([[0], [1]]) == pytest.approx([3, 6])


def test_xor_with_blind_centers_scores_one_half():
    X, y = [[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1]
    assert (
        RBFClassifier(centers=[[0, 0.5], [1, 0.5]], sigma=0.5, alpha=0).fit(X, y).score(X, y) == 0.5
    )


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize(
    "options", [{"sigma": 1e-9}, {"sigma": 1e9}, {"n_centers": 1, "sigma": "heuristic"}]
)
def test_extreme_widths_stay_finite(solver, options):
    model = RBFClassifier(solver=solver, epochs=20, **options).fit(MOONS.X, MOONS.y)
    assert np.isfinite(model.decision_function(MOONS.X_test)).all()


@pytest.mark.parametrize("solver", ["sgd", "adam"])
def test_divergence_is_reported_and_finite(solver):
    with pytest.warns(ConvergenceWarning, match="diverged in epoch 1"):
        model = RBFRegressor(solver=solver, learning_rate=1e9).fit(MOONS.X, MOONS.y)
    assert np.isfinite(model.history_.mse).all()


@pytest.mark.parametrize(
    "bad",
    [
        {"sigma": 0},
        {"sigma": -1},
        {"sigma": np.nan},
        {"sigma": np.inf},
        {"sigma": "wide"},
        {"sigma": None},
        {"sigma": [0.1, -1]},
        {"sigma": [0.1, np.nan]},
        {"sigma": [0.1, 0.2, 0.3]},
        {"sigma": ["wide"]},
        {"tol": -1},
        {"random_state": -1},
        {"random_state": "seven"},
        {"fit_intercept": [1, 0]},
        {"centers": [[1, 2], [3]]},
        {"centers": None},
        {"learning_rate": 0},
        {"learning_rate": np.nan},
        {"alpha": -1},
        {"n_centers": 2.5},
        {"epochs": 0},
        {"batch_size": True},
        {"solver": "newton"},
        {"centers": "grid"},
        {"centers": [[1, 2, 3]]},
        {"centers": [[np.nan, 0]]},
    ],
    ids=str,
)
def test_a_bad_parameter_is_refused_by_name(bad):
    with pytest.raises(InputError, match=f"{next(iter(bad))} must be"):
        RBFClassifier(**bad).fit(MOONS.X, MOONS.y)


def test_unusable_data_is_refused():
    with pytest.raises(InputError, match=r"200 centers .* 150 distinct"):
        RBFClassifier(200).fit(MOONS.X, MOONS.y)
    with pytest.raises(InputError, match="Add rows of a second class"):
        RBFClassifier().fit(MOONS.X, np.zeros(150))


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([[np.nan], [1]], [0, 1], "NaN"),
        ([[0], [1]], [np.nan, 1], "NaN"),
        ([[0], [1]], np.array([None, 1]), "NaN"),
        ([[np.inf], [1]], [0, 1], "infinity"),
        ([[1e60], [1]], [0, 1], "Scale them"),
        ([[0], [1]], [1e200, 1], "Scale them"),
        ([["red"], ["blue"]], [0, 1], "red"),
        ([[0], [1]], ["low", "high"], "low"),
        ([[{}], [1]], [0, 1], "dict"),
        ([0, 1], [0, 1], "Reshape"),
        ([[0], [1]], [0], "inconsistent"),
    ],
)
def test_bad_data_is_an_input_error(X, y, cause):
    with pytest.raises(InputError, match=cause):
        RBFRegressor().fit(X, y)


@pytest.mark.parametrize("method", ["predict", "decision_function", "transform"])
def test_bad_new_rows_are_an_input_error(method):
    call = getattr(RBFClassifier(5).fit(MOONS.X, MOONS.y), method)
    for rows, cause in (
        ([[np.nan, 0]], "NaN"),
        ([[1, 2, 3]], "3 features"),
        ([[1e200, 0]], "Scale"),
    ):
        with pytest.raises(InputError, match=cause):
            call(rows)
