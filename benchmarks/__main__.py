"""Run the benchmarks: `python -m benchmarks [library] [browser] [controls] [classroom]`."""

import os
import platform
import sys
from importlib import import_module

from rbf_core.errors import InputError

PARTS = ("library", "browser", "controls", "classroom")

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"Unknown part: {', '.join(sorted(unknown))}. Choose from {', '.join(PARTS)}.")
print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
try:
    for part in sys.argv[1:] or PARTS:
        import_module(f"benchmarks.{part}").main()
except InputError as error:
    sys.exit(str(error))
