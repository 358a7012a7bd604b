"""The server starts again when its files change, as they do after a push or a `git pull`.

Streamlit reads pages from disk but keeps the modules that they import, so new pages would meet
old modules. Its own file watcher costs every visitor time, and is off.
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from streamlit import config
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.runtime.app_session import AppSession

PACKAGES = [Path(__file__).parents[2] / name for name in ("rbf_core", "rbf_ui")]
SOURCES = (".py", ".toml", ".js", ".css", ".html")
# Seconds for which a look at the files holds. A control's run reads no page from disk.
TRUSTED_BY_PAGES, TRUSTED_BY_CONTROLS = 0.1, 5.0
SETTLED_AFTER = 0.5  # seconds without another change


def _sources(folder: str | Path) -> Iterator[tuple[str, int, int]]:
    with suppress(FileNotFoundError):  # an update may be removing it
        for entry in list(os.scandir(folder)):
            if entry.name.endswith(SOURCES):
                status = entry.stat()
                yield entry.path, status.st_mtime_ns, status.st_size
            elif entry.is_dir() and entry.name != "__pycache__":
                yield from _sources(entry.path)


def _version() -> set[tuple[str, int, int]]:
    return {source for package in PACKAGES for source in _sources(package)}


def follow() -> None:
    """Look for an update when a visitor asks for a run, before anything has been sent to them."""
    if os.name == "nt":  # where a process cannot replace itself
        return
    running, looked, request_rerun = _version(), time.monotonic(), AppSession.request_rerun

    def request_current_rerun(session: AppSession, client_state: ClientState | None) -> None:
        nonlocal looked
        partial = client_state is not None and client_state.fragment_id
        if time.monotonic() - looked > (TRUSTED_BY_CONTROLS if partial else TRUSTED_BY_PAGES):
            if _version() != running:
                _restart()
            looked = time.monotonic()
        request_rerun(session, client_state)

    AppSession.request_rerun = request_current_rerun  # type: ignore[method-assign, assignment]


def _restart() -> None:
    """Run the same command in this same process. Browsers reconnect and follow their links."""
    seen = None
    while seen != (seen := _version()):
        time.sleep(SETTLED_AFTER)
    print("The app's files have changed, so it starts again.", flush=True)
    for descriptor in range(3, 256):  # the listening socket would otherwise keep its port
        with suppress(OSError):
            os.set_inheritable(descriptor, False)
    quietly = {
        "STREAMLIT_SERVER_PORT": str(config.get_option("server.port")),
        "STREAMLIT_SERVER_HEADLESS": "true",  # no second browser tab
        "STREAMLIT_LOGGER_HIDE_WELCOME_MESSAGE": "true",
    }
    os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], os.environ | quietly)
