"""Keeping the process small: freed memory goes back to the system."""

import ctypes
import gc
import platform
import sys

_GLIBC = ctypes.CDLL("libc.so.6") if platform.libc_ver()[0] == "glibc" else None
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_PR_SET_THP_DISABLE = 41


def use_one_heap() -> None:
    """Each rerun has a thread, and each thread's own heap would keep what it freed.

    Files and whole tables stay off the heap, where they would leave holes. Blocks of rows use it.
    """
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)
        _GLIBC.mallopt(_M_MMAP_THRESHOLD, 5 * 2**20)
        _GLIBC.mallopt(_M_TRIM_THRESHOLD, 16 * 2**20)


def use_small_pages() -> None:
    """Many Linux systems hand out memory in pages of 2 MB, which fill the holes in the heap."""
    if _GLIBC:
        _GLIBC.prctl(_PR_SET_THP_DISABLE, *map(ctypes.c_ulong, (1, 0, 0, 0)))


def give_back_memory() -> None:
    """Return to the system what a heavy job has freed."""
    if "pyarrow" in sys.modules:
        import pyarrow  # waits, if another thread is still importing it

        pyarrow.default_memory_pool().release_unused()
    if _GLIBC:
        _GLIBC.malloc_trim(0)


def collect_garbage() -> None:
    """Free all that is unreachable. The collector need not keep visiting what is left."""
    gc.unfreeze()  # whatever was there the last time may refer to a visitor's table
    gc.collect()
    gc.freeze()
    give_back_memory()
