"""Where results are kept: bounded and shared for bundled data, in the session for a visitor's."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import TypeVar, cast

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from rbf_ui.server.turns import in_heavy_job, out_of_lane, stop_if_stale
from rbf_ui.server.turnstile import LOOK_UP_EVERY

Result = TypeVar("Result")


@dataclass
class _Flight:
    """A computation under way. If it ends with no outcome, its visitor interrupted it."""

    ended: threading.Event = field(default_factory=threading.Event)
    outcome: tuple[object] | Exception | None = None

    def wait(self) -> None:
        with out_of_lane():
            while not self.ended.wait(LOOK_UP_EVERY):
                stop_if_stale()


class SharedCache:
    """The most recently used results, for all visitors. Never put a visitor's own data here."""

    def __init__(self, size: int) -> None:
        self._size, self._lock = size, threading.Lock()
        self._results: OrderedDict[Hashable, object] = OrderedDict()
        self._flights: dict[Hashable, _Flight] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._results

    def get(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        """The result for `key`, computed once however many ask for it at the same time.

        An error reaches all who waited, and is not kept. If Streamlit stops or reruns the one
        who computes, one of the others takes over.
        """
        while True:
            with self._lock:
                if key in self._results:
                    self._results.move_to_end(key)
                    return cast(Result, self._results[key])
                flight = self._flights.setdefault(key, own := _Flight())
            if flight is own:
                return self._fly(key, own, compute)
            if in_heavy_job():  # the other may be waiting for this very job to end
                return compute()
            flight.wait()
            if isinstance(flight.outcome, Exception):
                raise flight.outcome
            if flight.outcome:
                return cast(Result, flight.outcome[0])

    def _fly(self, key: Hashable, flight: _Flight, compute: Callable[[], Result]) -> Result:
        try:
            result = compute()
            flight.outcome = (result,)
            with self._lock:
                self._results[key] = result
                if len(self._results) > self._size:
                    self._results.popitem(last=False)
            return result
        except Exception as error:
            flight.outcome = error
            raise
        finally:
            with self._lock:
                del self._flights[key]
            flight.ended.set()


def remember(slot: str, key: Hashable, compute: Callable[[], Result]) -> Result:
    """One result per slot in this visitor's session, computed again when `key` changes.

    A run that replaces an interrupted one gets that one's result. With no session, nothing is kept.
    """
    if get_script_run_ctx(suppress_warning=True) is None:
        return compute()
    kept: tuple[Hashable, SharedCache] | None = st.session_state.get(slot)
    if kept is None or kept[0] != key:
        kept = st.session_state[slot] = (key, SharedCache(1))
    return kept[1].get(slot, compute)
