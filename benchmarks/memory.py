"""The server's peak memory while a class is seated and visitors upload. For Linux.

`python -m benchmarks.memory` takes about three minutes, and fails if a peak passes the goal. Name
parts to run only those: shapes, crowds, models. The `RBF_MAX_…` settings apply. To have the kernel
enforce a cap, point RBF_CGROUP at a version 2 cgroup with a `memory.max`: the server runs in it.
"""

import asyncio
import io
import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from openpyxl import Workbook

from benchmarks import classroom
from benchmarks.harness import Server, serve
from benchmarks.quota import forget_peak, megabytes
from benchmarks.report import chosen, heading, row
from benchmarks.tables import generated_csv
from benchmarks.viewer import Viewer
from rbf_core.tables.limits import MEGABYTE, Limits

GOAL = 650  # MB, which leaves a margin on Community Cloud's 690
LIMITS = Limits.from_environment()
LARGEST = LIMITS.megabytes * MEGABYTE - 1000


def numbers(rows: int, columns: int, size: int) -> bytes:
    """A table of about `size` bytes, whose numbers have as many digits as that takes."""
    X = np.random.default_rng(rows).random((rows, columns))
    digits = size // (rows * columns) - 3
    return str(
        pd.DataFrame(X).add_prefix("f").to_csv(index=False, float_format=f"%.{digits}f")
    ).encode()


def words(rows: int, columns: int, kinds: int) -> bytes:
    """A table of categories, which one-hot encoding makes `kinds` times as wide."""
    codes = np.random.default_rng(rows).integers(0, kinds, (rows, columns))
    return str(("w" + pd.DataFrame(codes).add_prefix("f").astype(str)).to_csv(index=False)).encode()


def workbook(rows: int, columns: int) -> bytes:
    """An xlsx file of single digits."""
    book, file = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for cells in np.random.default_rng(rows).integers(0, 9, (rows, columns)).tolist():
        sheet.append(cells)
    book.save(file)
    return file.getvalue()


def awkward_tables() -> Iterator[tuple[str, bytes]]:
    """Files at one limit or more, and past them."""
    rows, columns, cells = LIMITS.rows, LIMITS.columns, LIMITS.cells
    yield "Most rows and cells", generated_csv(rows - 1, cells // rows)
    yield "Most columns and cells", generated_csv(cells // columns - 1, columns)
    yield "Most rows and bytes", numbers(rows, 26, LARGEST)
    yield "Most cells, all words", words(rows - 1, cells // rows, 2)
    yield "Most cells after one-hot encoding", words(rows, cells // rows // 10 + 1, 10)
    yield "Most inputs after one-hot encoding", words(cells // columns // 4, columns // 10 + 1, 40)
    yield "Most of an xlsx file", workbook(LIMITS.unpacked_megabytes * MEGABYTE // 1900, 50)
    yield "Mostly empty cells", (b"1" + b"," * 498 + b"2\n") * (LARGEST // 502)
    yield "One line", b"1," * (LARGEST // 2)
    yield "Long texts", b"x,text,y\n" + ("1,é" + "😀" * 60 + ",2\n").encode() * (LARGEST // 250)


@dataclass
class Trial:
    """One server for all the uploads, so that whatever one leaves behind counts for the next."""

    server: Server
    peaks: list[int] = field(default_factory=list)

    async def visitors(self, count: int = 1) -> list[Viewer]:
        return [await Viewer.open(self.server.url, "your_data") for _ in range(count)]

    async def upload(
        self, name: str, content: bytes, visitors: Sequence[Viewer], label: str = ""
    ) -> None:
        """They all upload at once, and stay."""
        forget_peak(self.server)
        await asyncio.gather(*(it.upload("table.csv", content, label) for it in visitors))
        refused = sum(any("was not loaded" in text for text in it.texts) for it in visitors)
        self.peaks.append(megabytes(self.server, peak=True))
        loaded, errors = (
            f"{len(visitors) - refused} of {len(visitors)}",
            sum(it.errors for it in visitors),
        )
        row(name, len(content) / 1e6, loaded, errors, self.peaks[-1], megabytes(self.server))


async def shapes(trial: Trial) -> None:
    """One visitor replaces each table by the next, so the old one is still there meanwhile."""
    visitors = await trial.visitors()
    for name, content in await asyncio.to_thread(list, awkward_tables()):
        await trial.upload(name, content, visitors)
    await classroom.leave(visitors)


async def crowds(trial: Trial) -> None:
    """Many at once, and one who reloads."""
    large = await asyncio.to_thread(numbers, 100_000, 20, 22_000_000)
    for count, content in ((10, large), (30, generated_csv(30_000, 30))):
        visitors = await trial.visitors(count + 1)
        await trial.upload(f"{count} at once", content, visitors[1:])
        await trial.upload("Then a small one", generated_csv(500, 5), visitors[:1])
        await classroom.leave(visitors)
    for name in ("Alone", "After a reload", "After another"):
        visitors = await trial.visitors()
        await trial.upload(name, large, visitors)
        await classroom.leave(visitors)


async def models(trial: Trial) -> None:
    """JSON that would take many times its size once parsed."""
    visitors = await trial.visitors()
    for size in (LARGEST, LARGEST // 3, LARGEST // 10):
        await visitors[0].open_tab("Predict")
        await trial.upload(
            "`[{},{},…]` as a model", b"[" + b"{}," * (size // 3 - 2) + b"{}]", visitors, "model"
        )
    await classroom.leave(visitors)


PARTS = {part.__name__: part for part in (shapes, crowds, models)}


async def _with_a_class(trial: Trial, names: Sequence[str]) -> None:
    await classroom.tour(trial.server)
    for query in ("view=rivals", "view=dimensions", "view=far", "step=honest"):
        await classroom.leave([await Viewer.open(trial.server.url, "bank", query)])
    seated = await classroom.seat(trial.server, 30)
    await classroom.work(seated, 5, every=(0.5, 1))
    row("A class of 30, seated", "", "", "", "", megabytes(trial.server))
    working = asyncio.create_task(classroom.work(seated, 1200, every=(3, 9)))
    for name in names:
        await PARTS[name](trial)
    working.cancel()
    await classroom.leave(seated)


def _enter_cgroup() -> None:
    if folder := os.environ.get("RBF_CGROUP"):
        (Path(folder) / "cgroup.procs").write_text(str(os.getpid()), encoding="utf-8")


def main(names: Sequence[str] = ()) -> None:
    names = chosen(names, PARTS)
    heading("Uploads", "File", "Size (MB)", "Loaded", "Errors", "Peak (MB)", "Afterwards (MB)")
    with (
        TemporaryDirectory() as empty,  # a new installation compiles SGD, which takes memory
        serve(env={"NUMBA_CACHE_DIR": empty}, preexec_fn=_enter_cgroup) as server,
    ):
        asyncio.run(_with_a_class(trial := Trial(server), names))
    if max(trial.peaks) >= GOAL:
        sys.exit(f"The peak of {max(trial.peaks)} MB is not under {GOAL} MB.")


if __name__ == "__main__":
    main(sys.argv[1:])
