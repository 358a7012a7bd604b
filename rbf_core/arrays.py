"""Array types, and two ways to pick whole numbers."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Ints = NDArray[np.integer]


def sample_rows(rows: int, most: int, rng: np.random.Generator) -> Ints:
    """All row numbers, or a random `most` of them if there are more."""
    return np.arange(rows) if rows <= most else np.sort(rng.choice(rows, most, replace=False))


def spaced(last: int, count: int, power: float = 1.0) -> Ints:
    """At most `count` whole numbers from 0 to `last`; a power above 1 crowds them near 0."""
    return np.unique(np.round(last * np.linspace(0, 1, count) ** power).astype(int))
