"""The region that the units recognize, and what their flags are worth."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from rbf_core.applications import anomalies
from rbf_core.applications.anomalies import Detector
from rbf_core.applications.detection import Tally, precision, recall
from rbf_core.arrays import Floats
from rbf_core.data.datasets import Dataset
from rbf_ui.charts import activations, maps
from rbf_ui.charts.basics import BLUE, GRAY, ORANGE, RED, Axis, Trace, dots, level, line_key, plot
from rbf_ui.charts.detection import crowds, share_text, trade_off
from rbf_ui.course.lab import Layout, Picture
from rbf_ui.lessons.anomalies import tables
from rbf_ui.lessons.anomalies.settings import THRESHOLD, Figures, Settings
from rbf_ui.player.scene import BESIDE_MAP, PAPER, Handle, Key, Labels, Marks, Plot, Rings
from rbf_ui.text import number

Points = tuple[list[Trace], list[Key]]
SIDES = Key("▇", f"{BLUE}60", "passes"), Key("▇", f"{ORANGE}50", "flagged")


def dataset(settings: Settings) -> Dataset:
    """Normal points for training; normal points and anomalies for testing."""
    return anomalies.scattered(settings.data, settings.noise, settings.seed)


@lru_cache(maxsize=256)
def _biopsy_tally(k: int, share: float, seed: int) -> Tally:
    data = anomalies.biopsies()
    return Detector.fit(data.X, k, share, seed).tally(data)


def _training_points(data: Dataset) -> Points:
    x, y = data.X.T
    return [dots("normal", x, y, GRAY, size=6)], [Key("●", GRAY, "training point")]


def _test_points(data: Dataset, detector: Detector) -> Points:
    tested = replace(data, X=data.X_test, y=data.y_test)
    x, y = data.X_test[detector.flags(data.X_test) & (data.y_test == 0)].T
    rings = dots("false alarm", x, y, RED, "circle-open", 15)
    traces = [*maps.class_points(tested, test=False, size=7), rings]
    return traces, [*maps.class_keys(tested, False), Key("◯", RED, "false alarm")]


def _region(title: str, detector: Detector, points: Points, handles: Sequence[Handle] = ()) -> Plot:
    units, grid = detector.units, maps.FINE_GRID
    distances = units.reach(grid.points) * units.sigma
    inside = 1 - grid.fold(distances[:, None])[0] / max(detector.limit, 1e-9)
    lead = np.maximum(inside, -0.12)  # beyond the line, everything is equally unknown
    region = maps.surface(np.array([[lead, np.zeros_like(lead)]]), False, grid)
    (x, y), reach = units.centers.T, detector.limit
    own_part = Rings(x, y, reach, reach, 2, items=np.arange(len(units)), reveal=True)
    return maps.plane(
        title,
        "The region that the units recognize as normal. Outside it, points are flagged.",
        points[0],
        legend=[*points[1], maps.CENTER_KEY, *SIDES],
        under=[region],
        over=[own_part, maps.circles([units])[1]],
        handles=handles,
    )


def _pinned(region: Plot, point: Floats) -> Plot:
    """The map with a ? that cannot be dragged."""
    x, y = point.T
    sign = [Marks(x, y, 22), Labels(x, y, ["?"], colors=[PAPER], patch=False)]
    return replace(region, over=[*region.over, *sign])


def _answers(detector: Detector, point: Floats) -> Plot:
    x = activations.unit_axis(len(detector.units))
    return plot(
        "How each unit answers the ?",
        "A bar per unit shows its activation, and a dashed line the threshold.",
        x,
        Axis("activation φ", 0, 1.02),
        legend=[line_key("threshold: one bar must reach it", dash="dash")],
        over=[activations.bars(detector.units(point)[0]), level(detector.threshold, x)],
    )


def _trade_off(detector: Detector, data: Dataset, threshold: int) -> Plot:
    percents = np.arange(THRESHOLD.high + 1)
    x = Axis("threshold (% of training points flagged)", -0.5, THRESHOLD.high)
    return trade_off(x, percents.tolist(), detector.trade_off(data, percents / 100), [threshold])


def _flags(tally: Tally) -> Plot:
    counts = round(tally.false_alarms / 10), round(tally.caught / 10)
    return crowds(
        "One mark for every ten", {"All that are flagged": counts}, ("harmless", "cancer")
    )


def _sentence(figures: Figures, tally: Tally) -> str:
    answer, least = f"{figures.strongest:.4f}", f"{figures.least:.4f}"
    side = "under" if figures.flagged else "over"
    gap = f"a hair {side} the threshold" if answer == least else f"{side} the threshold of {least}"
    return (
        f"The strongest unit answers the ? with φ = {answer}, {gap}, "
        f"so it {'is flagged' if figures.flagged else 'passes as normal'}. "
        f"The detector catches {tally.caught} of {tally.yes} anomalies: recall "
        f"{share_text(figures.recall)}, precision {share_text(figures.precision)}."
    )


def draw(settings: Settings) -> Picture[Figures]:
    """The example in a plane, beside its figures and those of a real table."""
    data, share, point = dataset(settings), settings.threshold / 100, np.array(settings.point)
    detector = Detector.fit(data.X, settings.k, share, settings.seed)
    tally, real = detector.tally(data), _biopsy_tally(settings.k, share, settings.seed)
    figures = Figures(
        flagged=bool(detector.flags(point)[0]),
        strongest=detector.units.strongest(point)[0],
        least=detector.threshold,
        recall=recall(tally),
        precision=precision(tally),
        false_alarm_rate=tally.false_alarm_rate,
        biopsy_recall=recall(real),
        biopsy_precision=precision(real),
        biopsy_false_alarm_rate=real.false_alarm_rate,
        rare_precision=tables.rare_precision(real),
    )
    probe = [Handle("point", 0, settings.point[0], "The point to try", "?")]
    title = f"Inside the line, some unit answers {number(detector.threshold)} or more"
    rare = real.among(tables.RARE, tables.COMMON)
    return Picture(
        {
            "map": lambda: _region(title, detector, _test_points(data, detector), probe),
            "table": lambda: tables.comparison(tally, real),
            "trade": lambda: _trade_off(detector, data, settings.threshold),
            "normal": lambda: _region(title, detector, _training_points(data), probe),
            "gap": lambda: _pinned(_region(title, detector, _training_points(data)), point),
            "tested": lambda: _region("New test points", detector, _test_points(data, detector)),
            "bars": lambda: _answers(detector, point),
            "flags": lambda: _flags(rare),
            "rare": lambda: tables.outcomes("100,000 samples, at the same rates", rare),
        },
        Layout(["map table", "map trade"], BESIDE_MAP, "auto 1fr"),
        _sentence(figures, tally),
        [figures],
    )
