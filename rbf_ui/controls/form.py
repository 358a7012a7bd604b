"""A lab's settings, and the link that spells them.

Settings are a frozen dataclass. Each attribute is annotated with its kind of field, as in
`k: Annotated[int, Number("Units K", 1, 60)] = 15`, and its name is its key in the link.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar, get_type_hints

from rbf_ui.controls.fields import Field

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

    class AnySettings(DataclassInstance, Hashable, Protocol):
        """A frozen dataclass."""


S = TypeVar("S", bound="AnySettings")
Link = dict[str, str]
Changes = Mapping[str, object]


class Form(Generic[S]):
    """Checks, reads and writes one kind of settings.

    `presets` returns the settings with the defaults that suit them, such as the K for a data set.
    It is asked for each value that was not given, and can rely on the attributes before that one.
    """

    def __init__(
        self, kind: type[S], presets: Callable[[S], S] = lambda settings: settings
    ) -> None:
        self.kind, self.presets = kind, presets
        hints = get_type_hints(kind, include_extras=True)
        self.fields: dict[str, Field[Any]] = {k: hint.__metadata__[-1] for k, hint in hints.items()}
        self.require(key for field in self.fields.values() for key in field.follows)

    @property
    def widgets(self) -> list[str]:
        """The settings that have a control. The others are set in the picture."""
        return [key for key, it in self.fields.items() if type(it).control is not Field.control]

    def require(self, keys: Iterable[str]) -> None:
        """Raise on a key that is no setting."""
        if unknown := [key for key in keys if key not in self.fields]:
            raise KeyError(f"{unknown[0]!r} is not among the settings {', '.join(self.fields)}")

    def _with(self, settings: S, changes: Changes) -> S:
        self.require(changes)
        return replace(settings, **{k: self.fields[k].clamp(v) for k, v in changes.items()})

    def resolve(self, given: Changes) -> S:
        """The given values, clamped, and defaults for the rest."""
        settings = self._with(self.kind(), given)
        suited = self.presets(settings)
        for key, field in self.fields.items():
            if key in given:
                continue
            if (value := field.clamp(getattr(suited, key))) != getattr(settings, key):
                settings = replace(settings, **{key: value})
                suited = self.presets(settings)
        return settings

    def parse(self, link: Mapping[str, str], start: S | None = None) -> tuple[S, list[str]]:
        """The settings in a link, and a notice for each one that could not be taken as it is.

        What the link leaves out comes from `start`, or else takes its default.
        """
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
        return (self.resolve(given) if start is None else self._with(start, given)), notices

    def link(self, settings: S, start: S | None = None) -> Link:
        """The URL parameters: all of them, or those that differ from `start`."""
        if start is not None:
            changes = self.differences(start, settings)
            return {key: self.fields[key].format(value) for key, value in changes.items()}
        texts = {key: field.format(getattr(settings, key)) for key, field in self.fields.items()}
        return {key: text for key, text in texts.items() if text}

    def differences(self, old: S, new: S) -> dict[str, object]:
        """The values of `new` that `old` does not have."""
        return {k: getattr(new, k) for k in self.fields if getattr(new, k) != getattr(old, k)}

    def changed(self, old: S, changes: Changes) -> S:
        """`old` after some changes; what follows a changed setting returns to its default."""
        new = self._with(old, changes)
        altered = self.differences(old, new).keys()
        reset = {key for key, field in self.fields.items() if altered & field.follows}
        if not (reset := reset - changes.keys()):
            return new
        return self.resolve({key: getattr(new, key) for key in self.fields if key not in reset})
