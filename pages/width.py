"""Lesson 6: the width lab."""

from rbf_core.width import diagnose, leave_one_out, sweep_widths
from rbf_ui import common, sketch
from rbf_ui.challenges import Facts
from rbf_ui.lessons.width import LAB
from rbf_ui.page import Prose, show_page
from rbf_ui.settings import Settings


def controls(settings: Settings, facts: Facts) -> None:
    common.data_and_centers(settings)
    sketch.controls(settings)
    settings.controls("solver", "k")
    if settings.solver != "lstsq":
        settings.controls("alpha" if settings.solver == "ridge" else "epochs")
    common.noise_and_seed(settings)
    settings.controls("map")


show_page(
    LAB,
    controls,
    Prose(
        """
        **Too narrow**, and the units leave gaps where the bias alone decides. That is memorizing
        only when K is near the number of points; with few units it fails on the training points
        too. **Too wide**, and the units are nearly identical. SGD and **ridge** (least squares
        with a penalty α on large weights) keep their weights small, so they blur. Plain least
        squares can hide the blur behind enormous weights that almost cancel, which the largest
        weight and cond(G), the condition number, give away.

        Choose σ by **validation**: predict each training point from weights that were fitted
        without it. Least squares and ridge leave out one point at a time. SGD, which here keeps
        one shuffled order for all epochs, leaves out a third (one at a time up to 40 points). The
        centers stay where they are. The test points only report, and never choose. *Covered* is
        the share of training points inside a circle.
        """,
        r"""\begin{aligned}
        W &= \arg\min_W \lVert GW - T\rVert^2 + \alpha\lVert W\rVert^2 \\[6pt]
        \operatorname{cond}(G) &= \frac{\text{largest singular value}}{\text{smallest}}
        \end{aligned}""",
        [sweep_widths, leave_one_out, diagnose],
    ),
)
