import subprocess
import sys
import threading
import time
from contextlib import suppress

import pytest
from streamlit.runtime.scriptrunner import StopException
from streamlit.testing.v1 import AppTest

from benchmarks.harness import ROOT
from rbf_ui.server import jobs, turns, turnstile
from rbf_ui.server.turnstile import Pace, Turnstile
from tests.server.support import spawn, until


@pytest.fixture(autouse=True)
def fresh_queues(monkeypatch):
    monkeypatch.setattr(turnstile, "LOOK_UP_EVERY", 0.01)
    monkeypatch.setattr(turns, "_lane", Turnstile(2))
    monkeypatch.setattr(turns, "_pace", Pace())


def line_up(gate, *visitors):
    waiting = []
    for visitor in visitors:
        count = len(gate._waiting)
        waiting.append(spawn(gate.enter, visitor))
        until(lambda count=count: len(gate._waiting) > count)
    return waiting


@pytest.mark.parametrize(("place", "width"), [(jobs.lane, 2), (lambda: jobs.turn("Working"), 1)])
def test_so_many_work_at_once_and_an_error_frees_the_place(place, width):
    inside, counts, together = [], [], threading.Barrier(width)

    def visit():
        with suppress(StopException), place():
            inside.append(1)
            together.wait(20)
            time.sleep(0.002)
            counts.append(len(inside))
            inside.pop()
            raise StopException

    for visitor in [spawn(visit) for _ in range(20)]:
        visitor.result(30)
    assert (len(counts), max(counts)) == (20, width)


def test_turns_come_in_order_of_arrival():
    gate = Turnstile(1)
    ticket = gate.enter("first")
    for waiting in line_up(gate, *"abcde"):
        assert not waiting.done()
        gate.leave(ticket)
        ticket = waiting.result(20)


def test_a_visitors_second_run_waits_for_the_first_and_lets_others_pass():
    gate = Turnstile(2)
    first = gate.enter("ann")
    (second,) = line_up(gate, "ann")
    gate.leave(spawn(gate.enter, "bob").result(20))
    assert not second.done()
    gate.leave(first)
    assert second.result(20).visitor == "ann"


def test_a_slow_turn_stops_counting_without_letting_the_whole_queue_in():
    gate = Turnstile(1, patience=600)
    slow = gate.enter("slow")
    first, second = line_up(gate, "a", "b")
    slow.began -= 600
    assert first.result(20).visitor == "a"
    assert [ticket.visitor for ticket in gate._waiting] == ["b"]
    gate.leave(first.result())
    second.result(20)


def test_a_resting_visitor_is_passed_and_can_give_up():
    gate, gone = Turnstile(1), threading.Event()

    def look_up():
        if gone.is_set():
            raise StopException

    resting = spawn(gate.enter, "ann", 600, look_up)
    until(lambda: gate._waiting)
    gate.leave(spawn(gate.enter, "bob").result(20))
    gone.set()
    assert isinstance(resting.exception(20), StopException)
    assert gate._waiting == gate._working == []


def test_a_run_that_went_stale_in_the_queue_does_no_work(monkeypatch):
    def stale():
        raise StopException

    monkeypatch.setattr(turns, "stop_if_stale", stale)
    for place in (jobs.lane(), jobs.turn("Working")):
        with pytest.raises(StopException), place:
            pytest.fail("It worked.")
    assert turns._lane._working == turns._heavy._working == []


def share_of_time(cost, pause, company):
    """The part of a minute that a visitor works, who asks again `pause` after each answer."""
    now = worked = rested = 0.0
    pace = Pace(lambda: now)
    pace.charge("someone who left", 0.01)
    while now < 70:
        if company:
            pace.charge("other", 0.01)
        delay = pace.delay("visitor")
        now += delay + cost
        pace.charge("visitor", cost)
        if now > 10:
            worked, rested = worked + cost, rested + delay
        now += pause
    return worked / 60, rested


@pytest.mark.parametrize("cost", [0.01, 0.07, 0.2])
def test_a_held_key_gets_a_quarter_of_the_time_in_company_and_all_of_it_alone(cost):
    assert share_of_time(cost, 0, company=True)[0] == pytest.approx(0.25, abs=0.01)
    assert share_of_time(cost, 0, company=False) == (pytest.approx(1, abs=0.01), 0)


@pytest.mark.parametrize("cost", [0.02, 0.5, 5])
def test_a_move_every_second_never_rests(cost):
    assert share_of_time(cost, 1, company=True)[1] == 0


def test_a_heavy_job_leaves_the_lane_and_returns_to_it():
    with jobs.lane():
        with jobs.turn("Outer"), jobs.turn("Inner"), jobs.lane():
            assert turns._lane._working == []
        assert len(turns._lane._working) == 1
    assert turns._lane._working == []


def test_jobs_need_no_session_and_print_nothing():
    program = (
        "from rbf_ui.server import caching, jobs\n"
        "with jobs.lane(), jobs.turn('Grading'):\n"
        "    print(jobs.each_once('key', '{}', {'a': lambda: caching.remember('s', 1, int)}))"
    )
    ran = subprocess.run(
        [sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, check=True
    )
    assert (ran.stdout, ran.stderr) == ("{'a': 0}\n", "")


def test_a_page_shows_the_bar_only_while_the_job_runs(monkeypatch):
    def page():
        import streamlit as st

        from rbf_ui.server import jobs

        st.text(jobs.each_once("bar", "Training {}", {"a": lambda: 1, "b": lambda: 2}))

    bars, progress = [], turns.st.progress
    monkeypatch.setattr(
        turns.st, "progress", lambda done, text: bars.append((done, text)) or progress(done)
    )
    app = AppTest.from_function(page, default_timeout=30).run()
    assert (app.text[0].value, app.get("progress")) == ("{'a': 1, 'b': 2}", [])
    app.run()
    assert bars == [(0, "Training a…"), (0.5, "Training b…")]


def runs_in_a_minute(stall_of_others):
    """How often a held key is answered, at 10 ms a time, while someone else moves each second."""
    now, other_at, runs = 0.0, 0.0, 0
    pace = Pace(lambda: now)
    while now < 60:
        if now >= other_at:
            pace.charge("other", 0.01 + stall_of_others(now), stall_of_others(now))
            other_at += 1
        now += pace.delay("holder") + 0.01
        pace.charge("holder", 0.01)
        runs += 1
    return runs


def test_a_held_key_rests_longer_while_the_server_stalls_and_recovers_afterwards():
    free, short = runs_in_a_minute(lambda now: 0), runs_in_a_minute(lambda now: 0.075)
    assert free / 60 == pytest.approx(25, abs=1)
    assert short / 60 == pytest.approx(1.6, abs=0.1)
    assert runs_in_a_minute(lambda now: 0.075 * (now < 1)) > 0.85 * free


def test_quiet_means_that_no_one_is_in_the_lane_or_at_a_heavy_job(monkeypatch):
    monkeypatch.setattr(turns, "LOOK_UP_EVERY", 0.01)
    for place in (jobs.lane(), jobs.turn("Working")):
        with place:
            waiting = spawn(turns.wait_for_quiet, 0)
            time.sleep(0.05)
            assert not waiting.done()
        waiting.result(20)
