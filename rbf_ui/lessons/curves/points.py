"""The points that the settings name, and the defaults that suit their units."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import streamlit as st

from rbf_core.arrays import sample_rows
from rbf_core.data import curves
from rbf_core.data.datasets import Dataset
from rbf_core.errors import InputError
from rbf_core.sweeps import Sampler, dealt_again
from rbf_core.sweeps.samples import fewer
from rbf_ui.lessons.curves import strokes
from rbf_ui.lessons.curves.settings import MOST_POINTS, Settings


@dataclass(frozen=True)
class Source:
    """A known curve, which can be sampled for ever, or a pool of measured points."""

    sampler: Sampler
    low: float
    high: float
    curve: curves.Curve | None = None
    pool: Dataset | None = None


def sent() -> Dataset | None:
    """The two columns that this visitor sent from Your data."""
    return st.session_state.get("sent_curve") if st.runtime.exists() else None


def own_data(settings: Settings) -> Hashable:
    """What identifies the visitor's own points, when the settings name them."""
    if settings.data == "yours":
        return sent() or "nothing"
    return settings.drawing if settings.data == "drawn" else None


def _columns(seed: int) -> Dataset:
    """The visitor's columns, or a sample of a long table."""
    if (data := sent()) is None:
        raise InputError(
            "No columns have been sent here yet, and uploads never travel in links. Load a table "
            "under Your data, choose a number to predict from one input, and send it to this lab."
        )
    tests = sample_rows(len(data.y_test), MOST_POINTS, np.random.default_rng(seed))
    return replace(
        fewer(data, MOST_POINTS, seed), X_test=data.X_test[tests], y_test=data.y_test[tests]
    )


def source(settings: Settings) -> Source:
    """Where the points come from."""
    if curve := curves.CURVES.get(settings.data):
        even = settings.sampling == "even"

        @lru_cache(maxsize=64)
        def sampler(points: int | None, repeat: int) -> Dataset:
            count = points or settings.points
            return curves.sample(settings.data, count, settings.noise, even, settings.seed, repeat)

        return Source(sampler, curve.low, curve.high, curve)
    if settings.data == "drawn":
        pool, paper = strokes.as_dataset(settings.drawing), strokes.PAPER.x
        return Source(dealt_again(pool, settings.seed), paper.low, paper.high, pool=pool)
    pool = _columns(settings.seed) if settings.data == "yours" else curves.motorcycle(settings.seed)
    low, high = float(pool.X.min()), float(pool.X.max())
    return Source(dealt_again(pool, settings.seed), low, high if high > low else low + 1, pool=pool)


def dataset(settings: Settings) -> Dataset:
    """The sample on show."""
    return source(settings).sampler(settings.points, 0)


def widths_for(origin: Source) -> tuple[float, ...]:
    """Round widths, from far below the gaps between points to the whole range of x."""
    span = origin.high - origin.low
    top = int(np.floor(np.log10(span)))
    marks = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
    rungs = (float(f"{mark}e{power}") for power in range(top - 3, top + 1) for mark in marks)
    return tuple(rung for rung in rungs if span / 200 <= rung <= span)


def presets(settings: Settings) -> Settings:
    """A width and an x in the data's units, and all of its points if they are few."""
    if settings.goal and settings.centers == "greedy":  # the goal decides, not K
        settings = replace(settings, k=100)
    if settings.data == "yours" and sent() is None:
        return settings
    origin = source(settings)
    span = origin.high - origin.low
    sigma = min(widths_for(origin), key=lambda rung: abs(rung - span / 12.5))
    x = round(origin.low + 0.32 * span, 1 - int(np.floor(np.log10(span))))
    points = min(len(origin.pool.y), MOST_POINTS) if origin.pool else Settings.points
    alpha = 0.01 if settings.data == "drawn" else 0.0  # or the fit leaps where nothing is drawn yet
    return replace(settings, sigma=sigma, alpha=alpha, x=x, points=points)
