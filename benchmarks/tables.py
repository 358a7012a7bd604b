"""Inputs for the benchmarks."""

import numpy as np
import pandas as pd

from rbf_core.applications import bank_data
from rbf_core.arrays import Floats
from rbf_core.data import datasets
from rbf_core.errors import InputError


def bank() -> pd.DataFrame:
    """The full bank table."""
    frame = bank_data.full()
    if frame is None:
        raise InputError(
            "This benchmark needs the full bank data. Download it on the Bank page, or set "
            "RBF_BANK_FULL to the path of bank-full.csv."
        )
    return frame


def generated_csv(rows: int, columns: int) -> bytes:
    """Whole numbers, and a class that depends on the first three columns."""
    X = np.random.default_rng(rows).integers(0, 999, (rows, columns - 1))
    label = np.where((X[:, 0] - 500) * (X[:, 1] - 500) > 50 * (X[:, 2] - 500), "yes", "no")
    return str(pd.DataFrame(X).add_prefix("f").assign(label=label).to_csv(index=False)).encode()


def franke(rows: int, seed: int) -> tuple[Floats, Floats]:
    """Random points of the unit square, and Franke's function at them."""
    X = np.random.default_rng(seed).random((rows, 2))
    return X, datasets.franke(X)
