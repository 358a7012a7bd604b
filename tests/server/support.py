"""Visitors, as threads and in a browser."""

import re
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


def leave_after_an_outage(*visitors):
    """Streamlit logs each failed attempt to reconnect. Any other complaint still counts."""
    for visitor in visitors:
        visitor.page.goto("about:blank")
        streamlits = re.compile(r"/_stcore/| \S+/static/js/index\.[\w-]+\.js$")
        visitor.complaints[:] = [it for it in visitor.complaints if not streamlits.search(it)]
