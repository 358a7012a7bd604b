import io
import re

import pandas as pd
from playwright.sync_api import expect

from rbf_core import load_model, read_table
from rbf_core.data import drawing
from rbf_core.data.bundled import FOLDER

IRIS = (FOLDER / "iris.csv").read_bytes()


def drawn(user):
    return drawing.decode(user.link["points"])


def test_drawing_from_the_first_point_to_the_width_lab(visit):
    user = visit("/")
    user.choose("Data", "Draw your own")
    user.drag((0.1, 0.8), (0.9, 0.8))
    expect(user.sentence).to_contain_text("Add points of a second class")
    first = drawn(user)
    assert len(first) > 5
    user.page.get_by_role("combobox", name="Tool").click()
    with user.new_scene():
        user.page.get_by_role("option", name="class E").click()
    user.drag((0.1, 0.2), (0.9, 0.2))
    expect(user.sentence).to_contain_text("100% of the points")
    both = drawn(user)

    user.choose("Tool", "Move")
    user.drag((0.1, 0.8), (0.5, 0.5))
    assert abs(drawn(user)[0][1] - 500) < 10
    user.choose("Tool", "Erase")
    with user.new_scene():
        user.page.mouse.click(*user.pixel(0.5, 0.5))
    assert drawn(user) == both[1:]
    for _ in range(2):
        with user.new_scene():
            user.press("Undo")
    assert drawn(user) == both
    assert visit(user.page.url).scene == user.scene

    user.page.get_by_role("link", name="6 Width").click()
    expect(user.panel("fit").locator(".point")).to_have_count(len(both))
    user.page.get_by_role("button", name="File", exact=True).click()
    saved = user.download("Download the drawing")
    other = visit("/?data=drawn")
    other.page.get_by_role("button", name="File", exact=True).click()
    with other.new_scene():
        other.upload(saved, label="Load a drawing")
    assert drawn(other) == both


def test_quick_clicks_touch_and_keyboard_all_draw(visit):
    user = visit("/?data=drawn", has_touch=True)
    for place in [user.pixel(step / 10, 0.3) for step in range(1, 9)]:
        user.page.touchscreen.tap(*place)
    user.page.get_by_role("application").press("Enter")
    expect(user.panel("map").locator(".point")).to_have_count(9)


def test_upload_predict_export_and_load_again(visit):
    user = visit("/your_data")
    user.upload(IRIS.decode().replace(",", ";").replace(".", ",").encode("utf-16"))
    expect(user.page.get_by_text("150 rows, 5 columns and 0 missing cells")).to_be_visible()
    expect(user.panel("width")).to_contain_text("Leave-one-out")
    user.page.get_by_role("tab", name="Export").click()
    model, exported = user.download("Model (JSON)"), user.download("Predictions (CSV)")
    expected = load_model(model).predict(read_table(IRIS)).tolist()
    assert pd.read_csv(io.BytesIO(exported))["predicted species"].tolist() == expected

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


def test_a_column_is_left_out_in_the_editor(visit):
    user = visit("/your_data")
    expect(user.panel("width")).to_contain_text("Leave-one-out")
    before = user.panel("plane").locator(".rbf-title").inner_text()
    editor = user.page.get_by_test_id("stDataFrame").first
    editor.click(position={"x": 30, "y": 85})  # the second column's row: the island
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "Enter"):
        user.page.keyboard.press(key, delay=150)
    user.page.get_by_role("option", name="leave out").click()
    expect(user.page.get_by_text("“island” is left out: you left it out.")).to_be_visible()
    inputs = int(re.search(r"(\d+) inputs", before)[1])
    expect(user.panel("plane")).to_contain_text(f"{inputs - 3} inputs")


def test_next_walks_through_the_bank_recipe(visit):
    user = visit("/bank")
    for step in ("0. As published", "1. Add a bias"):
        user.press("Next")
        expect(user.panel("models")).to_contain_text(step)
    assert (user.link["bias"], user.link["onehot"]) == ("1", "1")


def test_one_client_is_scored(visit):
    user = visit("/bank?step=trained")
    user.page.get_by_text("Score one client").click()
    expect(user.page.get_by_test_id("stAlert")).to_contain_text("that is no")
    user.page.get_by_role("spinbutton", name="duration").fill("1200")
    user.page.keyboard.press("Enter")
    expect(user.page.get_by_test_id("stAlert")).to_contain_text("that is yes")
