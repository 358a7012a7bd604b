"""Array types, and ways to divide work: into blocks of rows, or between threads."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Result = TypeVar("Result")

BLOCK_CELLS = 2**19


def row_blocks(rows: int, width: int) -> Iterator[slice]:
    """Cut `rows` into slices, so that a block of `width` columns takes about 4 MB."""
    size = max(256, BLOCK_CELLS // max(width, 1))
    return (slice(start, start + size) for start in range(0, rows, size))


def each(work: Callable[[Any], Result], items: Iterable[Any], two_threads: bool) -> list[Result]:
    """`work` on every item. A second thread helps only where the time goes to compiled code."""
    if not two_threads:
        return list(map(work, items))
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(work, items))


def sample_rows(rows: int, most: int, rng: np.random.Generator) -> Ints:
    """All row numbers, or a random `most` of them if there are more."""
    return np.arange(rows) if rows <= most else np.sort(rng.choice(rows, most, replace=False))


def spaced(last: int, count: int, power: float = 1.0) -> Ints:
    """At most `count` whole numbers from 0 to `last`; a power above 1 crowds them near 0."""
    return np.unique(np.round(last * np.linspace(0, 1, count) ** power).astype(int))
