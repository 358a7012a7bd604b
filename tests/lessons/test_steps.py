"""What every step of the course must keep to. Each lesson's own file tests its claims."""

import re

import pytest

from rbf_ui.course.contents import STOPS, lesson_file, step_ids
from rbf_ui.course.glossary import GLOSSARY, terms_in
from rbf_ui.course.scenes import scene_of
from rbf_ui.course.steps import filled
from rbf_ui.player.scene import Cell, Plot
from tests.lessons.course import STEPS, Trial

LESSONS = [slug for slug in STOPS if step_ids(slug)]


def table_of(name):
    slug, _, step = name.partition("/")
    return lesson_file(slug)["step"][step_ids(slug).index(step)]


def card_texts(step):
    hints = [hint.say for hint in step.hints]
    return [step.title, step.text, step.formula, step.task, step.done, step.sentence or "", *hints]


def picture_texts(trial):
    scene = scene_of(trial.lab, trial.settings, trial.picture, trial.step)
    texts = [scene.sentence]
    if scene.timeline and not scene.timeline.hidden:
        texts += [scene.timeline.labels, scene.timeline.name]
    for panel in scene.panels.values():
        if isinstance(panel, Plot):
            layout = panel.figure["layout"]
            texts += [panel.title, *(key.text for key in panel.legend)]
            texts += [note["text"] for note in layout.get("annotations", ())]
            texts += [layout[it]["title"]["text"] for it in ("xaxis", "yaxis") if it in layout]
        else:
            texts += [panel.title, panel.note, *panel.header, *(row[0] for row in panel.rows)]
    texts = [text.text if isinstance(text, Cell) else text for text in texts]
    return [one for text in texts for one in ([text] if isinstance(text, str) else text)]


@pytest.mark.parametrize("name", STEPS)
def test_a_step_is_small(name):
    trial = Trial(name)
    step = trial.step
    scrubs = trial.lab.scrubber(trial.settings) is not None and not step.still
    assert 10 <= len(step.text.split()) <= 60
    assert 1 <= len(step.panels) <= 2
    assert len(step.controls or ()) + scrubs <= 2
    assert not step.hints[-1].when, "every miss needs a hint"
    assert step.done


@pytest.mark.parametrize("name", STEPS)
def test_a_task_starts_undone_and_can_be_done(name):
    start = Trial(name)
    solved = Trial(name, **start.step.solution)
    assert not start.verdict("123456").met
    assert solved.verdict(solved.right_answer).met
    if start.step.answer:
        assert not solved.verdict("0").met or abs(float(solved.right_answer)) < 1e-9
    for trial in (start, solved):
        for text in card_texts(trial.step):
            assert not re.search(r"[{}]|\b(nan|inf)\b", filled(trial.lab, text, trial.values)), text


@pytest.mark.parametrize("name", STEPS)
def test_no_term_is_used_before_it_is_explained(name):
    slug, trial = name.partition("/")[0], Trial(name)
    earlier = list(STOPS)[: list(STOPS).index(slug)]
    known = {term.name for term in GLOSSARY.values() if term.lesson in earlier}
    for other in STEPS[: STEPS.index(name) + 1]:
        known |= set(table_of(other).get("explains", ()))
    texts = [re.sub(r"\{.*?\}", "", text) for text in card_texts(trial.step)]
    texts += picture_texts(trial)
    for key in trial.step.controls or ():
        field = trial.lab.form.fields[key]
        texts += [field.label, *getattr(field, "options", {}).values()]
    if name.endswith(f"/{step_ids(slug)[-1]}"):
        texts += lesson_file(slug)["recap"]
    early = {term.name: text for text in texts for term, *_ in terms_in(text)}
    assert {term: text for term, text in early.items() if term not in known} == {}
    assert set(trial.step.explains) <= {term.name for term, *_ in terms_in(trial.step.text)}


@pytest.mark.parametrize("slug", LESSONS)
def test_a_lesson_has_its_size_and_explains_each_of_its_terms_once(slug):
    steps = lesson_file(slug)["step"]
    assert 4 <= len(steps) == len(set(step_ids(slug))) <= 9
    assert len(lesson_file(slug)["recap"]) == 3
    explained = sorted(term for step in steps for term in step.get("explains", ()))
    assert explained == sorted(term.name for term in GLOSSARY.values() if term.lesson == slug)
