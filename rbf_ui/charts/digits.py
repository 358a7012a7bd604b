"""Numbers for tables that a student checks by hand: the same decimals all down a column."""

from collections.abc import Iterable

from rbf_ui.text import number


def fixed(value: float, digits: int = 3) -> str:
    """So many decimals, unless the number is too large for them to matter."""
    return number(value) if abs(value) >= 1e5 else f"{value:z.{digits}f}".replace("-", "−")


def point(at: Iterable[float], digits: int = 3) -> str:
    """A place, as (0.250, 0.700)."""
    return f"({', '.join(fixed(value, digits) for value in at)})"
