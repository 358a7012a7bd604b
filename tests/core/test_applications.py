import hashlib
import io
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.metrics import confusion_matrix, precision_score, recall_score
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import LabelEncoder, StandardScaler

from rbf_core import InputError
from rbf_core.applications import anomalies, bank, bank_data, forecasting


def test_the_bank_inputs_follow_the_published_recipe():
    frame = bank_data.sample()
    coded = frame.apply(lambda c: c if c.dtype.kind == "i" else LabelEncoder().fit_transform(c))
    X, X_test, _, y_test = train_test_split(
        coded.drop(columns="y"), coded.y, test_size=0.33, random_state=4
    )
    data = bank.prepare(frame, bank.Columns())
    assert frame.shape == (4521, 17)
    np.testing.assert_allclose(data.X_test, StandardScaler().fit(X).transform(X_test), atol=1e-12)
    result = bank.fit_network(data, 32, "validated", True)
    assert (result.confusion(0.3) == confusion_matrix(y_test, result.scores > 0.3)).all()
    assert result.score(frame.loc[X_test.index[:1]]) == pytest.approx(result.scores[0])


def test_figures_on_the_full_bank_data(shared, monkeypatch):
    monkeypatch.setenv("RBF_BANK_FULL", str(shared / "data" / "bank-full.csv"))
    data = bank.prepare(bank_data.full(), bank.Columns())
    assert len(data.y_test) == 14_920
    assert 1 - data.y_test.mean() == pytest.approx(0.8877, abs=5e-5)
    published = bank.fit_network(data, 8, "published", False)
    assert 0.886 <= np.trace(published.confusion(0.5)) / 14_920 <= 0.892
    assert 0.59 <= published.auc <= 0.83
    assert bank.fit_network(data, 256, "validated", True).auc > 0.891

    data = bank.prepare(bank_data.full(), bank.Columns(onehot=True))
    assert bank.fit_network(data, 64, "trained", True).auc > bank.fit_rival(data, "mlp").auc - 0.005


def zipped(name, content):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr(name, content)
    return buffer.getvalue()


@pytest.fixture
def mirror(monkeypatch, tmp_path):
    """A loopback server that answers with `mirror["status"]` and `mirror["body"]`."""
    answer = {"status": 200}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(answer["status"])
            self.end_headers()
            self.wfile.write(answer["body"])

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("RBF_BANK_URL", f"http://127.0.0.1:{server.server_port}/bank.zip")
        monkeypatch.setenv("RBF_CACHE_DIR", str(tmp_path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield answer
        server.shutdown()


def test_a_download_is_verified_and_cached(mirror, monkeypatch):
    table = pd.concat([bank_data.sample()] * 11).head(45_211).to_csv(sep=";", index=False).encode()
    monkeypatch.setattr(bank_data, "SHA256", hashlib.sha256(table).hexdigest())
    mirror["body"] = zipped("bank.zip", zipped("bank-full.csv", table))
    assert bank_data.full() is None
    bank_data.download()
    mirror["status"] = 500
    assert len(bank_data.full()) == 45_211


def test_the_real_file_has_the_checksum(mirror, shared):
    table = (shared / "data" / "bank-full.csv").read_bytes()
    mirror["body"] = zipped("bank.zip", zipped("bank-full.csv", table))
    bank_data.download()
    assert (bank_data.full().y == "yes").sum() == 5289


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [
        (404, b"", "404"),
        (200, b"<html>", "not a zip"),
        (200, zipped("other.zip", b""), "bank.zip"),
        (200, zipped("bank.zip", zipped("bank-full.csv", b"changed")), "checksum"),
    ],
    ids=["missing", "page", "other-archive", "changed"],
)
def test_a_failed_download_says_why_and_keeps_nothing(mirror, status, body, cause):
    mirror.update(status=status, body=body)
    with pytest.raises(InputError, match=f"download failed.*{cause}"):
        bank_data.download()
    assert bank_data.full() is None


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


def test_anomaly_figures_match_sklearn():
    data = anomalies.biopsies()
    detector = anomalies.Detector.fit(data.X, 10, 0.1)
    flags, tally = detector.flags(data.X_test), detector.tally(data)
    assert detector.flags(data.X).mean() == pytest.approx(0.1, abs=0.01)
    assert tally.precision() == pytest.approx(precision_score(data.y_test, flags))
    assert tally.recall == pytest.approx(recall_score(data.y_test, flags))
    assert tally.precision(data.y_test.mean()) == pytest.approx(tally.precision())
    assert detector.trade_off(data, np.array([0.1])) == [tally]
