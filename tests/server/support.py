"""Threads that stand for visitors."""

import threading
import time
from concurrent.futures import Future


def spawn(work, *arguments):
    """Run `work` in a thread of its own; the future gets any exception, Streamlit's too."""
    future = Future()

    def run():
        try:
            future.set_result(work(*arguments))
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


def until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
