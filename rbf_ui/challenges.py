"""Predict, load the setting, and see the prediction checked against the live result."""

import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

from rbf_ui.settings import PRESENT, Form, Settings, change

Facts = Mapping[str, Any]


@dataclass(frozen=True)
class Challenge:
    """`judge` picks the right option from the result's facts, and `why` is filled in from them."""

    question: str
    options: tuple[str, ...]
    settings: dict[str, Any]
    judge: Callable[[Facts], int]
    why: str

    @property
    def listed(self) -> tuple[str, ...]:
        """The options, backward for about half of all questions, so that place is no clue."""
        return self.options[::-1] if zlib.crc32(self.question.encode()) % 2 else self.options


def _load(form: Form, challenge: Challenge) -> None:
    target = form.resolve(challenge.settings)
    change(**{key: value for key, value in target.items() if key != PRESENT.key})
    st.session_state["challenge"] = (challenge.question, target.identity())


def outdated(settings: Settings) -> bool:
    """Forget the loaded challenge once its settings are gone; True if that has just happened."""
    loaded = st.session_state.get("challenge")
    if loaded is None or loaded[1] == settings.identity():
        return False
    del st.session_state["challenge"]
    return True


def show(challenges: Sequence[Challenge], settings: Settings, facts: Facts) -> None:
    """The challenges side by side, with the verdict under the one that is loaded."""
    st.header("Challenges", anchor=False)
    st.text("Predict first. Checking loads the setting into the picture at the top.")
    loaded = st.session_state.get("challenge", (None,))[0]
    for number, column in enumerate(st.columns(len(challenges), border=True)):
        challenge, key = challenges[number], f"{settings.form.slug}.challenge{number}"
        guess = column.radio(challenge.question, challenge.listed, index=None, key=key)
        column.button(
            "Load it and check",
            key=f"{key}.load",
            disabled=guess is None,
            on_click=_load,
            args=(settings.form, challenge),
        )
        if guess is not None and loaded == challenge.question and facts:
            answer, why = challenge.options[challenge.judge(facts)], challenge.why.format(**facts)
            if guess == answer:
                column.success(f"**Right.** {why}")
            else:
                column.warning(f"**Not quite. The answer: {answer}.** {why}")
