"""A scene as compact bytes: JSON, then its arrays, deflated. `web/unpack.js` is the reverse."""

import hashlib
import json
import zlib
from dataclasses import is_dataclass
from typing import Any

import numpy as np

from rbf_ui.player.scene import Scene


def _name(content: bytes) -> str:
    return hashlib.sha1(content, usedforsecurity=False).hexdigest()[:12]


def _with_length(text: str) -> bytes:
    encoded = text.encode()
    return len(encoded).to_bytes(4, "little") + encoded


def pack(scene: Scene) -> bytes:
    """Arrays are named by their content, so one that is used twice travels once."""
    index: dict[str, dict[str, Any]] = {}
    blob = bytearray()

    def plain(value: Any) -> Any:
        if is_dataclass(value):
            return {"kind": type(value).__name__.lower(), **vars(value)}
        if not isinstance(value, np.ndarray):
            return value.item()  # a NumPy scalar
        stride = 0
        if value.dtype != np.uint8:
            value = np.clip(value, -1e30, 1e30).astype("<f4")
        elif value.ndim > 2:  # frames resemble each other, so their differences deflate well
            value, stride = np.concatenate([value[:1], np.diff(value, axis=0)]), value[0].size
        content = value.tobytes()
        name = _name(content + repr(value.shape).encode())
        if name not in index:
            place = {"start": len(blob), "end": len(blob) + len(content), "stride": stride}
            index[name] = {**place, "type": value.dtype.name, "shape": value.shape}
            blob.extend(content)
        return {"array": name}

    text = json.dumps(scene, default=plain, allow_nan=False, separators=(",", ":"))
    head = _with_length(f'{{"scene":{text},"index":{json.dumps(index)}}}')
    return zlib.compress(head + blob, level=1)


def envelope(packed: bytes, frame: int | None = None, echo: bool = False) -> bytes:
    """What the player receives. With a `frame`, it goes there and reports where it comes to rest.

    `echo` says that the frame is one that the player itself has just reported.
    """
    header = {"id": _name(packed), "start": {"frame": frame, "echo": echo}}
    return _with_length(json.dumps(header)) + packed
