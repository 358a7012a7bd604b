"""A box for a homework file, which is read at once and not held."""

from collections.abc import Callable

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from rbf_ui.controls.widgets import withdraw_notices


def file_box(label: str, slot: str, megabytes: int, on_file: Callable[[str, bytes], None]) -> None:
    """Hands each file to `on_file(name, content)`, and is empty again afterwards."""
    state = st.session_state
    key = f"{slot}.{state.get(slot, 0)}"

    def take() -> None:
        if isinstance(file := state[key], UploadedFile):
            state[slot] = state.get(slot, 0) + 1
            withdraw_notices()
            on_file(file.name, file.getvalue())

    st.file_uploader(label, key=key, on_change=take, max_upload_size=megabytes)
