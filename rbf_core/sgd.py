"""Output weights by stochastic gradient descent: a small correction after every item."""

from typing import Literal

import numpy as np

from rbf_core.arrays import Floats
from rbf_core.network import softmax, weighted_sum

Loss = Literal["published", "cross_entropy", "squared"]
Weights = tuple[Floats, Floats]  # w (K, C) and b (C,)


def correction(o: Floats, t: Floats, eta: float, published: bool) -> Floats:
    """g = η (o − t) for outputs o and targets t. The published rule multiplies by o (1 − o)."""
    g = eta * (o - t)
    return g * o * (1 - o) if published else g


def update(w: Floats, b: Floats, phi: Floats, g: Floats) -> Weights:
    """w_jk −= g_k φ_j and b_k −= g_k: the units that answered most change most."""
    return w - np.outer(phi, g), b - g


def learn_item(w: Floats, b: Floats, phi: Floats, t: Floats, eta: float, loss: Loss) -> Weights:
    """Predict one item from its activations φ, compare with its target t, and correct."""
    scores = weighted_sum(phi, w, b)
    o = scores if loss == "squared" else softmax(scores)
    g = correction(o, t, eta, published=loss == "published")
    return update(w, b, phi, g)


def epoch(
    w: Floats, b: Floats, G: Floats, T: Floats, eta: float, loss: Loss, rng: np.random.Generator
) -> Weights:
    """Learn from every item once, in a fresh random order."""
    for i in rng.permutation(len(G)):
        w, b = learn_item(w, b, G[i], T[i], eta, loss)
    return w, b
