"""One network on the bank's clients, beside its earlier stages or its rivals."""

from collections.abc import Sequence
from dataclasses import replace

from rbf_core.applications import bank
from rbf_core.applications.bank import Result
from rbf_core.applications.detection import Tally, precision, recall
from rbf_ui.charts.basics import BLUE, GREEN, ORANGE, VIOLET, Axis
from rbf_ui.charts.detection import crowds, share_text, trade_off
from rbf_ui.course.lab import Layout, Picture
from rbf_ui.lessons.bank import inputs, plots, tables
from rbf_ui.lessons.bank.models import clients, network_result, rival_result
from rbf_ui.lessons.bank.settings import Figures, Settings
from rbf_ui.player.scene import Plot, Timeline
from rbf_ui.text import counted

LOOKS = {
    tables.OURS: (VIOLET, "solid", 3.5),
    "MLP": (BLUE, "dash", 2.5),
    "Logistic regression": (ORANGE, "dot", 2.5),
    "RBF + MLP average": (GREEN, "solid", 1.5),
}
LAYOUT = Layout(["roc models", "roc confusion", "roc scores"], "2fr 3fr", "auto auto 1fr")


def _figures(tally: Tally, result: Result) -> Figures:
    everyone = tally.yes + tally.no
    return Figures(
        accuracy=tally.accuracy,
        baseline=tally.no / everyone,
        recall=recall(tally),
        precision=precision(tally),
        auc=result.auc,
        clients=everyone,
        takers=tally.yes,
        decliners=tally.no,
        taker_share=tally.yes / everyone,
        found=tally.caught,
        wasted=tally.false_alarms,
    )


def _sentence(tally: Tally, figures: Figures) -> str:
    calls = tally.caught + tally.false_alarms
    work = f"The network says “yes” to nobody, so it finds none of the {tally.yes:,} who say yes."
    if calls:
        work = (
            f"With {counted(calls, 'call')}, the network finds {tally.caught:,} of the "
            f"{tally.yes:,} who say yes: recall {share_text(figures.recall)}, precision "
            f"{share_text(figures.precision)}."
        )
    return (
        f"{work} Its accuracy is {share_text(figures.accuracy)}; always saying “no” gets "
        f"{share_text(figures.baseline)}."
    )


def _calls(tally: Tally) -> Plot:
    groups = {
        "Predicted “yes”: called": (tally.false_alarms, tally.caught),
        "Predicted “no”: not called": (tally.passed, tally.missed),
    }
    return crowds("One mark for each test client", groups, ("really “no”", "really “yes”"))


def _rivals(settings: Settings, result: Result) -> dict[str, Result]:
    mlp = rival_result(settings, "mlp", "the MLP", 1 / 3)
    linear = rival_result(settings, "linear", "logistic regression", 2 / 3)
    return dict(zip(LOOKS, (result, mlp, linear, bank.average(result, mlp)), strict=True))


def marketing(settings: Settings, stops: Sequence[float]) -> Picture[Figures]:
    """A frame for each threshold."""
    result = network_result(settings)
    tallies = [result.tally(stop) for stop in stops]
    figures = [_figures(tally, result) for tally in tallies]
    models: dict[str, Result] = {tables.OURS: result}
    ending = "" if settings.scaled else inputs.unscaled_remark(settings, result)
    if not settings.duration:
        ending += " With no duration, which is known only after the call, these figures are honest."
    if settings.view == "rivals":
        models = _rivals(settings, result)
        figures = [replace(it, mlp_auc=models["MLP"].auc) for it in figures]
        ending = f" Its AUC is {result.auc:.3f} and the MLP's is {models['MLP'].auc:.3f}.{ending}"
    return Picture(
        {
            "roc": lambda: plots.roc_plot(
                [plots.roc_line(k.lstrip("▶ "), it, *LOOKS[k]) for k, it in models.items()], tallies
            ),
            "models": lambda: (
                tables.rivals_table(settings, models, stops)
                if settings.view == "rivals"
                else tables.stages_table(settings, result, stops)
            ),
            "confusion": lambda: tables.confusion_table(tallies),
            "scores": lambda: plots.score_plot(result, stops),
            "trade": lambda: trade_off(Axis("threshold", 0, 1), stops, tallies, stops),
            "calls": lambda: _calls(tallies[stops.index(0.5)]),
            "clients": lambda: inputs.clients_table(clients(settings)),
            "answers": lambda: inputs.answers_plot(tallies[0]),
            "shares": lambda: inputs.shares_plot(clients(settings), result),
            "encoded": lambda: inputs.encoded_table(clients(settings), result),
        },
        LAYOUT,
        [_sentence(*pair) + ending for pair in zip(tallies, figures, strict=True)],
        figures,
        Timeline([f"{stop:g}" for stop in stops], "bank", "Threshold", blend=False, autoplay=False),
    )
