"""The one table of pages, in the order of the course."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Stop:
    """A page. Its slug is its address and the name of its script."""

    slug: str
    menu: str
    title: str
    lead: str

    @property
    def script(self) -> str:
        return f"pages/{self.slug}.py" if self.slug else "app.py"


COURSE = (
    Stop(
        "",
        "Playground",
        "RBF Playground",
        "A radial basis function network learns by adding up bumps, one for each circle. "
        "New to this? The numbered lessons above start from a single bump.",
    ),
    Stop(
        "neuron",
        "1 Neuron",
        "One unit, then a sum of bumps",
        "A unit answers 1 at its center and less the farther away the input is. "
        "Weighted and added up, such bumps can follow any curve.",
    ),
    Stop(
        "fields",
        "2 Fields",
        "Receptive fields",
        "Each unit watches one neighborhood. Drag A, B and C: inputs that lie close together "
        "light up the same units.",
    ),
    Stop(
        "kmeans",
        "3 k-means",
        "Placing the centers with k-means",
        "Give each point to its nearest center, move each center to the mean of its points, "
        "and repeat. Drag a ring to start a center elsewhere.",
    ),
    Stop(
        "least_squares",
        "4 Least squares",
        "Weights by least squares",
        "Once the centers and σ are fixed, the best weights solve a linear problem in one step. "
        "Drag a center and it is solved again.",
    ),
    Stop(
        "training",
        "5 Training",
        "Learning one item at a time",
        "Gradient descent nudges the weights after every item. Here it predicts political "
        "leaning from age and income, on 28 made-up people.",
    ),
    Stop(
        "width",
        "6 Width",
        "The width lab",
        "Drag the σ bar under the picture. Every stop is a network that was really trained at "
        "that width.",
    ),
    Stop(
        "bank",
        "Bank",
        "Bank marketing, and what 88% is worth",
        "Will a client take a term deposit? A published recipe reports 88% accuracy. "
        "Check what that means, then do better.",
    ),
    Stop(
        "forecast",
        "Forecast",
        "Forecasting a time series",
        "The last few values go in and the next one comes out. The network learns from the past "
        "and is judged on the future.",
    ),
    Stop(
        "anomalies",
        "Anomalies",
        "Spotting anomalies",
        "Place the units on normal data only, then flag whatever none of them recognizes. "
        "Drag the ? to try a point.",
    ),
    Stop(
        "your_data",
        "Your data",
        "Your own data",
        "Train a network on a table of yours, see how it compares, and take the model home.",
    ),
)
STOPS = {stop.slug: stop for stop in COURSE}
