import asyncio

import pytest
from streamlit.runtime.scriptrunner import ScriptRunnerEvent as Event

from rbf_ui.server import replies
from tests.server.support import spawn

START, MESSAGE = Event.SCRIPT_STARTED, Event.ENQUEUE_FORWARD_MSG
RERUN, END = Event.SCRIPT_STOPPED_FOR_RERUN, Event.FRAGMENT_STOPPED_WITH_SUCCESS


class Session:
    """Notes what reaches the event loop."""

    def __init__(self):
        self._event_loop, self.heard = asyncio.get_running_loop(), []
        self._call_soon_on_event_loop = self._event_loop.call_soon_threadsafe

    def _handle_scriptrunner_event_on_event_loop(self, runner, event, place):
        self.heard.append(place)


def heard_after(events, seconds=0):
    async def run():
        reply = replies.Reply(session := Session())
        for place, event in enumerate(events):
            reply.add("runner", event, place=place)
            await asyncio.sleep(0)
        await asyncio.sleep(seconds)
        return session.heard

    return spawn(asyncio.run, run()).result()  # Playwright may have a loop running in this thread


@pytest.mark.parametrize(
    ("events", "heard"),
    [
        ([START, MESSAGE, MESSAGE], []),
        ([START, MESSAGE, MESSAGE, END], [0, 1, 2, 3]),
        ([START, RERUN, START, MESSAGE, END], [2, 3, 4]),
        ([START, MESSAGE, RERUN, START, END], [0, 1, 2, 3, 4]),
        ([START, END, START, MESSAGE], [0, 1]),
        ([START, MESSAGE, Event.SHUTDOWN], [0, 1, 2]),
    ],
)
def test_a_run_is_told_whole_and_in_order_when_it_ends(monkeypatch, events, heard):
    monkeypatch.setattr(replies, "PATIENCE", 60)
    assert heard_after(events) == heard


def test_a_long_run_shows_what_it_has():
    assert heard_after([START, MESSAGE], 2 * replies.PATIENCE) == [0, 1]
