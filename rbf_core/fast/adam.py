"""Train everything at once: weights, biases, centers, and one width per feature."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rbf_core.arrays import Floats, Ints
from rbf_core.bases import BASES, respond
from rbf_core.fast.distances import spread
from rbf_core.fast.rows import Rows, epoch_orders
from rbf_core.network import History, Units, softmax


class Parameters(NamedTuple):
    """What Adam trains, or the gradient with respect to it."""

    weights: Floats  # (K, C)
    bias: Floats  # (C,)
    centers: Floats  # (K, D)
    log_sigma: Floats  # (D,); a logarithm, so that widths stay positive


def gradients(p: Parameters, X: Floats, T: Floats, kind: Units, classify: bool) -> Parameters:
    """Gradients of a batch's mean loss: cross-entropy, or half the squared error."""
    # Forward, with each feature measured in its own σ. Products are written transposed, so that
    # the batch is the long run in memory and sums over a few units or classes are fast.
    per_sigma = np.exp(-p.log_sigma)
    x, c = np.multiply(X, per_sigma, order="F"), p.centers * per_sigma
    x2, c2 = x * x, c * c
    z = ((-2 * c) @ x.T).T
    z += x2.sum(axis=1)[:, None]
    z += c2.sum(axis=1)
    np.abs(z, out=z)  # rounding can take it just below 0
    hidden, total = respond(z, kind.basis, kind.normalized)
    scores = (p.weights.T @ hidden.T).T + p.bias

    # Backward, through the same steps in reverse.
    d_scores = np.subtract(softmax(scores) if classify else scores, T, order="F") / len(X)
    d_phi, phi = (p.weights @ d_scores.T).T, hidden
    if kind.normalized:
        shared = np.einsum("nk,nk->n", d_phi, hidden)[:, None]
        d_phi -= np.sign(hidden) * shared if kind.basis == "thin_plate" else shared  # φ < 0 there
        d_phi /= total
        phi = hidden * total
    d_z = d_phi * BASES[kind.basis].slope(z, phi)
    pull, per_unit = d_z.T @ x, d_z.sum(axis=0)
    return Parameters(
        weights=hidden.T @ d_scores,
        bias=d_scores.sum(axis=0),
        centers=2 * (c * per_unit[:, None] - pull) * per_sigma,
        log_sigma=-2 * (d_z.sum(axis=1) @ x2 + per_unit @ c2 - 2 * (pull * c).sum(axis=0)),
    )


def _views(flat: Floats, like: Parameters) -> Parameters:
    parts = np.split(flat, np.cumsum([part.size for part in like])[:-1])
    return Parameters(*(part.reshape(old.shape) for part, old in zip(parts, like, strict=True)))


def _batches(
    X: Floats, T: Floats, weights: Floats | None, size: int, rng: np.random.Generator
) -> Iterable[tuple[Floats, Floats]]:
    if size >= len(X) and weights is None:  # within one batch, order makes no difference
        return [(X, T)]
    parts = np.split(epoch_orders(len(X), 1, weights, rng)[0], range(size, len(X), size))
    return ((X.take(rows, axis=0), T.take(rows, axis=0)) for rows in parts)


def fit_adam(
    units: Units,
    rows: Rows,
    steps: Ints,
    rng: np.random.Generator,
    learning_rate: float,
    classify: bool,
    batch_size: int = 256,
    alpha: float = 0.0,
    fit_intercept: bool = True,
) -> History:
    """Train for `steps[-1]` epochs and keep a snapshot at each of `steps`, which start at 0."""
    X, T, decay = rows.X, rows.T, alpha / float(rows.counts.sum())
    # Adam's steps have a fixed size, so inputs and targets are brought to a size of about 1.
    varying = np.ptp(X, axis=0) > 0
    origin, unit = X.mean(axis=0), spread(X) / np.sqrt(max(varying.sum(), 1))
    level = T.mean(axis=0) if fit_intercept and not classify else np.zeros(T.shape[1])
    size = 1.0 if classify else spread(T)
    # In row order: taking a batch from an array in column order would copy all of it.
    x = ((X - origin) / unit).astype(np.float32, order="C")
    t = ((T - level) / size).astype(np.float32, order="C")

    start = Parameters(
        rng.uniform(-0.01, 0.01, (len(units), T.shape[1])),
        np.zeros(T.shape[1]),
        (units.centers - origin) / unit,
        np.full(X.shape[1], np.log(units.sigma / unit)),
    )
    theta = np.concatenate(start, axis=None).astype(np.float32)
    mean, square, pace = np.zeros_like(theta), np.zeros_like(theta), np.ones_like(theta)
    p, pace_of = _views(theta, start), _views(pace, start)
    pace_of.bias[:] = fit_intercept
    pace_of.centers[:] = varying
    pace_of.log_sigma[:] = 0.3 * varying  # every unit feels a width, so it moves with more care
    narrowest, widest = start.log_sigma - 5, start.log_sigma + 5

    updates, done, diverged_at = int(steps[-1]) * -(-len(x) // batch_size), 0, None
    kept, wanted = [theta.astype(float)], set(steps.tolist())
    with np.errstate(over="ignore", invalid="ignore"):  # divergence is reported below
        for epoch in range(1, steps[-1] + 1):
            for inputs, goals in _batches(x, t, rows.weights, batch_size, rng):
                parts = gradients(p, inputs, goals, units, classify)
                parts.weights[:] += decay * p.weights
                gradient = np.concatenate(parts, axis=None)
                rate = learning_rate * min(1, 2 * (1 - done / updates))  # settle in the last half
                done += 1
                mean += 0.1 * (gradient - mean)
                square += 0.001 * (gradient * gradient - square)
                rate *= (1 - 0.999**done) ** 0.5 / (1 - 0.9**done)
                theta -= rate * pace * mean / (np.sqrt(square) + 1e-8)
                np.clip(p.log_sigma, narrowest, widest, out=p.log_sigma)
            if not np.abs(theta).max() < 1e6:
                diverged_at = epoch
                break
            if epoch in wanted:
                kept.append(theta.astype(float))

    snapshots = [_views(flat, start) for flat in kept]
    layers = tuple(
        replace(units, centers=s.centers * unit + origin, sigma=np.exp(s.log_sigma) * unit)
        for s in snapshots
    )
    weights = np.array([s.weights for s in snapshots]) * size
    bias = np.array([s.bias for s in snapshots]) * size + level
    return History(steps[: len(kept)], layers, weights, bias, classify, diverged_at, alpha)
