"""What goes into the anomaly detector's picture, and what comes out."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

from rbf_ui.controls import common
from rbf_ui.controls.fields import Number, Places, Points
from rbf_ui.course.lab import Figure
from rbf_ui.text import percent

_SHAPES = {name: common.PLANE_SETS[name] for name in ("moons", "circles", "spiral", "blobs3")}
THRESHOLD = Number(
    "Threshold (% of normal data flagged)",
    0,
    40,
    help="The threshold for φ is set so that this share of the training points falls below it.",
)


@dataclass(frozen=True)
class Settings:
    data: Annotated[str, common.data_field(_SHAPES)] = "moons"
    k: Annotated[int, common.k_field(100)] = 14
    threshold: Annotated[int, THRESHOLD] = 2
    noise: Annotated[float, replace(common.NOISE, high=0.3)] = 0.08
    seed: Annotated[int, common.SEED] = 0
    point: Annotated[Places, Points("Point", 1)] = ((0.82, 0.8),)


_share = partial(Figure, spell=partial(percent, digits=1))


@dataclass(frozen=True)
class Figures:
    flagged: Annotated[bool, Figure("The ? is flagged")]
    strongest: Annotated[float, Figure("The strongest activation at the ?", "{:.3f}".format)]
    least: Annotated[float, Figure("The least activation that passes", "{:.3f}".format)]
    recall: Annotated[float, _share("Recall")]
    precision: Annotated[float | None, _share("Precision")]
    false_alarm_rate: Annotated[float, _share("Normal test points flagged")]
    biopsy_recall: Annotated[float, _share("Recall on the biopsies")]
    biopsy_precision: Annotated[float | None, _share("Precision on the biopsies")]
    biopsy_false_alarm_rate: Annotated[float, _share("Harmless biopsies flagged")]
    rare_precision: Annotated[float | None, _share("Precision if 1 biopsy in 1,000 were cancer")]
