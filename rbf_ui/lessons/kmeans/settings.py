"""What goes into a run of k-means, and what comes out."""

from dataclasses import dataclass
from typing import Annotated

from rbf_ui.controls import common
from rbf_ui.controls.fields import Number, Places, Points
from rbf_ui.course.lab import Figure

_START = Points("Starting centers", follows=("data", "k", "seed", "restart"))


@dataclass(frozen=True)
class Settings:
    data: Annotated[str, common.data_field(common.PLANE_SETS)] = "blobs5"
    k: Annotated[int, common.k_field(20)] = 5
    noise: Annotated[float, common.NOISE] = 0.2
    seed: Annotated[int, common.SEED] = 0
    restart: Annotated[int, Number("Random start", 0, 99_999)] = 0
    start: Annotated[Places, _START] = ()
    heuristic: Annotated[bool, common.HEURISTIC] = True


@dataclass(frozen=True)
class Figures:
    units: Annotated[int, Figure("Centers")]
    start_inertia: Annotated[float, Figure("Inertia at the start")]
    inertia: Annotated[float, Figure("Inertia at the end")]
    best_inertia: Annotated[float, Figure("Lowest inertia of the other starts")]
    times_best: Annotated[float | None, Figure("Inertia, as a multiple of that")]
    rounds: Annotated[int, Figure("Rounds")]
    switched: Annotated[int, Figure("Points that change center in round 2")]
    first_points: Annotated[int, Figure("Points of center 1 in round 1")]
    moved_x: Annotated[float, Figure("Center 1's first coordinate after one move")]
    moved_y: Annotated[float, Figure("Center 1's second coordinate after one move")]
    span: Annotated[float, Figure("Largest distance d between two centers")]
    sigma: Annotated[float, Figure("Heuristic σ")]
