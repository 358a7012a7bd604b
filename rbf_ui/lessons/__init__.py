"""One folder for each page: its settings, picture, controls and steps."""

from importlib import import_module
from typing import Any

from rbf_ui.course import rehearsal
from rbf_ui.course.lab import Lab

AnyLab = Lab[Any, Any]


def lab_of(slug: str) -> AnyLab:
    """A page's lab. Its code loads on first use."""
    lab: AnyLab = import_module(f"rbf_ui.lessons.{slug or 'playground'}").LAB
    return lab


rehearsal.start(lab_of)
