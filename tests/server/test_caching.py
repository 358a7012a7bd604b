import threading

import pytest
from streamlit.runtime.scriptrunner import RerunData, RerunException, StopException
from streamlit.testing.v1 import AppTest

from rbf_core.errors import InputError
from rbf_ui.server import caching, jobs
from rbf_ui.server.caching import SharedCache, remember
from tests.server.support import spawn, until


@pytest.fixture
def crowd(monkeypatch):
    """Has 12 visitors ask at once. The first computation ends only when the other 11 wait."""
    waiting, wait = [], caching._Flight.wait
    monkeypatch.setattr(caching._Flight, "wait", lambda it: (waiting.append(it), wait(it)))

    def ask(get, *outcomes):
        calls = []

        def compute():
            calls.append(outcome := outcomes[len(calls)])
            until(lambda: len(waiting) >= 11)
            if isinstance(outcome, BaseException):
                raise outcome
            return outcome

        def visit():
            with jobs.lane():
                return get(compute)

        answers = [spawn(visit) for _ in range(12)]
        return [answer.exception(30) or answer.result() for answer in answers], len(calls)

    return ask


@pytest.fixture(params=["cache", "job"])
def get(request):
    key, cache = object(), SharedCache(4)
    if request.param == "job":
        return lambda compute: jobs.once_for_all(key, "Working", compute)
    return lambda compute: cache.get(key, compute)


@pytest.mark.parametrize("result", ["picture", None])
def test_a_crowd_computes_a_result_once(crowd, get, result):
    assert crowd(get, result) == ([result] * 12, 1)
    assert get(pytest.fail) == result


def test_an_error_reaches_the_whole_crowd_and_is_not_kept(crowd, get):
    error = InputError("No points.")
    assert crowd(get, error) == ([error] * 12, 1)
    assert get(lambda: "better") == "better"


@pytest.mark.parametrize("interruption", [StopException(), RerunException(RerunData())])
def test_an_interruption_reaches_only_its_own_visitor(crowd, get, interruption):
    answers, calls = crowd(get, interruption, "picture")
    assert (answers.count(interruption), answers.count("picture"), calls) == (1, 11, 2)


def test_the_least_recently_used_result_goes():
    cache = SharedCache(2)
    for key in "abac":
        cache.get(key, key.upper)
    assert [key in cache for key in "abc"] == [True, False, True]


def test_other_keys_do_not_wait():
    cache = SharedCache(2)
    assert cache.get("slow", lambda: spawn(cache.get, "quick", lambda: 1).result(20)) == 1


def test_a_job_does_not_wait_for_a_result_that_waits_for_the_job():
    cache, started = SharedCache(2), threading.Event()

    def compute():
        started.set()
        with jobs.turn("Inner"):
            return "picture"

    def job():
        with jobs.turn("Outer"):
            other = spawn(cache.get, "key", compute)
            started.wait(20)
            return cache.get("key", compute), other

    own, other = spawn(job).result(20)
    assert own == other.result(20) == "picture"


def test_a_session_remembers_one_result_per_slot():
    def page():
        import streamlit as st

        from rbf_ui.server.caching import remember

        calls = st.session_state.setdefault("calls", [])
        k = st.number_input("K", value=1)
        st.text(remember("slot", k, lambda: calls.append(k) or k * k))

    app = AppTest.from_function(page, default_timeout=30).run().run()
    assert app.number_input[0].set_value(3).run().run().text[0].value == "9"
    assert app.session_state["calls"] == [1, 3]
    assert AppTest.from_function(page, default_timeout=30).run().session_state["calls"] == [1]


def test_without_a_session_nothing_is_remembered():
    assert [remember("slot", "key", lambda n=n: n) for n in (1, 2)] == [1, 2]
