"""Application: bank marketing, the published recipe, its improvements, and its rivals."""

from dataclasses import replace

from rbf_core.applications.bank_inputs import one_hot, standardize
from rbf_core.applications.detection import auc, count, precision, recall
from rbf_ui.controls.fields import moved
from rbf_ui.course.lab import Lab
from rbf_ui.lessons.bank.client import client_form
from rbf_ui.lessons.bank.controls import controls
from rbf_ui.lessons.bank.picture import draw
from rbf_ui.lessons.bank.program import dataset, program
from rbf_ui.lessons.bank.settings import FORM, Figures, Settings, scrubber
from rbf_ui.player.mount import Event


def react(settings: Settings, event: Event) -> Settings:
    return replace(settings, probe=moved(settings.probe, 0, event.points[0]))


LAB = Lab(
    "bank",
    FORM,
    Figures,
    draw,
    controls,
    formula=r"""\begin{aligned}
    \text{published:}\quad \varphi &= \exp\left(-\frac{r^2}{(2s)^2}\right),\;
      s = \frac{d}{\sqrt{2K}} \\[6pt]
    \text{trained:}\quad \varphi &= \exp\Big(-\sum_f \frac{(x_f-c_f)^2}{2\sigma_f^2}\Big)
    \end{aligned}""",
    code=[standardize, one_hot, count, recall, precision, auc],
    notes="""
    The published recipe numbers the words, standardizes, places 8 centers by k-means and solves
    for weights with no bias. Adam, a relative of SGD, also trains the centers and a width for each
    column f. `duration` is known only after the call, so only stage 7 is an honest forecast.

    Data: Moro, Rita and Cortez, *Bank Marketing*, UCI Machine Learning Repository,
    doi:10.24432/C5K306, CC BY 4.0. Digits: E. Alpaydin, as shipped with scikit-learn.
    """,
    react=react,
    scrubber=scrubber,
    below=client_form,
    dataset=dataset,
    program=program,
)
