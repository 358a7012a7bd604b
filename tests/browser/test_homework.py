"""Progress, the lab book, Export and a whole assignment, in a real browser."""

import csv
import io
import json
import re
import subprocess
import sys

import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks import harness
from tests.browser.student import Student
from tests.browser.visitor import Visitor
from tests.homework.test_grading import ASSIGNMENT, FILE, distance_for

BLOCK = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("denied", "SecurityError"); } })"""
FILL = """() => { for (let size = 2 ** 22, n = 0; size > 8; n++) {
  try { localStorage.setItem(`filler${n}`, "x".repeat(size)); } catch { size /= 2; } } }"""


def add(user, remark):
    user.settle()
    user.press("Add to lab book")
    user.page.get_by_label("Your remark").fill(remark)
    user.press("Add this picture")
    expect(user.page.get_by_label("Your remark")).to_have_value("")


def open_book(user):
    user.page.get_by_role("link", name="Open the lab book").click()
    expect(user.page.get_by_role("heading", level=1)).to_have_text("Lab book")


def remarks(user):
    return user.page.get_by_role("textbox", name="Your remark on entry")


def test_progress_outlasts_the_session_and_can_be_cleared(visit, server):
    user = visit("/fields?card=silence&inputs=1.02_1.02")
    Student(user).is_told("met")
    user.open(server.url)
    user.page.get_by_text("Lessons", exact=True).click()
    expect(user.page.get_by_role("link", name="2 Fields").first).to_contain_text("1 of 5")
    user.page.get_by_role("link", name="Continue").click()
    Student(user).is_on("cover")
    user.open(server.url)
    user.page.get_by_text("Lessons", exact=True).click()
    user.press("Clear my progress")
    expect(user.page.get_by_role("link", name="Start the course")).to_be_visible()
    user.page.wait_for_function("!Object.keys(localStorage).some((it) => it.includes('progress'))")
    assert visit("/").page.get_by_role("link", name="Continue").count() == 0


def test_with_storage_blocked_all_works_and_the_page_says_so(visit, server):
    user = visit("")
    user.page.add_init_script(BLOCK)
    user.open(f"{server.url}/fields?k=5")
    expect(user.page.get_by_text("nothing is kept")).to_be_visible()
    add(user, "Only for now")
    open_book(user)
    expect(remarks(user)).to_have_value("Only for now")


def test_a_full_storage_says_so_and_loses_nothing(visit):
    user = visit("/fields?k=5")
    add(user, "Fits")
    user.page.keyboard.press("Escape")
    user.page.wait_for_function("Object.keys(localStorage).some((it) => it.includes('book/'))")
    user.page.evaluate(FILL)
    add(user, "Does not fit")
    expect(user.page.get_by_text("Added. The browser's storage is full")).to_be_visible()
    open_book(user)
    expect(remarks(user)).to_have_count(2)
    saved = json.loads(user.download("Save as a file"))
    assert [entry["remark"] for entry in saved["entries"]] == ["Fits", "Does not fit"]


def test_a_lab_book_from_two_tabs_to_a_report(visit, server, tmp_path):
    user = visit("/fields?k=5")
    other = Visitor(user.page.context.new_page())
    other.open(f"{server.url}/fields?k=9")
    add(user, "<b>five</b>")
    open_book(user)
    add(other, "nine")
    expect(remarks(user)).to_have_count(2)
    other.page.close()
    for number in (0, 1):
        user.page.get_by_role("button", name="Compare").nth(number).click()
    table = user.page.get_by_role("table", name="What differs")
    expect(table.get_by_role("row", name="Units K").get_by_role("cell")).to_have_text(["5", "9"])
    user.assert_accessible()
    remarks(user).last.fill("nine, edited")
    saved = user.download("Save as a file")  # straight from the box
    assert b"nine, edited" in saved
    (tmp_path / "report.html").write_bytes(user.download("Export a report"))

    reader = visit("", offline=True)
    reader.page.goto((tmp_path / "report.html").as_uri())
    expect(reader.page.locator(".rbf-remarked")).to_have_text(["<b>five</b>", "nine, edited"])
    assert reader.page.get_by_role("img").first.evaluate("(it) => it.naturalWidth") > 100

    elsewhere = visit("/fields?k=2")
    add(elsewhere, "two")
    open_book(elsewhere)
    elsewhere.press("Load a file")
    elsewhere.upload(saved[:-40], "cut.json", "A saved lab book")
    expect(elsewhere.page.get_by_test_id("stAlert")).to_contain_text("damaged")
    for _ in range(2):
        elsewhere.upload(saved, "book.json", "A saved lab book")
        expect(remarks(elsewhere)).to_have_count(3)
        expect(elsewhere.page.get_by_test_id("stAlert")).to_have_count(0)
    elsewhere.page.keyboard.press("Escape")
    elsewhere.page.get_by_role("button", name="Remove", exact=True).first.click()
    expect(remarks(elsewhere)).to_have_count(2)
    elsewhere.press("Undo the removal")
    expect(remarks(elsewhere)).to_have_count(3)
    elsewhere.page.get_by_role("link", name="Reopen").nth(1).click()
    expect(elsewhere.page.get_by_role("slider", name="Units K")).to_have_value("9")


def test_an_uploaded_table_never_enters_the_lab_book(visit):
    user = visit("/your_data")
    rows = "".join(f"{n % 17},{n % 5},{'hushA' if n % 17 > 8 else 'hushB'}\n" for n in range(60))
    user.upload(f"hushX,hushY,hushT\n{rows}".encode(), "hush.csv", "CSV")
    expect(user.sentence).to_contain_text("hushT")
    add(user, "mine")
    open_book(user)
    expect(remarks(user)).to_have_count(1)
    saved = user.download("Save as a file")
    assert b"hush" not in saved
    (entry,) = json.loads(saved)["entries"]
    assert entry["numbers"]
    assert not entry["thumbnail"]


def test_a_picture_with_a_color_scale_is_saved(visit):
    user = visit("/least_squares?k=8")
    user.press("Export")
    assert Image.open(io.BytesIO(user.download("This frame"))).width > 1500


def test_export_gives_a_sharp_picture_its_numbers_and_a_program(visit):
    user = visit("/", reduced_motion="reduce")
    user.press("Export")
    picture = Image.open(io.BytesIO(user.download("This frame"))).convert("RGB")
    assert picture.width >= 1.9 * user.player.bounding_box()["width"]
    assert len(picture.getcolors(10**6)) > 1000
    numbers = list(csv.DictReader(io.StringIO(user.download("The plotted").decode("utf-8-sig"))))
    accuracy = [row for row in numbers if re.match("Test acc", row["series"])][-1]
    assert f"{float(accuracy['y']):.0%}" in user.sentence.inner_text()
    assert user.download("The data set").decode("utf-8-sig").count("\n") == 301
    user.page.get_by_text("Copy as Python").click()
    expect(user.page.get_by_test_id("stCode")).to_contain_text("from rbf_core")


def begin(user, name):
    user.page.get_by_label("Your full name").fill(name)
    user.press("Begin")
    Student(user).is_on("heuristic")


def test_two_students_share_a_computer_and_no_typing_is_lost(visit, server):
    user = visit("")
    user.page.goto(f"{server.url}/assignment?file=width")
    student, last = Student(user), user.page.get_by_role("link", name="Step 5")
    box = student.card.get_by_label("Your answer")
    begin(user, "First")
    last.click()
    student.is_on("why")
    box.fill("\nTyped, then the button at once")
    # Both in one task, as a slow network delivers them.
    box.evaluate("(it) => (it.form.requestSubmit(), document.querySelector('.rbf-next').click())")
    expect(user.page.get_by_role("cell").last).to_have_text("✓ Answered")
    user.page.go_back()
    expect(box).to_have_value("\nTyped, then the button at once")

    other = Visitor(user.page.context.new_page())
    other.open(user.page.url)
    box.fill("Never left the box")
    expect(other.page.get_by_label("Your answer")).to_have_value("Never left the box")
    other.page.close()

    user.page.get_by_role("link", name="First", exact=True).click()
    begin(user, "Second")
    last.click()
    student.is_on("why")
    expect(box).to_have_value("")
    user.page.get_by_role("link", name="Second").click()
    begin(user, "first")
    user.page.get_by_role("link", name="Hand in").click()
    assert b"Never left the box" in user.download("Save my hand-in")
    user.press("On a shared computer")
    user.press("Remove my work from this browser")
    expect(user.page.get_by_label("Your full name")).to_have_value("")
    user.page.wait_for_function("!Object.keys(localStorage).some((it) => it.includes('work/'))")


def test_a_drawing_made_before_is_not_a_tasks_data(visit):
    user = visit("/?data=drawn")
    user.settle()
    user.page.get_by_text("Homework", exact=True).click()
    user.page.get_by_role("link", name="Assignments").click()
    file = b'title = "T"\n[[step]]\nid = "heuristic"\nlab = "playground"\ntask = "On {data}"'
    user.upload(file, "a.toml", "teacher's file")
    begin(user, "A")
    expect(user.page.locator("#task")).to_have_text("On moons")


@pytest.mark.usefixtures("server")
def test_an_assignment_from_the_teachers_file_to_the_grades(visit, tmp_path):
    port, user = harness.free_port(), visit("")
    student, cover = Student(user), ASSIGNMENT.tasks["cover"]
    app = user.page.get_by_test_id("stApp")
    with harness.serve(port=port) as first:
        user.page.goto(f"{first.url}/assignment")
        user.upload(FILE.read_bytes().replace(b"goal =", b"gaol ="), "a.toml", "teacher's file")
        expect(user.page.get_by_test_id("stAlert")).to_contain_text("key “gaol”")
        user.upload(FILE.read_bytes(), "a.toml", "teacher's file")
        expect(user.page.get_by_role("heading", level=1)).to_have_text("Covering <b>data</b>")
        expect(user.page.get_by_text("**Stars**, <i>tags</i> and {braces}")).to_be_visible()
        user.page.get_by_label("Your full name").fill("Student <1>")
        user.press("Begin")
        student.is_on("cover")
        expect(user.page.get_by_role("slider", name="Noise")).to_be_disabled()
        student.set(cover.lab, cover.start("Student <1>"), "sigma", 0.3)
        student.is_told("met")
        user.assert_accessible()
        user.press("Next")
        student.is_on("2")
        student.answer("9")
        student.is_told("missed")
        assert student.card.get_by_text("Show me").count() == 0
        box = student.card.get_by_label("Your answer")
        box.fill("0.")
    expect(app).not_to_have_attribute("data-test-connection-state", "CONNECTED")
    box.press_sequentially("12")
    with harness.serve(port=port):
        expect(app).to_have_attribute("data-test-connection-state", "CONNECTED")
        user.page.wait_for_timeout(1500)
        student.is_on("2")
        expect(box).to_have_value("0.12")
        student.answer(f"{distance_for('Student <1>'):.3f}")
        student.is_told("met")
        user.press("Next")
        student.is_on("3")
        student.answer("=All patterns look alike")
        student.is_told("met")
        user.page.reload()
        expect(student.card.get_by_label("Your answer")).to_have_value("=All patterns look alike")
        student.card.get_by_role("button", name="Hand in").click()
        expect(user.page.get_by_role("cell")).to_have_text(["✓ Done", "✓ Done", "✓ Answered"])
        (tmp_path / "one.json").write_bytes(user.download("Save my hand-in"))
        user.page.goto("about:blank")
    user.complaints[:] = [it for it in user.complaints if not re.search("WebSocket|Client E", it)]
    command = [sys.executable, "-m", "rbf_ui.cli", "grade", FILE, tmp_path]
    table = subprocess.run(command, cwd=harness.ROOT, capture_output=True, check=True).stdout
    (row,) = csv.DictReader(io.StringIO(table.decode("utf-8-sig")))
    assert (row["student"], row["met"], row["of"]) == ("Student <1>", "2", "2")
    assert row["answer 3"] == "'=All patterns look alike"


def test_work_goes_on_at_another_computer_and_under_a_corrected_file(visit, server):
    def open_file(user, content):
        user.page.goto(f"{server.url}/assignment")
        user.upload(content, "a.toml", "teacher's file")
        expect(user.page.get_by_role("heading", level=1)).to_have_text("Covering <b>data</b>")

    def start(name):
        open_file(user := visit(""), FILE.read_bytes())
        user.page.get_by_label("Your full name").fill(name)
        user.press("Begin")
        Student(user).is_on("cover")
        return user

    def hand_in(user, *states):
        user.page.get_by_role("link", name="Hand in").click()
        expect(user.page.get_by_role("cell")).to_have_text(list(states))

    student = Student(first := start("Student"))
    for step, answer in (("2", f"{distance_for('Student') + 0.004:.4f}"), ("3", "All alike")):
        first.press("Next")
        student.is_on(step)
        student.answer(answer)
        student.is_told("met")
    hand_in(first, "Not yet", "✓ Done", "✓ Answered")
    saved = first.download("Save my hand-in")

    hand_in(second := start("student"), "Not yet", "Not yet", "Not yet")
    second.press("Continue from a hand-in")
    second.upload(saved.replace(b'"Student"', b'"Other"'), "other.json", "saved elsewhere")
    expect(second.page.get_by_test_id("stAlert")).to_contain_text("It is not a hand-in of")
    second.upload(saved, "mine.json", "saved elsewhere")
    expect(second.page.get_by_role("cell")).to_have_text(["Not yet", "✓ Done", "✓ Answered"])
    expect(second.page.get_by_test_id("stAlert")).to_have_count(0)

    open_file(second, FILE.read_bytes().replace(b"within = 0.005", b"within = 0.001"))
    second.press("Begin")
    Student(second).is_on("cover")
    hand_in(second, "Not yet", "Not yet", "✓ Answered")


def test_a_bad_links_notice_stays_behind_when_another_assignment_is_chosen(visit, server):
    (user := visit("")).page.goto(f"{server.url}/assignment?file=missing")
    expect(user.page.get_by_test_id("stAlert")).to_contain_text("cannot be opened")
    user.page.get_by_role("link", name="Width in classification").click()
    expect(user.page.get_by_label("Your full name")).to_be_visible()
    expect(user.page.get_by_test_id("stAlert")).to_have_count(0)
