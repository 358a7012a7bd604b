"""Run a binary format's parser in a process of its own, with bounded memory.

A small .xls or .mat file can stand for gigabytes, and a damaged one can crash its parser. This
file is also that process's program, so it imports nothing from the project.
"""

import io
import json
import subprocess
import sys
from pathlib import Path

SECONDS = 30


def run(task: list[str], data: bytes, memory: int) -> bytes | None:
    """What the task writes, or None if it fails or needs more than `memory` bytes."""
    command = [sys.executable, "-P", __file__, str(memory), *task]
    try:
        return subprocess.run(
            command, input=data, capture_output=True, timeout=SECONDS, check=True
        ).stdout
    except subprocess.SubprocessError:
        return None


def _bound_memory(more: int) -> None:
    if sys.platform == "linux":  # which servers run; elsewhere the limit is not enforced
        import resource

        pages = int(Path("/proc/self/statm").read_text().split()[5])
        most = pages * resource.getpagesize() + more
        resource.setrlimit(resource.RLIMIT_DATA, (most, most))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A dump would put the file on disk.


def _open_xls(memory: int) -> None:
    from python_calamine import CalamineWorkbook

    _bound_memory(memory)
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    for name in book.sheet_names:
        book.get_sheet_by_name(name)


def _read_mat(memory: int, names: list[str]) -> None:
    """Write the named matrices in NumPy's format or, with no names, list all the variables."""
    import numpy as np
    from scipy.io import loadmat, whosmat

    _bound_memory(memory)
    file = io.BytesIO(sys.stdin.buffer.read())
    if not names:
        print(json.dumps(whosmat(file)))
    for name in names:
        np.save(saved := io.BytesIO(), loadmat(file, variable_names=[name])[name])
        sys.stdout.buffer.write(saved.getbuffer())


if __name__ == "__main__":
    if sys.argv[2] == "xls":
        _open_xls(int(sys.argv[1]))
    else:
        _read_mat(int(sys.argv[1]), sys.argv[3:])
