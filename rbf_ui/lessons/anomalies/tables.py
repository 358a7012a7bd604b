"""What the flags are worth: here, on real biopsies, and in a world where anomalies are rare."""

from rbf_core.applications import anomalies
from rbf_core.applications.detection import Tally, precision, recall
from rbf_ui.charts.detection import share_text
from rbf_ui.player.scene import Table

RARE, COMMON = 100, 99_900


def rare_precision(tally: Tally) -> float | None:
    """With no false alarm among a few hundred points, their rate is unknown, not zero."""
    return precision(tally.among(RARE, COMMON)) if tally.false_alarms else None


def _column(tally: Tally) -> dict[str, str]:
    rare = rare_precision(tally)
    return {
        "Anomalies flagged": f"{tally.caught} of {tally.yes}",
        "False alarms": f"{tally.false_alarms} of {tally.no}",
        "Recall": share_text(recall(tally)),
        "Precision": share_text(precision(tally)),
        "Precision if anomalies were 1 in 1,000": "too few to say"
        if rare is None
        else share_text(rare),
    }


def comparison(ours: Tally, real: Tally) -> Table:
    """The picture's test points beside the biopsies'."""
    left, right = _column(ours), _column(real)
    return Table(
        "On points that the detector never saw",
        ["", "This picture", "Real biopsies"],
        [[name, left[name], right[name]] for name in left],
        f"The same K and threshold are fitted to {len(anomalies.biopsies().X)} harmless breast "
        "biopsies with nine inputs each. Cancers are the anomalies.",
    )


def outcomes(title: str, tally: Tally) -> Table:
    """The four counts, for biopsies."""
    counts = {
        "Cancer": (tally.caught, tally.missed),
        "Harmless": (tally.false_alarms, tally.passed),
    }
    rows = [[name, *(f"{it:,}" for it in (sum(pair), *pair))] for name, pair in counts.items()]
    return Table(title, ["Samples", "In all", "Flagged", "Passed"], rows)
