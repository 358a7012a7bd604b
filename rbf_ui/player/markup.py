"""HTML for cards and menus. Whatever is not already `Html` is escaped, so text stays text."""

from collections.abc import Iterable
from html import escape


class Html(str):
    """Finished markup."""


def joined(parts: Iterable[str | None]) -> Html:
    """The parts one after another."""
    return Html("".join(it if isinstance(it, Html) else escape(it) for it in parts if it))


def tag(selector: str, *children: str | None, **attributes: str | bool | None) -> Html:
    """An element, named as in "p.rbf-note". `aria_label` becomes aria-label."""
    name, *classes = selector.split(".")
    given = {"class": " ".join(classes) or None, **attributes}
    written = "".join(
        f' {key.replace("_", "-")}="{"" if value is True else escape(value)}"'
        for key, value in given.items()
        if value is not None and value is not False
    )
    closing = "" if name in ("input", "img") else f"</{name}>"
    opening = "\n" if name == "textarea" else ""  # browsers drop a first newline, so not the text's
    return Html(f"<{name}{written}>{opening}{joined(children)}{closing}")
