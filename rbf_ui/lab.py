"""What a lesson hands to the page: its settings, its picture, and how it answers the pointer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from rbf_ui.challenges import Challenge, Facts
from rbf_ui.player.mount import Event
from rbf_ui.player.packing import pack
from rbf_ui.player.scene import Scene
from rbf_ui.settings import Changes, Form, Settings


@dataclass(frozen=True)
class Picture:
    """A packed scene, and the numbers behind it that challenges and controls ask for."""

    packed: bytes
    facts: Facts

    @classmethod
    def of(cls, scene: Scene, **facts: Any) -> "Picture":
        return cls(pack(scene), facts)


@dataclass(frozen=True)
class Lab:
    """The interactive part of a page."""

    form: Form
    draw: Callable[[Settings], Picture]
    react: Callable[[Settings, Event], Changes] = lambda settings, event: {}
    # The visitor's own data that the picture shows, if any; it keeps the picture from being shared.
    private: Callable[[Settings], Any] = lambda settings: None
    # The setting that the player's scrubber holds, and the value at each of its frames.
    scrubbed: str = ""
    stops: Callable[[Settings], Sequence[float]] = lambda settings: ()
    challenges: Sequence[Challenge] = ()
