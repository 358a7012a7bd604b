"""What a page that ran without a browser has on show."""

import json

from tests.app.support import unpack


def _header_and_scene(app):
    payload = app.session_state["shown"].payload
    end = 4 + int.from_bytes(payload[:4], "little")
    return json.loads(payload[4:end]), unpack(payload[end:])


def scene(app):
    return _header_and_scene(app)[1]


def sentence(app):
    """The sentence at the scrubber's setting."""
    header, shown = _header_and_scene(app)
    texts = shown["sentence"]
    return texts if isinstance(texts, str) else texts[header["start"]["frame"]]
