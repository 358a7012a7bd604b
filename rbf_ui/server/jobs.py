"""Heavy work takes turns, with progress, so that the lessons stay quick for everyone else."""

import threading
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

import streamlit as st

from rbf_ui.server.caching import SharedCache
from rbf_ui.server.startup import give_back_memory

Result = TypeVar("Result")
Name = TypeVar("Name")

_turn = threading.Lock()
_results = SharedCache(96)
_lanes, _own = threading.Semaphore(2), threading.local()


@contextmanager
def lane() -> Iterator[None]:
    """Light work goes two at a time, in order of arrival.

    Dozens of threads that share Python's one lock would all finish late.
    """
    _own.lane = _lanes.acquire(timeout=1)
    try:
        yield
    finally:
        _leave_lane()


def _leave_lane() -> None:
    if getattr(_own, "lane", False):
        _own.lane = False
        _lanes.release()


@contextmanager
def turn(label: str, done: float = 0.0) -> Iterator[None]:
    """Wait until no other heavy job runs, and show `label` meanwhile."""
    _leave_lane()
    bar = st.progress(done, text=f"{label}…")
    # Each update lets Streamlit stop this run if the visitor has moved on.
    while not _turn.acquire(timeout=0.5):
        bar.progress(done, text=f"{label}: waiting for another visitor's job to finish…")
    try:
        bar.progress(done, text=f"{label}…")
        yield
    finally:
        _turn.release()
        give_back_memory()
        bar.empty()


def once_for_all(
    key: Hashable, label: str, work: Callable[[], Result], done: float = 0.0
) -> Result:
    """A result on bundled data. Whoever asks while it is being computed gets the same one."""
    if key in _results:
        return _results.get(key, work)
    with turn(label, done):
        return _results.get(key, work)


def each_once(
    key: Hashable, label: str, works: Mapping[Name, Callable[[], Result]]
) -> dict[Name, Result]:
    """Several results on bundled data, with a bar that advances from one to the next."""
    return {
        name: once_for_all((key, name), label.format(name), work, number / len(works))
        for number, (name, work) in enumerate(works.items())
    }
