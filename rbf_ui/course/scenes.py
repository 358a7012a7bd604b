"""From a lab's picture to the packed scene of one view of it, computed once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic

from rbf_core.errors import InputError
from rbf_ui.controls.form import S
from rbf_ui.course.lab import F, Lab, Layout, Panel, Picture
from rbf_ui.course.steps import Step, filled, values_of
from rbf_ui.player.packing import pack
from rbf_ui.player.scene import SQUARE, Plot, Scene, Texts
from rbf_ui.server.caching import SharedCache, remember

_recent = SharedCache(64)
_openings = SharedCache(96)  # how steps begin, which a whole class asks for


@dataclass(frozen=True)
class Packed(Generic[F]):
    """A scene as it travels, and the results behind it."""

    content: bytes
    figures: Sequence[F]


def _built(picture: Picture[F], names: Sequence[str]) -> dict[str, Panel]:
    if unknown := [name for name in names if name not in picture.panels]:
        choices = ", ".join(picture.panels)
        raise InputError(f"“{unknown[0]}” is no panel of this view. The choices are {choices}.")
    return {name: it() if callable(it := picture.panels[name]) else it for name in names}


def _side_by_side(panels: dict[str, Panel], shares: Sequence[float]) -> Layout:
    squares = [isinstance(panel, Plot) and panel.square for panel in panels.values()]
    columns = [f"{share:g}fr" for share in shares or [1] * len(panels)]
    if not shares and squares[0] and not any(squares[1:]):
        columns[0] = SQUARE if squares[1:] else "min(var(--height), 100%)"
    return Layout([" ".join(panels)], " ".join(columns))


def sentence_of(lab: Lab[S, F], settings: S, picture: Picture[F], step: Step | None) -> Texts:
    """The lab's live sentence, unless the step has its own."""
    if step is None or step.sentence is None or not picture.figures:
        return picture.sentence
    scrubber, texts = lab.scrubber(settings), []
    for frame, figures in enumerate(picture.figures):
        scrubbed = {scrubber.key: scrubber.stops[frame]} if scrubber else {}
        texts.append(filled(lab, step.sentence, values_of(replace(settings, **scrubbed), figures)))
    return texts if len(set(texts)) > 1 else texts[0]


def scene_of(lab: Lab[S, F], settings: S, picture: Picture[F], step: Step | None = None) -> Scene:
    """The full lab's scene, or a step's."""
    layout, timeline, scrubber = picture.layout, picture.timeline, lab.scrubber(settings)
    if step and step.panels and picture.figures:
        panels = _built(picture, step.panels)
        layout = _side_by_side(panels, step.shares)
    else:
        named = {*" ".join(layout.areas).split(), *layout.below}
        panels = _built(picture, [name for name in picture.panels if name in named])
    if timeline and scrubber:
        timeline = replace(timeline, setting=True)
    if timeline and step:
        hidden = step.still or bool(scrubber and scrubber.key in step.locked)
        timeline = replace(timeline, story=f"{step.id} {timeline.story}", hidden=hidden)
    sentence = sentence_of(lab, settings, picture, step)
    return Scene(panels, layout.areas, sentence, timeline, layout.columns, layout.rows)


def packed(
    lab: Lab[S, F], settings: S, step: Step | None, passing: bool = False, opening: bool = False
) -> Packed[F]:
    """A visitor's own data, and settings that a hand is only passing, stay in the session."""

    def compute() -> Packed[F]:
        picture = lab.draw(settings)
        return Packed(pack(scene_of(lab, settings, picture, step)), picture.figures)

    own, scrubber = lab.private(settings), lab.scrubber(settings)
    # One scene holds every stop of the scrubber.
    alike = replace(settings, **{scrubber.key: None}) if scrubber else settings
    key = lab.slug, alike, scrubber, step, own
    if own is not None or passing:
        return remember("picture", key, compute)
    shared = _openings if opening else _recent
    return remember("picture", key, lambda: shared.get(key, compute))
