"""MATLAB's .mat files: each numeric matrix is a sheet."""

import io
import json
import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from rbf_core.errors import InputError
from rbf_core.tables import confined
from rbf_core.tables.limits import MEGABYTE, Limits
from rbf_core.tables.notes import choose_sheet
from rbf_core.tables.rows import Opened, Row
from rbf_core.tables.workbook import spell

MAT_SIGNATURE = re.compile(rb"MATLAB \d\.\d MAT-file")
BYTES_PER_NUMBER = 25  # as text
_NUMERIC = re.compile(r"double|single|logical|u?int\d+")


def _parsed(data: bytes, names: list[str], limits: Limits) -> bytes:
    memory = len(data) + limits.unpacked_megabytes * MEGABYTE
    if (result := confined.run(["mat", *names], data, memory)) is None:
        raise InputError(
            "The .mat file is damaged, too large when unpacked, or of version 7.3. "
            "Save it again with the option -v7, or as CSV."
        )
    return result


def open_matrices(data: bytes, sheet: str | None, decimal: str | None, limits: Limits) -> Opened:
    """The named sheet, or else the largest. Matrices of one height also make a sheet together."""
    shapes = {
        name: shape[::-1] if shape[0] == 1 else shape  # A row vector counts as a column.
        for name, shape, kind in json.loads(_parsed(data, [], limits))
        if _NUMERIC.fullmatch(kind) and len(shape) == 2 and min(shape) > 0 and name.isidentifier()
    }
    if not shapes:
        raise InputError("The .mat file holds no numeric matrix. Save the table as one, or as CSV.")
    by_height = defaultdict(list)
    for name in sorted(shapes, key=lambda name: -shapes[name][1]):  # X before y
        by_height[shapes[name][0]].append(name)
    sheets = {name: [name] for name in shapes}
    sheets |= {" + ".join(names): names for names in by_height.values()}
    cells = {title: sum(np.prod(shapes[name]) for name in sheets[title]) for title in sheets}
    sheet = choose_sheet(sheet or max(sheets, key=cells.__getitem__), tuple(sheets))
    parts, height = sheets[sheet], shapes[sheets[sheet][0]][0]
    if height > limits.rows:
        raise limits.too_many_rows()
    if cells[sheet] > height * limits.columns:
        raise limits.too_many_columns()
    if cells[sheet] > (most := limits.megabytes * MEGABYTE // BYTES_PER_NUMBER):
        raise InputError(f"The matrix has more than the limit of {most:,} numbers. Use fewer rows.")

    saved = io.BytesIO(_parsed(data, parts, limits))
    matrix = np.hstack([np.load(saved).reshape(height, -1) for _ in parts])
    if np.iscomplexobj(matrix):
        raise InputError("The matrix holds complex numbers. Save their two parts as columns.")
    names = tuple(
        name if shapes[name][1] == 1 else f"{name} {number}"
        for name in parts
        for number in range(1, shapes[name][1] + 1)
        if len(parts) > 1
    )

    def rows() -> Iterator[Row]:
        if names:
            yield Row(0, list(names))
        for number, values in enumerate(matrix, 1):
            yield Row(number, [spell(value, decimal) for value in values.tolist()])

    return Opened(rows(), height, sheet=sheet, sheets=tuple(sheets), names=names)
