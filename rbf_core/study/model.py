"""A trained network with its preprocessing, and its JSON file. docs/library.md has the format."""

import json
import os
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rbf_core.arrays import Floats, row_blocks
from rbf_core.errors import InputError
from rbf_core.network import Network, Units, decode_classes
from rbf_core.study.encoding import CategoryColumn, Encoder, NumberColumn

FORMAT, VERSION = "rbf-playground-model", 1


@dataclass(frozen=True, eq=False)
class Model:
    """Predicts `target` from a table's columns. With no `classes`, it predicts a number."""

    target: str
    classes: tuple[Any, ...]
    encoder: Encoder
    network: Network

    def scores(self, frame: pd.DataFrame, notes: list[str] | None = None) -> Floats:
        """The weighted sums for each row. Cells that could not be used are added to `notes`."""
        strange: Counter[str] = Counter()
        blocks = (frame.iloc[rows] for rows in row_blocks(len(frame), self.encoder.width))
        scores = [self.network.scores(self.encoder.transform(block, strange)) for block in blocks]
        if notes is not None:
            notes += [f"{what}: {count:,}." for what, count in strange.items() if count]
        return np.vstack(scores)

    def predict(self, frame: pd.DataFrame, notes: list[str] | None = None) -> NDArray[Any]:
        """A class or a number for each row. Columns are found by name; others are ignored."""
        if not len(frame):
            raise InputError("There are no rows to predict for.")
        scores = self.scores(frame, notes)
        return np.array(self.classes)[decode_classes(scores)] if self.classes else scores[:, 0]

    def to_json(self) -> str:
        """The model file's text. Every float is written with all its digits."""
        network, columns = self.network, self.encoder.columns
        if not network.units.local:
            raise InputError("A model file holds plain Gaussian units only.")
        kinds = ["number" if isinstance(c, NumberColumn) else "category" for c in columns]
        arrays = {
            "centers": network.units.centers,
            "sigma": network.units.sigma,
            "weights": network.weights,
            "bias": network.bias,
        }
        content = {
            "format": FORMAT,
            "version": VERSION,
            "target": self.target,
            "classes": self.classes,
            "columns": [{"kind": k, **asdict(c)} for k, c in zip(kinds, columns, strict=True)],
            "network": {name: np.asarray(array).tolist() for name, array in arrays.items()}
            | {"softmax": network.softmax},
        }
        return json.dumps(content, allow_nan=False)


def load_model(source: str | os.PathLike[str] | bytes) -> Model:
    """Read a model file, given its path or its bytes. Nothing in the file is ever run."""
    try:
        content = json.loads(source if isinstance(source, bytes) else Path(source).read_bytes())
    except OSError as error:
        raise InputError(f"The model file cannot be opened: {error}.") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"The model file is damaged or is not JSON: {error}.") from error
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError(f'This is not a model file: it lacks "format": "{FORMAT}".')
    if content.get("version") != VERSION:
        raise InputError(
            f"The model file has version {content.get('version')!r}, and this release reads "
            f"version {VERSION}. If it came from a newer release, upgrade."
        )
    try:
        return _build(content)
    except KeyError as error:
        raise InputError(f"The model file is damaged: {error} is missing.") from error
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"The model file is damaged: {error}.") from error


def _require(holds: Any, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def _numbers(entry: Any, name: str, *shapes: tuple[int, ...]) -> Floats:
    array = np.array(entry[name])
    _require(array.dtype.kind in "if", f"{name} must hold numbers")
    _require(array.shape in shapes, f"{name} has the shape {array.shape}, not {shapes[0]}")
    _require((np.abs(array) < 1e100).all(), f"{name} holds a number that is not finite")
    _require(name not in ("sigma", "scale") or (array > 1e-100).all(), f"{name} must be above 0")
    return array.astype(float)


def _distinct(entry: Any, name: str, kinds: Any) -> tuple[Any, ...]:
    items = entry[name]
    _require(isinstance(items, list), f"{name} must be a list")
    _require(all(isinstance(item, kinds) for item in items), f"{name} holds a wrong kind of value")
    _require(len(set(items)) == len(items), f"{name} repeats a value")
    return tuple(items)


def _column(entry: Any) -> NumberColumn | CategoryColumn:
    _require(isinstance(entry["name"], str), "a column's name must be text")
    if entry["kind"] == "category":
        levels = _distinct(entry, "levels", str)
        _require(levels, "a category column has no levels")
        return CategoryColumn(entry["name"], levels)
    _require(entry["kind"] == "number", 'a column\'s kind must be "number" or "category"')
    return NumberColumn(
        entry["name"], *(float(_numbers(entry, k, ())) for k in ("fill", "mean", "scale"))
    )


def _build(content: dict[str, Any]) -> Model:
    encoder, net = Encoder(tuple(map(_column, content["columns"]))), content["network"]
    classes, softmax = _distinct(content, "classes", (str, int, float)), net["softmax"]
    _require(isinstance(content["target"], str), "target must be text")
    _require(isinstance(softmax, bool), "softmax must be true or false")
    _require(len(classes) > 1 or not (classes or softmax), "classes must name at least two")
    k, width = len(net["centers"]), encoder.width
    _require(k and width, "it has no centers or no columns")
    outputs = len(classes) if softmax or len(classes) > 2 else 1
    sigma = _numbers(net, "sigma", (), (width,))
    units = Units(_numbers(net, "centers", (k, width)), sigma if sigma.ndim else float(sigma))
    weights, bias = _numbers(net, "weights", (k, outputs)), _numbers(net, "bias", (outputs,))
    return Model(content["target"], classes, encoder, Network(units, weights, bias, softmax))
