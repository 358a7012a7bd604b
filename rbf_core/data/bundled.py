"""The CSV files that ship with the project."""

import csv
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the folder inside the package; a checkout has it beside the package.
FOLDER = next(
    folder
    for folder in (_PACKAGE / "sample_data", _PACKAGE.parent / "sample_data")
    if folder.is_dir()
)


def read_columns(name: str, *columns: str) -> NDArray[np.str_]:
    """Some columns of a bundled file, as text, without the rows where one of them is missing."""
    with (FOLDER / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        cells = np.array([[row[column] for column in columns] for row in csv.DictReader(file)])
    return cells[(cells != "NA").all(axis=1)]
