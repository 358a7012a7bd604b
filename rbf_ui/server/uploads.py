"""Visitors' files: held in their own sessions, never on disk, and bounded all together."""

import gc
import threading
import weakref
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from rbf_core.errors import InputError
from rbf_core.tables import Limits, Table, parse_table
from rbf_core.tables.limits import MEGABYTE
from rbf_ui.server import arrivals, sessions

BYTES_PER_JUDGED_ROW = 32  # what a study keeps for each row
_held: "weakref.WeakSet[Upload]" = weakref.WeakSet()  # one that nobody refers to drops out
_counting = threading.RLock()


@dataclass(eq=False)
class Upload:
    """A file's bytes, and the table in them once it has been read."""

    name: str
    content: bytes = field(repr=False)
    table: Table | None = field(default=None, repr=False)
    size: int = 0
    session: str | None = None  # None for a bundled file, which is shared and is never let go
    unreadable: bool = False  # kept for other reading options, unless someone needs the room
    released: bool = False

    def hold(self, size: int, replacing: "Upload | None" = None) -> None:
        """Count `size` bytes against the bound on all uploads, or refuse."""
        room = Limits.from_environment().held_megabytes * MEGABYTE
        ways = (sessions.close_departed, self._release_the_unreadable, gc.collect)
        for make_room in ways if size <= room else ():
            if self._take(size, room, replacing):
                return
            make_room()
        if not self._take(size, room, replacing):
            raise InputError(
                f"This needs {size / MEGABYTE:.0f} MB of memory, and the server keeps at most "
                f"{room // MEGABYTE} MB for all visitors' uploads together. Use a "
                "smaller table, try again later, or run the app on your own computer."
            )

    def _take(self, size: int, room: int, replacing: "Upload | None") -> bool:
        with _counting:
            self._check_held()
            if size + sum(it.size for it in _held if it not in (self, replacing)) > room:
                return False
            self.size = size
            _held.add(self)
            return True

    def _check_held(self) -> None:
        if self.released:
            raise InputError("The server no longer holds this file. Upload it again.")

    def _release_the_unreadable(self) -> None:
        _release(lambda upload: upload.unreadable and upload is not self)

    def read(self, replacing: "Upload | None" = None, **options: Any) -> Table:
        """Parse the bytes, and count the table's memory too. A new file with no room is let go."""
        with _counting:
            self._check_held()
            self.unreadable = False
        try:
            table = parse_table(self.content, **options)
        except InputError:
            self.unreadable = self.table is None
            raise
        try:
            self.hold(len(self.content) + _size_of(table), replacing)
        except InputError:
            del table  # the error's traceback would keep it
            if self.table is None:
                self.release()
            raise
        self.table = table
        return table

    def release(self) -> None:
        """Let go of the bytes and the table now, whoever still refers to this upload."""
        if self.session is None:
            return
        with _counting:
            self.content, self.table, self.size, self.released = b"", None, 0, True
            _held.discard(self)


def _size_of(table: Table) -> int:
    return int(table.frame.memory_usage(deep=True).sum()) + BYTES_PER_JUDGED_ROW * len(table.frame)


def _release(chosen: Callable[[Upload], bool]) -> bool:
    with _counting:
        found = list(filter(chosen, _held))
        for upload in found:
            upload.release()
    return bool(found)


def _release_session(session: str) -> bool:
    return _release(lambda upload: upload.session == session)


def receive(name: str, content: bytes, replacing: Upload | None = None) -> Upload:
    """Take in a file or pasted text. It is released when this visitor's session closes."""
    sessions.on_close(_release_session)
    upload = Upload(name, content, session=sessions.current())
    try:
        upload.hold(len(content), replacing)
    except InputError:
        upload.release()
        raise
    return upload


def file_input(label: str, slot: str, on_file: Callable[[str, bytes], object]) -> None:
    """An uploader that hands each file to `on_file(name, content)` and keeps no copy."""
    megabytes, state = arrivals.prepare(), st.session_state
    sessions.on_close(_release_session)
    key = f"{slot}.{state.get(f'{slot}.count', 0)}"

    def take() -> None:
        file, context = state[key], get_script_run_ctx()
        # After an interrupted run, the browser names a file again that has been taken already.
        if isinstance(file, UploadedFile) and context is not None:
            state[f"{slot}.count"] = state.get(f"{slot}.count", 0) + 1  # a fresh, empty uploader
            try:
                on_file(file.name, file.getvalue())
            finally:
                context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
                file.close()

    st.file_uploader(label, key=key, on_change=take, max_upload_size=megabytes)
