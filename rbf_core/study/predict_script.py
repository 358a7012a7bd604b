"""Predict with a model from RBF Playground, using NumPy alone.

    python predict.py model.json rows.csv [encoding]

rows.csv has a header, and commas, semicolons or tabs between its cells. Its encoding is UTF-8
unless one is named. One JSON value is printed for each row.
"""

import csv
import json
import re
import sys
from pathlib import Path
from typing import Any

import numpy as np

from rbf_core.tables.cells import (
    LONGEST_NUMBER,
    MISSING,
    MISSING_NUMBER,
    NUMBER,
    level_finder,
    match_names,
    split_unit,
    unit_fits,
    usual_mark,
)

Entry = dict[str, Any]  # a part of the model file
Cells = dict[int, str]  # one column's, by line


def read_columns(path: str, encoding: str, names: list[str]) -> tuple[dict[str, Cells], str]:
    """The named columns, and the file's separator."""
    with Path(path).open(encoding=encoding, newline="") as file:
        first = file.readline()
        headers = {mark: next(csv.reader([first], delimiter=mark), []) for mark in ",;\t|"}
        separator = max(headers, key=lambda mark: len(match_names(names, headers[mark])))
        header = [" ".join(name.split()) for name in headers[separator]]
        places = {own: header.index(name) for name, own in match_names(names, header).items()}
        if absent := [name for name in names if name not in places]:
            raise ValueError(f"Line 1 must be a header, and it lacks the column(s) {absent}.")
        columns: dict[str, Cells] = {name: {} for name in names}
        rows = csv.reader(file, delimiter=separator, skipinitialspace=True, strict=True)
        for row in rows:
            if not "".join(row).strip():
                continue
            if len(row) != len(header):
                raise ValueError(
                    f"Line {rows.line_num + 1} has {len(row)} cell(s), not {len(header)}."
                )
            for name, place in places.items():
                columns[name][rows.line_num + 1] = row[place].strip()
    return columns, separator


def numerals(name: str, cells: Cells, unit: str | None) -> Cells:
    """A column's cells without their unit, and "" for those that hold no number."""
    bare = {}
    for line, cell in cells.items():
        numeral, found = split_unit(cell if len(cell) <= LONGEST_NUMBER else "")
        if not unit_fits(found, unit):
            raise ValueError(
                f"Line {line}: {cell!r} in {name!r} has another unit than in training."
            )
        bare[line] = numeral if any(re.fullmatch(it, numeral) for it in NUMBER.values()) else ""
        if not bare[line] and cell not in MISSING_NUMBER:
            print(f"Line {line}: {cell!r} in {name!r} counts as missing.", file=sys.stderr)
    return bare


def number(name: str, line: int, numeral: str, mark: str) -> float | None:
    """A numeral's value under one decimal mark."""
    if not numeral:
        return None
    if not re.fullmatch(NUMBER[mark], numeral):
        raise ValueError(f"Line {line}: {numeral!r} in {name!r} lacks the decimal mark {mark!r}.")
    value = float(re.sub(f"[^-+0-9eE{mark}]", "", numeral).replace(",", "."))
    if abs(value) > 1e50:
        raise ValueError(f"Line {line}: {numeral!r} in {name!r} is too large.")
    return value


def read_numbers(
    model: Entry, columns: dict[str, Cells], separator: str | None
) -> dict[str, list[float | None]]:
    """The numeric columns, by the one decimal mark that suits them all, or else the usual one."""
    reading, readings, problems = model["reading"], {}, {}
    names = [column["name"] for column in model["columns"] if column.get("numeric", True)]
    units = {
        name: None if reading["units"] is None else reading["units"].get(name, "") for name in names
    }
    bare = {name: numerals(name, columns[name], units[name]) for name in names}
    usual = usual_mark(separator, reading["separator"], reading["decimal"])
    for mark in NUMBER:
        try:
            readings[mark] = {
                name: [number(name, line, numeral, mark) for line, numeral in cells.items()]
                for name, cells in bare.items()
            }
        except ValueError as problem:
            problems[mark] = problem
    if not readings:
        raise problems.get(usual, problems["."])
    if problems or readings["."] == readings[","]:
        return next(iter(readings.values()))
    if usual not in readings:
        raise ValueError("A number such as 1.234 can be read in two ways. Write 1234 or 1.2340.")
    return readings[usual]


def encode(column: Entry, cells: Cells, values: list[float | None] | None) -> np.ndarray:
    """The inputs that one column becomes: a standardized number, or a 0/1 for each level."""
    if column["kind"] == "number":
        filled = [column["fill"] if value is None else value for value in values or ()]
        return (np.array(filled)[:, None] - column["mean"]) / column["scale"]
    labels = ["" if cell in MISSING else cell for cell in cells.values()]
    if values is not None:
        labels = ["" if value is None else repr(value).removesuffix(".0") for value in values]
    places = np.array(list(map(level_finder(column["levels"]), labels)))
    return places[:, None] == np.arange(len(column["levels"]))


def predict(model: Entry, X: np.ndarray) -> list[object]:
    """A class, a number or a list of numbers for each row of inputs."""
    net, classes = model["network"], model["classes"]
    centers, weights = np.array(net["centers"]), np.array(net["weights"])
    sigma = np.array(net["sigma"]) if "sigma" in net else np.array(net["unit_sigmas"])[:, None]
    answers = []
    for x in X:
        z = (((x - centers) / sigma) ** 2).sum(axis=1)
        phi = np.exp(-(z - z.min()) / 2) if net["normalized"] else np.exp(-z / 2)
        scores = (phi / phi.sum() if net["normalized"] else phi) @ weights + net["bias"]
        if classes:
            answers.append(classes[int(scores[0] > 0.5) if len(scores) == 1 else scores.argmax()])
        else:
            answers.append(scores.tolist() if len(scores) > 1 else float(scores[0]))
    return answers


def predict_file(model_path: str, rows_path: str, encoding: str = "utf-8-sig") -> list[object]:
    try:
        model = json.loads(Path(model_path).read_bytes())
        if model["version"] != 2:
            raise ValueError("its version is not 2, so use the script that was exported with it")
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError(f"{model_path} is no model file for this script: {error}.") from None
    names = [column["name"] for column in model["columns"]]
    try:
        columns, separator = read_columns(rows_path, encoding, names)
    except UnicodeError:
        trained = model["reading"]["encoding"] or "utf-8"
        raise ValueError(
            f"{rows_path} is not {encoding} text. Save it as CSV in UTF-8, or name its encoding "
            f"after it, such as {'cp1252' if trained.startswith('utf-8') else trained}."
        ) from None
    if not columns[names[0]]:
        raise ValueError(f"{rows_path} has a header but no rows.")
    values = read_numbers(model, columns, separator)
    parts = [encode(c, columns[c["name"]], values.get(c["name"])) for c in model["columns"]]
    return predict(model, np.hstack(parts))


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    try:
        print(*map(json.dumps, predict_file(*sys.argv[1:])), sep="\n")
    except (KeyError, TypeError, AttributeError) as error:
        sys.exit(f"The model file is damaged: {error!r}.")
    except (OSError, ValueError, LookupError, csv.Error) as error:
        sys.exit(f"Cannot predict. {error}")
