"""The top of every page: the menu, and the row with the title."""

from collections.abc import Collection, Sequence
from itertools import groupby

from rbf_ui.course.address import Address
from rbf_ui.course.contents import COURSE, STOPS, Stop, step_ids
from rbf_ui.course.keeping import progress
from rbf_ui.player import mount
from rbf_ui.player.markup import Html, joined, tag
from rbf_ui.player.shelf import shelf


def link(text: str, target: Address, look: str = "", current: bool = False) -> Html:
    """A link that the app follows without reloading."""
    return tag(f"a{look}", text, href=target.href, data_send="go", aria_current=current and "page")


def _entry(stop: Stop, here: Address, done: Collection[str]) -> Html:
    steps = step_ids(stop.slug)
    count = sum(f"{stop.slug}/{name}" in done for name in steps)
    tally = "✓ done" if count == len(steps) else f"{count} of {len(steps)}"
    text = joined([stop.menu, tag("small", tally) if count else None])
    return link(text, here.to(stop.slug), current=stop.slug == here.slug)


def _menu(here: Address, done: Collection[str]) -> Html:
    parts = []
    for group, members in groupby(COURSE, lambda stop: stop.group):
        entries = [_entry(stop, here, done) for stop in members]
        if group == "Lessons" and progress.place():
            entries.append(tag("button", "Clear my progress", data_send="forget"))
        if group:
            summary = tag("summary", group, data_current=STOPS[here.slug].group == group)
            entries = [tag("details", summary, tag("div", *entries), name="menu")]
        parts += entries
    return tag("nav.rbf-menu", *parts, aria_label="Pages")


def dots(marks: Sequence[tuple[Address, str, bool]], now: int) -> Html:
    """A dot for each step, given as (address, title, done)."""
    return tag(
        "nav.rbf-dots",
        *(
            tag(
                "a",
                href=target.href,
                title=title,
                aria_label=f"Step {place + 1}: {title}{', done' if done else ''}",
                aria_current=place == now and "step",
                data_done=done,
                data_send="go",
            )
            for place, (target, title, done) in enumerate(marks)
        ),
        aria_label="Steps",
    )


def show_header(
    here: Address, title: str, beside: str, *actions: Html | None, waits: Sequence[str] = ()
) -> None:
    """In presenter mode the menu goes. The page `waits` for some of the browser's storage."""
    done, on = progress.done(), str(here.presenting).lower()
    switch = tag(
        "button.rbf-switch", "Presenter", role="switch", aria_checked=on, data_send="present"
    )
    if not isinstance(beside, Html):
        beside = tag("p.rbf-lead", beside)
    row = tag("h1", title), beside, tag("div.rbf-actions", *actions)
    if here.presenting:
        rows = [tag("div.rbf-title-row", *row, switch)]
    else:
        trouble = tag("small.rbf-trouble", shelf().trouble, role="status")
        menu = tag("div.rbf-menu-row", _menu(here, done), trouble, switch)
        rows = [menu, tag("div.rbf-title-row", *row)]
    mount.show_sheet("header", tag("header.rbf-header", *rows, shelf().order(*waits)))
