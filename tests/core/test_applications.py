from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist, pdist
from sklearn import metrics
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import LabelEncoder, StandardScaler

from rbf_core import InputError
from rbf_core.applications import anomalies, bank, bank_data, detection, forecasting
from rbf_core.applications.bank_inputs import LIMITS, check_client
from rbf_core.data.bundled import FOLDER


@pytest.fixture(scope="module")
def frame():
    return pd.read_csv(FOLDER / "bank.csv")


@pytest.mark.parametrize("seed", range(10))
def test_yes_or_no_measures_match_sklearn_even_with_ties(seed):
    rng = np.random.default_rng(seed)
    actual = rng.random(200) < 0.2
    scores = np.round(rng.normal(actual * 1.0), seed % 3)
    said = scores > 0.5
    tally = detection.count(said, actual)
    counts = [tally.passed, tally.false_alarms, tally.missed, tally.caught]
    assert counts == metrics.confusion_matrix(actual, said).ravel().tolist()
    assert tally.accuracy == pytest.approx(metrics.accuracy_score(actual, said))
    assert detection.recall(tally) == pytest.approx(metrics.recall_score(actual, said))
    assert detection.precision(tally) == pytest.approx(metrics.precision_score(actual, said))
    assert detection.auc(scores, actual) == pytest.approx(metrics.roc_auc_score(actual, scores))
    oracle = metrics.roc_curve(actual, scores, drop_intermediate=False)[:2]
    np.testing.assert_allclose(detection.roc_curve(scores, actual), oracle, atol=1e-12)


def test_counts_carry_over_to_a_rarer_world():
    tally = detection.Tally(caught=9, missed=1, false_alarms=5, passed=95)
    assert tally.among(100, 99_900) == detection.Tally(90, 10, 4995, 94_905)
    assert detection.precision(detection.Tally(0, 3, 0, 7)) is None


def test_the_bank_inputs_follow_the_published_recipe(frame):
    coded = frame.apply(lambda c: c if c.dtype.kind == "i" else LabelEncoder().fit_transform(c))
    X, X_test, y, y_test = train_test_split(
        coded.drop(columns="y"), coded.y, test_size=0.33, random_state=4
    )
    for clients in (bank_data.sample(), frame):
        data = bank.prepare(clients, bank.Columns())
        scaled = StandardScaler().fit(X).transform(X_test)
        np.testing.assert_allclose(data.X_test, scaled, atol=1e-12)
        assert (data.y.tolist(), data.y_test.tolist()) == (y.tolist(), y_test.tolist())
    assert (bank.prepare(frame, bank.Columns(scaled=False)).X == X).all(axis=None)


def test_one_hot_columns_match_pandas(frame):
    data = bank.prepare(bank_data.sample(), bank.Columns(True, duration=False, scaled=False))
    columns = frame.drop(columns=["y", "duration"])
    dummies = pd.concat([pd.get_dummies(columns[[name]]) for name in columns], axis=1)
    assert (dummies.to_numpy(float)[bank.split_rows(len(frame))[0]] == data.X).all()


def test_a_columns_share_is_its_part_of_the_squared_distances(frame):
    inputs, few = bank.prepare(frame, bank.Columns(scaled=False)).inputs, frame[:200]
    X = inputs(few)
    share = pdist(X[:, [5]], "sqeuclidean").sum() / pdist(X, "sqeuclidean").sum()
    assert inputs.shares(few)["balance"] == pytest.approx(share)


@pytest.mark.parametrize("onehot", [False, True])
def test_a_typed_client_gets_the_score_of_the_same_row(frame, onehot):
    result = bank.fit_network(bank.prepare(frame, bank.Columns(onehot)), 32, "validated", True)
    client = frame.iloc[bank.split_rows(len(frame))[1][0]].drop("y").to_dict()
    assert result.score(client)[0] == pytest.approx(result.scores[0])
    with pytest.raises(InputError, match="“age” must be from 18 to 120, and it is −5"):
        result.score(client | {"age": -5})


@pytest.mark.parametrize(
    "client",
    [
        {"age": 500},
        {"age": float("nan")},
        {"day": 0},
        {"day": 31, "month": "apr"},
        {"duration": -1},
        {"campaign": 0},
        {"pdays": -2},
        {"previous": -1},
        {"balance": 1e300},
    ],
    ids=str,
)
def test_an_impossible_client_is_refused_by_name(client):
    with pytest.raises(InputError, match=next(iter(client))):
        check_client(client)


def test_figures_on_the_full_bank_data(shared, monkeypatch):
    monkeypatch.setenv("RBF_BANK_FULL", str(shared / "data" / "bank-full.csv"))
    table = bank_data.full()
    assert all(table[name].between(*limits).all() for name, limits in LIMITS.items())
    data = bank.prepare(table, bank.Columns())
    assert len(data.y_test) == 14_920
    assert 1 - data.y_test.mean() == pytest.approx(0.8877, abs=5e-5)
    published = bank.fit_network(data, 8, "published", False)
    assert 0.886 <= published.tally(0.5).accuracy <= 0.892
    assert 0.59 <= published.auc <= 0.83
    assert bank.fit_network(data, 256, "validated", True).auc > 0.891

    data = bank.prepare(table, bank.Columns(onehot=True))
    assert bank.fit_network(data, 64, "trained", True).auc > bank.fit_rival(data, "mlp").auc - 0.005


@pytest.mark.parametrize("series", [forecasting.sunspots(), forecasting.mackey_glass()])
def test_no_forecast_sees_the_future(series):
    predict = forecasting.fit_network(series.values[: series.split], 5, 20, 0.5)
    spoiled = replace(
        series, values=np.where(np.arange(len(series.values)) < series.split + 3, series.values, 9)
    )
    honest, other = (forecasting.one_step(predict, s, 5) for s in (series, spoiled))
    assert (honest[:4] == other[:4]).all()
    assert honest[4] != other[4]
    free = forecasting.free_run(predict, series, 5)
    assert (free == forecasting.free_run(predict, spoiled, 5)).all()
    assert free[0] == pytest.approx(honest[0])


def test_autoregression_matches_sklearn():
    past = forecasting.sunspots().values[:200]
    X = np.array([past[t - 3 : t] for t in range(3, 200)])
    oracle = LinearRegression().fit(X, past[3:])
    np.testing.assert_allclose(forecasting.fit_autoregression(past, 3)(X), oracle.predict(X))


def test_a_point_is_flagged_when_every_unit_answers_below_the_threshold():
    data = anomalies.biopsies()
    detector = anomalies.Detector.fit(data.X, 10, 0.1)
    squares = cdist(data.X_test, detector.units.centers, "sqeuclidean")
    weak = np.exp(-squares / (2 * detector.units.sigma**2)).max(axis=1) < detector.threshold
    assert (detector.flags(data.X_test) == weak).all()
    assert detector.flags(data.X).mean() == pytest.approx(0.1, abs=0.01)
    tally = detector.tally(data)
    assert detection.precision(tally) == pytest.approx(metrics.precision_score(data.y_test, weak))
    assert detector.trade_off(data, np.array([0.1])) == [tally]
