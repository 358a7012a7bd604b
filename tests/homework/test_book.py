import codecs
import json
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import urlencode

import pytest

from rbf_core import InputError
from rbf_ui.course.address import Address
from rbf_ui.course.keeping.book import LARGEST_ENTRY, Book, Entry, load_book
from rbf_ui.homework import book_view
from rbf_ui.lessons import lab_of
from rbf_ui.player.shelf import FULL, Shelf

SAVED = (Path(__file__).parent / "saved" / "lab-book-v1.json").read_bytes()


def test_a_version_1_file_opens_whole_and_its_links_still_work():
    book = load_book(SAVED)
    assert json.loads(book.to_json()) == json.loads(SAVED)
    assert load_book(codecs.BOM_UTF8 + SAVED.replace(b"\n", b"\r\n")) == book
    assert load_book(SAVED.decode().encode("utf-16")) == book
    for entry, k in zip(book.entries, (12, 5), strict=True):
        address = Address.parse(entry.link)
        settings, notices = lab_of(address.slug).form.parse(address.link)
        assert (settings.k, notices) == (k, [])


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"link": "javascript:alert(1)"}, "Entry 2.*no page of this app"),
        ({"link": "./../other?k=1"}, "Entry 2.*no page of this app"),
        ({"thumbnail": "http://127.0.0.1/x.png"}, "Entry 2.*thumbnail"),
        ({"remark": "x" * 2001}, "“remark”.*2,000"),
        ({"remark": "\ud800"}, "“remark”"),
        ({"numbers": {"a": 1}}, "“numbers”"),
        ({"settings": []}, "“settings”"),
        ({"id": "a b"}, "its id"),
    ],
)
def test_a_damaged_entry_is_named(change, expected):
    content = json.loads(SAVED)
    content["entries"][1] |= change
    with pytest.raises(InputError, match=expected):
        load_book(json.dumps(content).encode())


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (SAVED[:200], "damaged or is not JSON"),
        (b"\xff\x00\xfe", "damaged or is not JSON"),
        (b"[" * 100_000, "damaged or is not JSON"),
        (b'{"format": "rbf-playground-model"}', "not a lab book"),
        (SAVED.replace(b'"version": 1', b'"version": 2'), "version 2"),
        (b"[" + b"{}," * 1_000_000 + b"{}]", "over the limit"),
    ],
    ids=range(6),
)
def test_a_wrong_file_is_refused_with_its_cause(content, expected):
    with pytest.raises(InputError, match=expected):
        load_book(content)


def test_the_largest_book_that_can_be_made_can_be_loaded():
    lab = lab_of("")
    drawn = {"data": "drawn", "points": tuple((x, x, x % 2) for x in range(500))}
    pin = urlencode(lab.form.link(lab.form.resolve(drawn)))
    entry = Entry.of(lab, lab.form.resolve(drawn | {"pin": pin}), None)
    entry = entry.described("σ" * 9000, "σ" * 9000, remark="\x01" * 2000)
    start = "data:image/png;base64,"
    room = LARGEST_ENTRY - len(replace(entry, remark="").to_json()) - len(start)
    assert entry.pictured(start + "A" * (room + 1)) == entry.pictured("data:,") == entry
    entry = entry.pictured(start + "A" * room)
    assert entry.thumbnail
    assert load_book(Book([entry] * 200).to_json().encode()).entries == [entry] * 200


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.texts.append(data.removeprefix("\n"))


def test_the_comparison_lists_only_what_differs():
    entries = load_book(SAVED).entries
    texts = Page(book_view.comparison(entries, {entry.id for entry in entries})).texts
    assert texts[texts.index("Units K") :][:3] == ["Units K", "12", "5"]
    assert "Points covered" in texts
    assert "Width σ" not in texts


def test_every_text_stays_text_on_the_page_and_in_the_report():
    book, evil = load_book(SAVED), '"><script>x</script></textarea><marquee>'
    fields = dict.fromkeys(("title", "caption", "remark"), evil)
    entries = [
        replace(entry, **fields, numbers={evil: entry.id}, settings={evil: evil})
        for entry in book.entries
    ]
    chosen, book = {it.id for it in entries}, replace(book, entries=entries, student=evil)
    for html in (book_view.editable(entries, chosen), book_view.report(book, chosen, "http://a/")):
        assert not {"script", "marquee"} & Page(html).tags
        assert Page(html).texts.count(evil) >= 6


def told(applied, items, refused=()):
    reply = {"applied": applied, "prefixes": ["a/"], "items": items, "refused": list(refused)}
    return json.dumps(reply)


def test_the_shelf_follows_the_browser_but_keeps_what_is_newer_or_found_no_room():
    shelf = Shelf()
    shelf.put("a/1", "removed by another tab")
    shelf.put("a/2", "too large")
    shelf.put("a/3", "on its way")
    shelf.put("b/1", "not asked about")
    shelf.hear(told(2, {"a/3": "older", "a/4": "from another tab"}, ["a/2"]))
    assert shelf.under("a/") == {"2": "too large", "3": "on its way", "4": "from another tab"}
    assert (shelf.under("b/"), shelf.trouble) == ({"1": "not asked about"}, FULL)
    assert "too large" not in shelf.order()
    shelf.put("a/4", None)
    assert "too large" in shelf.order()
    assert not shelf.trouble
