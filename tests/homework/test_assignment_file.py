import codecs
import random
from pathlib import Path

import pytest

from rbf_core import InputError
from rbf_ui.homework.assignment import load_assignment

SAVED = (Path(__file__).parent / "saved" / "assignment-v1.toml").read_text(encoding="utf-8")


def test_a_version_1_file_opens_whole_also_as_notepad_saves_it():
    clean = load_assignment(SAVED.encode())
    assert clean == load_assignment(codecs.BOM_UTF8 + SAVED.replace("\n", "\r\n").encode())
    assert list(clean.tasks) == ["cover", "2", "3"]
    cover, distance, _ = (task.step for task in clean.tasks.values())
    assert cover.locked == ("data", "noise", "seed")
    assert [goal.text for goal in cover.goal] == ["covered >= 95%", "k <= 12"]
    assert {"data", "k", "sigma", "noise", "seed"} <= set(distance.locked)


def test_a_name_gives_one_seed_however_it_is_typed_and_others_get_others():
    task = load_assignment(SAVED.encode()).tasks["cover"]
    # Fixed, because hand-ins from an earlier release must still be graded with their own data.
    assert {task.start(name).seed for name in ("Ana Díaz", " ana  DI\u0301AZ ")} == {56040}
    assert len({task.start(f"Student {number}").seed for number in range(50)}) == 50
    same_for_all = load_assignment(SAVED.replace("sigma = 0.05", "seed = 7").encode())
    assert same_for_all.tasks["cover"].start("Ana").seed == 7


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ('lab = "fields"\ntitle', 'lab = "field"\ntitle', "Task 1.*“lab”.*“field”.*fields, kmeans"),
        ('lab = "fields"\ntask = "How', 'task = "How', "Task 2.*“lab”.*missing.*playground"),
        ("goal =", "goals =", "Task 1 .“=Cover”., key “goals”.*choices are.* goal,"),
        ("sigma = 0.05", "width = 0.05", "Task 1.*“settings”.*“width”.*choices are data, k, sigma"),
        ("sigma = 0.05", "sigma = 50", "“sigma” cannot be 50.*from 0.01 to 10"),
        ("sigma = 0.05", "k = 2.5", "“k” cannot be 2.5.*whole number from 1 to 28"),
        ("sigma = 0.05", 'data = "moon"', "“data” cannot be 'moon'.*one of moons, circles"),
        ('"noise"]', '"nois"]', "Task 1.*“locked”.*“nois”.*noise"),
        ("covered >=", "cover >=", "Task 1.*“goal”.*“cover”.*choices are covered"),
        ("k <= 12", "__import__('os').getcwd()", "Task 1.*“goal”.*not a comparison"),
        ('["map"]', '["mapp"]', "Task 2.*“panels”.*“mapp”.*choices are map"),
        ('"distance"', '"r"', "Task 2.*“answer”.*“r”.*distance"),
        ("within = 0.005", "", "Task 2.*“within” is missing"),
        ("within = 0.005", 'within = "near"', "Task 2.*“within”.*number"),
        ('id = "cover"', 'id = "2"', "Task 2.*“id”.*taken"),
        ("[[step]]", "[[task]]", "top of the file, key “task”.*version, title, text, step"),
        ("version = 1", "version = 2", "version 2"),
        ('title = "Covering', "title = Covering", "not valid TOML.*line 2"),
        ("version = 1", "# " + "x" * 110_000, "limit of 100 KB"),
        ("[[step]]\nid", '[[step]]\nlab="fields"\ntask="x"\n' * 30 + "[[step]]\nid", "1 to 30"),
    ],
    ids=range(20),
)
def test_a_mistake_names_the_task_the_key_and_the_choices(old, new, expected):
    assert old in SAVED
    with pytest.raises(InputError, match=expected):
        load_assignment(SAVED.replace(old, new).encode())


def one_task(lab, lines):
    return load_assignment(f'title = "T"\n[[step]]\nlab = "{lab}"\ntask = "x"\n{lines}'.encode())


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("goal = \"solver == 'ridg'\"", "“goal”.*one of 'lstsq', 'ridge'"),
        ('goal = "solver < 3"', "“goal”.*== or !="),
        ('goal = "repeat > 2"', "“goal”.*true or false"),
        ("goal = \"k == 'few'\"", "“goal”.*write a number"),
        ('goal = "test_error < 8"', "“goal”.*8% or 0.08"),
        ('goal = "verdict < 1"', "“goal”.*not a number"),
        ('goal = "test_rmse < 1"\ncontrols = []', "“goal”.*no “test_rmse”.*choices.* test_error"),
        ('goal = "k <= 3"\nlocked = "k"', "“goal”.*locked at 15"),
        ('answer = "test_rmse"\nwithin = 1\ncontrols = []', "“answer”.*no “test_rmse”"),
        ('answer = "solver"\nwithin = 1', "“answer”.*not a number"),
        ('hints = { when = "data == \'moon\'", say = "x" }', "“hints”.*'moons'"),
        ('panels = ["fit"]\nshares = [1, 2]', "“shares”.*for each panel"),
        ('settings = { data = "yours" }', "“settings”.*uploaded table"),
        ('id = "a/"', "“id”.*letters"),
    ],
    ids=range(14),
)
def test_a_task_that_no_student_could_do_is_refused(lines, expected):
    with pytest.raises(InputError, match=f"Task 1, key {expected}"):
        one_task("width", lines)


def test_a_goal_may_need_a_view_that_students_can_choose():
    (goal,) = one_task("width", 'goal = "test_rmse < 1E-1"').tasks["1"].step.goal
    assert goal.constant == 0.1


def test_a_bank_task_stays_on_the_rows_that_every_computer_has():
    step = one_task("bank", "").tasks["1"].step
    assert (step.settings["rows"], step.locked) == ("sample", ("rows", "seed"))


def test_any_kind_of_value_under_any_key_is_read_or_refused_in_words():
    rng, lines, refused = random.Random(0), SAVED.splitlines(), 0
    values = ["1", "-1", "nan", "true", '""', "[]", "[[1]]", "{}", "{a = []}", "[{}]", "2020-01-01"]
    keys = ["hints", "colors", "shares", "controls", "explains", "solution", "still", "step"]
    for _ in range(300):
        at = rng.randrange(len(lines))
        key = rng.choice([lines[at].partition(" =")[0], rng.choice(keys)])
        changed = [*lines[:at], f"{key} = {rng.choice(values)}", *lines[at + 1 :]]
        try:
            load_assignment("\n".join(changed).encode())
        except InputError:
            refused += 1
    assert 200 < refused < 300
