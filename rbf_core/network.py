"""A radial basis function network, and the record of one being trained."""

from dataclasses import dataclass, replace

import numpy as np

from rbf_core.arrays import Floats, Ints
from rbf_core.bases import Basis, respond
from rbf_core.fast.blocks import row_blocks
from rbf_core.fast.distances import activations, scaled_squares


def weighted_sum(G: Floats, weights: Floats, bias: Floats) -> Floats:
    """score_k = Σ_j w_jk φ_j + b_k: each unit's answer times its weight, plus the bias."""
    return G @ weights + bias


def softmax(scores: Floats) -> Floats:
    """o_k = exp(score_k) / Σ exp(score): positive shares that add up to 1."""
    shares = np.exp(scores - scores.max(axis=-1, keepdims=True))  # same ratios, no overflow
    return shares / shares.sum(axis=-1, keepdims=True)


def encode_classes(labels: Ints, n_classes: int, for_softmax: bool) -> Floats:
    """Targets T: a 0/1 column per class, or only one for two classes and linear outputs."""
    one_hot = np.eye(n_classes)[labels]
    return one_hot[:, 1:].copy() if n_classes == 2 and not for_softmax else one_hot


def class_scores(scores: Floats) -> Floats:
    """A column per class, of which the largest wins. A lone output competes with 0.5."""
    if scores.shape[-1] > 1:
        return scores
    return np.concatenate([np.full_like(scores, 0.5), scores], axis=-1)


def decode_classes(scores: Floats) -> Ints:
    """The class that scores, outputs or targets stand for."""
    return class_scores(scores).argmax(axis=-1)


@dataclass(frozen=True)
class Units:
    """The hidden layer."""

    centers: Floats  # (K, D)
    sigma: float | Floats  # one number, one per feature (D,), or one per unit (K, 1)
    basis: Basis = "gaussian"
    normalized: bool = False
    counts: Floats | None = None  # (K,) how many times each normalized unit counts, if not once

    def __len__(self) -> int:
        return len(self.centers)

    def __call__(self, X: Floats) -> Floats:
        """G[i, j] = φ_j(x_i), as (N, K)."""
        G = activations(X, self.centers, self.sigma, self.basis, self.normalized)
        return G if self.counts is None else G * self.counts / (G @ self.counts)[:, None]

    def first(self, count: int) -> "Units":
        """Only the first `count` units."""
        sigma = np.asarray(self.sigma)[:count] if self.own_widths else self.sigma
        counts = None if self.counts is None else self.counts[:count]
        return replace(self, centers=self.centers[:count], sigma=sigma, counts=counts)

    @property
    def own_widths(self) -> bool:
        """Whether each unit has a σ of its own."""
        return np.ndim(self.sigma) == 2

    @property
    def local(self) -> bool:
        """Whether the units fall silent a few σ away from their centers."""
        return self.basis == "gaussian" and not self.normalized

    def reach(self, X: Floats) -> Floats:
        """How many σ each row lies from its nearest center; at most 1 is inside a circle."""
        return np.sqrt(scaled_squares(X, self.centers, self.sigma).min(axis=1))

    def strongest(self, X: Floats) -> Floats:
        """The largest Gaussian φ that each row gets from any unit."""
        return respond(self.reach(X) ** 2)[0]


@dataclass(frozen=True)
class Network:
    """score_k(x) = Σ_j w_jk φ_j(x) + b_k, passed through softmax or left linear."""

    units: Units
    weights: Floats  # (K, C)
    bias: Floats  # (C,)
    softmax: bool = False

    def scores(self, X: Floats) -> Floats:
        """The weighted sums, as (N, C)."""
        blocks = (self.units(X[rows]) for rows in row_blocks(len(X), len(self.units)))
        return np.vstack([weighted_sum(G, self.weights, self.bias) for G in blocks])

    def outputs(self, X: Floats) -> Floats:
        """The scores, after softmax if the network has one."""
        return softmax(self.scores(X)) if self.softmax else self.scores(X)

    def classify(self, X: Floats) -> Ints:
        """The number of the winning class for each row."""
        return decode_classes(self.scores(X))


@dataclass(frozen=True)
class History:
    """Snapshots of a network while it learned. `history[-1]` is the trained network."""

    steps: Ints  # (F,) the epoch of each snapshot, or its number of units
    units: tuple[Units, ...]  # one for all snapshots, or one each if the units changed
    weights: Floats  # (F, K, C)
    bias: Floats  # (F, C)
    softmax: bool = False
    diverged_at: int | None = None  # the epoch in which the weights blew up and training stopped
    alpha: float = 0.0  # the ridge that was used

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, index: int) -> Network:
        units = self.units[index if len(self.units) > 1 else 0]
        return Network(units, self.weights[index, : len(units)], self.bias[index], self.softmax)

    def select(self, indices: Ints) -> "History":
        """Only some of the snapshots."""
        units = self.units if len(self.units) == 1 else tuple(self.units[i] for i in indices)
        steps, weights, bias = self.steps[indices], self.weights[indices], self.bias[indices]
        return replace(self, steps=steps, units=units, weights=weights, bias=bias)

    def scores(self, X: Floats) -> Floats:
        """The scores of every snapshot, as (F, N, C)."""
        if len(self.units) > 1 or len(self) == 1:
            return np.array([self[index].scores(X) for index in range(len(self))])
        # Classes lie outermost in memory, where sums and maxima over them are fast.
        by_class = self.weights.transpose(2, 0, 1) @ self.units[0](X).T + self.bias.T[:, :, None]
        return by_class.transpose(1, 2, 0)

    def outputs(self, X: Floats) -> Floats:
        """The outputs of every snapshot, as (F, N, C)."""
        return softmax(self.scores(X)) if self.softmax else self.scores(X)
