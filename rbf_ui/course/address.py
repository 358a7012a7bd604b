"""Where a visitor is. The link holds all of it, so reload, Back and sharing need nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NoReturn
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from rbf_ui.controls.form import Link
from rbf_ui.course.contents import STOPS
from rbf_ui.player import inbox
from rbf_ui.player.mount import Event


@dataclass(frozen=True)
class Address:
    """A page and its URL parameters."""

    slug: str
    link: Link = field(default_factory=dict)

    @classmethod
    def parse(cls, href: str) -> "Address":
        page, _, query = href.removeprefix("./").partition("?")
        return cls(page, dict(parse_qsl(query, keep_blank_values=True)))

    @property
    def href(self) -> str:
        """Relative, because the app may be served under a prefix."""
        return f"./{self.slug}?{urlencode(self.link)}".removesuffix("?")

    @property
    def presenting(self) -> bool:
        return self.link.get("present", "").lower() in ("1", "true")

    def to(self, slug: str, card: str = "") -> "Address":
        """Another page or step, in the same mode."""
        link = {"card": card, "present": "1" if self.presenting else ""}
        return Address(slug, {key: text for key, text in link.items() if text})


def current(slug: str) -> Address:
    """The address of this run."""
    state = st.session_state
    last: Address | None = state.get("address")
    # A quick second change leaves the browser before the first one has reached its URL.
    if last and last.slug == slug and ("changes" in state or inbox.waiting()):
        return last
    return Address(slug, st.query_params.to_dict())


def write(address: Address) -> None:
    """Make this the address of the page on show."""
    st.session_state["address"] = address
    if st.query_params.to_dict() != address.link:
        st.query_params.from_dict(address.link)


def go(here: Address, target: Address) -> NoReturn:
    """Start over at another address."""
    st.session_state.pop("notices", None)  # they were about this one
    if target.slug != here.slug:
        st.switch_page(STOPS[target.slug].script, query_params=target.link)
    write(target)
    st.rerun()


def follow(here: Address, events: Sequence[Event]) -> None:
    """Leave, if a link or the presenter switch was pressed."""
    for event in events:
        if event.name == "present":
            go(here, Address(here.slug, here.link | {"present": str(int(not here.presenting))}))
        if event.name == "go" and (target := Address.parse(event.text)).slug in STOPS:
            go(here, target)
