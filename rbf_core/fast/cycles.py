"""Online SGD on the squared error, for any number of epochs at about the cost of one.

The rows keep one order, and each update is linear in the weights. So an epoch is a map
W → AW + c, and 200 epochs are its 200th power. Leading axes hold separate networks.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from rbf_core.arrays import Floats

BLOCK = 12  # rows whose updates are worked out together


def _blocks(G: Floats, T: Floats, rate: float) -> Iterator[tuple[Floats, Floats, Floats]]:
    """Some rows, their targets, and how each row's update moves the outputs of the later ones."""
    for start in range(0, G.shape[-2], BLOCK):
        rows, targets = G[..., start : start + BLOCK, :], T[..., start : start + BLOCK, :]
        yield rows, targets, np.tril(rate * rows @ rows.mT, -1) + np.eye(rows.shape[-2])


def epoch_map(G: Floats, T: Floats, rate: float) -> tuple[Floats, Floats]:
    """A (..., K, K) and c (..., K, C) of one pass of W += η g (t − gW) over the rows g of G."""
    A, c = np.eye(G.shape[-1]), np.zeros((G.shape[-1], T.shape[-1]))
    for rows, targets, earlier in _blocks(G, T, rate):
        # A row meets the weights as the block's earlier rows left them: a triangular system.
        steps = np.linalg.solve(earlier.mT, rate * rows).mT
        A, c = A - steps @ (rows @ A), c + steps @ (targets - rows @ c)
    return A, c


def one_epoch(G: Floats, T: Floats, W: Floats, rate: float) -> tuple[Floats, Floats]:
    """One network's weights after a pass, and the output that each row had when its turn came."""
    met = []
    with np.errstate(over="ignore", invalid="ignore"):
        for rows, targets, earlier in _blocks(G, T, rate):
            misses = targets - rows @ W
            for row in range(1, len(rows)):
                misses[row] -= earlier[row, :row] @ misses[:row]
            W = W + rate * rows.T @ misses
            met.append(targets - misses)
    return W, np.vstack(met)


def descend(G: Floats, T: Floats, W: Floats, rate: float, epochs: int) -> Floats:
    """The weights (..., K, C) after training from W. Where that diverges they may be NaN."""
    with np.errstate(over="ignore", invalid="ignore"):
        A, c = epoch_map(G, T, rate)
        while epochs > 1:
            if epochs % 2:
                W = A @ W + c
            A, c, epochs = A @ A, A @ c + c, epochs // 2
        return A @ W + c if epochs else W


def blown_up(W: Floats, T: Floats) -> NDArray[np.bool_]:
    """Whether each network's weights (..., K, C) have left all proportion to the targets."""
    return np.logical_not(np.abs(W).max(axis=(-1, -2)) < 1e6 * max(1.0, np.abs(T).max()))


def diverging_epoch(G: Floats, T: Floats, W: Floats, rate: float, epochs: int) -> int:
    """The first epoch that one network ends with its weights blown up, or else the last."""
    with np.errstate(over="ignore", invalid="ignore"):
        A, c = epoch_map(G, T, rate)
        for epoch in range(1, epochs):
            W = A @ W + c
            if blown_up(W, T):
                return epoch
    return epochs
