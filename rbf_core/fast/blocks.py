"""Ways to divide work: into blocks of rows, or between threads."""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from typing import TypeVar

from threadpoolctl import threadpool_limits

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


def one_blas_thread() -> AbstractContextManager[object]:
    """Keep BLAS to one thread for a while, but only if no other thread could notice.

    The setting belongs to the whole process, so a program with several threads keeps its own.
    """
    return threadpool_limits(1, "blas") if threading.active_count() == 1 else nullcontext()


def each(work: Callable[[Item], Result], items: Iterable[Item], two_threads: bool) -> list[Result]:
    """`work` on every item. A second thread helps only where the time goes to compiled code."""
    if not two_threads:
        return list(map(work, items))
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(work, items))
