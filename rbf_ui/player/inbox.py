"""What the visitor did in the browser, held until the part of the page that it is for runs."""

import streamlit as st

from rbf_ui.player import mount
from rbf_ui.player.mount import Event

# These have readers of their own. The rest is for the page's live part.
RESERVED = ("store", "forget", "snapshot", "add")


def waiting() -> list[Event]:
    """All that has not been taken yet."""
    events: list[Event] = st.session_state.setdefault("inbox", [])
    events += mount.take_events()
    return events


def take(*names: str) -> list[Event]:
    """The events of these names or, with no names, all that are not reserved."""

    def wanted(event: Event) -> bool:
        return event.name in names if names else event.name not in RESERVED

    events = waiting()
    st.session_state["inbox"] = [event for event in events if not wanted(event)]
    return list(filter(wanted, events))
