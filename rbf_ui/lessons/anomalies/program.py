"""For Export: a program that prints the detector's figures."""

from rbf_ui.lessons.anomalies.settings import Settings

_PROGRAM = """\
import numpy as np

from rbf_core.applications import anomalies
from rbf_core.applications.detection import precision, recall

k, share, seed = {s.k}, {s.threshold} / 100, {s.seed}
data = anomalies.scattered("{s.data}", noise={s.noise}, seed=seed)
detector = anomalies.Detector.fit(data.X, k, share, seed)
print("strongest =", detector.units(np.array([{s.point[0]}])).max())
print("least =", detector.threshold)

biopsies = anomalies.biopsies()
tallies = {{
    "": detector.tally(data),
    "biopsy_": anomalies.Detector.fit(biopsies.X, k, share, seed).tally(biopsies),
}}
for name, tally in tallies.items():
    print(name + "recall =", recall(tally))
    print(name + "false_alarm_rate =", tally.false_alarm_rate)
    if precision(tally) is not None:
        print(name + "precision =", precision(tally))
"""


def program(settings: Settings) -> str:
    return _PROGRAM.format(s=settings)
