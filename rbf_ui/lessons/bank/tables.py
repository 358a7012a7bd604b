"""What models are worth at each threshold, as tables."""

from collections.abc import Mapping, Sequence

import numpy as np

from rbf_core.applications.bank import Result
from rbf_core.applications.detection import Tally, precision, recall
from rbf_ui.charts.detection import share_text
from rbf_ui.lessons.bank.models import data_name, network_result
from rbf_ui.lessons.bank.settings import STAGES, Settings, at_stage
from rbf_ui.player.scene import Table, Texts
from rbf_ui.text import seconds

OURS = "▶ This network"
MEASURES = ("Accuracy", "Recall", "Precision", "AUC")


def confusion_table(tallies: Sequence[Tally]) -> Table:
    """The four counts at each threshold."""

    def cells(*names: str) -> list[Texts]:
        return [[f"{getattr(tally, name):,}" for tally in tallies] for name in names]

    return Table(
        "What the network says, against what the client says",
        ["Test clients", "Predicted “no”", "Predicted “yes”"],
        [
            ["Really “no”", *cells("passed", "false_alarms")],
            ["Really “yes”", *cells("missed", "caught")],
        ],
    )


def _measures(result: Result, thresholds: Sequence[float]) -> list[Texts]:
    tallies = [result.tally(threshold) for threshold in thresholds]
    return [
        [share_text(tally.accuracy) for tally in tallies],
        [share_text(recall(tally)) for tally in tallies],
        [share_text(precision(tally)) for tally in tallies],
        f"{result.auc:.3f}",
    ]


def _always_no(result: Result) -> list[Texts]:
    never = Result(np.zeros(len(result.y)), result.y, 0)
    return ["Always “no”", *_measures(never, [0.5]), ""]


def _title(settings: Settings) -> str:
    return f"Tested on a third of {data_name(settings)}"


def stages_table(settings: Settings, result: Result, stops: Sequence[float]) -> Table:
    """The stages before this one, each at its own threshold."""
    rows, earlier = [_always_no(result)], list(STAGES)[: list(STAGES).index(settings.step)]
    for place, name in enumerate(earlier):
        stage = at_stage(settings, name)
        measures = _measures(network_result(stage, place / len(earlier)), [stage.threshold])
        rows.append([STAGES[name], *measures, f"{stage.threshold:g}"])
    rows.append([OURS, *_measures(result, stops), [f"{stop:g}" for stop in stops]])
    return Table(_title(settings), ["Model", *MEASURES, "Threshold"], rows, totals=1)


def rivals_table(settings: Settings, models: Mapping[str, Result], stops: Sequence[float]) -> Table:
    """Several models at one threshold."""
    rows = [[name, *_measures(it, stops), seconds(it.seconds)] for name, it in models.items()]
    notes = [
        f"All at the threshold {stop:g}. Seconds are training time on this server."
        for stop in stops
    ]
    header = ["Model", *MEASURES, "Seconds"]
    return Table(_title(settings), header, [_always_no(models[OURS]), *rows], notes)
