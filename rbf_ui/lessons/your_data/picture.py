"""What is known so far about the network on the visitor's table."""

from collections.abc import Callable

from rbf_core.study.encoding import NumberColumn
from rbf_core.study.trial import Study
from rbf_ui.course.lab import Layout, Panel, Picture
from rbf_ui.lessons.your_data import panels, results, scores
from rbf_ui.lessons.your_data.settings import Figures, Settings
from rbf_ui.lessons.your_data.workspace import workspace
from rbf_ui.player.scene import Table


def _figures(study: Study) -> Figures:
    held_out, classify = len(study.test_rows), bool(study.model.classes)
    one_number = not classify and study.y_test.ndim == 1
    return Figures(
        len(study.model.network.units),
        held_out,
        float((study.predicted == study.y_test).mean()) if held_out and classify else None,
        float(scores.errors(study, study.predicted)[0]) if held_out and one_number else None,
    )


def draw(settings: Settings) -> Picture[Figures]:
    own = workspace()
    project, frame = own.project, own.project.table.frame
    trained = results.trained(project, settings)
    study, comparison = results.judged(project, trained), results.comparison(project, settings)

    def width() -> Panel:
        if not len(trained.test_rows):
            return Table(
                "The width curve", [], [], "It needs more rows: these are too few to validate."
            )
        if comparison is None:
            return Table("The width curve", [], [], "It follows in a moment.")
        return panels.width_plot(study, comparison.widths, settings.method == "kernel")

    errors = panels.confusion_plot if study.model.classes else panels.residual_plot
    shown: dict[str, Callable[[], Panel]] = {
        "scores": lambda: scores.score_table(study, comparison),
        "errors": lambda: errors(study),
        "width": width,
    }
    if [type(column) for column in study.model.encoder.columns] == [NumberColumn]:
        shown = {"curve": lambda: panels.curve_plot(study, frame)} | shown
        layout = Layout(["curve errors", "scores width"], rows="3fr 2fr")
    else:
        shown["plane"] = lambda: panels.plane_plot(study, frame)
        layout = Layout(["scores width", "errors plane"], rows="2fr 3fr")
    lost = "Your table was lost, so this is the example. " * (
        settings.uploaded and not own.has_table
    )
    return Picture(shown, layout, lost + scores.sentence(study), [_figures(trained)])
