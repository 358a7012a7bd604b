"""One network on one sample, with the output that each point gets when it is left out."""

from dataclasses import dataclass

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.bases import respond
from rbf_core.data.datasets import Dataset
from rbf_core.fast.cycles import blown_up, descend, diverging_epoch, one_epoch
from rbf_core.fast.distances import scaled_squares
from rbf_core.fast.left_out import idle_targets, least_squares_left_out
from rbf_core.least_squares import with_bias
from rbf_core.network import Network, Units
from rbf_core.sweeps.method import Method, linear_targets


@dataclass(frozen=True)
class Fitted:
    """A network that diverged has weights of zero."""

    network: Network
    unseen: Floats  # (N, C)
    diverged_at: int = 0  # the epoch, if it did


def fit(data: Dataset, units: Units, G: Floats, method: Method) -> Fitted:
    """The output weights for these units, whose answers to the training points are G."""
    T = linear_targets(data)[0]
    if method.solver == "sgd":
        return _by_sgd(units, G, T, method)
    if method.solver == "kernel":
        z = scaled_squares(data.X, units.centers, units.sigma)
        np.fill_diagonal(z, np.inf)
        network = Network(units, T, np.zeros(T.shape[1]))
        unseen: Floats = respond(z, normalized=True)[0] @ T
    else:
        solved = least_squares_left_out(G, T, method.alpha, method.bias)
        network, unseen = Network(units, solved.weights, solved.bias), solved.unseen
    if data.classes and (method.bias or method.solver == "kernel"):
        # Leaving a point out also makes its class the rarer one, so a network that knows little
        # would get every point wrong, not half. This puts the shares of the classes back.
        unseen = unseen + (T - T.mean(axis=0)) / (len(T) - 1)
    return Fitted(network, unseen)


def _by_sgd(units: Units, G: Floats, T: Floats, method: Method) -> Fitted:
    (rows, k), outputs = G.shape, T.shape[1]
    start, order, rate = method.descent(G, outputs)
    G = with_bias(G) if method.bias else G
    G, T, unshuffle = G[order], T[order], np.argsort(order)
    # Training on each row's target alone, from zero weights, shows that row's pull on itself.
    both, W = np.hstack([T, np.eye(rows)]), np.pad(start, ((0, 0), (0, rows)))
    W, met = one_epoch(G, both, descend(G, both, W, rate, method.epochs - 1), rate)
    W, alone = np.hsplit(W, [outputs])
    if blown_up(W, T):
        epoch = diverging_epoch(G, T, start, rate, method.epochs)
        return Fitted(Network(units, np.zeros((k, outputs)), np.zeros(outputs)), 0 * T, epoch)
    # A row is as good as left out if its target is the output that it meets in the last epoch.
    idle = idle_targets(met[:, :outputs], T, met[:, outputs:].diagonal())
    unseen = G @ W + np.einsum("nk,kn->n", G, alone)[:, None] * (idle - T)
    return Fitted(Network(units, W[:k], W[k:].sum(axis=0)), unseen[unshuffle])
