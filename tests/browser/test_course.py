"""The guided course, as a student meets it."""

import re

import pytest
from playwright.sync_api import expect

from rbf_ui.controls.fields import Choice, Number, Points, Switch
from rbf_ui.course.contents import STOPS, path, step_ids
from tests.browser.student import Student
from tests.lessons.course import STEPS, Trial

LESSONS = [slug for slug in STOPS if step_ids(slug)]
OVERFLOW = """() => {
  const main = document.querySelector("[data-testid=stMain]");
  const cut = [...document.querySelectorAll(".rbf-stage > *")].filter(
    (it) => it.scrollHeight > it.clientHeight + 2 || it.scrollWidth > it.clientWidth + 2);
  return [main.scrollHeight > main.clientHeight, ...cut.map((it) => it.dataset.panel)];
}"""


def a_miss(name):
    """A change of one setting that leaves the goal unmet."""
    start = Trial(name)
    for key in start.step.solution:
        field, now = start.lab.form.fields[key], getattr(start.settings, key)
        scrubber = start.lab.scrubber(start.settings)
        if scrubber and scrubber.key == key:
            others = scrubber.stops
        elif isinstance(field, Points):
            others = [
                field.clamp(((x + by, y), *now[1:])) for x, y in now[:1] for by in (0.05, -0.05)
            ]
        elif isinstance(field, Number):
            near = [field.clamp(now + by * field.step) for by in (1, -1)]
            others = sorted(getattr(field, "rungs", near), key=lambda rung: abs(rung - now))
        else:
            others = field.options if isinstance(field, Choice) else [not now]
            assert isinstance(field, Choice | Switch)
        for value in others:
            if value != now and not Trial(name, **{key: value}).verdict().met:
                return key, value
    pytest.fail(f"{name} cannot be missed")


def fail_then_solve(student, name):
    trial = Trial(name)
    lab, step, settings = trial.lab, trial.step, trial.settings
    expect(student.verdict).to_be_empty()
    if step.answer:
        student.answer("123456")
    else:
        key, value = a_miss(name)
        student.set(lab, settings, key, value)
        settings = lab.form.changed(settings, {key: value})
    student.is_told("missed")
    assert student.page.evaluate(OVERFLOW) == [False], name
    for key, value in step.solution.items():
        student.set(lab, settings, key, value)
        settings = lab.form.changed(settings, {key: value})
    if step.answer:
        student.answer(Trial(name, **step.solution).right_answer)
    student.is_told("met")
    assert student.page.evaluate(OVERFLOW) == [False], name


@pytest.mark.parametrize("slug", LESSONS)
def test_every_task_can_be_failed_and_done_without_scrolling(visit, slug):
    dark = LESSONS.index(slug) % 2
    user = visit(f"/{slug}", reduced_motion="reduce", color_scheme="dark" if dark else "light")
    student = Student(user)
    for name in step_ids(slug):
        print(name)
        student.is_on(name)
        fail_then_solve(student, f"{slug}/{name}")
        if name == step_ids(slug)[-1]:
            user.assert_accessible()
        student.card.get_by_role("button", name="Next").click()
    following = path()[path().index((slug, name)) + 1]
    expect(user.page).to_have_url(re.compile(rf"/{following[0]}\b"))
    user.page.get_by_text(STOPS[slug].group, exact=True).click()
    expect(user.page.get_by_role("link", name=STOPS[slug].menu)).to_contain_text("done")


def test_on_a_phone_each_task_is_seen_with_its_picture(visit):
    user = visit("/neuron", reduced_motion="reduce", viewport={"width": 390, "height": 844})
    student = Student(user)
    for name in STEPS:
        student.is_on(name.partition("/")[2])
        parts = ".rbf-task, .rbf-stage > [style*='order: 0'], .st-key-knobs, .rbf-transport"
        boxes = [it.bounding_box() for it in user.page.locator(parts).all() if it.is_visible()]
        top, bottom = min(it["y"] for it in boxes), max(it["y"] + it["height"] for it in boxes)
        assert len(boxes) >= 2
        assert bottom - top <= 844, name
        assert user.page.get_by_test_id("stMain").evaluate("(it) => it.scrollWidth") <= 390, name
        user.page.keyboard.press("PageDown")
    expect(user.page.get_by_role("heading", level=1)).to_have_text(STOPS["your_data"].title)


def test_a_step_survives_reload_and_back_and_opens_its_lab(visit):
    user = visit("/")
    student = Student(user)
    user.page.get_by_role("link", name="Start the course").click()
    student.is_on(step_ids("neuron")[0])
    user.page.get_by_text("Lessons", exact=True).click()
    user.page.get_by_role("link", name="2 Fields").click()
    student.is_on("circle")
    user.press("Next")
    student.is_on("distance")
    student.answer("5")
    student.is_told("missed")
    user.page.reload()
    student.is_told("missed")
    expect(student.card.get_by_label("Your answer")).to_have_value("5")
    user.press("Show me")
    student.is_told("met")
    user.page.get_by_role("link", name="Open the full lab").click()
    expect(user.page.get_by_text("The code that runs")).to_be_visible()
    assert user.link["inputs"].count("_") == 1
    user.page.go_back()
    student.is_told("met")
    for _ in range(3):
        user.page.go_back()
    student.is_on("circle")


def test_a_clicker_turns_steps_in_presenter_mode_however_quickly(visit):
    user = visit("/fields?card=cover&present=1", viewport={"width": 1280, "height": 720})
    student = Student(user)
    user.page.get_by_role("slider", name="Width σ").focus()
    for _ in range(3):
        user.page.keyboard.press("PageUp")
    student.is_on("distance")
    assert user.link == {"card": "distance", "present": "1"}
    for _ in range(4):
        user.page.keyboard.press("PageDown")
    student.is_on(step_ids("kmeans")[0])
    assert user.link["present"] == "1"
    assert user.page.evaluate(OVERFLOW) == [False]
    user.page.get_by_role("switch", name="Presenter").click()
    expect(user.page.get_by_role("navigation", name="Pages")).to_be_visible()
    student.is_on(step_ids("kmeans")[0])


def test_a_term_tells_its_meaning_to_the_keyboard(visit):
    user = visit("/fields?card=cover")
    term = user.page.get_by_test_id("rbf-step").get_by_role("term").filter(has_text="network")
    tip = "(it) => getComputedStyle(it, '::after').content"
    assert term.evaluate(tip) == "none"
    term.focus()
    assert "weighted sum" in term.evaluate(tip)
    expect(term).to_have_accessible_description(re.compile("weighted sum"))
