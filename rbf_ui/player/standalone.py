"""A scene as one HTML file that plays without a server or a network."""

import html
from base64 import b64encode
from string import Template

from rbf_ui.player.scripts import player_script, plotly_script, read


def standalone_html(title: str, payload: bytes) -> str:
    """The player, plotly.js and the scene in one page."""
    return Template(read("standalone.html")).substitute(
        title=html.escape(title),
        player=player_script(),
        plotly=plotly_script().decode(),
        scene=b64encode(payload).decode(),
    )
