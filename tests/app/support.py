"""Run a page without a browser, and read what it sent to the player."""

import json
import zlib
from pathlib import Path
from urllib.parse import parse_qsl

import numpy as np
from streamlit.testing.v1 import AppTest

ROOT = Path(__file__).parents[2]


def open_page(address):
    slug, _, query = address.lstrip("/").partition("?")
    app = AppTest.from_file(ROOT / "app.py", default_timeout=120)
    if slug:
        app.switch_page(f"pages/{slug}.py")
    app.query_params.update(parse_qsl(query, keep_blank_values=True))
    return checked(app.run())


def checked(app):
    assert not app.exception, "\n".join([app.exception[0].value, *app.exception[0].stack_trace])
    return app


def link(app):
    return {
        key: value[0] if isinstance(value, list) else value
        for key, value in app.query_params.items()
    }


def control(app, label):
    kinds = (
        "slider",
        "select_slider",
        "selectbox",
        "toggle",
        "number_input",
        "button_group",
        "button",
    )
    return next(widget for kind in kinds for widget in app.get(kind) if widget.label == label)


def _split(content):
    length = int.from_bytes(content[:4], "little")
    return content[4 : 4 + length], content[4 + length :]


def unpack(packed):
    head, blob = map(zlib.decompress, _split(packed))
    index = json.loads(head)["index"]

    def revive(node):
        if set(node) != {"array"}:
            return node
        entry = index[node["array"]]
        values = np.frombuffer(blob[entry["start"] : entry["end"]], entry["type"])
        if entry["differenced"]:
            values = values.reshape(-1, entry["shape"][-1]).cumsum(axis=0, dtype=np.uint8)
            values = values.ravel().cumsum(dtype=np.uint8)
        assert np.isfinite(values).all()
        return values.reshape(entry["shape"])

    return json.loads(head, object_hook=revive)["scene"]


def payload(app):
    sent = b"".join(element.proto.bytes for element in app.get("bidi_component"))
    return _split(sent)[1]


def scene(app):
    return unpack(_split(payload(app))[1])


def sentence(app):
    """The sentence at the end of the animation, or at the frame that Python chose."""
    texts, frame = scene(app)["sentence"], json.loads(_split(payload(app))[0])["start"]["frame"]
    return texts if isinstance(texts, str) else texts[-1 if frame is None else frame]


def words(node):
    """Every text in a scene."""
    if isinstance(node, str):
        yield node
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from words(child)


def sheets(app):
    """The HTML of the menu and the cards."""
    sent = (it.proto.json for it in app.get("bidi_component") if '"html"' in it.proto.json)
    return "".join(json.loads(text)["html"] for text in sent)
