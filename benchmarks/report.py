"""Measurements, printed as Markdown tables."""

import sys
import time
from collections.abc import Callable, Collection, Sequence
from statistics import median


def chosen(names: Sequence[str], known: Collection[str]) -> Sequence[str]:
    """The parts that the command line names, or all of them."""
    if unknown := sorted(set(names) - set(known)):
        sys.exit(f"Unknown part: {', '.join(unknown)}. Choose from {', '.join(known)}.")
    return names or list(known)


def heading(title: str, *columns: str) -> None:
    """Start a table."""
    print(f"\n### {title}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}", flush=True)


def row(*cells: object) -> None:
    """Add a row; floats get three significant digits."""
    texts = (
        (f"{cell:,.0f}" if cell >= 100 else f"{cell:.3g}") if isinstance(cell, float) else str(cell)
        for cell in cells
    )
    print(f"| {' | '.join(texts)} |", flush=True)


def milliseconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The median time of a call."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - started))
    return median(times)
