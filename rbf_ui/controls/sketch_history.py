"""A drawing's past: the steps that Undo takes back, and its last state, kept in the browser."""

from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

import streamlit as st

from rbf_core.data import drawing
from rbf_core.data.drawing import Drawing
from rbf_ui.player.shelf import shelf

UNDO_STEPS = 30


@dataclass
class History:
    """It begins with the first drawing that it sees, which Undo therefore never takes away."""

    now: Drawing | None = None
    before: deque[Drawing] = field(default_factory=lambda: deque(maxlen=UNDO_STEPS))
    after: list[Drawing] = field(default_factory=list)

    def see(self, points: Drawing) -> None:
        """Note the drawing on show."""
        if self.now is not None and points != self.now:
            self.before.append(self.now)
            self.after.clear()
        if points or self.now:  # an empty canvas in a new session must not wipe the kept drawing
            shelf().put("drawing", drawing.encode(points))
        self.now = points

    def undo(self) -> Drawing | None:
        if self.before:
            self.after.append(self.now or ())
            self.now = self.before.pop()
        return self.now

    def redo(self) -> Drawing | None:
        if self.after:
            self.before.append(self.now or ())
            self.now = self.after.pop()
        return self.now


def history() -> History:
    """This visitor's."""
    own: History = st.session_state.setdefault("drawing_history", History())
    return own


def last_drawing() -> Drawing:
    """What the visitor drew last, in this session or an earlier one."""
    with suppress(KeyError, ValueError):
        return drawing.decode(shelf().items["drawing"])
    return ()
