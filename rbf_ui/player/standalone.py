"""A scene as one HTML file that plays without a server or a network."""

import html
import json
from base64 import b64encode
from string import Template

from rbf_ui.player.mount import PLOTLY, modules, read


def standalone_html(title: str, payload: bytes) -> str:
    """The player, plotly.js and the scene in one page."""

    def address(source: str) -> str:
        # A module at a data: address has no neighbors, so it finds them by the import map.
        code = source.replace('from "./', 'from "')
        return "data:text/javascript;base64," + b64encode(code.encode()).decode()

    return Template(read("standalone.html")).substitute(
        title=html.escape(title),
        css=read("player.css"),
        modules=json.dumps({"imports": {name: address(code) for name, code in modules().items()}}),
        plotly=(PLOTLY / "plotly.min.js").read_text(encoding="utf-8"),
        scene=b64encode(payload).decode(),
    )
