"""Numbers and users' words as they appear on a page."""

import html
import re

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float) -> str:
    """Three significant digits, with a power of ten for the very large and the very small."""
    if value == 0 or 1e-3 <= abs(value) < 1e5:
        text = f"{value:,.0f}" if abs(value) >= 999.5 else f"{value:.3g}"
    else:
        digits, power = f"{value:.1e}".split("e")
        text = f"{digits}×10{str(int(power)).translate(_SUPERSCRIPTS)}"
    return text.replace("-", "−")


def condition(value: float) -> str:
    """A condition number. Past 10¹⁵ its own digits are rounding error."""
    return number(value) if value < 1e15 else "over 10¹⁵"


def percent(share: float, digits: int = 0) -> str:
    """A percentage that reads 0% or 100% only when it is."""
    text = f"{share:.{digits}%}"
    if 0.01 < share < 0.99:
        return text
    rounded_to_end = float(text[:-1]) in (0, 100) and 1e-9 < share < 1 - 1e-9
    return percent(share, digits + 1) if rounded_to_end else text


def seconds(duration: float) -> str:
    """A time for a table, which never reads as no time at all."""
    return f"{duration:.2f}" if duration >= 0.01 else "< 0.01"


def counted(count: int, noun: str) -> str:
    """ "1 unit" or "2 units"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def shortened(text: str, most: int) -> str:
    """At most `most` characters, ending in … if some were cut."""
    return text if len(text) <= most else text[: most - 1] + "…"


def markdown_text(text: str) -> str:
    """Text that Streamlit's Markdown shows as it is."""
    # Escapes stop the syntax. Links, emoji codes and arrows are found after escapes are
    # resolved, so an invisible word joiner breaks those up.
    escaped = re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"[:@<~]|(?i:ww(?=w))|-(?=\\[->])|>(?=\\=)", "\\g<0>\u2060", escaped)


def plotly_text(text: str) -> str:
    """Text that Plotly shows as it is, not as tags, a template or TeX."""
    return html.escape(text, quote=False).replace("%", "&#37;").replace("$", "&#36;")
