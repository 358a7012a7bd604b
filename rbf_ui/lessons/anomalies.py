"""Anomalies: the coverage map, a threshold, and what the flags are worth."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from rbf_core.applications import anomalies
from rbf_core.applications.anomalies import Detector, Tally
from rbf_core.data.datasets import Dataset
from rbf_core.units import gaussian
from rbf_ui import common
from rbf_ui.challenges import Challenge
from rbf_ui.charts import maps
from rbf_ui.charts.basics import PERCENT, VIOLET, WIDE_TICKS, Axis, cursor, line, plot
from rbf_ui.fields import Number, Points
from rbf_ui.lab import Lab, Picture
from rbf_ui.player.scene import BESIDE_MAP, INK, Handle, Key, Plot, Scene, Table
from rbf_ui.settings import Form, Settings
from rbf_ui.text import number, percent

RARITY = 0.001
SHAPES = {name: common.PLANE_SETS[name] for name in ("moons", "circles", "spiral", "blobs3")}
FORM = Form(
    "anomalies",
    common.data_field("moons", SHAPES),
    common.k_field(14, 100, follows=()),
    Number(
        "threshold",
        "Threshold (% of normal data flagged)",
        2,
        "The bar for φ is set so that this share of the normal training points falls below it.",
        low=0,
        high=40,
    ),
    Number("noise", "Noise", 0.08, low=0, high=0.3, step=0.02),
    common.SEED,
    Points("point", "Point", ((0.82, 0.8),)),
)


@lru_cache(maxsize=256)
def _real_tally(k: int, share: float, seed: int) -> Tally:
    data = anomalies.biopsies()
    return Detector.fit(data.X, k, share, seed).tally(data)


def _figures(tally: Tally) -> dict[str, str]:
    def share(value: float | None) -> str:
        return "no flags" if value is None else percent(value, 1)

    return {
        "Anomalies flagged": f"{tally.caught} of {tally.caught + tally.missed}",
        "Normal points flagged": f"{tally.false_alarms} of {tally.false_alarms + tally.passed}",
        "Recall: anomalies that are caught": share(tally.recall),
        "Precision: flags that are right": share(tally.precision()),
        f"Precision if 1 in {1 / RARITY:,.0f} were an anomaly": share(tally.precision(RARITY))
        if tally.false_alarms
        else "too few points to say",
    }


def _trade_off(detector: Detector, data: Dataset, threshold: int) -> Plot:
    percents = np.arange(41.0)
    tallies = list(zip(percents, detector.trade_off(data, percents / 100), strict=True))
    precise = np.array(
        [(at, tally.precision()) for at, tally in tallies if tally.precision() is not None]
    )
    y = Axis("in this picture", 0, 1.04, style=PERCENT)
    return plot(
        "The trade-off, with a line at this threshold",
        "Recall rises and precision falls as the threshold is raised.",
        Axis("threshold (% of normal training points flagged)", -0.5, 40),
        y,
        [
            line("recall", percents, [tally.recall for _, tally in tallies]),
            line("precision", precise[:, 0], precise[:, 1], VIOLET, "dash"),
        ],
        over=[cursor([threshold], y)],
        margins=WIDE_TICKS,
    )


def draw(settings: Settings) -> Picture:
    """The 2-D example, beside its figures and those of a real table."""
    data = anomalies.scattered(settings.data, settings.noise, settings.seed)
    share = settings.threshold / 100
    detector = Detector.fit(data.X, settings.k, share, settings.seed)
    units, grid, point = detector.units, maps.FINE_GRID, np.array(settings.point)
    inside = 1 - grid.fold(units.reach(grid.points)[:, None]) / max(detector.limit, 1e-9)
    lead = np.maximum(inside, -0.12)  # beyond the line, everything is equally unknown
    regions = maps.surface(np.array([[lead[0], np.zeros_like(lead[0])]]), False, grid)
    traces = maps.class_points(replace(data, X=data.X_test, y=data.y_test), test=False)
    legend = [
        Key(maps.SIGNS[label], maps.COLORS[label], f"{name} (test)")
        for label, name in enumerate(data.classes)
    ]
    bar = float(gaussian(np.array(detector.limit**2)))
    coverage = maps.plane(
        f"Coverage: inside the line, some φ ≥ {number(bar)}",
        "The region that the units recognize, with normal test points and anomalies.",
        traces,
        legend=[*legend, Key("✕", INK, "center")],
        under=[regions],
        over=maps.circles([units])[1:],
        handles=[Handle("point", 0, settings.point[0], "The point to try", "?")],
    )
    tally, real = detector.tally(data), _real_tally(settings.k, share, settings.seed)
    ours, theirs = _figures(tally), _figures(real)
    table = Table(
        "On points that the detector never saw",
        ["", "This picture", "Real biopsies"],
        [[name, ours[name], theirs[name]] for name in ours],
        "The real table grades breast biopsies on nine features. The same K and threshold "
        f"are fitted to {len(anomalies.biopsies().X)} benign samples, and malignant ones are the "
        "anomalies. The last row applies the measured rates to a world where anomalies are as rare "
        "as fraud.",
    )
    flagged = bool(detector.flags(point)[0])
    sentence = (
        f"The strongest unit answers the ? with φ = {units.strongest(point)[0]:.4f}, so it "
        f"{'is flagged' if flagged else 'passes as normal'}. The detector catches "
        f"{tally.caught} of {tally.caught + tally.missed} anomalies; those that fall among the "
        "normal points look normal."
    )
    panels: dict[str, Plot | Table] = {
        "map": coverage,
        "table": table,
        "trade": _trade_off(detector, data, settings.threshold),
    }
    return Picture.of(
        Scene(panels, ["map table", "map trade"], sentence, columns=BESIDE_MAP, rows="auto 1fr"),
        flagged=flagged,
        alarms=tally.false_alarm_rate,
        recall=real.recall,
        precision=real.precision() or 0,
        rare=real.precision(RARITY) or 0,
    )


CHALLENGES = (
    Challenge(
        "One unit watches the two moons. Is a point in the empty gap between them flagged?",
        ("Yes, no data is there", "No, it passes"),
        {"k": 1, "point": ((0.37, 0.61),)},
        lambda facts: int(not facts["flagged"]),
        "One round field covers the gaps as well as the data. It takes enough units to follow "
        "the shape.",
    ),
    Challenge(
        "The threshold flags 2% of the normal training points. With 100 units, how many new "
        "normal points?",
        ("About 2% too", "Far more"),
        {"k": 100},
        lambda facts: int(facts["alarms"] > 0.1),
        "{alarms:.0%}. So many units hug the training points, and anything new looks strange.",
    ),
    Challenge(
        "On the biopsies most flags are right. What if only 1 sample in 1,000 were malignant?",
        ("Most flags would still be right", "Nearly all would be false alarms"),
        {"threshold": 5},
        lambda facts: int(facts["rare"] < 0.1),
        "Precision would fall from {precision:.0%} to {rare:.1%}, with recall unchanged at "
        "{recall:.1%}. This is the daily problem of fraud detection.",
    ),
)
LAB = Lab(FORM, draw, lambda settings, event: {"point": event.points}, challenges=CHALLENGES)
