"""The ways in which books and programs write a Gaussian's width."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rbf_core import units
from rbf_ui.charts.basics import BLUE, GREEN, ORANGE, PINK, VIOLET, Axis, line, plot
from rbf_ui.player.scene import Plot, Table
from rbf_ui.text import number


class Convention(NamedTuple):
    """A formula, and the way from its parameter to our σ and back."""

    formula: str
    home: str
    parameter: str
    to_sigma: Callable[[float], float]
    color: str
    dash: str

    def for_sigma(self, sigma: float) -> float:
        return 0.5 / sigma**2 if self.parameter == "γ" else sigma / self.to_sigma(1)


CONVENTIONS = (
    Convention("exp(−r²/2σ²)", ", here", "σ", float, VIOLET, "solid"),
    Convention("exp(−r²/s²)", "", "s", units.sigma_from_equation, BLUE, "dash"),
    Convention("exp(−r²/(2s)²)", "", "s", units.sigma_from_program, ORANGE, "dot"),
    Convention("exp(−γr²)", ", scikit-learn", "γ", units.sigma_from_gamma, GREEN, "solid"),
    Convention("0.5^(r²/s²)", ", MATLAB's spread", "s", units.sigma_from_spread, PINK, "dash"),
)


def table(sigma: float, r: float) -> Table:
    """The same bump in each formula, and what comes of using its number unconverted."""
    rows = [
        [
            it.formula + it.home,
            f"{it.parameter} = {number(it.for_sigma(sigma))}",
            number(it.to_sigma(sigma)),
            f"{units.gaussian(np.array(r**2), it.to_sigma(sigma)):.3f}",
        ]
        for it in CONVENTIONS
    ]
    return Table(
        "One bump, written five ways",
        ["Formula", "For this bump", f"Our σ if you paste in {sigma:g}", "φ(x) then"],
        rows,
        "Books and programs disagree on what “the width” is. Copy a number from one formula "
        "into another without converting it, and you get a different bump.",
    )


def pasted_plot(center: float, sigma: float) -> Plot:
    """The bumps that one number gives."""
    x = np.linspace(0, 1, 201)
    traces = [
        line(
            it.formula, x, units.gaussian((x - center) ** 2, it.to_sigma(sigma)), it.color, it.dash
        )
        for it in CONVENTIONS
    ]
    alt = "The different bumps that one number gives in the five formulas."
    return plot(f"Pasting {sigma:g}", alt, Axis("input x", 0, 1), Axis("answer φ", 0, 1.05), traces)
