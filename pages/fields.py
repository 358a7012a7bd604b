"""Lesson 2: receptive fields, the 12-node demo."""

from rbf_core.network import Units
from rbf_core.units import gaussian, likeness
from rbf_ui import common
from rbf_ui.challenges import Facts
from rbf_ui.lessons.fields import LAB
from rbf_ui.page import Prose, show_page
from rbf_ui.settings import Settings


def controls(settings: Settings, facts: Facts) -> None:
    settings.controls("data", "k", "sigma")
    common.noise_and_seed(settings)


show_page(
    LAB,
    controls,
    Prose(
        """
        In the plane a unit's bump is round, and the region where it answers is its **receptive
        field**. The circle has radius σ, where φ = 0.61; the field goes on fading beyond it.

        The hidden layer turns an input into a pattern of K **activations**, and that pattern is
        all that the rest of the network sees. Close inputs give nearly the same pattern, so what
        is learned about one carries over to the other. Distant inputs share no units, so
        learning about one leaves the other alone. Narrow fields leave gaps where nothing fires,
        so that the output is just its **bias**, a constant that is added to the sum. Wide fields
        make all patterns alike.
        """,
        r"""\begin{aligned}
        \varphi_j(x) &= \exp\left(-\frac{\lVert x-c_j\rVert^2}{2\sigma^2}\right) \\[6pt]
        \text{alike}(A, B) &= \frac{\varphi(A)\cdot\varphi(B)}
        {\lVert\varphi(A)\rVert\,\lVert\varphi(B)\rVert}
        \end{aligned}""",
        [gaussian, Units, likeness],
    ),
)
