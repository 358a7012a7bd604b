"""The shapes that a unit can have, as functions of z = r² / σ²."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from rbf_core.arrays import Floats

Basis = Literal["gaussian", "multiquadric", "inverse_multiquadric", "thin_plate"]

FAR = 400  # past 20σ a Gaussian is zero for every purpose, and underflow is very slow
_TINY = 1e-30  # keeps z = 0 out of a logarithm or a division


class Shape(NamedTuple):
    """φ given z, and its slope dφ/dz given z and φ."""

    value: Callable[[Floats], Floats]
    slope: Callable[[Floats, Floats], Floats]


BASES: dict[Basis, Shape] = {
    "gaussian": Shape(lambda z: np.exp(-0.5 * np.clip(z, 0, FAR)), lambda z, phi: -0.5 * phi),
    "multiquadric": Shape(lambda z: np.sqrt(1 + z), lambda z, phi: 0.5 / phi),
    "inverse_multiquadric": Shape(
        lambda z: 1 / np.sqrt(1 + z), lambda z, phi: -0.5 * phi / (1 + z)
    ),
    "thin_plate": Shape(
        lambda z: 0.5 * z * np.log(z + _TINY), lambda z, phi: 0.5 + phi / (z + _TINY)
    ),
}


def respond(
    z: Floats, basis: Basis = "gaussian", normalized: bool = False
) -> tuple[Floats, Floats]:
    """The units' answers to z (N, K), and the divisor that normalized them (1 if none did)."""
    if not normalized:
        return BASES[basis].value(z), np.ones(1, z.dtype)
    if basis == "gaussian":
        z = z - z.min(axis=1, keepdims=True)  # the same ratios, without 0/0 far from the data
    phi = BASES[basis].value(z)
    total = np.maximum(np.abs(phi).sum(axis=1, keepdims=True), 1e-12)
    return phi / total, total
