"""The parts of a fitted curve's picture. Each takes one network, or one for each frame."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.bases import respond
from rbf_core.data.datasets import Dataset
from rbf_core.network import Network
from rbf_ui.charts.basics import BLUE, ORANGE, RED, VIOLET, Axis, around
from rbf_ui.charts.frames import Frames
from rbf_ui.player.scene import Array, Layer, Lines, Marks, Track, Values

LINE_POINTS, BUMP_POINTS = 313, 41
MOST_BUMP_VALUES = 200_000  # more than this would not travel quickly, nor be readable


@dataclass(frozen=True)
class Window:
    """The stretch of both axes that is on show."""

    x: Axis
    y: Axis

    @classmethod
    def around(cls, samples: Sequence[Dataset]) -> "Window":
        """Room for all the points, and for a curve that overshoots them a little."""
        x = np.concatenate([part[:, 0] for data in samples for part in (data.X, data.X_test)])
        y = np.concatenate([part for data in samples for part in (data.y, data.y_test)])
        across, up = samples[0].axes
        return cls(around(across, x, margin=0.02), around(up, y, margin=0.2))

    def across(self, count: int = LINE_POINTS) -> Floats:
        return np.linspace(self.x.low, self.x.high, count)

    def heights(self, frames: Floats, reach: float = 1e4) -> Values:
        """A slice per frame. A canvas cannot draw what lies more than `reach` plots away."""
        far = reach * (self.y.high - self.y.low)
        return per_frame(np.clip(frames, self.y.low - far, self.y.high + far))


def per_frame(frames: Array) -> Values:
    """A layer's property that jumps from frame to frame, or stands still if they all agree."""
    return frames[0] if (frames == frames[0]).all() else Track(frames, blend=False)


def stacked(rows: Sequence[Floats]) -> Floats:
    """Rows of unequal length as one array. A short one repeats its last value."""
    longest = max(map(len, rows))
    return np.array([row[np.minimum(np.arange(longest), len(row) - 1)] for row in rows])


def sums(networks: Sequence[Network], window: Window, width: float = 3.5) -> Lines:
    """The network's output. The line visits the centers, or it could miss a narrow bump."""
    x = np.union1d(window.across(), networks[-1].units.centers)
    heights = np.array([network.scores(x[:, None])[:, 0] for network in networks])
    return Lines(x, window.heights(heights), width, colors=[VIOLET])


def _bumps(network: Network, window: Window, points: int) -> tuple[Floats, Floats]:
    """x and w·φ(x) as (K, points), each over the stretch where its bump is not flat."""
    units, weights = network.units, network.weights
    if units.normalized:  # a unit's share depends on all the others
        x = window.across(points)
        return np.tile(x, (len(units), 1)), weights * units(x[:, None]).T
    in_pixels = 500 * np.abs(weights) / (window.y.high - window.y.low)
    reach = np.sqrt(2 * np.log(np.maximum(in_pixels, 100))) if units.local else np.inf
    sides = units.sigma * reach * np.array([-1, 1])
    ends = np.clip(units.centers + sides, window.x.low, window.x.high)
    x = np.linspace(ends[:, 0], ends[:, 1], points, axis=1)
    return x, weights * respond(((x - units.centers) / units.sigma) ** 2, units.basis)[0]


def bumps(networks: Sequence[Network], window: Window) -> list[Layer]:
    """Each unit times its weight: blue above 0, dashed orange below. None if there are too many."""
    frames = Frames.of(networks, blend=False)
    points = BUMP_POINTS * (3 if len(networks) == 1 or networks[0].units.normalized else 1)
    if len(networks) * frames.count * points > MOST_BUMP_VALUES:
        return []
    x, y = np.zeros((2, len(networks), frames.count, points))
    for frame, network in enumerate(networks):
        count = len(network.units)
        x[frame, :count], y[frame, :count] = _bumps(network, window, points)
    across, up = per_frame(x), window.heights(y, reach=20)  # long dashed lines are slow
    positive = frames.weights[:, :, 0] >= 0
    return [
        Lines(
            across,
            up,
            2 if frames.count <= 5 else 1.3,
            colors=[color],
            color=frames.picks(0, frames.present & shown),
            opacity=1 if frames.count <= 5 else 0.65,
            dashed=color == ORANGE,
            items=np.arange(frames.count),
            tips=frames.tips,
        )
        for shown, color in ((positive, BLUE), (~positive, ORANGE))
    ]


def stems(x: Floats, start: Floats, end: Floats, color: str = RED) -> Lines:
    """An upright line at each x (frames, points), from one height to another."""
    ends = np.stack(np.broadcast_arrays(start, end), axis=-1)
    return Lines(per_frame(np.stack([x, x], axis=-1)), per_frame(ends), 1.5, colors=[color])


def misses(samples: Sequence[Dataset], networks: Sequence[Network]) -> Lines:
    """A line from each training point to the curve."""
    fitted = [network.scores(data.X)[:, 0] for data, network in zip(samples, networks, strict=True)]
    x, y = stacked([data.X[:, 0] for data in samples]), stacked([data.y for data in samples])
    return stems(x, y, stacked(fitted))


def training_points(samples: Sequence[Dataset]) -> Marks:
    """Points that differ from frame to frame."""
    x, y = stacked([data.X[:, 0] for data in samples]), stacked([data.y for data in samples])
    return Marks(per_frame(x), per_frame(y), 7)
