"""Whose turn it is: the lane for light work, and the one place for a heavy job."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import streamlit as st
from streamlit.runtime.scriptrunner import StopException, get_script_run_ctx

from rbf_ui.server.memory import give_back_memory
from rbf_ui.server.turnstile import LOOK_UP_EVERY, Pace, Ticket, Turnstile


class _Held(threading.local):
    lane: Ticket | None = None
    cpu_before = 0.0  # the server's processor time when this thread entered the lane
    heavy = False


_lane, _heavy, _pace, _held = Turnstile(2, patience=1.0), Turnstile(1), Pace(), _Held()


def _visitor() -> str:
    context = get_script_run_ctx(suppress_warning=True)
    return context.session_id if context else f"thread {threading.get_ident()}"


def stop_if_stale() -> None:
    """Let Streamlit end this run if its visitor has left or asked for another."""
    context = get_script_run_ctx(suppress_warning=True)
    if context:
        context.yield_check()


@contextmanager
def lane() -> Iterator[None]:
    """Light work goes two at a time, and work that takes over a second stops counting.

    Dozens of threads that share Python's one lock would all finish late. A visitor has one run
    in the lane at most, and Streamlit merges what they ask for meanwhile into the next one.
    """
    if _held.lane or _held.heavy:
        yield
        return
    _enter_lane(_pace.delay(_visitor()), stop_if_stale)
    try:
        stop_if_stale()
        yield
    finally:
        _leave_lane()


def _enter_lane(delay: float = 0.0, meanwhile: Callable[[], None] = lambda: None) -> None:
    _held.lane = _lane.enter(_visitor(), delay, meanwhile)
    _held.cpu_before = time.process_time()


def _leave_lane() -> bool:
    ticket, _held.lane = _held.lane, None
    if ticket:
        took, ran = time.monotonic() - ticket.began, time.process_time() - _held.cpu_before
        _pace.charge(ticket.visitor, took, stall=max(0.0, took - ran))
        _lane.leave(ticket)
    return ticket is not None


@contextmanager
def out_of_lane() -> Iterator[None]:
    """Make room in the lane during a long wait or job, and queue for it again afterwards."""
    was_in_lane = _leave_lane()
    yield
    if was_in_lane:
        _enter_lane()


def wait_for_quiet(seconds: float) -> None:
    """Return once the last visitor left the lane so long ago, and no heavy job runs."""
    while _lane.in_use or _heavy.in_use or time.monotonic() - _lane.left_at < seconds:
        time.sleep(LOOK_UP_EVERY)


def in_heavy_job() -> bool:
    """Whether this thread has the heavy turn."""
    return _held.heavy


@contextmanager
def heavy_job(meanwhile: Callable[[], None]) -> Iterator[None]:
    """Wait until no other heavy job runs. A job inside a job is part of it."""
    if _held.heavy:
        yield
        return
    ticket = _heavy.enter(_visitor(), meanwhile=meanwhile)
    _held.heavy = True
    try:
        stop_if_stale()
        yield
    finally:
        _held.heavy = False
        give_back_memory()
        _heavy.leave(ticket)


@contextmanager
def progress(label: str, done: float) -> Iterator[Callable[[str], None]]:
    """A bar, if there is a page to show it on, and a function that adds a remark to it."""
    if get_script_run_ctx(suppress_warning=True) is None:
        yield lambda remark: None
        return
    bar, shown = st.progress(done, text=f"{label}…"), ""

    def say(remark: str) -> None:
        nonlocal shown
        stop_if_stale()
        if remark != shown:
            shown = remark
            bar.progress(done, text=f"{label}{remark}…")

    try:
        yield say
    finally:
        # The run stops at its next step anyway, and can keep the finished result before that.
        with suppress(StopException):
            bar.empty()
