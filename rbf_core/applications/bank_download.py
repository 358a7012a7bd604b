"""Fetch the full bank data. Whatever the other side does, this ends on time and says why."""

import http.client
import io
import os
import tempfile
import threading
import time
import urllib.error
import urllib.request
import zipfile
import zlib
from collections.abc import Callable
from concurrent.futures import Future, wait
from pathlib import Path

from rbf_core.applications.bank_data import cache_file, is_original
from rbf_core.errors import InputError

URL = "https://archive.ics.uci.edu/static/public/222/bank+marketing.zip"
MOST_BYTES = 20_000_000
MOST_SECONDS = 30.0


def _failure(reason: str) -> InputError:
    return InputError(f"The download failed: {reason}.")


def _too_slow() -> InputError:
    return _failure(f"the file did not arrive within {MOST_SECONDS:g} seconds")


def _receive(content: bytearray, deadline: float) -> None:
    try:
        address = os.environ.get("RBF_BANK_URL") or URL
        with urllib.request.urlopen(address, timeout=MOST_SECONDS) as response:
            while piece := response.read1(1 << 16):
                content += piece
                if time.monotonic() > deadline:
                    raise _too_slow()
                if len(content) > MOST_BYTES:
                    raise _failure("the server sent far more than the bank data")
            if getattr(response, "length", None):  # bytes that were promised, and never came
                raise http.client.IncompleteRead(b"")
    except InputError:
        raise
    except urllib.error.HTTPError as error:
        error.close()
        raise _failure(f"the server answered with error {error.code}") from error
    except TimeoutError as error:
        raise _too_slow() from error
    except urllib.error.URLError as error:
        raise _failure("the server could not be reached") from error
    except (ValueError, http.client.InvalidURL) as error:
        raise _failure("RBF_BANK_URL is not a web address") from error
    except (OSError, http.client.HTTPException) as error:
        raise _failure("the connection broke before the file was complete") from error


def _fetch(report: Callable[[int], None]) -> bytes:
    """A socket's timeout starts anew with every byte, so the clock is kept in another thread."""
    content, deadline = bytearray(), time.monotonic() + MOST_SECONDS
    outcome: Future[None] = Future()

    def work() -> None:
        try:
            _receive(content, deadline)
            outcome.set_result(None)
        except InputError as error:
            outcome.set_exception(error)

    threading.Thread(target=work, name="bank download", daemon=True).start()
    while not wait([outcome], 0.2).done:
        if time.monotonic() > deadline:
            raise _too_slow()
        report(len(content))
    outcome.result()
    return bytes(content)


def _unpacked(content: bytes) -> bytes:
    """UCI's archive holds bank.zip, which holds the table. A mirror may serve any of the three."""
    for name in ("bank.zip", "bank-full.csv"):
        if not zipfile.is_zipfile(io.BytesIO(content)):
            return content
        try:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                if name in archive.namelist():
                    with archive.open(name) as member:
                        content = member.read(MOST_BYTES)
                elif name == "bank-full.csv":
                    raise _failure("the archive holds no bank-full.csv")
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise _failure("the archive is damaged") from error
    return content


def download(report: Callable[[int], None] = lambda received: None) -> None:
    """Fetch from UCI or RBF_BANK_URL, check, and keep. `report` hears how many bytes have come."""
    content = _unpacked(_fetch(report))
    if not is_original(content):
        raise _failure("what the server sent is not UCI's bank data (its checksum differs)")
    target = cache_file()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=target.parent, delete=False) as partial:
            partial.write(content)
        Path(partial.name).replace(target)
    except OSError as error:
        raise _failure(
            f"it cannot be saved ({error.strerror}). Set RBF_CACHE_DIR to a writable folder"
        ) from error
