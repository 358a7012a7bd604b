"""The Bank lab's own controls: stages, the typed client, and the download."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks import harness
from rbf_core.data.bundled import FOLDER
from tests.core import mirror


def switch(user, label):
    with user.new_scene():
        user.page.get_by_text(label, exact=True).click()


def type_in(user, name, text):
    user.page.get_by_role("spinbutton", name=name, exact=True).fill(text)
    user.page.keyboard.press("Enter")


def test_a_stage_is_named_only_for_its_own_model(visit):
    user = visit("/bank?step=published")
    stage = user.page.get_by_role("combobox", name="Stage of the recipe")
    for earlier in ("0. As published", "1. Add a bias"):
        user.press("Next stage")
        expect(user.panel("models")).to_contain_text(earlier)
    expect(stage).to_have_value("2. One-hot columns")
    user.choose("Stage of the recipe", "0. As published")
    switch(user, "Standardize")
    expect(stage).to_have_value("Stage 0, changed")
    expect(user.sentence).to_contain_text("That gain is luck")
    before = user.link
    user.choose("View", "Against an MLP")
    assert user.link == before | {"view": "rivals"}
    user.choose("Stage of the recipe", "0. As published")
    assert user.link == before | {"view": "rivals", "scaled": "1"}
    user.scrub(3)
    expect(stage).to_have_value("Stage 0, changed")


def test_the_typed_client_is_checked_and_kept(visit):
    user = visit("/bank?step=trained")
    page, alert = user.page, user.page.get_by_test_id("stAlert")
    page.get_by_text("Score one client").click()
    expect(alert).to_contain_text("that is no")
    type_in(user, "duration", "1200")
    expect(alert).to_contain_text("that is yes")
    type_in(user, "age", "-5")
    expect(alert).to_have_text("“age” must be from 18 to 120, and it is −5.")
    type_in(user, "age", "41")
    expect(alert).to_contain_text("that is yes")
    switch(user, "Use the call's duration")
    expect(alert).to_contain_text("that is no")
    page.get_by_role("combobox", name="View").scroll_into_view_if_needed()
    user.settle()  # a list that opens while the page still scrolls closes again
    user.choose("View", "Far from the data")
    user.choose("View", "stage by stage")
    switch(user, "Use the call's duration")
    page.get_by_text("Score one client").click()
    expect(page.get_by_role("spinbutton", name="age", exact=True)).to_have_value("41")
    expect(page.get_by_role("spinbutton", name="duration", exact=True)).to_have_value("1200")


@pytest.mark.parametrize(
    ("address", "start", "key"),
    [("/bank?view=far", (2.1, -1), "probe"), ("/anomalies?k=14", (0.82, 0.8), "point")],
)
def test_the_question_mark_can_be_dragged(visit, address, start, key):
    user = visit(address)
    user.drag(start, (0.3, 0.7))
    user.page.wait_for_url(re.compile(rf"{key}=0\.[23]"))
    assert [float(it) for it in user.link[key].split("_")] == pytest.approx([0.3, 0.7], abs=0.03)


def test_a_download_fails_politely_and_then_replaces_a_wrong_file(visit, shared):
    with mirror.serve() as uci:
        wrong = {"RBF_BANK_FULL": str(FOLDER / "bank.csv"), "no_proxy": "127.0.0.1"}
        with harness.serve(env=wrong | {"RBF_BANK_URL": uci.url}) as server:
            user = visit(server.url + "/bank?step=published")
            expect(user.page.get_by_text("it has 4,521 rows")).to_be_visible()
            uci.at_once = mirror.reply(b"", 503)
            user.press("Download all 45,211 rows")
            expect(user.page.get_by_test_id("stAlert")).to_contain_text("error 503")
            expect(user.panel("models")).to_contain_text("sample of 4,521 rows")
            answer = mirror.reply((shared / "data" / "bank-full.csv").read_bytes())
            uci.at_once, uci.slowly = answer[:-60], answer[-60:]
            user.press("Download all 45,211 rows")
            expect(user.page.get_by_text("Downloading: 4,")).to_be_visible()
            expect(user.panel("models")).to_contain_text("all 45,211 rows")
            expect(user.sentence).to_contain_text("always saying “no” gets 88.8%")
            user.page.goto("about:blank")
