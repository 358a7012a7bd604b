"""What goes into the receptive fields' picture, and what comes out."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from rbf_core.arrays import Floats
from rbf_ui.controls import common
from rbf_ui.controls.fields import Places, Points
from rbf_ui.course.lab import Figure
from rbf_ui.text import percent


@dataclass(frozen=True)
class Settings:
    data: Annotated[str, common.data_field(common.PLANE_SETS)] = "moons"
    k: Annotated[int, common.k_field(28)] = 12
    sigma: Annotated[float, common.sigma_field()] = 0.15
    inputs: Annotated[Places, Points("Inputs")] = ((0.26, 0.72), (0.32, 0.77), (0.82, 0.25))
    noise: Annotated[float, common.NOISE] = 0.2
    seed: Annotated[int, common.SEED] = 0


@dataclass(frozen=True)
class Figures:
    covered: Annotated[float, Figure("Points covered", percent)]
    a_x: Annotated[float, Figure("A's first coordinate")]
    a_y: Annotated[float, Figure("A's second coordinate")]
    nearest: Annotated[int, Figure("The unit nearest to A")]
    center_x: Annotated[float, Figure("Its center's first coordinate")]
    center_y: Annotated[float, Figure("Its center's second coordinate")]
    distance: Annotated[float, Figure("Its distance from A")]
    squared_distance: Annotated[float, Figure("That distance, squared")]
    strongest: Annotated[float, Figure("Its activation for A")]
    alike_ab: Annotated[float | None, Figure("Likeness of A and B")]
    alike_ac: Annotated[float | None, Figure("Likeness of A and C")]
    all_heard: Annotated[bool, Figure("A unit fires for every input")]


def inputs_of(settings: Settings) -> Floats:
    """One to three inputs, however many the link lists."""
    return np.array(settings.inputs[:3] or Settings.inputs)
