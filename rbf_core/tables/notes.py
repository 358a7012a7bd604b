"""What the reader tells the user about a table."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from rbf_core.errors import InputError


class TableWarning(UserWarning):
    """Reading a table left out rows, changed cells or took a guess at their meaning."""


class Notes:
    """Plain sentences. Those that could change a result are warnings too."""

    def __init__(self) -> None:
        self.sentences: list[str] = []
        self.warnings: list[str] = []
        self._left_out: dict[str, list[int]] = defaultdict(list)

    def tell(self, sentence: str) -> None:
        self.sentences.append(sentence)

    def warn(self, sentence: str) -> None:
        self.tell(sentence)
        self.warnings.append(sentence)

    def leave_out(self, line: int, reason: str) -> None:
        self._left_out[reason].append(line)

    def report_left_out(self) -> None:
        """Write one sentence for each reason, however many lines share it."""
        for reason, lines in self._left_out.items():
            report = self.tell if reason == "blank" else self.warn
            report(f"Left out {name_lines(lines)}: {reason}.")


def name_lines(lines: Sequence[int]) -> str:
    """Such as "line 3" or "lines 1-4, 9"."""
    spans = []
    for _, pairs in groupby(enumerate(lines), lambda pair: pair[1] - pair[0]):
        run = [line for _, line in pairs]
        spans.append(f"{run[0]}-{run[-1]}" if len(run) > 1 else f"{run[0]}")
    if len(spans) > 10:
        return f"{len(lines):,} lines ({', '.join(spans[:10])}, ...)"
    return f"line{'s' if len(lines) > 1 else ''} {', '.join(spans)}"


def quote(text: str) -> str:
    """A piece of the file, short enough for a message."""
    text = text.strip()
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def quote_some(texts: Sequence[str]) -> str:
    more = f" and {len(texts) - 5:,} more" if len(texts) > 5 else ""
    return ", ".join(map(quote, texts[:5])) + more


def choose_sheet(name: str, sheets: Sequence[str]) -> str:
    if name not in sheets:
        raise InputError(f"There is no sheet {quote(str(name))}, only {quote_some(sheets)}.")
    return name
