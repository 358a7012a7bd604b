"""Which steps a visitor has done, and where they left off."""

from rbf_ui.course.contents import path
from rbf_ui.player import inbox
from rbf_ui.player.shelf import shelf

_PROGRESS, _DONE, _PLACE = "progress/", "progress/done/", "progress/place"


def done() -> set[str]:
    """The steps, each as "slug/id"."""
    own = shelf()
    if inbox.take("forget"):
        own.clear(_PROGRESS)
    return set(own.under(_DONE))


def place() -> tuple[str, str] | None:
    """The step to continue with: the last one seen, or the first after it that is not done."""
    finished, (slug, _, name) = done(), shelf().items.get(_PLACE, "").partition("/")
    if not name or (slug, name) not in path():
        return None
    ahead = path()[path().index((slug, name)) : -1]
    return next((step for step in ahead if "/".join(step) not in finished), ahead[-1])


def note(slug: str, name: str, met: bool) -> None:
    """The visitor is on this step, and may just have met its goal."""
    shelf().put(_PLACE, f"{slug}/{name}")
    if met:
        shelf().put(f"{_DONE}{slug}/{name}", "1")
