"""A scene as compact bytes: JSON, then its arrays, each deflated. See also `web/unpack.js`."""

import hashlib
import json
import zlib
from collections.abc import Mapping
from dataclasses import is_dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rbf_ui.player.scene import Scene


def _name(content: bytes) -> str:
    return hashlib.sha1(content, usedforsecurity=False).hexdigest()[:12]


def _with_length(content: bytes) -> bytes:
    return len(content).to_bytes(4, "little") + content


def _is_image(array: NDArray[Any]) -> bool:
    return array.dtype == np.uint8 and array.ndim > 1


def _differences(image: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Pixels resemble their neighbors, so differences across and then down are mostly tiny."""
    flat = image.flatten()
    for stride in (1, image.shape[-1]):
        flat[stride:] = flat[stride:] - flat[:-stride]
    return flat


def pack(scene: Scene) -> bytes:
    """Arrays are named by their content, so one that is used twice travels once."""
    index: dict[str, dict[str, Any]] = {}
    blob = bytearray()

    def plain(value: Any) -> Any:
        if is_dataclass(value):
            return {"kind": type(value).__name__.lower(), **vars(value)}
        if not isinstance(value, np.ndarray):
            return value.item()  # a NumPy scalar
        if value.dtype not in (np.uint8, np.int8):
            value = np.clip(value, -1e30, 1e30).astype("<f4")
        content = _differences(value).tobytes() if _is_image(value) else value.tobytes()
        name = _name(content + repr(value.shape).encode())
        if name not in index:
            place = {
                "start": len(blob),
                "end": len(blob) + len(content),
                "differenced": _is_image(value),
            }
            index[name] = {**place, "type": value.dtype.name, "shape": value.shape}
            blob.extend(content)
        return {"array": name}

    text = json.dumps(scene, default=plain, allow_nan=False, separators=(",", ":"))
    head = zlib.compress(f'{{"scene":{text},"index":{json.dumps(index)}}}'.encode(), level=3)
    runs = zlib.compressobj(level=1, strategy=zlib.Z_RLE)  # smaller and faster on such bytes
    return _with_length(head) + runs.compress(blob) + runs.flush()


def envelope(packed: bytes, frame: int | None = None, echo: bool = False) -> bytes:
    """What the player receives. With a `frame`, it goes there and reports where it comes to rest.

    `echo` says that the frame is one that the player itself has just reported.
    """
    return headed({"id": _name(packed), "start": {"frame": frame, "echo": echo}}, packed)


def headed(header: Mapping[str, object], content: bytes) -> bytes:
    """Bytes with some JSON in front of them."""
    return _with_length(json.dumps(header).encode()) + content
