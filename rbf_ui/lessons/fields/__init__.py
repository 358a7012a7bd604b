"""Lesson 2: twelve receptive fields and three inputs."""

from dataclasses import replace

from rbf_core.units import activations, gaussian, likeness, squared_distances
from rbf_ui.controls import common
from rbf_ui.controls.fields import moved
from rbf_ui.controls.form import Form
from rbf_ui.controls.widgets import Controls
from rbf_ui.course.lab import Lab
from rbf_ui.lessons.fields.picture import draw
from rbf_ui.lessons.fields.program import program
from rbf_ui.lessons.fields.settings import Figures, Settings, inputs_of
from rbf_ui.player.mount import Event


def controls(ui: Controls[Settings], figures: Figures | None) -> None:
    ui.show("data", "k", "sigma")
    common.noise_and_seed(ui, ui.settings.data)


def react(settings: Settings, event: Event) -> Settings:
    """An input was dragged, or the nearest one is called to a click."""
    inputs, to = inputs_of(settings), event.points[:1]
    index = event.index if event.name == "inputs" else squared_distances(to, inputs).argmin()
    return replace(settings, inputs=moved(inputs, int(index), to[0]))


LAB = Lab(
    "fields",
    Form(Settings),
    Figures,
    draw,
    controls,
    formula=r"""\begin{aligned}
    \varphi_j(x) &= \exp\left(-\frac{\lVert x-c_j\rVert^2}{2\sigma^2}\right) \\[6pt]
    \text{likeness}(A, B) &= \frac{\varphi(A)\cdot\varphi(B)}
    {\lVert\varphi(A)\rVert\,\lVert\varphi(B)\rVert}
    \end{aligned}""",
    code=[squared_distances, gaussian, activations, likeness],
    notes="""A circle has radius σ, where φ = 0.61. The field goes on fading beyond it.
    Likeness is the cosine of the angle between two patterns, so it ignores how strong they are.
    The centers come from k-means, which is the next lesson.""",
    react=react,
    dataset=common.dataset,
    program=program,
)
