"""Networks as arrays with a slice per frame, which is the form that layers take."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from rbf_core.arrays import Floats
from rbf_core.network import History, Network, Units
from rbf_ui.charts.basics import COLORS, GRAY, looks
from rbf_ui.player.scene import NUMBER, ORDINAL, Array, Json, Tips, Track, Values

Run = Network | History | Sequence[Network]  # a still picture, or one network per frame


@dataclass(frozen=True)
class Frames:
    """Units that a frame lacks are padded with zeros, and hidden."""

    units: Sequence[Units]  # one for all frames, or one each
    weights: Floats  # (F, K, C); C is 0 for bare units
    bias: Floats  # (F, C)
    softmax: bool
    blend: bool
    classes: Sequence[str]

    @classmethod
    def of(
        cls, run: Run | Sequence[Units], blend: bool = True, classes: Sequence[str] = ()
    ) -> "Frames":
        if isinstance(run, History):
            return cls(run.units, run.weights, run.bias, run.softmax, blend, classes)
        networks = [
            it if isinstance(it, Network) else Network(it, np.zeros((len(it), 0)), np.zeros(0))
            for it in ([run] if isinstance(run, Network) else run)
        ]
        weights, bias = _padded([n.weights for n in networks]), np.array([n.bias for n in networks])
        return cls([n.units for n in networks], weights, bias, networks[0].softmax, blend, classes)

    @property
    def count(self) -> int:
        return int(self.weights.shape[1])

    @property
    def weighted(self) -> bool:
        return self.weights.size > 0

    def values(self, array: Array, blend: bool = True) -> Values:
        """A layer's property from an array with one slice, or with one per frame."""
        still = len(array) == 1 or (array[0] == array).all()
        return array[0] if still else Track(array, blend and self.blend)

    @cached_property
    def centers(self) -> Floats:
        """(1 or F, K, D)."""
        return _padded([units.centers for units in self.units], self.count)

    @cached_property
    def sigma(self) -> Floats:
        """(1 or F, 1 or K, D): per unit only where the units' widths differ."""
        widths = [np.atleast_2d(it.sigma) * np.ones(it.centers.shape[1]) for it in self.units]
        return _padded(widths, self.count if max(map(len, widths)) > 1 else 1)

    @cached_property
    def present(self) -> NDArray[np.bool_]:
        """(1 or F, K): whether a frame has the unit."""
        return np.arange(self.count) < np.array([[len(units)] for units in self.units])

    def picks(self, colors: Array | int, present: NDArray[np.bool_]) -> Values:
        """A layer's `color`, which hides what is not present."""
        return self.values(np.where(present, colors, -1).astype(np.int8), blend=False)

    @property
    def shown(self) -> Values:
        return self.picks(0, self.present)

    @cached_property
    def votes(self) -> Array:
        """(F, K): the class with the largest weight. A lone output is voted up or down."""
        if self.weights.shape[2] > 1:
            return self.weights.argmax(axis=2)
        up = self.weights[:, :, 0] > 0
        return up if self.classes else ~up  # a number's colors are blue for up, orange for down

    @cached_property
    def leads(self) -> Floats:
        """(F, K): how far a unit's largest weight lies above its next, or a lone one from 0."""
        if self.weights.shape[2] < 2:
            return np.abs(self.weights).sum(axis=2)
        if self.weights.shape[2] == 2:
            return np.abs(self.weights[:, :, 0] - self.weights[:, :, 1])
        ordered = np.sort(self.weights, axis=2)
        return ordered[:, :, -1] - ordered[:, :, -2]

    def heaviest(self, sizes: Floats) -> Floats:
        """(1 or F, 1): what gets the thickest line. In one training run, lines can so grow."""
        largest = np.abs(sizes).reshape(len(sizes), -1).max(axis=1, keepdims=True, initial=1)
        return largest.max(keepdims=True) if self.blend else largest

    @property
    def strength(self) -> Floats:
        """(F, K): the leads, from 0 to 1."""
        return self.leads / self.heaviest(self.leads)

    @property
    def colors(self) -> Sequence[str]:
        """One for each way to vote."""
        return looks(COLORS, self.classes)[: max(2, self.weights.shape[2])]

    @cached_property
    def pen(self) -> Json:
        """The color of each unit's vote, as a layer's options. Gray is no vote to speak of."""
        if not self.weighted:
            return {"color": self.shown}
        colors = [*self.colors, GRAY]
        votes = np.where(self.strength > 0.02, self.votes, len(colors) - 1)
        return {"colors": colors, "color": self.picks(votes, self.present)}

    @property
    def outputs(self) -> list[str]:
        """A name for each column of the weights. A lone output scores the second class."""
        count = self.weights.shape[2]
        if self.classes:
            return list(self.classes[-count:])
        return [f"output {k + 1}" for k in range(count)] if count > 1 else ["the output"]

    @cached_property
    def tips(self) -> Tips:
        """Each unit's number and weights."""
        if not self.weighted:
            place = ", ".join([NUMBER] * self.centers.shape[2])
            return Tips([f"Unit {ORDINAL} at ({place})"], self.values(self.centers))
        lines = [f"Unit {ORDINAL}", *(f"weight to {name}: {NUMBER}" for name in self.outputs)]
        return Tips(["\n".join(lines)], self.values(self.weights))


def _padded(arrays: Sequence[Floats], rows: int = 0) -> Floats:
    padded = np.zeros((len(arrays), max(rows, *map(len, arrays)), arrays[0].shape[1]))
    for place, array in zip(padded, arrays, strict=True):
        place[: len(array)] = array
    return padded
