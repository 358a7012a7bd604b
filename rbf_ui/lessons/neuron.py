"""Lesson 1: one Gaussian unit, then bumps that add up to a curve."""

from functools import lru_cache
from typing import Any

import numpy as np

from rbf_core import units
from rbf_core.arrays import Floats
from rbf_core.datasets import Dataset
from rbf_core.least_squares import fit_least_squares
from rbf_core.metrics import rmse
from rbf_core.network import Network, Units
from rbf_ui import common, curves
from rbf_ui.challenges import Challenge
from rbf_ui.charts import BLUE, GREEN, ORANGE, VIOLET, Axis, dots, line, line_key, plot
from rbf_ui.fields import Choice, Ladder, Number, Points, Switch, decades, moved
from rbf_ui.learning import LOOKS
from rbf_ui.page import Lab, Picture
from rbf_ui.player.mount import Event
from rbf_ui.player.scene import INK, Handle, Key, Lines, Plot, Scene, Table
from rbf_ui.settings import Changes, Form, Settings
from rbf_ui.text import counted, number

X = np.linspace(0, 1, 201)
HAND_BUMPS = 3


def fitting_sigma(k: int) -> float:
    """Bumps narrow as they multiply, so that each overlaps its neighbors about as much."""
    return float(f"{min(0.12, 0.9 / k):.2g}")


FORM = Form(
    "neuron",
    Choice("view", "Part", "one", options={"one": "One unit", "sum": "Add bumps"}, buttons=True),
    Number("center", "Center c", 0.4, low=0, high=1, step=0.01),
    Number("width", "σ", 0.15, low=0.02, high=0.5, step=0.01),
    Number("x", "Input x", 0.65, low=0, high=1, step=0.01),
    common.data_field("sine", common.CURVE_SETS),
    Ladder("k", "K", HAND_BUMPS, (*range(1, 11), 12, 15, 20, 25, 30, 50, 94), follows=("data",)),
    Ladder("sigma", "σ", 0.12, decades(0.005, 0.5, (1, 1.2, 1.5, 2, 3, 4, 5, 7)), follows=("k",)),
    Switch("solved", "Solved", False, follows=("data",)),
    Points("bumps", "Bumps", ((0.15, 0.5), (0.5, 0.5), (0.85, -0.4)), low=-20, high=20),
    common.NOISE,
    common.SEED,
    presets=lambda known: {"sigma": fitting_sigma(known.get("k", HAND_BUMPS))},
)


def _one_unit(settings: Settings) -> Picture:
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


def _spread_out(data: Dataset, k: int, sigma: float) -> Network:
    """The least-squares fit with K centers on evenly ranked training inputs."""
    inputs = np.unique(data.X)
    centers = inputs[((np.arange(k) + 0.5) * len(inputs) / k).astype(int)]
    return fit_least_squares(Units(centers[:, None], sigma), data.X, data.y[:, None], 0, False)


def _network(settings: Settings, data: Dataset, k: int) -> Network:
    if k != HAND_BUMPS:
        return _spread_out(data, k, settings.sigma)
    bumps = np.array(settings.bumps)
    layer = Units(np.clip(bumps[:, :1], 0, 1), settings.sigma)
    if settings.solved:
        return fit_least_squares(layer, data.X, data.y[:, None], 0, False)
    return Network(layer, bumps[:, 1:], np.zeros(1))


def _errors(network: Network, data: Dataset) -> tuple[float, float]:
    train, test = network.scores(data.X)[:, 0], network.scores(data.X_test)[:, 0]
    return rmse(train, data.y), rmse(test, data.y_test)


@lru_cache(maxsize=16)
def _errors_by_k(data: Dataset) -> Floats:
    counts = range(1, data.distinct + 1)
    return np.array([_errors(_spread_out(data, k, fitting_sigma(k)), data) for k in counts])


def _error_plot(data: Dataset, k: int, now: tuple[float, float]) -> Plot:
    errors = _errors_by_k(data)
    counts, top = np.arange(1, len(errors) + 1), 1.3 * float(np.sqrt(np.mean(data.y**2)))
    traces = [line(part, counts, errors[:, at], *LOOKS[part]) for at, part in enumerate(LOOKS)]
    traces += [
        dots("now", [k], [now[at]], LOOKS[part][0], size=12) for at, part in enumerate(LOOKS)
    ]
    legend = [line_key(part, *look) for part, look in LOOKS.items()]
    return plot(
        "Error after Solve",
        "Training and test error against the number of bumps.",
        Axis("K, with σ narrowing as K grows", 0, len(errors) + 1),
        Axis("RMSE", -0.02 * top, top),
        traces,
        legend=[*legend, Key("●", INK, "this fit")],
    )


def _bumps(settings: Settings) -> Picture:
    data = common.dataset(settings)
    k, remark = common.capped(settings.k, data)
    network = _network(settings, data, k)
    train, test = _errors(network, data)
    handles = []
    if k == HAND_BUMPS:
        peaks = np.column_stack([network.units.centers, network.weights]).tolist()
        handles = [Handle("bump", j, at, f"Bump {j + 1}", str(j + 1)) for j, at in enumerate(peaks)]
    by_hand = k == HAND_BUMPS and not settings.solved
    title = "Drag the three peaks" if by_hand else f"{counted(k, 'bump')}, solved"
    fit = curves.fit_plot(title, data, [network], handles=handles)
    negative = int((network.weights < 0).sum())
    sentence = (
        f"The sum misses the training points by {number(train)} and unseen points by "
        f"{number(test)} (RMSE). Negative weights: {negative} of {k}."
    )
    if by_hand:
        sentence += " Get as close as you can, then press Solve."
    elif k == len(data.y) and train < 1e-6:
        sentence += " With K = N the curve passes through every training point, noise and all."
    elif k == data.distinct:
        sentence += " There is now a bump for every distinct input, so the curve chases the noise."
    panels: dict[str, Plot | Table] = {"fit": fit, "errors": _error_plot(data, k, (train, test))}
    scene = Scene(panels, ["fit errors"], sentence + remark, columns="2fr 1fr")
    best = float(_errors_by_k(data)[:, 1].min())
    return Picture.of(scene, train=train, test=test, best=best, most=data.distinct)


def react(settings: Settings, event: Event) -> Changes:
    """A dragged handle."""
    x = round(float(event.points[0, 0]), 2)
    if event.name != "bump":
        return {event.name: round(abs(x - settings.center), 2) if event.name == "width" else x}
    network = _network(settings, common.dataset(settings), HAND_BUMPS)
    peaks = np.column_stack([network.units.centers, network.weights])
    return {"bumps": moved(peaks, event.index, event.points[0]), "solved": False}


CHALLENGES = (
    Challenge(
        "The input lies two σ from the center. How strongly does the unit answer?",
        ("About half", "About a seventh", "Not at all"),
        {"center": 0.4, "width": 0.15, "x": 0.7},
        lambda facts: int(np.argmin(np.abs(np.array([1 / 2, 1 / 7, 0]) - facts["phi"]))),
        "φ = exp(−2) = {phi:.3f}. A unit fades fast, but never quite to zero.",
    ),
    Challenge(
        "You give scikit-learn `gamma=0.1`, hoping for our σ = 0.1. What bump do you get?",
        ("The same one", "A much wider one", "A much narrower one"),
        {"center": 0.4, "width": 0.1, "x": 0.7},
        lambda facts: int(np.sign(round(facts["pasted"] - facts["phi"], 2))),
        "At this input our unit answers {phi:.3f} and that one {pasted:.3f}. "
        "“The width” does not mean one thing everywhere.",
    ),
    Challenge(
        "Thirty bumps fit thirty noisy points. How do they do on unseen points?",
        ("Better than any smaller K", "Worse than a smaller K"),
        {"view": "sum", "k": 30},
        lambda facts: int(facts["test"] > facts["best"]),
        "The training error is {train:.3f}, but the test error is {test:.3f}, where the best K "
        "gets {best:.3f}. The curve has learned the noise.",
    ),
)
LAB = Lab(
    FORM,
    lambda settings: _one_unit(settings) if settings.view == "one" else _bumps(settings),
    react,
    challenges=CHALLENGES,
)
