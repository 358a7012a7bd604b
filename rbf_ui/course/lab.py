"""What a lesson hands to the page: its settings, its picture, and how it answers the pointer."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, TypeVar, get_type_hints

from rbf_core.data.datasets import Dataset
from rbf_ui.controls.form import Form, S
from rbf_ui.controls.widgets import Controls
from rbf_ui.player.mount import Event
from rbf_ui.player.scene import Plot, Table, Texts, Timeline
from rbf_ui.text import number

F = TypeVar("F")
Panel = Plot | Table


@dataclass(frozen=True)
class Figure:
    """How one of a lab's results is named and written.

    Results are a frozen dataclass whose attributes are annotated with this, as in
    `covered: Annotated[float, Figure("Points covered", percent)]`. Steps judge them by name.
    """

    label: str
    spell: Callable[[float], str] = number


@dataclass(frozen=True)
class Layout:
    """The full lab's panels: some on a CSS grid, and some below the sentence."""

    areas: Sequence[str]
    columns: str = "1fr 1fr"
    rows: str = "1fr"
    below: Sequence[str] = ()


@dataclass(frozen=True)
class Picture(Generic[F]):
    """All that a lab can show for some settings. A panel that is a function is built on demand."""

    panels: Mapping[str, Panel | Callable[[], Panel]]
    layout: Layout
    sentence: Texts
    figures: Sequence[F] = ()  # one, or one for each frame; none while there is nothing to judge
    timeline: Timeline | None = None


@dataclass(frozen=True)
class Scrubber:
    """The setting that the player's scrubber holds, and its value at each frame."""

    key: str
    stops: tuple[float, ...]


@dataclass(frozen=True, eq=False)
class Lab(Generic[S, F]):
    """One lesson's instrument. Its steps and its full page are views of this."""

    slug: str
    form: Form[S]
    results: type[F]
    draw: Callable[[S], Picture[F]]
    controls: Callable[[Controls[S], F | None], None]
    formula: str  # LaTeX
    code: Sequence[Callable[..., object]]  # the functions that really run, in teaching order
    notes: str = ""  # a few lines of Markdown beside the formula: asides and credits
    react: Callable[[S, Event], S] = lambda settings, event: settings
    scrubber: Callable[[S], Scrubber | None] = lambda settings: None
    # The visitor's own data that the picture shows, if any; it keeps the picture from being shared.
    private: Callable[[S], Hashable] = lambda settings: None
    below: Callable[[Controls[S], F | None], None] = lambda ui, figures: None
    # Settings that make no difference to the controls. Changing one reruns the picture alone.
    quiet: frozenset[str] = frozenset()
    # What a link with no settings shows, where that is not the defaults.
    first: Mapping[str, str] = field(default_factory=dict)
    # For Export: the points behind the picture, and a program that prints the figures.
    dataset: Callable[[S], Dataset | None] = lambda settings: None
    program: Callable[[S], str | None] = lambda settings: None

    @cached_property
    def figures(self) -> dict[str, Figure]:
        """The results by name."""
        hints = get_type_hints(self.results, include_extras=True)
        return {name: hint.__metadata__[-1] for name, hint in hints.items()}

    def frame(self, settings: S) -> int | None:
        """The frame that the settings name, if the scrubber holds one of them."""
        scrubber = self.scrubber(settings)
        return scrubber.stops.index(getattr(settings, scrubber.key)) if scrubber else None

    def figures_at(self, settings: S, figures: Sequence[F]) -> F | None:
        """The results that count: at the scrubber's setting, or else at the end."""
        frame = self.frame(settings) if len(figures) > 1 else None
        return figures[-1 if frame is None else frame] if figures else None

    def measure(self, settings: S) -> F | None:
        """The results alone, with no page."""
        return self.figures_at(settings, self.draw(settings).figures)
