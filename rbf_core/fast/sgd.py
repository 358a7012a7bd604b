"""The loop of `rbf_core.sgd`, compiled, with batches, a ridge and snapshots."""

import inspect
import zlib
from contextlib import suppress

import numba
import numpy as np

from rbf_core import sgd as plain
from rbf_core.arrays import Floats, Ints
from rbf_core.fast.blocks import BLOCK_CELLS
from rbf_core.fast.rows import epoch_orders
from rbf_core.network import History, Units
from rbf_core.sgd import Loss

PUBLISHED, CROSS_ENTROPY, SQUARED = range(3)
LOSS_CODES = {"published": PUBLISHED, "cross_entropy": CROSS_ENTROPY, "squared": SQUARED}

_compiled = numba.njit(nogil=True, fastmath={"reassoc", "contract"}, error_model="numpy")
_inlined = numba.njit(inline="always")

# The rule itself is the textbook's. Its other steps would make new arrays for every item, so
# they are written again here as loops that work in place.
_correction = _inlined(plain.correction)


@_inlined
def _score(G: Floats, i: int, w: Floats, g: Floats, n: int) -> None:
    for k in range(w.shape[0]):
        score = 0.0
        for j in range(w.shape[1]):
            score += w[k, j] * G[i, j]
        g[n, k] = score


@_inlined
def _softmax(g: Floats, n: int) -> None:
    largest, total = -1e300, 0.0
    for k in range(g.shape[1]):
        largest = max(largest, g[n, k])
    for k in range(g.shape[1]):
        g[n, k] = np.exp(g[n, k] - largest) if g[n, k] < largest else 1.0
        total += g[n, k]
    for k in range(g.shape[1]):
        g[n, k] /= total


@_inlined
def _update(G: Floats, i: int, w: Floats, k: int, step: float) -> None:
    for j in range(w.shape[1]):
        w[k, j] -= step * G[i, j]


@_compiled
def run_epochs(
    G: Floats,
    T: Floats,
    orders: Ints,
    w: Floats,
    trail: Floats,
    eta: float,
    loss: int,
    batch: int,
    shrink: float,
) -> None:
    """Visit the items in each row of `orders`, and copy w to `trail` after each epoch.

    G's last column is the constant input of the bias, so w[k, -1] is b_k.
    """
    outputs, inputs = w.shape
    g = np.empty((batch, outputs))
    for epoch in range(len(orders)):
        for start in range(0, orders.shape[1], batch):
            size = min(batch, orders.shape[1] - start)
            for n in range(size):
                i = orders[epoch, start + n]
                _score(G, i, w, g, n)
                if loss != SQUARED:
                    _softmax(g, n)
                for k in range(outputs):
                    g[n, k] = _correction(g[n, k], T[i, k], eta, loss == PUBLISHED)
            for k in range(outputs):
                for n in range(size):
                    _update(G, orders[epoch, start + n], w, k, g[n, k] / size)
                if shrink < 1:  # ridge
                    for j in range(inputs - 1):
                        w[k, j] *= shrink
        for k in range(outputs):
            for j in range(inputs):
                trail[epoch, k, j] = w[k, j]


with suppress(RuntimeError, OSError):  # with no writable folder, each process compiles for itself
    # numba's cache only watches this file. With the rule in its name, an edited rule takes effect.
    run_epochs.py_func.__qualname__ += (
        f"_{zlib.crc32(inspect.getsource(plain.correction).encode())}"
    )
    run_epochs.enable_caching()


def _padded(inputs: int) -> int:
    """The compiled loop takes eight numbers at a time, so it is faster with idle inputs added."""
    return -(-inputs // 8) * 8


def _starting_weights(units: int, outputs: int, rng: np.random.Generator) -> Floats:
    return rng.uniform(-0.01, 0.01, (units, outputs)).T


def fit_sgd(
    units: Units,
    X: Floats,
    T: Floats,
    steps: Ints,
    rng: np.random.Generator,
    learning_rate: float,
    loss: Loss = "published",
    batch_size: int = 1,
    alpha: float = 0.0,
    fit_intercept: bool = True,
    sample_weight: Floats | None = None,
) -> History:
    """Train for `steps[-1]` epochs and keep a snapshot at each of `steps`, which start at 0."""
    rows, epochs, batch = len(X), int(steps[-1]), min(batch_size, len(X))
    w = np.zeros((T.shape[1], _padded(len(units) + 1)))
    w[:, : len(units)] = _starting_weights(len(units), T.shape[1], rng)
    T = np.array(T, dtype=float, order="C")  # one array type, so one compilation
    items = rows if sample_weight is None else sample_weight.sum()
    shrink = 1 / (1 + learning_rate * alpha / items)
    rule = (float(learning_rate), LOSS_CODES[loss], int(batch), shrink)

    def inputs(part: Floats) -> Floats:
        G = np.zeros((len(part), w.shape[1]))
        G[:, : len(units)], G[:, -1] = units(part), fit_intercept
        return G

    # G is computed once if it is small, and block by block in each epoch if not.
    G = inputs(X) if rows * len(units) <= 8 * BLOCK_CELLS else None
    X = X if G is not None else np.ascontiguousarray(X)  # or each `take` would copy all of it
    block = batch * max(1, BLOCK_CELLS // (8 * batch * len(units)))  # stays in the CPU's cache
    stride = 1 if G is None else max(1, BLOCK_CELLS // max(rows, w.size))
    limit = 1e6 * max(1.0, np.abs(T).max())
    snapshots, diverged_at = [w.copy()], None
    for done in range(0, epochs, stride):
        count = min(stride, epochs - done)
        orders = epoch_orders(rows, count, sample_weight, rng)
        trail = np.empty((count, *w.shape))
        if G is not None:
            run_epochs(G, T, orders, w, trail, *rule)
        else:
            for part in np.split(orders[0], range(block, rows, block)):
                G_part, T_part = inputs(X.take(part, axis=0)), T.take(part, axis=0)
                run_epochs(G_part, T_part, np.arange(len(part))[None], w, trail, *rule)
        sound = np.abs(trail).max(axis=(1, 2)) < limit  # NaN compares as False
        good = count if sound.all() else int(sound.argmin())
        snapshots.extend(trail[steps[(steps > done) & (steps <= done + good)] - done - 1])
        if good < count:
            diverged_at = done + good + 1
            break
    kept = np.array(snapshots).transpose(0, 2, 1)
    return History(
        steps[: len(kept)],
        (units,),
        kept[:, : len(units)],
        kept[:, -1],
        loss != "squared",
        diverged_at,
        alpha,
    )
