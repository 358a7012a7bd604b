"""Start the app (`python run.py`) or its tests (`python run.py test`) with Python alone.

The packages go into `.venv`. Further arguments are passed on to Streamlit or pytest.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def main(arguments: list[str]) -> int:
    testing = arguments[:1] == ["test"]
    if not PYTHON.exists():
        venv.create(ROOT / ".venv", with_pip=True)
    requirements = "requirements-dev.txt" if testing else "requirements.txt"
    install = ["pip", "install", "--quiet", "--disable-pip-version-check", "-r", requirements]
    start = (
        ["pytest", "-n", "2", *arguments[1:]]
        if testing
        else ["streamlit", "run", "app.py", *arguments]
    )
    return subprocess.call([PYTHON, "-m", *install], cwd=ROOT) or subprocess.call(
        [PYTHON, "-m", *start], cwd=ROOT
    )


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
