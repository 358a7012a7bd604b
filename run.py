"""Start the app (`python run.py`) or its tests (`python run.py test`) with Python alone.

The packages go into `.venv`. Further arguments are passed on to `rbf-playground` or pytest.
"""

from __future__ import annotations  # so that a Python that is too old gets as far as being told

import os
import platform
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST = (3, 11)
# numba's last release for Intel Macs ends at Python 3.13.
NEWEST = (3, 13) if (sys.platform, platform.machine()) == ("darwin", "x86_64") else (3, 14)
SUPPORTED = "Python {}.{} to {}.{}".format(*OLDEST, *NEWEST)


def succeeds(*arguments: str) -> bool:
    """Whether the environment's Python runs with these arguments."""
    try:
        return (
            subprocess.run([PYTHON, *arguments], capture_output=True, check=False).returncode == 0
        )
    except OSError:
        return False


def environment_works() -> bool:
    """Whether `.venv` is a virtual environment with a recent Python and pip."""
    recent = f"import sys; sys.exit(sys.version_info < {OLDEST} or sys.prefix == sys.base_prefix)"
    return succeeds("-c", recent) and (
        succeeds("-m", "pip", "--version")
        or (succeeds("-m", "ensurepip") and succeeds("-m", "pip", "--version"))
    )


def make_environment() -> None:
    """Make `.venv` anew with the Python that runs this file."""
    if sys.version_info[:2] < OLDEST:
        sys.exit(f"This is Python {platform.python_version()}. Run it with {SUPPORTED}.")
    if (VENV / "pyvenv.cfg").exists():
        print("The environment in .venv is broken or too old, so it is made again.", flush=True)
    elif VENV.exists() and (VENV.is_file() or any(VENV.iterdir())):
        sys.exit(f"{VENV} is not a virtual environment. Move or delete it, and try again.")
    try:
        venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"Cannot make {VENV}: {error}\nDebian and Ubuntu need their package python3-venv.")


def main(arguments: list[str]) -> int:
    testing = arguments[:1] == ["test"]
    if not environment_works():
        make_environment()
        print("Installing the packages into .venv, which takes a minute or two.", flush=True)
    requirements = ROOT / ("requirements-dev.txt" if testing else "requirements.txt")
    install = ["pip", "install", "--quiet", "--disable-pip-version-check", "-r", str(requirements)]
    if subprocess.call([PYTHON, "-m", *install]):
        sys.exit(
            f"The packages could not be installed. That needs a network and {SUPPORTED}. "
            "To start afresh, or with another Python, delete .venv."
        )
    if testing:
        return subprocess.call([PYTHON, "-m", "pytest", "-n", "2", *arguments[1:]], cwd=ROOT)
    # The folder stays the caller's, so that paths among the arguments keep their meaning.
    path = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    command = [str(PYTHON), "-P", "-m", "rbf_ui.cli", *arguments]
    return subprocess.call(command, env={**os.environ, "PYTHONPATH": path})


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
