"""How the server's process is kept quick and small for a whole class."""

import gc
import threading
from functools import cache

from threadpoolctl import threadpool_limits

from rbf_ui.server.memory import use_one_heap


@cache
def tune_process() -> None:
    """Many visitors share few cores, and threads only slow small matrices down."""
    threadpool_limits(1)
    use_one_heap()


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
