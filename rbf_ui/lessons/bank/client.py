"""Score one client, typed in under the picture."""

import numpy as np
import streamlit as st

from rbf_core.applications import bank_data
from rbf_core.applications.bank_inputs import LIMITS
from rbf_core.errors import InputError
from rbf_core.units import SILENT
from rbf_ui.controls.widgets import Controls
from rbf_ui.lessons.bank.models import network_result
from rbf_ui.lessons.bank.settings import Figures, Settings
from rbf_ui.text import markdown_text

MEANINGS = {
    "default": "Has the client failed to repay a debt?",
    "balance": "The average balance of the account, in euros.",
    "housing": "Has the client a housing loan?",
    "loan": "Has the client a personal loan?",
    "day": "The day of the month on which the client was last called.",
    "duration": "The length of that call, in seconds.",
    "campaign": "Calls to the client in this campaign, that one included.",
    "pdays": "Days since a call in an earlier campaign, or −1 if there was none.",
    "previous": "Calls to the client before this campaign.",
    "poutcome": "How the earlier campaign ended for this client.",
}


def _box(name: str, used: bool) -> float | str:
    """It starts from the typical client, and keeps what was typed while it is out of sight."""
    column, key, meaning = (
        np.asarray(bank_data.sample()[name]),
        f"client-{name}",
        MEANINGS.get(name),
    )
    if name in LIMITS:
        return st.number_input(
            name,
            value=int(np.median(column)),
            key=key,
            help=meaning,
            disabled=not used,
            width=150,
            persist_state="session",
        )
    words, counts = np.unique(column, return_counts=True)
    usual = int(counts.argmax())
    return str(
        st.selectbox(
            name, words.tolist(), usual, key=key, help=meaning, width=150, persist_state="session"
        )
    )


def _verdict(settings: Settings, client: dict[str, float | str]) -> str:
    score, strongest = network_result(settings).score(client)
    kind = "probability" if settings.width == "trained" else "score (not a probability)"
    answer = "yes" if score > settings.threshold else "no"
    digits = 3 if abs(score - settings.threshold) > 0.0005 else 6
    text = (
        f"The {kind} is {score:.{digits}f}. At the threshold {settings.threshold:g}, that is "
        f"**{answer}**."
    ).replace("-", "−")
    if strongest < SILENT:
        text += " No unit fires, so the network knows little about clients like this one."
    return text


def client_form(ui: Controls[Settings], figures: Figures | None) -> None:
    settings = ui.settings
    if not settings.uses_clients:
        return
    box = st.expander("Score one client", key="client", on_change="rerun")
    if not box.open:
        return
    with box:
        used = {name: settings.duration or name != "duration" for name in bank_data.sample()}
        with st.container(horizontal=True):
            typed = {name: _box(name, used[name]) for name in used if name != "y"}
        try:
            st.success(_verdict(settings, {k: value for k, value in typed.items() if used[k]}))
        except InputError as error:
            st.error(markdown_text(str(error)))
