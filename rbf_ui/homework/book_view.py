"""A lab book as HTML: on its page, and as a report that stands alone."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from urllib.parse import urljoin

from rbf_ui.course.keeping.book import LONGEST_REMARK, Book, Entry
from rbf_ui.player.markup import Html, joined, tag
from rbf_ui.text import shortened

STYLE = Path(__file__).with_name("book.css").read_text(encoding="utf-8")


def _figure(number: int, entry: Entry, *rest: Html) -> Html:
    picture = tag("img", src=entry.thumbnail, alt=f"The picture of entry {number}")
    numbers = (tag("div", tag("dt", k), tag("dd", text)) for k, text in entry.numbers.items())
    words = tag("h2", f"{number}. {entry.title}"), tag("p", entry.caption), tag("dl", *numbers)
    parts = picture if entry.thumbnail else None, tag("div", *words, *rest)
    return tag("article.rbf-entry", *parts, id=f"entry-{entry.id}")


def comparison(entries: Sequence[Entry], chosen: Collection[str]) -> Html:
    """The settings and numbers in which the chosen entries differ."""
    columns = {place: it for place, it in enumerate(entries, 1) if it.id in chosen}
    if len(columns) < 2:
        return Html()
    parts: dict[str, Callable[[Entry], dict[str, str]]] = {
        "Settings": lambda entry: {"Lab": entry.title, **entry.settings},
        "Numbers": lambda entry: entry.numbers,
    }
    rows = []
    for name, part in parts.items():
        tables = [part(entry) for entry in columns.values()]
        labels = dict.fromkeys(label for table in tables for label in table)
        differing = [label for label in labels if len({it.get(label) for it in tables}) > 1]
        heading = name if differing else f"{name}: all the same"
        rows.append(tag("tr", tag("th", heading, colspan=str(len(tables) + 1), scope="rowgroup")))
        for label in differing:
            cells = (tag("td", shortened(table.get(label, "–"), 40)) for table in tables)
            rows.append(tag("tr", tag("th", label, scope="row"), *cells))
    head = tag("tr", tag("td"), *(tag("th", f"Entry {place}", scope="col") for place in columns))
    table = tag("table", tag("caption", "What differs"), tag("thead", head), tag("tbody", *rows))
    return tag("div.rbf-comparison", table, tabindex="0", role="group", aria_label="What differs")


def editable(entries: Sequence[Entry], chosen: Collection[str]) -> Html:
    """The entries, each with its remark to edit and its buttons."""
    articles = []
    for number, entry in enumerate(entries, 1):
        box = tag(
            "textarea",
            entry.remark,
            id=f"remark-{entry.id}",
            rows="2",
            maxlength=str(LONGEST_REMARK),
            placeholder="Your remark",
            aria_label=f"Your remark on entry {number}",
        )
        pressed = str(entry.id in chosen).lower()
        buttons = tag(
            "div.rbf-buttons",
            tag("a.rbf-button", "Reopen", href=entry.link, data_send="go"),
            tag(
                "button.rbf-button",
                "Compare",
                data_send="compare",
                value=entry.id,
                aria_pressed=pressed,
            ),
            tag("button.rbf-button", "Remove", data_send="remove", value=entry.id),
        )
        remark = tag("form", box, data_send=f"remark {entry.id}", data_eager=True)
        articles.append(_figure(number, entry, remark, buttons))
    how = tag("p.rbf-aside", "Choose Compare on two or more entries to see what differs.")
    return tag("div.rbf-book", how, *articles, comparison(entries, chosen))


def report(book: Book, chosen: Collection[str], app_url: str) -> str:
    """One page with no script and nothing to fetch, made for printing."""
    title = ": ".join(filter(None, [book.assignment or "Lab book", book.student]))
    body = [tag("h1", title), tag("p", f"RBF Playground, {book.saved[:10]}")]
    for number, entry in enumerate(book.entries, 1):
        settings = "; ".join(f"{k}: {shortened(text, 40)}" for k, text in entry.settings.items())
        link = tag("a", "Open this picture", href=urljoin(app_url, entry.link))
        remark = tag("p.rbf-remarked", entry.remark) if entry.remark else Html()
        body.append(_figure(number, entry, remark, tag("p.rbf-aside", settings, ". ", link)))
    body.append(comparison(book.entries, chosen))
    head = Html(f'<meta charset="utf-8"><link rel="icon" href="data:,"><style>{STYLE}</style>')
    page = (
        tag("head", head, tag("title", title)),
        tag("body.rbf-report", tag("main.rbf-book", *body)),
    )
    return joined([Html("<!doctype html>"), tag("html", *page, lang="en")])
