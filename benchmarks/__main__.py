"""Run the benchmarks: `python -m benchmarks [PART ...]`. With no part named, all of them run."""

import os
import platform
import sys
from importlib import import_module

from benchmarks.report import chosen
from rbf_core.errors import InputError

PARTS = ("library", "browser", "controls", "sweeps", "curves", "homework", "classroom", "memory")

parts = chosen(sys.argv[1:], PARTS)
print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
try:
    for part in parts:
        import_module(f"benchmarks.{part}").main()
except InputError as error:
    sys.exit(str(error))
