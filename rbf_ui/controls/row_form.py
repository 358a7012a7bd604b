"""A form for typing in one row of a table."""

from collections.abc import Mapping, Sequence

import pandas as pd
import streamlit as st

from rbf_ui.text import markdown_text


def row_form(columns: Mapping[str, float | Sequence[str]], key: str) -> pd.DataFrame:
    """A box for each column with a number to start from, and a list for each with options.

    What is typed stays while the form is out of sight, for as long as `key` is the same.
    """
    row = {}
    with st.container(horizontal=True):
        for name, start in columns.items():
            label = markdown_text(name)
            if isinstance(start, Sequence):
                word = st.selectbox(
                    label,
                    sorted(start, key=lambda level: not level),  # the empty one last
                    format_func=_shown,
                    key=f"{key}.word.{name}",
                    width=160,
                    persist_state="session",
                )
                row[name] = pd.Series([word or None], dtype="str")
            else:
                value = st.number_input(
                    label,
                    value=float(start),
                    step=1.0,
                    format="%g",
                    key=f"{key}.number.{name}",
                    width=160,
                    persist_state="session",
                )
                row[name] = pd.Series([value], dtype=float)
    return pd.DataFrame(row)


def _shown(level: str) -> str:
    return level or "(empty)"
