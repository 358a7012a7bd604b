"""The controls of a lab's settings. They ask for changes, which the next run applies."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic, Unpack

import streamlit as st

from rbf_ui.controls.fields import Choice, Look, Number, Wiring
from rbf_ui.controls.form import Changes, Form, S

PICTURE = "picture"  # the fragment that a quiet setting reruns


def change(**changes: object) -> None:
    """Ask, from a callback, for other settings in the run that follows, or for the same ones."""
    st.session_state.setdefault("changes", {}).update(changes)


def take_changes() -> Changes:
    """What the controls asked for since the last call."""
    return dict(st.session_state.pop("changes", {}))


def notify(markdown: str) -> None:
    """Put a notice above the picture, until the settings next change."""
    st.session_state.setdefault("notices", []).append(markdown)


def withdraw_notices() -> None:
    """For a new file: what was said of the last one no longer holds."""
    st.session_state.pop("standing_notices", None)


def _widget_changed(key: str, widget: str, quiet: bool) -> None:
    value = st.session_state[widget]
    change(**({} if value is None else {key: value}))  # an emptied box keeps its value
    if quiet and value is not None:
        st.rerun(PICTURE)


@dataclass(frozen=True)
class Controls(Generic[S]):
    """Shows widgets for `settings`. Those of `locked` settings are disabled."""

    form: Form[S]
    settings: S
    locked: Collection[str] = ()
    quiet: Collection[str] = ()

    def show(
        self, *keys: str, typed: bool = False, without: Collection[str] = (), **look: Unpack[Look]
    ) -> None:
        """A widget for each key. `typed` gives numbers a box, and `without` hides some choices."""
        self.form.require(keys)
        for key in keys:
            field, value = self.form.fields[key], getattr(self.settings, key)
            if typed and isinstance(field, Number):
                field = replace(field, typed=True)
            if without and isinstance(field, Choice):
                shown = {k: v for k, v in field.options.items() if k == value or k not in without}
                field = replace(field, options=shown)
            widget = f"setting-{key}"  # the player finds a slider's setting by this name
            # Writing an unchanged value would snatch a slider from the hand that is moving it.
            if st.session_state.get(widget) != value:
                st.session_state[widget] = value
            on_change = partial(_widget_changed, key, widget, key in self.quiet)
            wiring: Wiring = {"key": widget, "help": field.help, "on_change": on_change, **look}
            wiring["disabled"] = key in self.locked or look.get("disabled", False)
            field.control(value, **wiring)

    def side_by_side(self, *keys: str, **look: Unpack[Look]) -> None:
        """Widgets in one row."""
        with st.container(horizontal=True, wrap=False):
            self.show(*keys, **look)

    def button(self, label: str, target: S, primary: bool = False, key: str | None = None) -> None:
        """A button that leads to other settings. It is disabled if they are the present ones."""
        changes = self.form.differences(self.settings, target)
        st.button(
            label,
            key,
            on_click=change,
            kwargs=changes,
            type="primary" if primary else "secondary",
            disabled=not changes or any(name in self.locked for name in changes),
        )
