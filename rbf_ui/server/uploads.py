"""Visitors' files: held in their own sessions, never on disk, and bounded all together."""

import gc
import threading
import weakref
from dataclasses import dataclass
from typing import Any

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import config
from streamlit.runtime.scriptrunner import get_script_run_ctx

from rbf_core.errors import InputError
from rbf_core.tables import Limits, Table, parse_table
from rbf_core.tables.limits import MEGABYTE

BYTES_PER_JUDGED_ROW = 32  # what a study keeps for each row
_held: "weakref.WeakSet[Upload]" = weakref.WeakSet()  # a closed session's uploads drop out
_counting = threading.Lock()


@dataclass(eq=False)
class Upload:
    """A file's bytes, and the table in them once it has been read."""

    name: str
    content: bytes
    table: Table | None = None
    size: int = 0

    def hold(self, size: int, replacing: "Upload | None" = None) -> None:
        """Count `size` bytes against the bound on all uploads, or refuse."""
        room = Limits.from_environment().held_megabytes * MEGABYTE

        def fits() -> bool:
            return size + sum(it.size for it in _held if it not in (self, replacing)) <= room

        with _counting:
            if size <= room and not fits():
                gc.collect()
            if not fits():
                raise InputError(
                    f"This needs {size / MEGABYTE:.0f} MB of memory, and the server keeps at most "
                    f"{room // MEGABYTE} MB for all visitors' uploads together. Use a "
                    "smaller table, try again later, or run the app on your own computer."
                )
            self.size = size
            _held.add(self)

    def read(self, replacing: "Upload | None" = None, **options: Any) -> Table:
        """Parse the bytes, and count the table's memory too."""
        table = parse_table(self.content, **options)
        cells = int(table.frame.memory_usage(deep=True).sum())
        self.hold(len(self.content) + cells + BYTES_PER_JUDGED_ROW * len(table.frame), replacing)
        self.table = table
        return table


def receive(name: str, content: bytes, replacing: Upload | None = None) -> Upload:
    """Take in a file or pasted text."""
    upload = Upload(name, content)
    upload.hold(len(content), replacing)
    return upload


def file_input(label: str, slot: str, on_file: Any) -> None:
    """An uploader that hands each file to `on_file(name, content)` and keeps no copy."""
    megabytes = Limits.from_environment().megabytes
    config.set_option("server.maxUploadSize", megabytes)
    # The web server would otherwise spool any upload past 1 MB to a temporary file.
    MultiPartParser.spool_max_size = 2 * megabytes * MEGABYTE
    state = st.session_state
    key = f"{slot}.{state.get(f'{slot}.count', 0)}"

    def take() -> None:
        file, context = state[key], get_script_run_ctx()
        if file is not None and context is not None:
            state[f"{slot}.count"] = state.get(f"{slot}.count", 0) + 1  # a fresh, empty uploader
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
            on_file(file.name, file.getvalue())

    st.file_uploader(label, key=key, on_change=take, max_upload_size=megabytes)
