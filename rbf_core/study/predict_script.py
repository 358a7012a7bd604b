"""Predict with a model from RBF Playground, using NumPy alone.

    python predict.py model.json rows.csv

rows.csv is comma-separated UTF-8 with a header, like the predictions that the app exports.
"""

import csv
import json
import sys
from pathlib import Path
from typing import Any

import numpy as np

MISSING = ("", "?", "na", "n/a", "nan", "null")


def canonical(cell: Any) -> str:
    """One spelling for "Red " and "red", and for 1 and "1.0"."""
    text = " ".join(str(cell).split()).lstrip("'").casefold()
    try:
        return repr(float(text)).removesuffix(".0") if len(text) < 16 else text
    except ValueError:
        return text


def encode(column: dict[str, Any], cell: str) -> list[float]:
    """The inputs that one cell becomes."""
    text = "" if canonical(cell) in MISSING else canonical(cell)
    if column["kind"] == "category":
        return [float(text == level) for level in column["levels"]]
    return [((float(text) if text else column["fill"]) - column["mean"]) / column["scale"]]


def predict(model: dict[str, Any], row: dict[str, str]) -> Any:
    """The class or the number for one row, given as {column name: cell}."""
    cells, x = {canonical(name): cell for name, cell in row.items()}, []
    for column in model["columns"]:
        name = column["name"]
        x += encode(column, row[name] if name in row else cells[canonical(name)])
    net = model["network"]
    z = (((np.array(x) - net["centers"]) / net["sigma"]) ** 2).sum(axis=1)
    scores = np.exp(-z / 2) @ net["weights"] + net["bias"]
    if not model["classes"]:
        return float(scores[0])
    return model["classes"][int(scores[0] > 0.5) if len(scores) == 1 else scores.argmax()]


if __name__ == "__main__":
    saved = json.loads(Path(sys.argv[1]).read_bytes())
    with Path(sys.argv[2]).open(encoding="utf-8-sig", newline="") as file:
        for line in csv.DictReader(file):
            print(json.dumps(predict(saved, line)))
