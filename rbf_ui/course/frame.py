"""What every page starts and ends with."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import streamlit as st

from rbf_ui.controls.widgets import change
from rbf_ui.course.address import Address
from rbf_ui.course.contents import STOPS
from rbf_ui.player import mount
from rbf_ui.server import jobs, startup

_STYLES = Path(__file__).with_name("styles")


@cache
def _style(*names: str) -> str:
    sheets = ((_STYLES / f"{name}.css").read_text(encoding="utf-8") for name in names)
    return f"<style>{''.join(sheets)}</style>"


def begin(here: Address, *styles: str) -> bool:
    """Set the page up, and say whether this is the visitor's very first screen.

    That one leaves out what lies below the picture, whose scripts would hold the picture up. The
    browser asks for the rest once it is ready.
    """
    st.set_page_config(STOPS[here.slug].title, _STYLES / "icon.svg", layout="wide")
    startup.tune_process()
    opening = st.context.url is not None and "opened" not in st.session_state
    st.session_state["opened"], st.session_state["opening"] = True, opening
    sheets = ["page", "header", "forms", *styles, *["presenter"] * here.presenting]
    st.html(_style(*sheets))
    mount.register(list(STOPS))
    mount.preload(report=opening, on_loaded=change)
    return opening


def live(part: Callable[[], None], after: Callable[[], None] = lambda: None) -> None:
    """Run the part of the page that controls rerun by itself. `after` may take its time."""

    @st.fragment
    def rerun_alone() -> None:
        with jobs.lane():
            part()
        if not st.session_state["opening"]:
            after()

    rerun_alone()


def end() -> None:
    """Once a whole page is up, the server has time to prepare for others."""
    if not st.session_state["opening"]:
        startup.warm_up()
    st.session_state["opening"] = False
