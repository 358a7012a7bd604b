"""How each unit answers over its inputs, as one layer with a shape per unit."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from rbf_core.arrays import Floats
from rbf_core.bases import Basis
from rbf_core.network import Units
from rbf_ui.charts.basics import VIOLET
from rbf_ui.charts.frames import Frames
from rbf_ui.player.scene import Box, Glows, Json, Lines, Stamps, Track, Values

GAUSSIAN_REACH = 3.5  # in σ; past it a Gaussian is too faint to see
MOST_KEY_FRAMES = 5  # of units that move and must travel as pictures
MOST_PIXELS = 30_000
CURVE_POINTS = 33


def _bytes(phi: Floats) -> NDArray[np.uint8]:
    """Opacities. Some bases pass 1 or dip below 0, so they are measured against their largest."""
    return (255 * np.abs(phi) / max(float(np.abs(phi).max()), 1e-12)).astype(np.uint8)


def _profile(basis: Basis, reach: float) -> NDArray[np.uint8]:
    lone = Units(np.zeros((1, 1)), 1.0, basis)
    return _bytes(lone(np.linspace(0, reach, 64)[:, None])[:, 0])


GAUSSIAN = _profile("gaussian", GAUSSIAN_REACH)


def responses(frames: Frames, box: Box, revealed: bool = False) -> Glows | Stamps:
    """φ over the plane. When `revealed`, it shows for the lit unit, as deep as its vote."""
    pen: Json = frames.pen if frames.weighted else {"colors": [VIOLET], "color": frames.shown}
    if revealed:
        depth = 0.3 + 0.55 * np.round(16 * frames.strength) / 16
        strength = frames.values(depth, blend=False) if frames.weighted else 0.6
        pen = pen | {"reveal": True, "items": np.arange(frames.count), "strength": strength}
    if frames.units[0].normalized:  # these depend on their neighbors, and are not round
        return Stamps(_pictures(frames, box), box, **pen)
    first = frames.units[0]
    reach, profile = GAUSSIAN_REACH, GAUSSIAN
    if not first.local:
        reach = 1.5 * (box[1] - box[0]) / float(np.min(first.sigma))
        profile = _profile(first.basis, reach)
    x, y = (frames.values(np.round(frames.centers[..., axis] * 1024) / 1024) for axis in (0, 1))
    rx, ry = (frames.values(reach * frames.sigma[..., axis]) for axis in (0, 1))
    return Glows(x, y, rx, ry, profile, **pen)


def _key_frames(frames: Frames) -> list[int]:
    """Frames that may be blended need only a few keys."""
    count = len(frames.units)
    keys = min(count, MOST_KEY_FRAMES) if frames.blend else count
    return [round(at) for at in np.linspace(0, count - 1, keys)]


def _answers(frames: Frames, keys: list[int], X: Floats) -> Floats:
    """φ as (keys, K, points)."""
    answers = np.zeros((len(keys), frames.count, len(X)))
    for answer, key in zip(answers, keys, strict=True):
        answer[: len(frames.units[key])] = frames.units[key](X).T
    return answers


def _pictures(frames: Frames, box: Box) -> Values:
    keys = _key_frames(frames)
    size = int(np.clip(np.sqrt(MOST_PIXELS / (len(keys) * frames.count)), 8, 32))
    grid = np.meshgrid(np.linspace(*box[:2], size), np.linspace(*box[2:], size))
    answers = _answers(frames, keys, np.stack(grid, axis=-1).reshape(-1, 2))
    pictures = _bytes(answers).reshape(len(keys), -1, size, size) & 0xF8
    return Track(pictures, frames.blend, keys) if len(keys) > 1 else pictures[0]


def curves(frames: Frames, low: float, high: float) -> Lines:
    """φ along a lone input, in bytes: 0 to 255 across and up."""
    keys = _key_frames(frames)
    across = np.linspace(0, 255, CURVE_POINTS)
    X = low + (high - low) * across[:, None] / 255
    # A bump that is narrower than the samples would fall between them.
    least = 0.7 * (high - low) / CURVE_POINTS
    wide = [replace(units, sigma=np.maximum(units.sigma, least)) for units in frames.units]
    heights = _bytes(_answers(replace(frames, units=wide), keys, X))
    y = Track(heights, frames.blend, keys) if len(keys) > 1 else heights[0]
    return Lines(across, y, 2, **frames.pen)
