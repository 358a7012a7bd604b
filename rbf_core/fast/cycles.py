"""Online SGD on the squared error, for any number of epochs at about the cost of one.

The rows keep one order, and each update is linear in the weights. So an epoch is a map
W → AW + c, and 200 epochs are its 200th power. Leading axes hold separate networks.
"""

import numpy as np
from numpy.typing import NDArray

from rbf_core.arrays import Floats

BLOCK = 12  # rows whose updates are worked out together


def epoch_map(G: Floats, T: Floats, rate: float) -> tuple[Floats, Floats]:
    """A (..., K, K) and c (..., K, C) of one pass of W += η g (t − gW) over the rows g of G."""
    A, c = np.eye(G.shape[-1]), np.zeros((G.shape[-1], T.shape[-1]))
    for start in range(0, G.shape[-2], BLOCK):
        rows, targets = G[..., start : start + BLOCK, :], T[..., start : start + BLOCK, :]
        # A row meets the weights as the block's earlier rows left them: a triangular system.
        earlier = np.triu(rate * rows @ rows.swapaxes(-1, -2), 1) + np.eye(rows.shape[-2])
        steps = np.linalg.solve(earlier, rate * rows).swapaxes(-1, -2)
        A, c = A - steps @ (rows @ A), c + steps @ (targets - rows @ c)
    return A, c


def descend(G: Floats, T: Floats, W: Floats, rate: float, epochs: int) -> Floats:
    """The weights (..., K, C) after training from W. Where that diverges they may be NaN."""
    with np.errstate(over="ignore", invalid="ignore"):
        A, c = epoch_map(G, T, rate)
        while epochs > 1:
            if epochs % 2:
                W = A @ W + c
            A, c, epochs = A @ A, A @ c + c, epochs // 2
        return A @ W + c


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
