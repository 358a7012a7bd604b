"""The lab book's entries and its file, which is also a hand-in. docs/homework.md has the format."""

import json
import re
import secrets
import zlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from urllib.parse import parse_qsl

from rbf_core.errors import InputError
from rbf_ui.controls.fields import Choice, Field, Switch
from rbf_ui.controls.form import S
from rbf_ui.course.address import Address
from rbf_ui.course.contents import STOPS
from rbf_ui.course.lab import F, Lab
from rbf_ui.course.steps import spelled, values_of
from rbf_ui.text import shortened

FORMAT, VERSION = "rbf-playground-lab-book", 1
SHELF = "book/"
MOST_ENTRIES, MOST_MEGABYTES, LONGEST_REMARK = 200, 10, 2000
LARGEST_ENTRY = 38_000  # bytes besides the remark, so that a full book's file stays in its limit
_THUMBNAIL = re.compile(r"(data:image/(png|jpeg|webp);base64,[A-Za-z0-9+/=]+)?")


def now() -> str:
    """The time as the file spells it."""
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def names_an_upload(lab: Lab[S, F], settings: S) -> bool:
    """Whether the picture shows a table of the visitor's, in its own run or in a pinned one."""
    pinned = dict(parse_qsl(getattr(settings, "pin", "")))
    return lab.slug == "your_data" or "yours" in (getattr(settings, "data", ""), pinned.get("data"))


def _as_on_the_page(kind: Field[object], text: str) -> str:
    if isinstance(kind, Choice):
        return kind.options[text]
    if isinstance(kind, Switch):
        return "on" if kind.parse(text) else "off"
    # Of a drawing, a comparison only needs to see whether it is the same one.
    return text if len(text) <= 40 else f"see the link (no. {zlib.crc32(text.encode()) % 10**6})"


@dataclass(frozen=True)
class Entry:
    """One picture. Settings and numbers are kept as the page wrote them, under their labels."""

    title: str
    link: str
    settings: dict[str, str] = field(default_factory=dict)
    numbers: dict[str, str] = field(default_factory=dict)
    caption: str = ""
    remark: str = ""  # in a hand-in, the student's answer
    thumbnail: str = ""
    task: str = ""
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    added: str = field(default_factory=now)

    @classmethod
    def of(cls, lab: Lab[S, F], settings: S, figures: F | None, asked: str = "") -> "Entry":
        """A lab's settings and results, but for the one that a task has `asked` to work out."""
        link, values = lab.form.link(settings), values_of(settings, figures)
        named: dict[str, str] = {}
        for key, text in link.items():
            kind = lab.form.fields[key]
            label = f"{kind.label} ({key})" if kind.label in named else kind.label
            named[label] = _as_on_the_page(kind, text)
        numbers = {
            figure.label: spelled(lab, name, values[name])
            for name, figure in lab.figures.items()
            if figures and values[name] is not None and name != asked
        }
        return cls(STOPS[lab.slug].title, Address(lab.slug, link).href, named, numbers)

    def described(self, title: str, caption: str, remark: str = "", task: str = "") -> "Entry":
        """The entry with its words, of which a teacher's can have any length."""
        title, caption = shortened(title, 300), shortened(caption, 2000)
        return replace(self, title=title, caption=caption, remark=remark, task=task)

    def pictured(self, thumbnail: str) -> "Entry":
        """The entry with a thumbnail, unless that is broken or too large."""
        entry = replace(self, thumbnail=thumbnail)
        return entry if _THUMBNAIL.fullmatch(thumbnail) and entry.fits else self

    @property
    def fits(self) -> bool:
        return len(replace(self, remark="").to_json()) <= LARGEST_ENTRY

    @classmethod
    def read(cls, content: object) -> "Entry":
        """The entry in some JSON; InputError with the cause if it holds none."""
        if not isinstance(content, dict) or not {"id", "title", "link"} <= content.keys():
            raise InputError("it needs an id, a title and a link")
        known = {key: content[key] for key in cls.__dataclass_fields__ if key in content}
        for key, value in known.items():
            is_table = key in ("settings", "numbers")
            if is_table and not (isinstance(value, dict) and len(value) <= 200):
                raise InputError(f"“{key}” must be a table of at most 200 texts")
            for text in [*value, *value.values()] if is_table else [value]:
                _require_text(key, text, LONGEST_REMARK if key == "remark" else LARGEST_ENTRY)
        if not (entry := cls(**known)).fits:
            raise InputError(f"it is over the limit of {LARGEST_ENTRY // 1000} KB")
        if not re.fullmatch(r"[\w-]{1,40}", entry.id) or not _THUMBNAIL.fullmatch(entry.thumbnail):
            raise InputError("its id or its thumbnail is not valid")
        if not entry.link.startswith("./") or Address.parse(entry.link).slug not in STOPS:
            raise InputError("its link leads to no page of this app")
        return entry

    def to_json(self) -> str:
        return json.dumps(vars(self))


def _require_text(key: str, text: object, most: int) -> None:
    # Half a surrogate pair is valid JSON, but no page or file can hold it.
    if not isinstance(text, str) or re.search("[\ud800-\udfff]", text):
        raise InputError(f"“{key}” must be text")
    if len(text) > most:
        raise InputError(f"“{key}” is over the limit of {most:,} characters")


@dataclass(frozen=True)
class Book:
    """A saved lab book. A hand-in also names its student and its assignment."""

    entries: Sequence[Entry]
    student: str = ""
    assignment: str = ""
    saved: str = field(default_factory=now)

    def to_json(self) -> str:
        content = {"format": FORMAT, "version": VERSION, **asdict(self)}
        return json.dumps(content, ensure_ascii=False, indent=1)


def load_book(content: bytes) -> Book:
    """Read a lab book's file, whole or not at all."""
    # Counting brackets first keeps a file of a million empty tables from being parsed.
    if len(content) > MOST_MEGABYTES * 2**20 or sum(map(content.count, b"{[,")) > 500_000:
        raise InputError(f"It is over the limit of {MOST_MEGABYTES} MB or {MOST_ENTRIES} entries.")
    try:
        found = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise InputError(f"It is damaged or is not JSON: {error}.") from None
    if not isinstance(found, dict) or found.get("format") != FORMAT:
        raise InputError(f'It is not a lab book: it lacks "format": "{FORMAT}".')
    if found.get("version") != VERSION:
        raise InputError(
            f"It has version {found.get('version')!r}, and this release reads version {VERSION}."
        )
    listed, entries = found.get("entries"), []
    if not isinstance(listed, list) or len(listed) > MOST_ENTRIES:
        raise InputError(f"Its “entries” must be a list of at most {MOST_ENTRIES}.")
    for place, entry in enumerate(listed, 1):
        try:
            entries.append(Entry.read(entry))
        except InputError as error:
            raise InputError(f"Entry {place} is damaged: {error}.") from None
    about = {key: found.get(key, "") for key in ("student", "assignment", "saved")}
    try:
        for key, text in about.items():
            _require_text(key, text, 200)
    except InputError as error:
        raise InputError(f"It is damaged: {error}.") from None
    return Book(entries, **about)
