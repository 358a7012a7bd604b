"""One step at work: its card beside the live picture, and at most two controls."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic

import streamlit as st

from rbf_ui.controls.form import Changes, Link, S
from rbf_ui.controls.widgets import Controls, notify
from rbf_ui.course import stage
from rbf_ui.course.card import LONGEST_ANSWER, Card, card, is_free
from rbf_ui.course.lab import F, Lab
from rbf_ui.course.stage import Move
from rbf_ui.course.steps import Step, Verdict, filled, judge, values_of
from rbf_ui.player import mount
from rbf_ui.player.mount import Event


@dataclass(frozen=True)
class Attempt(Generic[S]):
    """How a step began, and where the student has taken it."""

    start: S
    move: Move[S]
    typed: str


def attempt(
    lab: Lab[S, F], step: Step, start: S, link: Link, changes: Changes, events: Sequence[Event]
) -> Attempt[S]:
    """The step as its link has it, after what the student has just done."""
    before, notices = lab.form.parse({k: link[k] for k in link if k not in step.locked}, start)
    for notice in notices:
        notify(notice)
    solving = any(event.name == "solve" for event in events)
    if solving:
        before, changes = start, step.solution
    move = stage.apply(lab, before, changes, events, step.locked)
    # A number belongs to the settings that it was worked out for.
    typed = "" if step.answer and move.settings != before else link.get("answer", "")
    typed = [typed, *(event.text for event in events if event.name == "answer")][-1]
    if solving and step.answer:
        right = values_of(move.settings, lab.measure(move.settings))[step.answer]
        typed = (
            f"{right * (100 if step.percent else 1):.4g}" if isinstance(right, int | float) else ""
        )
    return Attempt(start, move, typed[:LONGEST_ANSWER])


def link_of(lab: Lab[S, F], tried: Attempt[S]) -> Link:
    """What the student has changed and answered."""
    answer = {"answer": tried.typed} if tried.typed else {}
    return lab.form.link(tried.move.settings, tried.start) | answer


def verdict_on(lab: Lab[S, F], step: Step, tried: Attempt[S], figures: F | None) -> Verdict | None:
    """What the card says, and what the grade rests on. None until something was tried."""
    if is_free(step):
        return Verdict(True, "Your answer is kept.") if tried.typed.strip() else None
    settings = tried.move.passing or tried.move.settings
    if figures is None:
        return Verdict(False, "These settings give no result.")
    verdict = judge(lab, step, values_of(settings, figures), tried.typed)
    began = tried.typed.strip() if step.answer else settings != tried.start or verdict.met
    return verdict if began else None


def show_step(
    lab: Lab[S, F],
    step: Step,
    tried: Attempt[S],
    around: Callable[[Verdict | None], Card],
    opening: bool = False,
) -> None:
    """`around` hears the verdict, and gives the rest of the card."""
    settings = tried.move.settings
    with st.container(key="step", horizontal=True, gap="medium"):
        left = st.container(key="card", width=370)
        with st.container(key="view", gap="xsmall"):
            figures = stage.show(lab, tried.move, step, opening)
            ui = Controls(lab.form, settings, step.locked)
            if step.controls and step.panels:
                with st.container(key="knobs", horizontal=True, gap="large"):
                    ui.show(*step.controls)
    verdict = verdict_on(lab, step, tried, figures)
    fill = partial(filled, lab, values=values_of(tried.move.passing or settings, figures))
    with left:
        mount.show_sheet("step-card", card(step, replace(around(verdict), typed=tried.typed), fill))
        if not step.panels and step.controls != ():  # the whole lab leaves no room below it
            with st.container(key="controls", gap="xsmall"):
                if step.controls:
                    ui.show(*step.controls)
                else:
                    lab.controls(ui, figures)
