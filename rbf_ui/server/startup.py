"""How the server's process is kept quick and small for a whole class."""

import ctypes
import gc
import platform
import sys
import threading
from functools import cache

from threadpoolctl import threadpool_limits

_GLIBC = ctypes.CDLL("libc.so.6") if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8


@cache
def tune_process() -> None:
    """Many visitors share few cores, and threads only slow small matrices down."""
    threadpool_limits(1)
    if _GLIBC:  # each rerun has a thread, and each thread's own heap would keep what it freed
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def give_back_memory() -> None:
    """Return to the system what a heavy job has freed."""
    if "pyarrow" in sys.modules:
        import pyarrow  # waits, if another thread is still importing it

        pyarrow.default_memory_pool().release_unused()
    if _GLIBC:
        _GLIBC.malloc_trim(0)


@cache
def warm_up() -> None:
    """Compile SGD in the background, so that no visitor's slider pays for it."""
    threading.Thread(target=_compile, name="warm-up", daemon=True).start()


def _compile() -> None:
    from rbf_core.data import datasets
    from rbf_core.recipe import Recipe
    from rbf_core.training import train

    data = datasets.load("items28")
    train(data.X, data.y, 3, Recipe(2, 0.1, solver="sgd", epochs=1))
    gc.freeze()  # what has been imported stays, so the collector need not keep visiting it
