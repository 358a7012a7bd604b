"""The course's terms. Each is explained on one step, and is a tooltip from then on."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Term:
    """A word of the trade. `also` lists its other forms; a plural in -s needs no entry."""

    name: str
    lesson: str
    means: str
    also: tuple[str, ...] = ()


_LESSONS = tomllib.loads(Path(__file__).with_name("glossary.toml").read_text(encoding="utf-8"))
GLOSSARY = {
    name: Term(name, lesson, entry["means"], tuple(entry.get("also", ())))
    for lesson, entries in _LESSONS.items()
    for name, entry in entries.items()
}
_FORMS = {form.lower(): term for term in GLOSSARY.values() for form in (term.name, *term.also)}
# Longest first, so that "training point" is not read as "training".
_ANY_FORM = "|".join(map(re.escape, sorted(_FORMS, key=len, reverse=True)))
_PATTERN = re.compile(rf"(?<![\w-])({_ANY_FORM})s?(?![\w-])", re.IGNORECASE)


def terms_in(text: str) -> Iterator[tuple[Term, int, int]]:
    """Each use of a term, with its start and end in the text."""
    for found in _PATTERN.finditer(text):
        if term := _FORMS.get(found[1].lower()):
            yield term, *found.span()
