"""Texts kept in the visitor's browser, and this session's copy of them. See `web/store.js`."""

import json
import secrets
from dataclasses import dataclass, field

import streamlit as st

from rbf_ui.player import inbox
from rbf_ui.player.markup import Html, tag

BLOCKED = "This browser blocks storage here, so nothing is kept once you reload or leave."
FULL = "The browser's storage is full, so your newest work is kept only until you reload or leave."
_ALWAYS = ("progress/", "drawing")  # small, so the browser tells these as soon as it can
_UNCONFIRMED = 2000  # characters; smaller writes just travel again, which spares a rerun


@dataclass
class Shelf:
    """Reads are answered from the copy at once. Writes reach the browser with the next `order`."""

    items: dict[str, str] = field(default_factory=dict)
    blocked: bool = False
    refused: set[str] = field(default_factory=set)  # keys for which the browser had no room
    _session: str = field(default_factory=lambda: secrets.token_hex(8))
    _count: int = 0
    _writes: dict[str, tuple[int, str | None]] = field(default_factory=dict)
    _asks: dict[str, int] = field(default_factory=lambda: dict.fromkeys(_ALWAYS, 1))
    _answered: set[str] = field(default_factory=set)

    def under(self, prefix: str) -> dict[str, str]:
        """The texts whose keys start with `prefix`, by the rest of their keys."""
        found = self.items.items()
        return {key.removeprefix(prefix): text for key, text in found if key.startswith(prefix)}

    def put(self, key: str, text: str | None) -> None:
        """Keep a text, or with None remove it."""
        if self.items.get(key) == text:
            return
        self._write(key, text)
        if text is None:
            del self.items[key]
            for waiting in self.refused - {key}:  # there may be room for it now
                self._write(waiting, self.items[waiting])
        else:
            self.items[key] = text

    def clear(self, prefix: str) -> None:
        """Remove all under a prefix that ends in "/", also what another tab has put there."""
        for key in self.under(prefix):
            self.put(prefix + key, None)
        self._write(prefix, None)

    def _write(self, key: str, text: str | None) -> None:
        self._count += 1
        self._writes[key] = self._count, text
        self.refused.discard(key)

    def ask(self, prefix: str, again: bool = False) -> bool:
        """Have the browser tell what it keeps under a prefix, and say whether it has."""
        if again or prefix not in self._asks:
            self._asks[prefix] = self._asks.get(prefix, 0) + 1
        return self.blocked or prefix in self._answered

    def hear(self, reply: str) -> None:
        """Take in the browser's answer. What this session wrote since then stays on top."""
        told = json.loads(reply)
        self.blocked = bool(told.get("blocked"))
        if self.blocked:
            return
        self.refused |= self.items.keys() & told["refused"]
        self._writes = {key: it for key, it in self._writes.items() if it[0] > told["applied"]}
        newer, prefixes = self.refused | self._writes.keys(), tuple(told["prefixes"])
        self.items = {
            k: v for k, v in self.items.items() if k in newer or not k.startswith(prefixes)
        }
        self.items |= {key: text for key, text in told["items"].items() if key not in newer}
        self._answered.update(prefixes)

    def order(self, *waits: str) -> Html:
        """The element of a sheet that talks to the browser. The page `waits` for some prefixes."""
        writes = (
            [] if self.blocked else sorted((n, key, it) for key, (n, it) in self._writes.items())
        )
        confirm = len(json.dumps(writes)) > _UNCONFIRMED
        order = {"writes": writes, "asks": self._asks, "waits": waits, "confirm": confirm}
        return tag("div", hidden=True, data_store=json.dumps({"session": self._session, **order}))

    @property
    def trouble(self) -> str:
        """Why something is not being kept, or nothing."""
        return BLOCKED if self.blocked else FULL if self.refused else ""


def shelf() -> Shelf:
    """This visitor's shelf, with all that the browser has told so far."""
    if "shelf" not in st.session_state:
        st.session_state["shelf"] = Shelf()
    own: Shelf = st.session_state["shelf"]
    for event in inbox.take("store"):
        own.hear(event.text)
    return own
