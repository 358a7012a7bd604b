"""When visitors come back, and when their sessions end.

Streamlit forgets a session some time after its visitor has left, and leaves its files to a garbage
collection that may never come. It offers no hook for this, so here its internals are used.
"""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from streamlit import config
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime import Runtime
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

from rbf_ui.server.memory import collect_garbage

SWEEP_EVERY = 10.0  # seconds
SMALL_FILE = 2**20  # bytes; a drawing's uploader may keep one of these
A_WEEK = 7 * 24 * 3600


@dataclass
class _Watched:
    session: AppSession
    releases: set[Callable[[str], bool]] = field(default_factory=set)
    seen: float = field(default_factory=time.monotonic)  # when it was last connected
    unclaimed: set[str] = field(default_factory=set)  # files that arrived and were not taken


_watched: dict[str, _Watched] = {}  # used only by the server's event loop


def server() -> Runtime | None:
    """The running server. Streamlit's test harness puts a mock in its place."""
    return Runtime._instance if type(Runtime._instance) is Runtime else None


def _files() -> MemoryUploadedFileManager:
    return Runtime.instance()._uploaded_file_mgr  # type: ignore[return-value]


def _unclaimed(session_id: str) -> dict[str, int]:
    """The large files that have arrived and that no page has taken, as ID: size."""
    with _files()._lock:
        files = _files().file_storage.get(session_id, {})
        return {key: len(it.data) for key, it in files.items() if len(it.data) > SMALL_FILE}


def unclaimed_bytes() -> int:
    """The size of the large files that have arrived, and that no page has taken yet."""
    return sum(sum(_unclaimed(session_id).values()) for session_id in list(_watched))


def current() -> str:
    """The ID of this visitor's session, or "" outside one."""
    context = get_script_run_ctx(suppress_warning=True)
    return context.session_id if context else ""


def rerun_on_reconnect() -> None:
    """Have the browser ask for the whole page whenever it has lost its connection.

    After a restart, a failover or a long sleep it gets a new session, which would ignore controls
    that it has not drawn. Browsers ask by themselves only on a page with a timer, so here is one.
    """
    if context := get_script_run_ctx(suppress_warning=True):
        message = ForwardMsg()
        message.auto_rerun.interval, message.auto_rerun.fragment_id = A_WEEK, "idle timer"
        context.enqueue(message)


def on_close(release: Callable[[str], bool]) -> None:
    """When this visitor has gone, call `release(session ID)` and empty their session.

    `release` says whether there was anything to release.
    """
    if runtime := server():
        runtime._get_async_objs().eventloop.call_soon_threadsafe(_watch, current(), release)


def close_departed() -> None:
    """Close the sessions of all who have left, without waiting for them to come back."""

    async def close() -> None:
        for session_id, watched in list(_watched.items()):
            if not Runtime.instance().is_active_session(session_id):
                _close(watched)

    if runtime := server():
        asyncio.run_coroutine_threadsafe(close(), runtime._get_async_objs().eventloop).result()


def _watch(session_id: str, release: Callable[[str], bool]) -> None:
    if session_id not in _watched:
        if (info := Runtime.instance()._session_mgr.get_session_info(session_id)) is None:
            return
        _watched[session_id] = watched = _Watched(info.session)
        asyncio.get_running_loop().call_soon(_sweep, watched)
    _watched[session_id].releases.add(release)


def _sweep(watched: _Watched) -> None:
    runtime, session = Runtime.instance(), watched.session
    grace = config.get_option("server.disconnectedSessionTTL")
    if runtime.is_active_session(session.id):
        watched.seen = time.monotonic()
    elif session.id not in _watched or time.monotonic() - watched.seen >= grace:
        _close(watched)
        return
    # A visitor who turns to another page during an upload never takes the file.
    idle = session._scriptrunner is None
    arrived = set(_unclaimed(session.id)) if idle else set()
    for file_id in arrived & watched.unclaimed:
        _files().remove_file(session.id, file_id)
    watched.unclaimed = arrived
    asyncio.get_running_loop().call_later(min(SWEEP_EVERY, max(grace, 1)), _sweep, watched)


def _close(watched: _Watched) -> None:
    session = watched.session
    _watched.pop(session.id, None)
    released = [release(session.id) for release in watched.releases]
    Runtime.instance().close_session(session.id)
    session.shutdown()
    session.session_state.clear()
    session.session_state._new_widget_state.widget_metadata.clear()  # the widgets' callbacks
    session._fragment_storage.clear()
    Runtime.instance().media_file_mgr.remove_orphaned_files()  # a download goes at the second call
    if any(released):
        asyncio.get_running_loop().run_in_executor(None, collect_garbage)
