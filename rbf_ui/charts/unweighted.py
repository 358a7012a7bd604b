"""The network before its weights are chosen, for the lessons that only place its units."""

from collections.abc import Sequence
from dataclasses import replace

from rbf_core.network import Units
from rbf_ui.charts.basics import GRAY, line_key
from rbf_ui.charts.network import diagram
from rbf_ui.player.scene import Links, Plot
from rbf_ui.text import counted


def unweighted_diagram(layers: Sequence[Units], inputs: Sequence[str]) -> Plot:
    """A thumbnail for each unit, and lines that are all alike. There may be one layer per frame."""
    network = diagram(layers, inputs, output="sum")
    plain = [
        replace(links, weight=1, scale=1, colors=[GRAY], color=0)
        for links in network.under
        if isinstance(links, Links)
    ]
    return replace(
        network,
        alt=f"Two inputs feed {counted(len(layers[0]), 'unit')}, whose answers are added up.",
        under=plain,
        legend=[line_key("no weights yet", GRAY)],
    )
