"""Which steps a visitor has done."""

import streamlit as st


def done() -> set[str]:
    """The steps, each as "slug/id"."""
    steps: set[str] = st.session_state.setdefault("done", set())
    return steps


def note(slug: str, name: str, met: bool) -> None:
    """The visitor is on this step, and may just have met its goal."""
    if met:
        done().add(f"{slug}/{name}")
