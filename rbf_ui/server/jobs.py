"""Heavy work takes turns, with progress, so that the lessons stay quick for everyone else.

All of it also works outside a Streamlit session, where it shows nothing.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from rbf_ui.server.caching import SharedCache
from rbf_ui.server.turns import heavy_job, lane, out_of_lane, progress

__all__ = ["each_once", "lane", "once_for_all", "turn"]

Result = TypeVar("Result")
Name = TypeVar("Name")

_results = SharedCache(96)


@contextmanager
def _alone(say: Callable[[str], None]) -> Iterator[None]:
    with heavy_job(lambda: say(": waiting for another job to finish")):
        say("")
        yield


@contextmanager
def turn(label: str, done: float = 0.0) -> Iterator[None]:
    """Wait until no other heavy job runs, and show `label` meanwhile."""
    with out_of_lane(), progress(label, done) as say, _alone(say):
        yield


def once_for_all(
    key: Hashable, label: str, work: Callable[[], Result], done: float = 0.0
) -> Result:
    """A result on bundled data. Whoever asks while it is being computed gets the same one."""

    def in_turn(say: Callable[[str], None]) -> Result:
        with _alone(say):
            return work()

    if key in _results:
        return _results.get(key, lambda: in_turn(lambda remark: None))
    with out_of_lane(), progress(label, done) as say:
        return _results.get(key, lambda: in_turn(say))


def each_once(
    key: Hashable, label: str, works: Mapping[Name, Callable[[], Result]]
) -> dict[Name, Result]:
    """Several results on bundled data, with a bar that advances from one to the next."""
    return {
        name: once_for_all((key, name), label.format(name), work, number / len(works))
        for number, (name, work) in enumerate(works.items())
    }
