"""A form for typing in one row of a table."""

from collections.abc import Mapping, Sequence

import pandas as pd
import streamlit as st

from rbf_ui.text import markdown_text


def row_form(columns: Mapping[str, float | Sequence[str]], key: str) -> pd.DataFrame:
    """A box for each column with a number to start from, and a list for each with options."""
    row = {}
    with st.container(horizontal=True):
        for place, (name, start) in enumerate(columns.items()):
            label, own = markdown_text(name), f"{key}.{place}"
            if isinstance(start, Sequence):
                word = st.selectbox(label, start, key=own, width=160, format_func=_shown)
                row[name] = pd.Series([word or None], dtype="str")
            else:
                value = st.number_input(
                    label, value=float(start), step=1.0, format="%g", key=own, width=160
                )
                row[name] = pd.Series([value], dtype=float)
    return pd.DataFrame(row)


def _shown(level: str) -> str:
    return level or "(empty)"
