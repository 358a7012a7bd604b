"""UCI Bank Marketing (Moro, Rita and Cortez, doi:10.24432/C5K306, CC BY 4.0)."""

import csv
import hashlib
import os
import threading
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from rbf_core.applications.bank_inputs import LIMITS, Clients
from rbf_core.data.bundled import FOLDER
from rbf_core.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

SHA256 = "d1513ec63b385506f7cfce9f2c5caa9fe99e7ba4e8c3fa264b3aaf0f849ed32d"
FULL_ROWS = 45_211
_reading = threading.Lock()


@dataclass(frozen=True)
class Found:
    """The full table if this machine has it, and why a file that should hold it was not used."""

    table: "pd.DataFrame | None" = None
    problem: str = ""


@cache
def sample() -> Clients:
    """The official sample of 4,521 rows. It is read without pandas, which is slow to load."""
    with (FOLDER / "bank.csv").open(encoding="utf-8", newline="") as file:
        columns = zip(*csv.reader(file), strict=True)
    return {name: np.array(cells, dtype=int if name in LIMITS else str) for name, *cells in columns}


def cache_file() -> Path:
    """Where a download is kept."""
    folder = os.environ.get("RBF_CACHE_DIR") or Path.home() / ".cache" / "rbf-playground"
    return Path(folder) / "bank-full.csv"


def is_original(content: bytes) -> bool:
    """Whether this is UCI's bank-full.csv, byte for byte."""
    return hashlib.sha256(content).hexdigest() == SHA256


def find_full() -> Found:
    """Look at the path in RBF_BANK_FULL, and then for an earlier download."""
    with _reading:  # a class that arrives together must not each parse a copy
        named = Found()
        if path := os.environ.get("RBF_BANK_FULL"):
            named = _look(Path(path), downloaded=False)
        if named.table is not None or not cache_file().is_file():
            return named
        kept = _look(cache_file(), downloaded=True)
        return Found(kept.table, f"{named.problem} {kept.problem}".strip())


def full() -> "pd.DataFrame | None":
    """All the rows, if this machine has them."""
    return find_full().table


def _look(path: Path, downloaded: bool) -> Found:
    source = "The earlier download" if downloaded else "The file that RBF_BANK_FULL names"
    try:
        status = path.stat()
        found = _read(path, downloaded, (status.st_mtime_ns, status.st_size))
    except OSError as error:
        found = Found(None, f"it cannot be opened ({error.strerror}).")
    return Found(found.table, found.problem and f"{source} is not used: {found.problem}")


@lru_cache(maxsize=2)
def _read(path: Path, verify: bool, version: tuple[int, int]) -> Found:
    from rbf_core.tables import Limits, parse_table

    if verify and not is_original(path.read_bytes()):
        return Found(None, "it has been changed or damaged.")
    try:
        table = parse_table(path, limits=Limits()).frame
    except InputError as error:
        return Found(None, f"it is no table. {error}")
    problem = _difference(table)
    return Found(None if problem else table, problem)


def _difference(table: "pd.DataFrame") -> str:
    if missing := [name for name in sample() if name not in table]:
        return f"it lacks the bank data's column “{missing[0]}”."
    if table.shape != (FULL_ROWS, len(sample())):
        return (
            f"it has {len(table):,} rows and {table.shape[1]} columns, where the full bank data "
            f"has {FULL_ROWS:,} and {len(sample())}."
        )
    for name, column in sample().items():
        if name in LIMITS:
            sound = table[name].dtype.kind in "if" and np.isfinite(table[name]).all()
        else:
            sound = set(table[name].unique()) == set(np.asarray(column))
        if not sound:
            return f"its column “{name}” holds other values than the bank data's."
    return ""
