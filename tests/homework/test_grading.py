import csv
import io
import os
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from rbf_core import InputError
from rbf_core.centers import choose_centers
from rbf_core.data import datasets
from rbf_ui.course.keeping.book import Book, load_book
from rbf_ui.homework import grading
from rbf_ui.homework.assignment import load_assignment
from rbf_ui.homework.checking import entry_for, mark
from tests.homework.test_assignment_file import one_task

FILE = Path(__file__).parent / "saved" / "assignment-v1.toml"
ASSIGNMENT = load_assignment(FILE.read_bytes())


def distance_for(student):
    seed = ASSIGNMENT.tasks["2"].start(student).seed
    centers = choose_centers(
        datasets.load("moons", 0.2, seed).X, 12, "kmeans", np.random.default_rng(seed)
    )
    return np.hypot(*(centers - [0.26, 0.72]).T).min()


def hand_in(student, sigma="0.3", answer=None, why=""):
    answer = f"{distance_for(student):.3f}" if answer is None else answer
    links = {"sigma": sigma}, {"answer": answer}, {"answer": why}
    tasks = zip(ASSIGNMENT.tasks.values(), links, strict=True)
    return Book([entry_for(task, student, link) for task, link in tasks], student, ASSIGNMENT.title)


def edited(book, **changes):
    return replace(book, entries=[replace(book.entries[0], **changes), *book.entries[1:]])


def graded(folder, *books):
    for number, book in enumerate(books):
        content = book if isinstance(book, str) else book.to_json()
        (folder / f"{number:03}.json").write_text(content, encoding="utf-8")
    return list(csv.DictReader(io.StringIO(grading.grade(FILE, [folder]).decode("utf-8-sig"))))


def test_results_are_recomputed_and_locks_and_seeds_are_checked(tmp_path, capsys):
    honest, liar, unlocker = hand_in("A", why="All alike"), hand_in("B", "0.06", "9"), hand_in("C")
    rows = graded(
        tmp_path,
        honest,
        edited(liar, numbers=honest.entries[0].numbers),
        "{not json",
        edited(unlocker, link=unlocker.entries[0].link.replace("noise=0.2", "noise=0")),
        replace(honest, student="D"),
        replace(hand_in("E"), entries=[]),
        replace(hand_in("F"), assignment="Another"),
        edited(hand_in("G"), link="./kmeans?k=5"),
    )
    assert [list(row.values())[2:7] for row in rows[:6]] == [
        ["2", "2", "met", "met", "to read"],
        ["0", "2", "missed", "missed", "not done"],
        ["1", "2", "invalid", "met", "not done"],
        ["0", "2", "invalid", "invalid", "invalid"],
        ["0", "2", "not done", "not done", "not done"],
        ["1", "2", "invalid", "met", "not done"],
    ]
    assert rows[0]["answer 3"] == "All alike"
    assert "The goal is at least 95%" in rows[1]["notes"]
    assert "the locked noise was changed" in rows[2]["notes"]
    assert "the seed is not this student's" in rows[3]["notes"]
    assert [(Path(row["file"]).name, row["met"]) for row in rows[6:]] == [
        ("002.json", ""),
        ("006.json", ""),
    ]
    said = capsys.readouterr().err
    assert "002.json was not graded. It is damaged" in said
    assert "F's work on “Another”" in said
    assert "Read 8 of 8 files" in said


def test_a_student_has_one_row_from_the_file_saved_last(tmp_path):
    early, late = hand_in("Ana", "0.05"), hand_in("ana")
    (row,) = graded(tmp_path, replace(late, saved="2027-02"), replace(early, saved="2027-01"))
    assert row["task cover"] == "met"
    assert "001.json" in row["notes"]


def test_names_and_answers_are_no_formulas(tmp_path):
    (row,) = graded(tmp_path, hand_in("=1+1", why='@SUM(A1),"x"\nnext'))
    assert (row["student"], row["answer 3"]) == ("'=1+1", '\'@SUM(A1),"x"\nnext')


def test_several_processes_give_the_rows_of_one(tmp_path, monkeypatch):
    books = [hand_in(f"S{number}", ["0.3", "0.05"][number % 2]) for number in range(4)]
    alone = graded(tmp_path, *books)
    monkeypatch.setattr(grading, "FILES_PER_PROCESS", 2)
    assert graded(tmp_path, *books) == alone
    assert [row["met"] for row in alone] == ["2", "1", "2", "1"]


def test_a_file_that_breaks_the_computation_does_not_stop_the_rest(tmp_path, monkeypatch):
    def breaking(task, student, entry):
        return mark(task, student, entry) if student == "B" else 1 / 0

    monkeypatch.setattr(grading, "mark", breaking)
    broken, fine = graded(tmp_path, hand_in("A"), hand_in("B"))
    assert (broken["task cover"], fine["task cover"]) == ("invalid", "met")
    assert "could not be computed" in broken["notes"]


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a name be any bytes")
def test_a_folder_as_an_unzipped_download_leaves_it(tmp_path, capsys):
    names = {"A": "a.JSON", "B": "b.json.txt", "C": os.fsdecode(b"D\xedaz.json"), "D": "._a.json"}
    for student, name in (names | {"E": "report.pdf"}).items():
        (tmp_path / name).write_text(hand_in(student).to_json(), encoding="utf-8")
    assert [row["student"] for row in graded(tmp_path)] == ["A", "B", "C"]
    assert "Left out 1 file" in capsys.readouterr().err


def test_a_goal_on_settings_is_not_met_by_a_view_with_no_result():
    task = one_task("width", 'goal = "k <= 3"').tasks["1"]
    links = {"k": "3"}, {"k": "3", "data": "drawn"}, {"k": "3", "data": "yours"}, {}
    results = [mark(task, "A", entry_for(task, "A", link)).result for link in links]
    assert results == ["met", "missed", "invalid", "not done"]


def test_a_hand_in_can_be_read_whatever_the_teacher_wrote_and_does_not_tell_the_answer():
    lines = f'title = "{"σ" * 9000}"\nanswer = "distance"\nwithin = 0.01'
    entry = entry_for(one_task("fields", lines).tasks["1"], "A", {})
    assert load_book(Book([entry]).to_json().encode()).entries == [entry]
    assert "Points covered" in entry.numbers
    assert "Its distance from A" not in entry.numbers


def test_a_missing_assignment_or_an_empty_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="cannot be opened"):
        grading.grade(tmp_path / "none.toml", [tmp_path])
    with pytest.raises(InputError, match="no hand-ins"):
        grading.grade(FILE, [tmp_path])
