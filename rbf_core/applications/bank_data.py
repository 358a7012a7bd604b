"""UCI Bank Marketing (Moro, Rita and Cortez, doi:10.24432/C5K306, CC BY 4.0)."""

import hashlib
import http.client
import io
import os
import tempfile
import threading
import urllib.request
import zipfile
import zlib
from functools import cache, lru_cache
from pathlib import Path

import pandas as pd

from rbf_core.data.bundled import FOLDER
from rbf_core.errors import InputError
from rbf_core.tables import Limits, parse_table

URL = "https://archive.ics.uci.edu/static/public/222/bank+marketing.zip"
SHA256 = "d1513ec63b385506f7cfce9f2c5caa9fe99e7ba4e8c3fa264b3aaf0f849ed32d"
FULL_ROWS = 45_211
MOST_BYTES = 20_000_000
_reading = threading.Lock()


@cache
def sample() -> pd.DataFrame:
    """The official sample of 4,521 rows."""
    return pd.read_csv(FOLDER / "bank.csv")


def _cache_file() -> Path:
    folder = os.environ.get("RBF_CACHE_DIR") or Path.home() / ".cache" / "rbf-playground"
    return Path(folder) / "bank-full.csv"


def full() -> pd.DataFrame | None:
    """All the rows, from the path in RBF_BANK_FULL or from an earlier download."""
    with _reading:  # a class that arrives together must not each parse a copy
        if path := os.environ.get("RBF_BANK_FULL"):
            return _read(Path(path), verify=False)
        return _read(_cache_file(), verify=True) if _cache_file().is_file() else None


@lru_cache(maxsize=1)
def _read(path: Path, verify: bool) -> pd.DataFrame:
    if verify:
        _verify(path.read_bytes())
    frame = parse_table(path, limits=Limits()).frame
    if len(frame) != FULL_ROWS or not frame.dtypes.equals(sample().dtypes):
        raise InputError(
            f"{path.name} is not bank-full.csv: it should have {FULL_ROWS:,} rows and the "
            f"{sample().shape[1]} columns of the sample, and it has {len(frame):,} and "
            f"{frame.shape[1]}."
        )
    return frame


def _verify(content: bytes) -> None:
    if hashlib.sha256(content).hexdigest() != SHA256:
        raise InputError(
            "The downloaded bank-full.csv does not have the expected SHA-256 checksum."
        )


def _member(archive: bytes, name: str) -> bytes:
    with zipfile.ZipFile(io.BytesIO(archive)) as outer, outer.open(name) as member:
        return member.read(MOST_BYTES)


def download() -> None:
    """Fetch the full data from UCI, or from RBF_BANK_URL, check it, and keep it for `full`."""
    try:
        with urllib.request.urlopen(os.environ.get("RBF_BANK_URL", URL), timeout=20) as response:
            content = _member(_member(response.read(MOST_BYTES), "bank.zip"), "bank-full.csv")
        _verify(content)
        target = _cache_file()
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=target.parent, delete=False) as partial:
            partial.write(content)
        Path(partial.name).replace(target)
    except (
        OSError,
        KeyError,
        ValueError,
        zipfile.BadZipFile,
        zlib.error,
        http.client.HTTPException,
    ) as error:
        raise InputError(f"The download failed: {str(error).rstrip('.')}.") from error
