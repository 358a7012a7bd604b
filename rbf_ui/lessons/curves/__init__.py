"""Lesson 7: curve fitting, and the classic ways to build a network."""

from dataclasses import replace

import numpy as np

from rbf_core.centers import even_centers
from rbf_core.greedy import training_error
from rbf_core.network import weighted_sum
from rbf_core.smoothing import kernel_smooth
from rbf_core.units import activations
from rbf_core.validation import bias_and_variance
from rbf_ui.controls.form import Form
from rbf_ui.course.lab import Lab
from rbf_ui.lessons.curves import points, results, strokes
from rbf_ui.lessons.curves.controls import controls
from rbf_ui.lessons.curves.picture import draw
from rbf_ui.lessons.curves.plan import scrubber
from rbf_ui.lessons.curves.program import program
from rbf_ui.lessons.curves.settings import Figures, Settings
from rbf_ui.lessons.curves.unit_table import unit_table
from rbf_ui.player.mount import Event


class _CurveLab(Lab[Settings, Figures]):
    def measure(self, settings: Settings) -> Figures | None:
        """Grading needs one stop's repeats, not all of them."""
        return results.measure(settings)


def react(settings: Settings, event: Event) -> Settings:
    """A stroke adds points. A click reads the fit at a round x nearby."""
    if event.name == "brush" and settings.data == "drawn":
        return replace(settings, drawing=strokes.added(settings.drawing, event.points))
    if event.name != "click" or scrubber(settings) is None:
        return settings
    origin = points.source(settings)
    decimals = 2 - int(np.floor(np.log10(origin.high - origin.low)))
    return replace(settings, x=round(float(event.points[0, 0]), decimals))


LAB = _CurveLab(
    "curves",
    Form(Settings, points.presets),
    Figures,
    draw,
    controls,
    formula=r"""\begin{aligned}
    f(x) &= \sum_{j=1}^{K} w_j\,\varphi_j(x) + b \\[6pt]
    \text{test MSE} &= \text{bias}^2 + \text{variance} + \text{noise}^2
    \end{aligned}""",
    code=[
        even_centers,
        activations,
        weighted_sum,
        bias_and_variance,
        training_error,
        kernel_smooth,
    ],
    notes="""
    Noise is a standard deviation, and the test points have it too. With even sampling, bias and
    variance are worked out exactly; with random x or greedy centers they are estimates from the 50
    samples. Greedy selection is by Chen, Cowan and Grant (1991), neighbor widths by Moody and
    Darken (1989), kernel smoothing by Specht. MATLAB's `spread` is 1.1774 σ.
    """,
    react=react,
    scrubber=scrubber,
    private=points.own_data,
    below=unit_table,
    dataset=points.dataset,
    program=program,
)
