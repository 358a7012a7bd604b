"""One Gaussian unit, and the ways in which its width is written."""

from typing import Any

import numpy as np

from rbf_core import units
from rbf_core.arrays import Floats
from rbf_core.network import Units
from rbf_ui.charts.basics import BLUE, GREEN, ORANGE, VIOLET, Axis, dots, line, plot
from rbf_ui.lab import Picture
from rbf_ui.player.scene import Handle, Lines, Plot, Scene, Table
from rbf_ui.settings import Settings
from rbf_ui.text import number

X = np.linspace(0, 1, 201)


def one_unit(settings: Settings) -> Picture:
    """The bump with its handles, beside the same number in four formulas."""
    c, sigma, x = settings.center, settings.width, settings.x

    def answer(width: float, at: Floats) -> Floats:
        return Units(np.array([[c]]), width)(at[:, None])[:, 0]

    phi, r = float(answer(sigma, np.array([x]))[0]), abs(x - c)
    edge = c + sigma if c + sigma <= 1 else c - sigma
    guides = Lines(np.array([[x, x], [x, 0]]), np.array([[0, phi], [phi, phi]]), dashed=True)
    radius = Lines(np.array([c, edge]), np.full(2, units.ON_CIRCLE), 2, colors=[VIOLET])
    handles = [
        Handle("center", 0, (c, 1), "The center", "c", "x"),
        Handle("width", 0, (edge, units.ON_CIRCLE), "The width", "σ", "x"),
        Handle("x", 0, (x, 0), "The input", "x", "x"),
    ]
    bump = plot(
        "Drag the center c, the width σ and the input x",
        "A bell curve: the unit's answer for each input.",
        Axis("input x", -0.03, 1.03),
        Axis("answer φ(x)", -0.05, 1.08),
        [line("", X, answer(sigma, X), VIOLET, width=4), dots("φ(x)", [x], [phi], size=12)],
        over=[guides, radius],
        handles=handles,
    )
    conventions = (  # the formula, its parameter, how to get our σ, and the value for this bump
        ("exp(−r²/2σ²), here", "σ", float, sigma),
        ("exp(−r²/s²)", "s", units.sigma_from_equation, sigma / units.sigma_from_equation(1)),
        ("exp(−r²/(2s)²)", "s", units.sigma_from_program, sigma / units.sigma_from_program(1)),
        ("exp(−γr²), scikit-learn", "γ", units.sigma_from_gamma, 0.5 / sigma**2),
    )
    pasted = [float(answer(ours(sigma), np.array([x]))[0]) for _, _, ours, _ in conventions]
    rows = [
        [formula, f"{name} = {number(same)}", number(ours(sigma)), f"{value:.3f}"]
        for (formula, name, ours, same), value in zip(conventions, pasted, strict=True)
    ]
    table = Table(
        "One bump, written four ways",
        ["Formula", "For this bump", f"Our σ if you paste in {sigma:g}", "φ(x) then"],
        rows,
        "Books and programs disagree on what “the width” is. Copy a number from one formula "
        "into another without converting it, and you get a different bump.",
    )
    sentence = (
        f"The input lies r = {number(r)} from the center, which is {r / sigma:.2f} σ, so the unit "
        f"answers φ = exp(−{number(r)}² / (2 · {sigma:g}²)) = {phi:.3f}."
    )
    looks: tuple[Any, ...] = (
        (VIOLET, "solid"),
        (BLUE, "dash"),
        (ORANGE, "dot"),
        (GREEN, "solid", 1.5),
    )
    others = plot(
        f"Pasting {sigma:g} into each",
        "The four different bumps that one number gives in the four formulas.",
        Axis("input x", 0, 1),
        Axis("φ(x)", 0, 1.05),
        [
            line(formula.split(",")[0], X, answer(ours(sigma), X), *look)
            for (formula, _, ours, _), look in zip(conventions, looks, strict=True)
        ],
    )
    panels: dict[str, Plot | Table] = {"bump": bump, "table": table, "others": others}
    scene = Scene(panels, ["bump table", "bump others"], sentence, rows="auto 1fr")
    return Picture.of(scene, phi=phi, pasted=pasted[-1])
