"""A model as JSON, and back. docs/files.md has the format."""

import json
import re
from dataclasses import asdict
from typing import Any, TypeVar

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.errors import InputError
from rbf_core.fast.blocks import row_blocks
from rbf_core.network import Network, Units
from rbf_core.study.encoding import CategoryColumn, Encoder, NumberColumn
from rbf_core.study.model import Model
from rbf_core.tables import Limits
from rbf_core.tables.cells import NUMBER
from rbf_core.tables.limits import MEGABYTE
from rbf_core.tables.reading import Reading
from rbf_core.tables.sources import Source, load

FORMAT, VERSION = "rbf-playground-model", 2
Entry = dict[str, Any]  # as JSON gives it, before it is checked
Item = TypeVar("Item")

_BYTES_PER_NUMBER = 25
_VERSION_1 = re.compile(rb'\{\s*"format": "[a-z-]+",\s*"version": 1,')


def most_bytes(limits: Limits) -> int:
    return max(5, limits.megabytes // 5) * MEGABYTE


def most_numbers(limits: Limits) -> int:
    """How many a network may hold, with room left for its columns."""
    return most_bytes(limits) // _BYTES_PER_NUMBER


def _check_size(data: bytes, limits: Limits) -> None:
    """Count before parsing: as Python objects, "[{},{},…]" takes thirty times its size."""
    room = most_bytes(limits)
    most = 3 * room if _VERSION_1.match(data) and data.isascii() else room  # Those had no bound.
    if len(data) > most:
        raise InputError(f"A model file has a limit of {most // MEGABYTE} MB, and this is larger.")
    blocks = [np.frombuffer(data, np.uint8)[part] for part in row_blocks(len(data), 1)]
    commas, lists, objects, quotes = (
        sum(np.count_nonzero(block == mark) for block in blocks) for mark in b',[{"'
    )
    if commas > room // 5 or max(lists + objects, quotes // 2) > room // 100:
        raise InputError("The model file holds more entries than a model can have.")


def write(model: Model) -> str:
    network, units = model.network, model.network.units
    if units.basis != "gaussian":
        raise InputError("A model file holds Gaussian units only.")
    widths = np.asarray(units.sigma)
    content = {
        "format": FORMAT,
        "version": VERSION,
        "targets": model.targets,
        "classes": model.classes,
        "reading": asdict(model.reading),
        "table_columns": model.table_columns,
        "columns": [
            {"kind": "number" if isinstance(column, NumberColumn) else "category", **asdict(column)}
            for column in model.encoder.columns
        ],
        "network": {
            "centers": units.centers.tolist(),
            "unit_sigmas" if units.own_widths else "sigma": (
                widths.ravel() if units.own_widths else widths
            ).tolist(),
            "normalized": units.normalized,
            "weights": network.weights.tolist(),
            "bias": network.bias.tolist(),
            "softmax": network.softmax,
        },
    }
    text = json.dumps(content, allow_nan=False, separators=(",", ":"))
    _check_size(text.encode(), Limits.from_environment())  # What is saved must load again.
    return text


def read(source: Source) -> Model:
    limits = Limits.from_environment()
    _check_size(data := load(source, 3 * most_bytes(limits)), limits)
    try:
        content = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The model file is damaged or is not JSON: {error}.") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise InputError(f'This is not a model file: it lacks "format": "{FORMAT}".')
    if content.get("version") not in (1, VERSION):
        raise InputError(
            f"The model file has version {str(content.get('version'))[:20]}, and this release "
            f"reads versions 1 to {VERSION}. If it came from a newer release, upgrade."
        )
    try:
        return _build(_upgraded(content) if content["version"] == 1 else content)
    except KeyError as error:
        raise InputError(f"The model file is damaged: {error} is missing.") from None
    except (TypeError, ValueError, OverflowError, AttributeError) as error:
        raise InputError(f"The model file is damaged: {error}.") from None


def _upgraded(content: Entry) -> Entry:
    """Version 1 did not say how its table was read."""
    for column in content["columns"]:
        levels = filter(None, column.get("levels", ()))
        column["numeric"] = all(re.fullmatch(NUMBER["."], level) for level in levels)
    content["network"]["normalized"] = False
    unknown = {"reading": asdict(Reading()), "table_columns": []}
    return content | unknown | {"targets": [content["target"]]}


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def _typed(entry: Entry, name: str, kind: type[Item]) -> Item:
    value = entry[name]
    if not isinstance(value, kind):
        raise ValueError(f"{name} holds a wrong kind of value")
    return value


def _numbers(entry: Entry, name: str, *shapes: tuple[int, ...]) -> Floats:
    try:
        array = np.array(entry[name], dtype=float)
    except (TypeError, ValueError):
        raise ValueError(f"{name} must hold numbers, in even rows") from None
    _require(array.shape in shapes, f"{name} has the shape {array.shape}, not {shapes[0]}")
    _require((np.abs(array) < 1e100).all(), f"{name} holds a number that is not finite")
    is_size = name in ("sigma", "unit_sigmas", "scale")
    _require(not is_size or (array > 1e-100).all(), f"{name} must be above 0")
    return array


def _distinct(entry: Entry, name: str, *kinds: type) -> tuple[Any, ...]:
    items = _typed(entry, name, list)
    _require(all(isinstance(item, kinds) for item in items), f"{name} holds a wrong kind of value")
    _require(len(set(items)) == len(items), f"{name} repeats a value")
    return tuple(items)


def _column(entry: Entry) -> NumberColumn | CategoryColumn:
    name = _typed(entry, "name", str)
    if entry["kind"] == "category":
        _require(levels := _distinct(entry, "levels", str), "a category column has no levels")
        return CategoryColumn(name, levels, _typed(entry, "numeric", bool))
    _require(entry["kind"] == "number", 'a column\'s kind must be "number" or "category"')
    return NumberColumn(name, *(float(_numbers(entry, k, ())) for k in ("fill", "mean", "scale")))


def _reading(entry: Entry) -> Reading:
    reading = Reading(entry["separator"], entry["decimal"], entry["encoding"], entry["units"])
    texts = [reading.separator or "", reading.encoding or "", *(reading.units or {}).values()]
    _require(all(isinstance(text, str) for text in texts), "reading holds a wrong kind of value")
    _require(reading.decimal in (None, *NUMBER), 'decimal must be "." or ","')
    return reading


def _units(net: Entry, width: int) -> Units:
    k = len(net["centers"])
    _require(k and width, "it has no centers or no columns")
    _require(not {"sigma", "unit_sigmas"} <= net.keys(), "it has both sigma and unit_sigmas")
    if "unit_sigmas" in net:
        sigma = _numbers(net, "unit_sigmas", (k,))[:, None]
    else:
        sigma = _numbers(net, "sigma", (), (width,))
    centers, normalized = _numbers(net, "centers", (k, width)), _typed(net, "normalized", bool)
    return Units(centers, sigma if sigma.ndim else float(sigma), normalized=normalized)


def _build(content: Entry) -> Model:
    encoder, net = Encoder(tuple(map(_column, content["columns"]))), content["network"]
    names = [column.name for column in encoder.columns]
    _require(len(set(names)) == len(names), "columns repeats a name")
    targets = _distinct(content, "targets", str)
    classes = _distinct(content, "classes", str, int, float)
    softmax = _typed(net, "softmax", bool)
    _require(len(targets) == 1 or (targets and not classes), "targets must name one, or numbers")
    _require(len(classes) > 1 or not (classes or softmax), "classes must name at least two")
    units = _units(net, encoder.width)
    outputs = len(classes) if softmax or len(classes) > 2 else len(targets)
    weights = _numbers(net, "weights", (len(units), outputs))
    network = Network(units, weights, _numbers(net, "bias", (outputs,)), softmax)
    columns = _distinct(content, "table_columns", str)
    return Model(targets, classes, encoder, network, _reading(content["reading"]), columns)
