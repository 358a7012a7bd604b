"""The assignments that come with the app can be solved, whatever the student's name."""

import re
from dataclasses import replace

import pytest

from rbf_ui.course.steps import judge, values_of
from rbf_ui.homework.assignment import load_assignment, shipped
from tests.app.support import ROOT

NAMES = [f"Student {number}" for number in range(25)]
TRIES = {  # what a student would try, each with every stop of the scrubber
    "curve_fitting/few_units": [{"k": 13}],
    "curve_fitting/ridge": [{}],
    "curve_fitting/runge": [{"k": 9}, {"k": 9, "centers": "greedy"}],
    "width/few_units": [{"k": 10}, {"k": 8}],
    "width/overfit": [{"k": 150}],
    "width/spiral": [{"k": 40}, {"k": 40, "centers": "greedy"}, {"k": 40, "solver": "ridge"}],
}
TASKS = {
    f"{name}/{key}": task
    for name, path in shipped().items()
    for key, task in load_assignment(path.read_bytes()).tasks.items()
}


def verdicts(task, settings):
    scrubber = task.lab.scrubber(settings)
    for stop, figures in zip(scrubber.stops, task.lab.draw(settings).figures, strict=True):
        values = values_of(replace(settings, **{scrubber.key: stop}), figures)
        yield judge(task.lab, task.step, values).met


@pytest.mark.parametrize("name", [name for name, task in TASKS.items() if task.step.goal])
def test_a_goal_starts_unmet_and_can_be_met(name):
    task = TASKS[name]
    assert not {key for tried in TRIES[name] for key in tried} & set(task.step.locked)
    for student in NAMES:
        start = task.start(student)
        assert not judge(task.lab, task.step, values_of(start, task.lab.measure(start))).met
        tries = (task.lab.form.changed(start, tried) for tried in TRIES[name])
        assert any(met for settings in tries for met in verdicts(task, settings)), student


@pytest.mark.parametrize(
    ("name", "given", "work_out"),
    [
        ("curve_fitting/mse", "train_rmse", lambda rmse: round(rmse, 4) ** 2),
        ("width/heuristic", "span", lambda d: round(d, 3) / 4),
    ],
)
def test_a_number_follows_from_the_screen_and_differs_between_students(name, given, work_out):
    task, answers = TASKS[name], set()
    assert f"{{{given}:" in task.step.sentence
    for student in NAMES:
        start = task.start(student)
        values = values_of(start, task.lab.measure(start))
        answers.add(typed := f"{work_out(values[given]):.3f}")
        assert judge(task.lab, task.step, values, typed).met
    assert len(answers) > len(NAMES) / 2


def test_the_manuals_example_is_an_assignment():
    text = (ROOT / "docs" / "homework.md").read_text(encoding="utf-8")
    assert len(load_assignment(re.search(r"```toml\n(.*?)```", text, re.S)[1].encode()).tasks) == 3
