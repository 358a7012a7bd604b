"""Lesson 3: k-means, step by step, down to the heuristic width."""

from functools import lru_cache

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.centers import KMeansRun, kmeans, random_centers
from rbf_core.data.datasets import Dataset
from rbf_core.fast.grid import cell_borders
from rbf_core.units import farthest_pair, heuristic_sigma
from rbf_ui import common
from rbf_ui.challenges import Challenge
from rbf_ui.charts import learning, maps
from rbf_ui.charts.basics import GRAY, VIOLET, Axis, level, line, line_key
from rbf_ui.fields import Number, Points, moved
from rbf_ui.lab import Lab, Picture
from rbf_ui.player.mount import Event
from rbf_ui.player.scene import (
    BESIDE_MAP,
    Handle,
    Key,
    Layer,
    Lines,
    Marks,
    Rings,
    Scene,
    Timeline,
    Track,
)
from rbf_ui.settings import Changes, Form, Settings
from rbf_ui.text import counted, number

CLUSTER_COLORS = (*maps.COLORS, "#56b4e9", "#a3a30b", "#a1693c", "#4fbfb0", "#e0559b")
RESTARTS = 12

FORM = Form(
    "kmeans",
    common.data_field("blobs5", common.PLANE_SETS),
    common.k_field(5, 20, follows=()),
    common.NOISE,
    common.SEED,
    Number("restart", "Random start", 0, low=0, high=99_999),
    Points("start", "Starting centers", (), follows=("data", "k", "seed", "restart")),
)


def _start(settings: Settings, data: Dataset) -> Floats:
    """The centers that were placed by hand, and random data points for the rest."""
    k = common.capped(settings.k, data)[0]
    start = random_centers(data.X, k, np.random.default_rng([settings.seed, 3, settings.restart]))
    placed = np.array(settings.start[:k]).reshape(-1, 2)
    start[: len(placed)] = placed
    return start


@lru_cache(maxsize=128)
def _best_inertia(data: Dataset, k: int) -> float:
    rng = np.random.default_rng(1)
    runs = (kmeans(data.X, random_centers(data.X, k, rng)) for _ in range(RESTARTS))
    return min(float(run.inertia(data.X)[-1]) for run in runs)


def _layers(X: Floats, run: KMeansRun, sigma: float) -> list[Layer]:
    """Frame 0 is the start, odd frames assign, even ones move, and the last one adds σ."""
    rounds, k = run.centers.shape[:2]
    frames = np.arange(2 * rounds + 1)
    reached = np.minimum(frames // 2, rounds - 1)
    centers, ending = run.centers[reached], np.where(frames == frames[-1], 0.0, -1.0)
    x, y = Track(centers[:, :, 0]), Track(centers[:, :, 1])
    trails = run.centers[np.minimum(np.arange(rounds), reached[:, None])].transpose(3, 0, 2, 1)

    assigned = [0, *range(2, len(frames), 2)]  # an assignment holds until the move is over
    cells = np.full((rounds + 1, 3 * k, 2, 2), -1.0)
    for index, at in enumerate(run.centers, 1):
        borders = cell_borders(at)[: 3 * k]
        cells[index, : len(borders)] = borders
    colors = np.vstack([np.zeros(len(X)), 1 + run.labels % len(CLUSTER_COLORS)]).astype(np.uint8)
    cell_x, cell_y, color = (
        Track(a, False, assigned) for a in (cells[..., 0], cells[..., 1], colors)
    )

    first, second, _ = farthest_pair(run.centers[-1])
    span, radius = run.centers[-1][[first, second]].T, Track((ending + 1) * sigma)
    return [
        Lines(cell_x, cell_y, 1.2, colors=[GRAY]),
        Marks(X[:, 0], X[:, 1], colors=(GRAY, *CLUSTER_COLORS), color=color),
        Lines(Track(trails[0]), Track(trails[1]), 2, opacity=0.7),
        Lines(span[0], span[1], 3, colors=[VIOLET], color=Track(ending, False), dashed=True),
        Rings(x, y, radius, radius, 1.5, color=Track(ending, False), opacity=0.7),
        Marks(x, y, 14, cross=True),
    ]


def _story(
    run: KMeansRun, inertia: Floats, sigma: float, best: float
) -> tuple[list[str], list[str]]:
    """A label and a sentence for each frame."""
    k, d = run.centers.shape[1], farthest_pair(run.centers[-1])[2]
    labels, sentences = ["Start"], [f"k-means starts from {counted(k, 'center')}."]
    changed = [run.labels.shape[1], *(np.diff(run.labels, axis=0) != 0).sum(axis=1).tolist()]
    for step, value in enumerate(inertia.tolist()):
        lap, moving = divmod(step, 2)
        labels.append(f"Round {lap + 1}: {'move' if moving else 'assign'}")
        if moving:
            what = "Move: each center goes to the mean of its points."
        elif changed[lap]:
            what = f"Assign: {counted(changed[lap], 'point')} found a new nearest center."
        else:
            what = "Assign: no point changes its center, so k-means stops."
        sentences.append(f"{what} The inertia is {number(value)}.")
    width = (
        f"The farthest centers are d = {d:.3f} apart, so σ = d/√(2·{k}) = {sigma:.3f}."
        if d > 0
        else f"One center has d = 0, so σ falls back on the data's spread, {sigma:.3f}."
    )
    if inertia[-1] > 1.15 * best:
        verdict = (
            f"This is a bad optimum: inertia {number(inertia[-1])}, where another start "
            f"reaches {number(best)}."
        )
    else:
        verdict = (
            f"The inertia is {number(inertia[-1])}; the best of {RESTARTS} other starts is "
            f"{number(best)}."
        )
    return [*labels, "Done: d and σ"], [*sentences, f"{width} {verdict}"]


def draw(settings: Settings) -> Picture:
    """The centers' journey beside the falling inertia."""
    data = common.dataset(settings)
    start = _start(settings, data)
    run = kmeans(data.X, start)
    inertia, best = run.inertia(data.X), _best_inertia(data, len(start))
    sigma = heuristic_sigma(run.centers[-1], data.X)
    labels, sentences = _story(run, inertia, sigma, best)
    clusters = maps.plane(
        labels,
        "Points colored by their nearest center, the borders between centers, and their trails.",
        [],
        data.axes,
        legend=[
            Key("○", VIOLET, "start"),
            maps.CENTER_KEY,
            line_key("d", VIOLET, "dash"),
            maps.CIRCLE_KEY,
        ],
        over=_layers(data.X, run, sigma),
        handles=[
            Handle("start", j, (x, y), f"Start of center {j + 1}")
            for j, (x, y) in enumerate(start.tolist())
        ],
        pointer="click",
        pointer_hint="Click to move the nearest starting center here.",
    )
    steps = np.arange(1, len(inertia) + 1)
    x = learning.step_axis([0, len(inertia)], "step (assign, move, assign, …)")
    falling = learning.growing(
        "Inertia: the sum of squared distances to the centers",
        "The inertia falls or stays level with every step.",
        x,
        Axis("inertia", 0, 1.08 * max(float(inertia[0]), best) or 1),
        [line("this run", steps, inertia)],
        [0, *steps, steps[-1]],
        over=[level(best, x, colors=[GRAY])],
        keys=[line_key(f"best of {RESTARTS} other starts", GRAY, "dash")],
    )
    remark = common.capped(settings.k, data)[1]
    timeline = Timeline(labels, repr(settings.identity()), seconds=0.7 * len(labels), glide=True)
    scene = Scene(
        {"map": clusters, "inertia": falling},
        ["map inertia"],
        [s + remark for s in sentences],
        timeline,
        BESIDE_MAP,
    )
    rises = int((np.diff(inertia) > 1e-12).sum())
    return Picture.of(
        scene, inertia=inertia[-1], best=best, sigma=sigma, rises=rises, steps=len(inertia)
    )


def react(settings: Settings, event: Event) -> Changes:
    """A starting center was dragged, or the nearest one is called to a click."""
    start, to = _start(settings, common.dataset(settings)), event.points[0]
    index = event.index if event.name == "start" else np.linalg.norm(start - to, axis=1).argmin()
    return {"start": moved(start, int(index), to)}


CHALLENGES = (
    Challenge(
        "Five blobs and five centers, but two start in the top one. Does each blob end up "
        "with one?",
        ("Yes, they spread out", "No, k-means gets stuck"),
        {"start": ((0.42, 0.8), (0.58, 0.85), (0.85, 0.65), (0.15, 0.57), (0.57, 0.24))},
        lambda facts: int(facts["inertia"] > 1.15 * facts["best"]),
        "It stops at an inertia of {inertia:.2f}, where another start reaches {best:.2f}.",
    ),
    Challenge(
        "Twelve centers sort out a spiral. Can a step ever raise the inertia?",
        ("Yes, now and then", "No, never"),
        {"data": "spiral", "k": 12},
        lambda facts: int(facts["rises"] == 0),
        "It rose in {rises} of {steps} steps. Assigning and moving each can only lower it, which "
        "is why k-means always stops.",
    ),
    Challenge(
        "With K = 5 the heuristic σ is about 0.2. What is it with K = 20?",
        ("About the same", "About half", "About a quarter"),
        {"k": 20},
        lambda facts: int(np.clip(round(np.log2(0.2 / facts["sigma"])), 0, 2)),
        "σ = {sigma:.3f}. The span d grows only a little, and √(2K) doubles.",
    ),
)
LAB = Lab(FORM, draw, react, challenges=CHALLENGES)
