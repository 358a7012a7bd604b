"""What a server does once, so that no visitor's slider pays for it."""

import gc
import threading
from functools import cache

from threadpoolctl import threadpool_limits


@cache
def tune_process() -> None:
    """Many visitors share few cores, and threads only slow small matrices down."""
    threadpool_limits(1)


@cache
def warm_up() -> None:
    """Load and compile in the background, once the first picture is on its way."""
    threading.Thread(target=_load, name="warm-up", daemon=True).start()


def _load() -> None:
    from rbf_core import datasets
    from rbf_core.recipe import Recipe
    from rbf_core.training import train

    data = datasets.load("items28")
    train(data.X, data.y, 3, Recipe(2, 0.1, solver="sgd", epochs=1))
    gc.freeze()  # what has been imported stays, so the collector need not keep visiting it
