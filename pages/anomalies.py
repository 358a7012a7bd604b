"""Application: spotting anomalies."""

from rbf_core.applications.anomalies import Detector
from rbf_ui import common
from rbf_ui.challenges import Facts
from rbf_ui.lessons.anomalies import LAB
from rbf_ui.page import Prose, show_page
from rbf_ui.settings import Settings


def controls(settings: Settings, facts: Facts) -> None:
    settings.controls("data", "k", "threshold")
    common.noise_and_seed(settings)


show_page(
    LAB,
    controls,
    Prose(
        """
        Units fall silent away from the data, and here that is the point. k-means places them on
        **normal** examples only, with the heuristic σ. A new point is flagged when even its
        strongest unit answers below a bar. Raising the threshold catches more anomalies
        (**recall**) and raises more false alarms, which lowers **precision**.

        **Fraud detection** can work this way, because honest transactions are plentiful and new
        kinds of fraud have no examples yet. It fails where fraud imitates normal behavior, where
        honest habits change, and where many irrelevant columns blur the distances. And since
        fraud is rare, even a few percent of false alarms outnumber the real cases.

        Biopsies: William H. Wolberg, University of Wisconsin Hospitals, from R's MASS package.
        """,
        r"\text{flag } x \quad\text{if}\quad \max_j \varphi_j(x) < \theta",
        [Detector],
    ),
)
