"""How the server's process is kept quick and small for a whole class."""

import gc
import os
import sys
import threading
from functools import cache

from rbf_ui.server.memory import collect_garbage, use_one_heap, use_small_pages

# Read by libraries as they load. Many visitors share few cores, so threads only slow small
# matrices down, and Arrow's own allocator and NumPy's huge pages keep memory that is free.
LIBRARY_SETTINGS = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "ARROW_DEFAULT_MEMORY_POOL": "system",
    "NUMPY_MADVISE_HUGEPAGE": "0",
}


def prepare_server() -> None:
    """In a running server, tune the process and follow updates. Any other is left alone."""
    if "streamlit" in sys.modules:
        from rbf_ui.server import sessions

        if sessions.server():
            _prepare()


def prepare_before_visitors() -> None:
    """For a launcher: get ready while the server starts, and not when the first visitor comes."""
    _prepare()
    warm_up()


def _prepare() -> None:
    from rbf_ui.server import overhead, replies, updates

    updates.follow()
    replies.answer_in_one_piece()
    overhead.trim()
    _tune_once()


def tune_process() -> None:
    """What a page calls first: the process gets ready, and the page for a change of process."""
    from rbf_ui.server import sessions

    _tune_once()
    sessions.rerun_on_reconnect()


@cache
def _tune_once() -> None:
    for name, value in LIBRARY_SETTINGS.items():
        os.environ.setdefault(name, value)
    use_one_heap()
    use_small_pages()
    gc.set_threshold(20_000)  # at Python's default, collections slow the large imports down
    if "numpy" in sys.modules:  # too late for the settings
        from threadpoolctl import threadpool_limits

        # threadpoolctl keeps its caller's thread, and a page's thread holds a visitor's session.
        limiter = threading.Thread(target=threadpool_limits, args=(1,))
        limiter.start()
        limiter.join()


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
    collect_garbage()  # the compiler leaves much behind
