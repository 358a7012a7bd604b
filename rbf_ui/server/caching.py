"""Where results are kept: bounded and shared for bundled data, in the session for a visitor's."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import streamlit as st

Result = TypeVar("Result")


class SharedCache:
    """The most recently used results, for all visitors. Never put a visitor's own data here."""

    def __init__(self, size: int) -> None:
        self._size, self._lock = size, threading.Lock()
        self._results: OrderedDict[Hashable, Any] = OrderedDict()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._results

    def get(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        """The result for `key`, computed if it is not there."""
        with self._lock:
            if key in self._results:
                self._results.move_to_end(key)
                known: Result = self._results[key]
                return known
        result = compute()
        with self._lock:
            self._results[key] = result
            if len(self._results) > self._size:
                self._results.popitem(last=False)
        return result


def remember(slot: str, key: Hashable, compute: Callable[[], Result]) -> Result:
    """One result per slot in this visitor's session, computed again when `key` changes."""
    kept = st.session_state.get(slot)
    if kept is None or kept[0] != key:
        kept = st.session_state[slot] = (key, compute())
    result: Result = kept[1]
    return result
