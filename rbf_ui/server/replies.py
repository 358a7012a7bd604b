"""A control's run answers in one piece.

Streamlit wakes its event loop for every message, and the loop then takes Python's one lock from
the run. It offers no hook for this, so here its internals are used.
"""

import threading
from asyncio import TimerHandle
from typing import Any

from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import ScriptRunner
from streamlit.runtime.scriptrunner import ScriptRunnerEvent as Event

PATIENCE = 0.05  # seconds, after which a longer run shows what it has, such as its progress

# A callback that turns to another fragment leaves this behind. The browser need not hear of it.
_EMPTY_RUN = [Event.SCRIPT_STARTED, Event.SCRIPT_STOPPED_FOR_RERUN]
_MORE_TO_COME = [*_EMPTY_RUN, Event.ENQUEUE_FORWARD_MSG]


class Reply:
    """The events of one runner, on their way from its thread to the event loop."""

    def __init__(self, session: AppSession) -> None:
        self._session, self._lock = session, threading.Lock()
        self._held: list[tuple[ScriptRunner, Event, dict[str, Any]]] = []
        self._timer: TimerHandle | None = None

    def add(self, runner: ScriptRunner, event: Event, **details: Any) -> None:
        with self._lock:
            first = not self._held
            self._held.append((runner, event, details))
        if event not in _MORE_TO_COME:
            self._session._call_soon_on_event_loop(self._deliver)
        elif first:
            self._session._call_soon_on_event_loop(self._deliver_later)

    def _deliver_later(self) -> None:
        self._timer = self._session._event_loop.call_later(PATIENCE, self._deliver)

    def _deliver(self) -> None:
        if self._timer:
            self._timer.cancel()
        with self._lock:
            held, self._held = self._held, []
        if [event for _, event, _ in held[:2]] == _EMPTY_RUN:
            del held[:2]
        for runner, event, details in held:
            self._session._handle_scriptrunner_event_on_event_loop(runner, event, **details)


def answer_in_one_piece() -> None:
    """From now on, a fragment's run keeps its messages until it ends."""
    at_once = AppSession._on_scriptrunner_event

    def on_event(session: AppSession, runner: ScriptRunner, event: Event, **details: Any) -> None:
        if details.get("fragment_ids_this_run"):
            vars(runner).setdefault("reply", Reply(session))
        if reply := vars(runner).get("reply"):
            reply.add(runner, event, **details)
        else:
            at_once(session, runner, event, **details)

    AppSession._on_scriptrunner_event = on_event  # type: ignore[method-assign, assignment]
