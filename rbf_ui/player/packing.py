"""A scene as compact bytes: JSON, then its arrays, each deflated. See also `web/unpack.js`."""

import hashlib
import json
from collections.abc import Mapping
from functools import partial

import numpy as np
from isal import isal_zlib  # zlib's format, five times as fast

from rbf_ui.player.scene import Array, Scene

_BYTES = {"B": "uint8", "b": "int8"}
_LARGEST = np.float32(1e30)  # a canvas draws nothing at infinity


def _name(content: bytes) -> str:
    return hashlib.sha1(content, usedforsecurity=False).hexdigest()[:12]


def _with_length(content: bytes) -> bytes:
    return len(content).to_bytes(4, "little") + content


def _differences(image: Array) -> Array:
    """Pixels resemble their neighbors, so differences across and then down are mostly tiny."""
    flat = image.astype(np.uint8, order="C").ravel()
    for stride in (1, image.shape[-1]):
        flat[stride:] = flat[stride:] - flat[:-stride]
    return flat


class _Arrays:
    """Arrays are named by their content, so one that is used twice travels once."""

    def __init__(self) -> None:
        self.index: dict[str, object] = {}
        self.blob = bytearray()
        self._names: dict[int, str] = {}  # by identity; the scene keeps its arrays alive

    def name(self, array: Array) -> str:
        if id(array) not in self._names:
            self._names[id(array)] = self._add(array)
        return self._names[id(array)]

    def _add(self, array: Array) -> str:
        kind = _BYTES.get(array.dtype.char, "float32")
        if kind == "float32":
            array = np.maximum(np.minimum(array, _LARGEST), -_LARGEST).astype("<f4")
        image = kind == "uint8" and array.ndim > 1
        content = (_differences(array) if image else array).tobytes()
        name, start = _name(content + f"{kind}{array.shape}".encode()), len(self.blob)
        if name not in self.index:
            self.blob += content
            place = {"start": start, "end": len(self.blob), "differenced": image}
            self.index[name] = {**place, "type": kind, "shape": array.shape}
        return name


def pack(scene: Scene) -> bytes:
    """The scene as it travels."""
    arrays = _Arrays()

    def plain(value: object) -> object:
        if isinstance(value, np.ndarray):
            return {"array": arrays.name(value)}
        if isinstance(value, np.generic):
            return value.item()
        return {"kind": type(value).__name__.lower(), **vars(value)}

    dump = partial(json.dumps, allow_nan=False, check_circular=False, separators=(",", ":"))
    text = f'{{"scene":{dump(scene, default=plain)},"index":{dump(arrays.index)}}}'
    return _with_length(isal_zlib.compress(text.encode())) + isal_zlib.compress(arrays.blob)


def envelope(packed: bytes, frame: int | None = None, echo: bool = False) -> bytes:
    """What the player receives. With a `frame`, it goes there and reports where it comes to rest.

    `echo` says that the frame is one that the player itself has just reported.
    """
    return headed({"id": _name(packed), "start": {"frame": frame, "echo": echo}}, packed)


def headed(header: Mapping[str, object], content: bytes) -> bytes:
    """Bytes with some JSON in front of them."""
    return _with_length(json.dumps(header).encode()) + content
