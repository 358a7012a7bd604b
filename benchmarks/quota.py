"""A server's CPU time and memory, and a small host's limits on them. For Linux."""

import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from benchmarks.harness import Server

PERIOD = 0.1  # seconds, as in a container


def cpu_seconds(server: Server) -> float:
    """All the CPU time that the server has used."""
    return time.clock_gettime(~server.pid << 3 | 2)  # Linux's clock for another process


def megabytes(server: Server, peak: bool = False) -> int:
    """The server's resident memory now, or the kernel's record of its peak."""
    status = Path(f"/proc/{server.pid}/status").read_text(encoding="utf-8")
    (kilobytes,) = re.findall(rf"{'VmHWM' if peak else 'VmRSS'}:\s*(\d+)", status)
    return round(int(kilobytes) * 1024 / 1e6)


def forget_peak(server: Server) -> None:
    """Start the record of the peak afresh."""
    Path(f"/proc/{server.pid}/clear_refs").write_text("5", encoding="utf-8")


@contextmanager
def limited_to(server: Server, cores: float) -> Iterator[None]:
    """As a container's quota does, stop the server when it has used its share of a period."""
    process, done = psutil.Process(server.pid), threading.Event()

    def throttle() -> None:
        allowed, end = cpu_seconds(server), time.monotonic()
        while not done.is_set():
            # What a period overdraws comes off the next one; what it leaves unused is lost.
            allowed, end = min(allowed, cpu_seconds(server)) + cores * PERIOD, end + PERIOD
            while cpu_seconds(server) < allowed and time.monotonic() < end:
                process.resume()
                time.sleep(0.001)
            if (rest := end - time.monotonic()) > 0:
                process.suspend()
                time.sleep(rest)
        process.resume()

    throttler = threading.Thread(target=throttle)
    throttler.start()
    try:
        yield
    finally:
        done.set()
        throttler.join()
