"""Ways to divide work: into blocks of rows, or between threads."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

BLOCK_CELLS = 2**19


def row_blocks(rows: int, width: int) -> Iterator[slice]:
    """Cut `rows` into slices, so that a block of `width` columns takes about 4 MB.

    Short blocks are slow, so a very wide one may take up to 32 MB.
    """
    fitting = BLOCK_CELLS / max(width, 1)
    size = int(max(1, fitting, min(256, 8 * fitting)))
    return (slice(start, start + size) for start in range(0, rows, size))


def each(work: Callable[[Item], Result], items: Iterable[Item], two_threads: bool) -> list[Result]:
    """`work` on every item. A second thread helps only where the time goes to compiled code."""
    if not two_threads:
        return list(map(work, items))
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(work, items))
