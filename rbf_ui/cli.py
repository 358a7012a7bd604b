"""The `rbf-playground` command. Its arguments go to `streamlit run`."""

import sys
from pathlib import Path

from streamlit.web import cli


def main() -> None:
    """Start the app from any folder."""
    package = Path(__file__).parent
    installed = package / "site" / "app.py"
    script = installed if installed.is_file() else package.parent / "app.py"
    cli.main(["run", str(script), *sys.argv[1:]], prog_name="streamlit")
