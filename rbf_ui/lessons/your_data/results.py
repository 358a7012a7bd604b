"""Training on the table: the network first, then the models to compare it with."""

from typing import Any

import streamlit as st

from rbf_core.recipe import Recipe
from rbf_core.study.exploring import width_curve
from rbf_core.study.trial import Study, run_study
from rbf_ui import common
from rbf_ui.fields import Choice, Ladder, Switch, decades
from rbf_ui.lab import Lab, Picture
from rbf_ui.lessons.your_data.panels import (
    RIVALS,
    Comparison,
    confusion_plot,
    plain_guess,
    plane_plot,
    residual_plot,
    score_table,
    score_texts,
    width_plot,
)
from rbf_ui.lessons.your_data.workspace import workspace
from rbf_ui.player.scene import Plot, Scene, Table
from rbf_ui.server import jobs
from rbf_ui.server.caching import remember
from rbf_ui.settings import Form, Settings
from rbf_ui.text import counted, markdown_text, shortened

FORM = Form(
    "your_data",
    Switch("auto", "Self-tuning", True),
    Choice("solver", "Solver", "sgd", options=common.SOLVERS, buttons=True),
    Ladder("k", "K", 30, (1, 2, 3, 5, 10, 15, 20, 30, 50, 100, 200, 400)),
    Ladder("sigma", "σ", 2.0, decades(0.05, 100, (1, 1.5, 2, 3, 5, 7))),
    common.rate_field(0.02),
    common.epochs_field(50, 1000),
    common.SEED,
)


def _recipe(settings: Settings) -> Recipe:
    if settings.auto:
        return Recipe(random_state=settings.seed)
    return Recipe(
        settings.k,
        settings.sigma,
        solver=settings.solver,
        loss="cross_entropy",
        learning_rate=settings.lr,
        epochs=settings.epochs,
        random_state=settings.seed,
    )


def _key(settings: Settings) -> tuple[Any, ...]:
    return workspace().revision, settings.identity()


def _comparison(settings: Settings) -> Comparison | None:
    key, comparison = st.session_state.get("comparison", (None, None))
    return comparison if key == _key(settings) else None


def compare(settings: Settings) -> bool:
    """Train the other models if that is still to be done, and say whether it was."""
    study, frame = workspace().study, workspace().table.frame
    if study is None or _comparison(settings):
        return False
    rivals: dict[str, tuple[Any, int, float]] = {}
    for name, (label, most) in RIVALS.items():
        with jobs.turn(f"Training the {label} to compare with", len(rivals) / (len(RIVALS) + 1)):
            from rbf_core.study.rivals import judge_rival

            rivals[name] = judge_rival(name, frame, study, most)
    with jobs.turn("Tracing the width curve", len(RIVALS) / (len(RIVALS) + 1)):
        st.session_state["comparison"] = (
            _key(settings),
            Comparison(rivals, *width_curve(frame, study)),
        )
    return True


def draw(settings: Settings) -> Picture:
    """Train if need be, and show what is known so far."""
    own = workspace()
    own.study, frame = None, own.table.frame

    def train() -> Study:
        with jobs.turn("Training the network"):
            return run_study(frame, own.plan, _recipe(settings))

    study = own.study = remember("study", _key(settings), train)
    comparison, classify = _comparison(settings), bool(study.model.classes)
    ours, plain = score_texts(study, study.predicted)[0], score_texts(study, plain_guess(study))[0]
    result = (
        f"is right on {ours} of the held-out rows, where always guessing the commonest class "
        f"gets {plain}"
        if classify
        else f"misses by {ours} (RMSE) on the held-out rows, where always guessing the mean misses "
        f"by {plain}"
    )
    sentence = (
        f"Predicting “{shortened(study.model.target, 40)}” with "
        f"{counted(len(study.model.network.units), 'unit')}, the network {result}."
    )
    panels: dict[str, Plot | Table] = {
        "scores": score_table(study, comparison),
        "errors": confusion_plot(study) if classify else residual_plot(study),
        "width": width_plot(study, comparison),
        "plane": plane_plot(study, frame),
    }
    scene = Scene(
        panels,
        ["scores width", "errors plane"],
        " ".join([sentence, *study.cautions]),
        rows="2fr 3fr",
    )
    return Picture.of(scene, trained=True)


def _state(settings: Settings) -> Any:
    """What the picture depends on besides the settings, once any waiting file has been read."""
    own = workspace()
    own.settle()
    if own.problem:
        st.error(markdown_text(own.problem))
    return own.revision, _comparison(settings) is not None


LAB = Lab(FORM, draw, private=_state)
