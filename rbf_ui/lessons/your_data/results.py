"""Training on the table: the network first, then the models to compare it with."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import TypeVar

import streamlit as st

from rbf_core.study.exploring import WidthCurve, width_curve
from rbf_core.study.trial import Study, Verdict, run_study
from rbf_ui.lessons.your_data.project import Project, example
from rbf_ui.lessons.your_data.settings import Settings
from rbf_ui.server import jobs
from rbf_ui.server.caching import remember

Result = TypeVar("Result")

# Each one's name on the page, and the most rows that it trains on.
RIVALS = {"linear": ("Linear model", 10_000), "mlp": ("MLP", 5000), "svm": ("RBF-kernel SVM", 2000)}


@dataclass(frozen=True)
class Comparison:
    """The slower results, which follow the first picture."""

    rivals: dict[str, Verdict]
    widths: WidthCurve


def _job(
    slot: str,
    project: Project,
    key: Hashable,
    label: str,
    work: Callable[[], Result],
    done: float = 0,
) -> Result:
    """The untouched example is worked out once for everyone. All else stays in the session."""

    def alone() -> Result:
        if project is example():
            return jobs.once_for_all(("example", slot, key), label, work, done)
        with jobs.turn(label, done):
            return work()

    return remember(slot, (project.serial, key), alone)


def trained(project: Project, settings: Settings) -> Study:
    def work() -> Study:
        return run_study(project.table.frame, project.plan, settings.recipe)

    return _job("study", project, settings.recipe, "Training the network", work)


def judged(project: Project, study: Study) -> Study:
    """A table too small to hold rows out is scored on its training rows."""
    return study if len(study.test_rows) else study.on_training_rows(project.table.frame)


def comparison(project: Project, settings: Settings) -> Comparison | None:
    """The slower results, if they are there yet."""
    key, result = st.session_state.get("comparison", (None, None))
    return result if key == (project.serial, settings.recipe) else None


def compare(project: Project, settings: Settings) -> None:
    """Train the other models, which depend on the seed's split alone, and trace the width curve."""
    study, frame = judged(project, trained(project, settings)), project.table.frame
    steps, rivals = len(RIVALS) + 1, dict[str, Verdict]()
    for name, (label, most) in RIVALS.items():

        def judge(name: str = name, most: int = most) -> Verdict:
            from rbf_core.study.rivals import judge_rival  # scikit-learn is large

            return judge_rival(name, frame, study, most)

        doing = f"Training the {label} to compare with"
        rivals[name] = _job(
            f"rival.{name}", project, settings.seed, doing, judge, len(rivals) / steps
        )

    def trace() -> WidthCurve:
        return width_curve(frame, study, settings.method == "kernel")

    widths = _job(
        "widths", project, settings.recipe, "Tracing the width curve", trace, 1 - 1 / steps
    )
    st.session_state["comparison"] = (project.serial, settings.recipe), Comparison(rivals, widths)
