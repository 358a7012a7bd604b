"""While no one needs the server, it works out how each step begins.

Some steps take seconds of the processor, which on the smallest server would stall a whole class.
"""

import threading
from collections.abc import Callable
from typing import Any

from rbf_ui.course import scenes
from rbf_ui.course.contents import path
from rbf_ui.course.lab import Lab
from rbf_ui.course.step_file import steps_of
from rbf_ui.server import sessions, turns

QUIET = 10.0  # seconds without a request; after a shorter pause, the next one is often near

Labs = Callable[[str], Lab[Any, Any]]


def rehearse(lab_of: Labs) -> None:
    """Prepare the steps in the order of the course, and give way to visitors before each."""
    for slug, name in path():
        if name:
            turns.wait_for_quiet(QUIET)
            step = steps_of(lab := lab_of(slug))[name]
            scenes.packed(lab, lab.form.resolve(step.settings), step, opening=True)


def start(lab_of: Labs) -> None:
    """In a running server, rehearse in the background. Any other process is left alone."""
    if sessions.server():
        threading.Thread(target=rehearse, args=(lab_of,), name="rehearsal", daemon=True).start()
