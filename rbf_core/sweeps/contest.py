"""Whether one method really beats another, judged on the same samples."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from rbf_core.arrays import Floats


@dataclass(frozen=True)
class Contest:
    """A challenger's test errors against a holder's."""

    mean: float  # the challenger's error
    wins: int
    losses: int
    outcome: Literal["better", "worse", "level"]  # "level" if chance could explain the gap


def contest(challenger: Floats, holder: Floats, shared: float = 0.0) -> Contest:
    """Compare sample by sample, so that a hard sample counts against neither.

    Splits of the same points are not independent, and more of them do not settle more. For those,
    `shared` is the number of test points over that of training points.
    """
    gaps = challenger - holder
    gap, doubt = gaps.mean(), 2 * np.sqrt(gaps.var(ddof=1) * (1 / len(gaps) + shared)) + 1e-12
    return Contest(
        float(challenger.mean()),
        int((gaps < -1e-12).sum()),
        int((gaps > 1e-12).sum()),
        "better" if gap < -doubt else "worse" if gap > doubt else "level",
    )
