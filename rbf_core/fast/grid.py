"""A network's answers over a rectangle of the plane, for drawing."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.bases import respond
from rbf_core.fast.blocks import row_blocks
from rbf_core.network import History, Network, Units


@dataclass(frozen=True)
class Grid:
    """`size` × `size` points over a square. Results are indexed [..., y, x]."""

    size: int = 64
    low: float = -0.06
    high: float = 1.06

    @cached_property
    def ticks(self) -> Floats:
        return np.linspace(self.low, self.high, self.size)

    @cached_property
    def points(self) -> Floats:
        """All the points, as (size², 2)."""
        return np.stack(np.meshgrid(self.ticks, self.ticks), axis=-1).reshape(-1, 2)

    def fold(self, values: Floats) -> Floats:
        """Turn values for `points`, (size², C), into (C, size, size)."""
        return values.T.reshape(-1, self.size, self.size)

    def _factors(self, units: Units) -> tuple[Floats, Floats]:
        """A Gaussian is a bump along x times a bump along y: 2·size exponentials, not size²."""
        gaps = (self.ticks[:, None, None] - units.centers) / units.sigma
        bumps = respond(gaps**2)[0]
        return np.ascontiguousarray(bumps[:, :, 0]), np.ascontiguousarray(bumps[:, :, 1])

    def _sums(self, units: Units, weights: Floats, bias: Floats) -> Floats:
        """Scores (..., C, size, size) from weights (..., K, C) and biases (..., C)."""
        by_output = np.swapaxes(weights, -1, -2)
        if units.local:
            along_x, along_y = self._factors(units)
            sums: Floats = (by_output[..., None, :] * along_y) @ along_x.T
        else:
            sums = self._unfactored(units, by_output).reshape(*bias.shape, self.size, self.size)
        sums += bias[..., None, None]
        return sums

    def _unfactored(self, units: Units, by_output: Floats) -> Floats:
        """Weighted sums (..., C, size²) of units that are normalized or not Gaussian."""
        sums: Floats = np.empty((*by_output.shape[:-1], self.size**2))
        left = np.arange(self.size**2)
        if units.basis == "gaussian" and units.counts is None:
            # This is a ratio of two plain networks, except so far out that their φ is cut off.
            plain, no_bias = replace(units, normalized=False), np.zeros(by_output.shape[:-1])
            totals = self._sums(plain, np.ones((len(units), 1)), np.zeros(1)).ravel()
            sums = (
                self._sums(plain, by_output.swapaxes(-1, -2), no_bias).reshape(sums.shape) / totals
            )
            left = np.flatnonzero(totals < 1e-60)
        for rows in row_blocks(len(left), len(units)):
            sums[..., left[rows]] = by_output @ units(self.points[left[rows]]).T
        return sums

    def scores(self, network: Network) -> Floats:
        """The weighted sums, as (C, size, size)."""
        return self._sums(network.units, network.weights, network.bias)

    def history_scores(self, history: History) -> Floats:
        """The weighted sums of every snapshot, as (F, C, size, size)."""
        if len(history.units) == 1:
            return self._sums(history.units[0], history.weights, history.bias)
        return np.array([self.scores(history[index]) for index in range(len(history))])

    def strongest(self, units: Units) -> Floats:
        """The largest Gaussian φ at each point, as (size, size)."""
        floored = (np.maximum(factor.T, 1e-15) for factor in self._factors(units))
        along_x, along_y = (np.ascontiguousarray(factor, np.float32) for factor in floored)
        return (along_y[:, :, None] * along_x[:, None, :]).max(axis=0)


def cell_borders(centers: Floats, far: float = 9.0) -> Floats:
    """The segments (M, 2 ends, 2) on which two centers are equally near and none is nearer."""
    first, second = np.triu_indices(len(centers), 1)
    middle = (centers[first] + centers[second]) / 2
    along = (centers[second] - centers[first])[:, ::-1] * [-1, 1]
    along /= np.maximum(np.linalg.norm(along, axis=1, keepdims=True), 1e-12)
    # The point middle + t·along is no nearer to another center while t·slope ≤ room.
    squares = ((middle[:, None] - centers) ** 2).sum(axis=2)
    room = squares - squares[np.arange(len(first)), first, None] + 1e-12
    slope = 2 * (along @ centers.T - (along * centers[first]).sum(axis=1, keepdims=True))
    flat = np.abs(slope) < 1e-9
    bound = room / np.where(flat, 1, slope)
    low = np.where(~flat & (slope < 0), bound, -far).max(axis=1, initial=-far)
    high = np.where(~flat & (slope > 0), bound, far).min(axis=1, initial=far)
    real = (low < high) & ~(flat & (room < 0)).any(axis=1)
    return (middle[:, None] + np.column_stack([low, high])[:, :, None] * along[:, None])[real]
