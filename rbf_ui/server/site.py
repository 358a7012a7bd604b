"""Where the app's own files lie."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


def site() -> Path:
    """The folder with app.py, the pages and the assignments: a clone, or part of a wheel."""
    return _PACKAGE / "site" if (_PACKAGE / "site" / "app.py").is_file() else _PACKAGE.parent
