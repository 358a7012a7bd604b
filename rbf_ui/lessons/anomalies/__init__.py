"""Application: spotting anomalies."""

from dataclasses import replace

from rbf_core.applications.anomalies import flag, limit_for, strangeness
from rbf_core.applications.detection import count, precision, recall
from rbf_ui.controls import common
from rbf_ui.controls.fields import moved
from rbf_ui.controls.form import Form
from rbf_ui.controls.widgets import Controls
from rbf_ui.course.lab import Lab
from rbf_ui.lessons.anomalies.picture import dataset, draw
from rbf_ui.lessons.anomalies.program import program
from rbf_ui.lessons.anomalies.settings import Figures, Settings
from rbf_ui.player.mount import Event


def controls(ui: Controls[Settings], figures: Figures | None) -> None:
    ui.show("data", "k", "threshold")
    common.noise_and_seed(ui, ui.settings.data)


def react(settings: Settings, event: Event) -> Settings:
    return replace(settings, point=moved(settings.point, 0, event.points[0]))


LAB = Lab(
    "anomalies",
    Form(Settings),
    Figures,
    draw,
    controls,
    formula=r"\text{flag } x \quad\text{if}\quad \max_j \varphi_j(x) < \text{threshold}",
    code=[strangeness, limit_for, flag, count, recall, precision],
    notes="""
    k-means places the units on normal points only, with the heuristic σ. Fraud detection can work
    this way, because new kinds of fraud have no examples yet. It fails where fraud imitates normal
    behavior, where honest habits change, and where useless columns blur the distances.

    Biopsies: William H. Wolberg, University of Wisconsin Hospitals, from R's MASS package.
    """,
    react=react,
    dataset=dataset,
    program=program,
)
