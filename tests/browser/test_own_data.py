import io

import pandas as pd
from playwright.sync_api import expect

from benchmarks import harness
from rbf_core import load_model, read_table
from rbf_core.data.bundled import FOLDER

IRIS = (FOLDER / "iris.csv").read_bytes()


def test_upload_predict_export_and_load_again(visit):
    user = visit("/your_data")
    user.upload(IRIS.decode().replace(",", ";").replace(".", ",").encode("utf-16"))
    expect(user.page.get_by_text("150 rows, 5 columns and 0 missing cells")).to_be_visible()
    expect(user.panel("width")).to_contain_text("Leave-one-out")
    user.page.get_by_role("tab", name="Export").click()
    model, exported = user.download("Model (JSON)"), user.download("Predictions (CSV)")
    expected = load_model(model).predict(read_table(IRIS)).tolist()
    assert pd.read_csv(io.BytesIO(exported), sep=";")["predicted species"].tolist() == expected

    other = visit("/your_data")
    expect(other.panel("width")).to_contain_text("Leave-one-out")
    other.page.get_by_role("tab", name="Predict").click()
    other.upload(model[:200], "model.json", "saved model")
    expect(other.page.get_by_text("damaged")).to_be_visible()
    other.upload(model, "model.json", "saved model")
    expect(other.page.get_by_text("versicolor")).to_be_visible()
    other.upload(b"5.1,3.5,1.4,0.2\n7.7,3,6.1,2.3\n", label="second file")
    rows = pd.read_csv(io.BytesIO(other.download("Download these predictions")))
    assert rows["predicted species"].tolist() == ["setosa", "virginica"]
    other.page.get_by_role("tab", name="Export").click()
    assert other.download("Model (JSON)") == model


def test_settings_and_the_typed_row_survive_a_tab_and_a_lesson(visit):
    user = visit("/your_data?auto=0&solver=lstsq&k=7&seed=3")
    expect(user.panel("width")).to_contain_text("Leave-one-out")
    before, box = (
        user.sentence.inner_text(),
        user.page.get_by_role("spinbutton", name="flipper"),
    )
    user.page.get_by_role("tab", name="Predict").click()
    box.fill("61")
    box.press("Enter")
    expect(user.page.get_by_text("Predicted species")).to_be_visible()
    user.page.get_by_role("tab", name="Export").click()
    expect(user.page.get_by_role("button", name="Model (JSON)")).to_be_visible()
    user.page.get_by_role("link", name="Playground", exact=True).click()
    expect(user.panel("map")).to_be_visible()
    user.page.get_by_role("link", name="Your data", exact=True).click()
    expect(user.sentence).to_have_text(before)
    user.page.get_by_role("tab", name="Predict").click()
    expect(box).to_have_value("61")


def test_after_a_restart_the_page_says_that_the_table_was_lost(visit):
    port = harness.free_port()
    with harness.serve(port=port) as first:
        user = visit(first.url + "/your_data")
        user.upload(IRIS)
        expect(user.page.get_by_text("150 rows, 5 columns")).to_be_visible()
        assert user.link["uploaded"] == "1"
    with harness.serve(port=port):
        expect(user.sentence).to_contain_text("Your table was lost", timeout=60_000)
        user.press("Go on with the example")
        expect(user.sentence).not_to_contain_text("lost")
        user.page.goto("about:blank")
    user.complaints.clear()  # of the server that was gone


def test_users_text_stays_text_and_two_columns_reach_the_playground(visit):
    labels = ["<img src=x onerror=1>", "$x$ :smile: -> www.a.example", "<b>%{x}</b>"]
    frame = read_table(IRIS).replace(
        dict(zip(("setosa", "versicolor", "virginica"), labels, strict=True))
    )
    frame.columns = [
        "**a** [b](c)",
        "<i>d</i>",
        ":red[e] a@b.example",
        "![f](http://127.0.0.1/f)",
        "`g`",
    ]
    user = visit("/your_data")
    user.upload(frame.to_csv(index=False).encode())
    expect(user.panel("errors")).to_contain_text(labels[2])
    expect(user.panel("width")).to_contain_text("Leave-one-out")
    user.page.get_by_role("tab", name="Predict").click()
    tab = user.page.get_by_role("tabpanel")
    expect(tab.get_by_test_id("stAlert")).to_be_visible()
    shown = tab.inner_text().replace("\u2060", "")
    assert all(text in shown for text in [*frame.columns, labels[1]]), shown
    assert tab.locator("a, img, strong, code, .katex").count() == 0

    user.page.get_by_role("tab", name="Explore two columns").click()
    user.press("Open on the Playground")
    expect(user.panel("map")).to_contain_text("<i>d</i> (scaled)")
    assert user.link["data"] == "yours"
    assert user.player.locator("img").count() == 0


def test_a_table_past_the_limit_is_refused_and_the_old_one_stays(visit):
    user = visit("/your_data")
    user.upload(b"x,y\n" + b"1.23456789,2.3456789\n" * 120_000)
    expect(user.page.get_by_test_id("stAlert")).to_contain_text("limit of 100,000 rows")
    expect(user.sentence).to_contain_text("species")
    user.upload(bytes(26 * 2**20))
    cause = user.page.get_by_role("alert").filter(has_text="25.0MB or smaller")
    assert min(cause.bounding_box()["width"], cause.bounding_box()["height"]) > 10


def test_a_numeric_target_opens_as_a_curve(visit):
    user = visit("/your_data")
    user.upload((FOLDER / "motorcycle.csv").read_bytes())
    expect(user.panel("curve")).to_contain_text("“accel” as a curve over “times”")
    expect(user.panel("width")).to_contain_text("Leave-one-out")
    user.page.get_by_role("tab", name="Explore two columns").click()
    user.press("Open in the curve lab")
    user.page.wait_for_url("**/curves?*data=yours*")
    expect(user.panel("curve").or_(user.panel("fit")).first).to_contain_text("times")
