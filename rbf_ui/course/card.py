"""A step's card: its words, its task, the verdict, and Back and Next."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rbf_ui.course.glossary import terms_in
from rbf_ui.course.steps import Step, Verdict
from rbf_ui.player.markup import Html, joined, tag
from rbf_ui.player.mount import Event

LONGEST_ANSWER = 2000


@dataclass(frozen=True)
class Card:
    """What surrounds a step's own words."""

    place: str  # such as "Step 2 of 7"
    verdict: Verdict | None  # None until something was tried
    typed: str = ""
    recap: Sequence[str] = ()
    onward: str = "Next"
    done_before: bool = False
    shows_how: bool = True


def is_free(step: Step) -> bool:
    """Whether the step takes a free answer, which only a person can judge."""
    return not step.answer and not step.goal


def turns(events: Sequence[Event]) -> int:
    """How many cards ahead Next and Back lead. Quick presses of a clicker add up."""
    return sum({"next": 1, "back": -1}.get(event.name, 0) for event in events)


def _with_terms(text: str, step: Step, seen: set[str]) -> Html:
    """A term's first use on a card is bold where it is explained, and a tooltip elsewhere."""
    parts, done = [], 0
    for term, start, end in terms_in(text):
        if term.name in seen:
            continue
        seen.add(term.name)
        if term.name in step.explains:
            marked = tag("dfn", text[start:end])
        else:
            tip = {"data_tip": term.means, "aria_description": term.means}
            marked = tag("span.rbf-term", text[start:end], tabindex="0", role="term", **tip)
        parts += [text[done:start], marked]
        done = end
    return joined([*parts, text[done:]])


def _formula(text: str, colors: dict[str, str]) -> Html:
    """Symbols take the colors of their parts in the picture."""
    symbols = "|".join(map(re.escape, sorted(colors, key=len, reverse=True)))
    pieces = re.split(rf"(?<![A-Za-z])({symbols})(?![A-Za-z])", text) if colors else [text]
    parts = (tag(f"b.rbf-{colors[it]}", it) if it in colors else it for it in pieces)
    return tag("p.rbf-formula", *parts)


def _answer_box(step: Step, typed: str) -> Html:
    named = {"id": f"answer-{step.id}", "aria_label": "Your answer", "aria_describedby": "task"}
    if step.answer:
        box = tag("input", value=typed, maxlength="30", autocomplete="off", **named)
        parts = [box, "%" if step.percent else None, tag("button", "Check")]
    else:
        box = tag("textarea", typed, maxlength=str(LONGEST_ANSWER), rows="4", **named)
        parts = [box, tag("button", "Keep")]
    return tag(
        "form.rbf-answer",
        *parts,
        data_send="answer",
        id=f"form-{step.id}",
        data_eager=not step.answer,
    )


def _verdict(step: Step, around: Card) -> Html:
    if (verdict := around.verdict) is None:
        return tag("div.rbf-verdict", role="status")
    opening = tag("b", "✓ Done. " if verdict.met else "Not yet. ")
    offered = around.shows_how and not verdict.met
    helper = tag("button.rbf-plain", "Show me", data_send="solve") if offered else None
    state = "met" if verdict.met else "missed"
    words = tag("p", opening, verdict.say, " ", helper)
    return tag("div.rbf-verdict", words, role="status", data_state=state)


def card(step: Step, around: Card, fill: Callable[[str], str]) -> Html:
    """The card, with `fill` putting the live numbers into its texts."""
    seen: set[str] = set()
    words = tag(
        "div.rbf-words",
        tag("small", around.place, " · done before" if around.done_before else None),
        tag("h2", step.title),
        *(tag("p", _with_terms(part, step, seen)) for part in fill(step.text).split("\n\n")),
        _formula(fill(step.formula), dict(step.colors)) if step.formula else None,
    )
    task = tag(
        "div.rbf-task",
        tag("p", _with_terms(fill(step.task), step, seen), id="task"),
        _answer_box(step, around.typed) if step.answer or is_free(step) else None,
    )
    recap = tag("ul", *(tag("li", line) for line in around.recap), aria_label="Recap")
    met = bool(around.verdict and around.verdict.met)
    turning = tag(
        "div.rbf-turn",
        tag("button", "Back", data_send="back", data_key="PageUp"),
        tag("button.rbf-next", around.onward, data_send="next", data_key="PageDown", data_met=met),
    )
    return tag(
        "section.rbf-card",
        tag("div.rbf-announce", f"{around.place}: {step.title}", role="status"),
        words,
        task,
        _verdict(step, around),
        tag("div.rbf-recap", *((tag("small", "Recap"), recap) if around.recap else ())),
        turning,
        aria_label=step.title,
        data_testid="rbf-step",
        data_step=step.id,
    )
