"""A page's settings. The URL holds them all, so a link reproduces the picture."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import streamlit as st

from rbf_ui.fields import Field, Switch

PRESENT = Switch("present", "Presenter", False)
Changes = dict[str, Any]


class Settings(Mapping[str, Any]):
    """Checked values, also readable as attributes."""

    def __init__(self, form: "Form", values: dict[str, Any]) -> None:
        self.form, self._values = form, values

    def __getitem__(self, key: str) -> Any:
        return self._values[key]

    def __getattr__(self, key: str) -> Any:
        if key.startswith("_") or key not in self._values:
            raise AttributeError(key)
        return self._values[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def identity(self, *ignored: str) -> tuple[Any, ...]:
        """Equal for settings that give the same picture."""
        left_out = (PRESENT.key, *ignored)
        return (self.form.slug, *(value for key, value in self.items() if key not in left_out))

    def link(self) -> dict[str, str]:
        """The URL parameters."""
        texts = {key: field.format(self[key]) for key, field in self.form.fields.items()}
        return {key: text for key, text in texts.items() if text}

    def controls(self, *keys: str, **options: Any) -> None:
        """Show the widgets of these settings."""
        for key in keys:
            field, widget = self.form.fields[key], f"{self.form.slug}.{key}"
            # Writing an unchanged value would snatch a slider from the hand that is moving it.
            if st.session_state.get(widget) != self[key]:
                st.session_state[widget] = self[key]
            wiring = {"key": widget, "on_change": _widget_changed, "args": (key, widget)}
            field.control(self[key], help=field.help, **wiring, **options)

    def side_by_side(self, first: str, second: str, **options: Any) -> None:
        """Show two widgets side by side."""
        with st.container(horizontal=True, wrap=False):
            self.controls(first, second, **options)


def change(**changes: Any) -> None:
    """Ask, from a callback, for other settings in the run that follows, or for the same ones."""
    st.session_state.setdefault("changes", {}).update(changes)


def _widget_changed(key: str, widget: str) -> None:
    if st.session_state[widget] is not None:  # an emptied box keeps its value
        change(**{key: st.session_state[widget]})


class Form:
    """The table of one page's settings.

    `presets` gives defaults that depend on settings earlier in the table, such as the K that
    suits a data set.
    """

    def __init__(
        self, slug: str, *fields: Field, presets: Callable[[Changes], Changes] = lambda known: {}
    ) -> None:
        self.slug, self.presets = slug, presets
        self.fields = {field.key: field for field in (*fields, PRESENT)}

    def resolve(self, given: Mapping[str, Any]) -> Settings:
        """The given values, clamped, and defaults for the rest."""
        values: Changes = {}
        for key, field in self.fields.items():
            value = given[key] if key in given else self.presets(values).get(key, field.default)
            values[key] = field.clamp(value)
        return Settings(self, values)

    def parse(self, link: Mapping[str, str]) -> tuple[Settings, list[str]]:
        """The settings in a link, and a notice for each one that could not be taken as it is."""
        given, notices = {}, []
        for key in filter(link.__contains__, self.fields):
            field = self.fields[key]
            try:
                given[key] = field.parse(link[key])
            except ValueError:
                notices.append(f"The link's `{key}` is not a valid value, so its default is used.")
                continue
            if (allowed := field.clamp(given[key])) != given[key]:
                used = field.format(allowed)
                notices.append(f"The link's `{key}` is out of range, so `{used}` is used.")
        return self.resolve(given), notices

    def changed(self, old: Settings, changes: Changes) -> Settings:
        """`old` after some changes; what follows a changed setting returns to its default."""
        changes = {key: self.fields[key].clamp(changes[key]) for key in changes if key in old}
        new = {key for key in changes if changes[key] != old[key]}
        kept = {key: old[key] for key in old if not new.intersection(self.fields[key].follows)}
        return self.resolve(kept | changes)

    def read(self, react: Callable[[Settings], Changes] | None = None) -> Settings:
        """This run's settings, which are also written to the URL.

        `react` may turn what happened in the player into further changes.
        """
        state = st.session_state
        changes, last = state.pop("changes", None), state.get("settings")
        # A quick second change leaves the browser before the first one has reached its URL.
        if (changes is not None or state.get("events")) and last is not None and last.form is self:
            settings = last
        else:
            settings, notices = self.parse(st.query_params.to_dict())
            state.setdefault("notices", []).extend(notices)
        if changes:
            settings = self.changed(settings, changes)
        if react and (reaction := react(settings)):
            settings = self.changed(settings, reaction)
        if st.query_params.to_dict() != (link := settings.link()):
            st.query_params.from_dict(link)
        state["settings"] = settings
        return settings
