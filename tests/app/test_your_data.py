import gc

import pytest

from rbf_core import InputError
from rbf_core.data.bundled import FOLDER
from rbf_ui import page
from rbf_ui.server import uploads
from rbf_ui.text import number, percent
from tests.app.support import checked, control, open_page, scene, sentence

IRIS = (FOLDER / "iris.csv").read_bytes()


def with_file(content, app=None):
    app = app or open_page("/your_data")
    app.session_state["workspace"].offer("table.csv", content)
    return checked(app.run())


def test_the_example_is_compared_with_four_other_models():
    rows = scene(open_page("/your_data"))["panels"]["scores"]["rows"]
    marks = {row[0]: float(row[1].rstrip("%")) for row in rows}
    assert marks.pop("Always the commonest class") < 50
    assert list(marks) == ["RBF network", "Linear model", "MLP", "RBF-kernel SVM"]
    assert min(marks.values()) > 95


def test_a_pasted_table_and_a_corrected_target():
    app = open_page("/your_data")
    app.text_area("pasted").set_value(IRIS.decode().replace(",", "\t"))
    checked(control(app, "Use these rows").click().run())
    assert "Predicting “species”" in sentence(app)
    checked(control(app, "Predict").set_value("petal_width").run())
    assert "RMSE" in sentence(app)
    assert scene(app)["panels"]["errors"]["title"].startswith("Residuals")


def test_a_bad_file_names_the_cause_and_loses_nothing():
    app = with_file(b"", with_file(IRIS))
    assert "was not loaded" in app.error[0].value
    assert len(app.session_state["workspace"].table.frame) == 150
    assert "species" in sentence(app)


def test_an_ambiguous_file_is_settled_by_choosing_the_decimal_mark():
    app = with_file(
        ("a;b\n" + "".join(f"1,{n:03};{'xy'[n % 2]}\n" for n in range(100, 130))).encode()
    )
    assert app.error
    checked(control(app, "Decimal mark").set_value(",").run())
    assert not app.error
    assert app.session_state["workspace"].table.frame["a"][0] == 1.1


def test_long_tables_say_which_models_trained_on_a_sample():
    rows = scene(with_file((FOLDER / "bank.csv").read_bytes()))["panels"]["scores"]["rows"]
    assert [row[3] for row in rows if "SVM" in row[0]] == ["2,000 (a sample)"]


def test_one_visitors_table_reaches_no_other_and_no_shared_cache():
    open_page("/your_data")
    before = set(page._pictures._results)
    first = with_file(IRIS.replace(b"species", b"secret"))
    assert "secret" in sentence(first)
    assert "secret" not in sentence(open_page("/your_data"))
    open_page("/?data=drawn&points=1EyZYTF7M")
    assert set(page._pictures._results) == before
    assert "uploads never travel in links" in open_page("/?data=yours").error[0].value


def test_all_uploads_together_are_bounded(monkeypatch):
    gc.collect()
    monkeypatch.setattr(uploads, "_held", type(uploads._held)())
    monkeypatch.setenv("RBF_MAX_HELD_MEGABYTES", "1")
    first = uploads.receive("first", bytes(700_000))
    with pytest.raises(InputError, match="at most 1 MB for all visitors"):
        uploads.receive("second", bytes(700_000))
    assert uploads.receive("again", bytes(700_000), replacing=first).size == 700_000
    del first
    assert uploads.receive("second", bytes(700_000)).size == 700_000


def test_rounding_never_claims_all_or_nothing():
    assert [percent(share) for share in (0, 0.004, 0.5, 0.9996, 1)] == [
        "0%",
        "0.4%",
        "50%",
        "99.96%",
        "100%",
    ]
    assert [number(value) for value in (0, -0.12345, 999.7, 2.5e10)] == [
        "0",
        "−0.123",
        "1,000",
        "2.5×10¹⁰",
    ]


def test_the_web_server_keeps_the_largest_upload_in_memory():
    from starlette.formparsers import MultiPartParser

    open_page("/your_data")
    assert MultiPartParser.spool_max_size > 25 * 2**20
