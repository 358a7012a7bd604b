"""k-means from its start to the heuristic width."""

from rbf_core.network import Units
from rbf_ui.charts.unweighted import unweighted_diagram
from rbf_ui.controls import common
from rbf_ui.course.lab import Layout, Picture
from rbf_ui.lessons.kmeans import panels, tables
from rbf_ui.lessons.kmeans.run import Run, starting_centers
from rbf_ui.lessons.kmeans.settings import Figures, Settings
from rbf_ui.player.scene import BESIDE_MAP, Plot, Timeline


def _network(run: Run) -> Plot:
    layers = [Units(centers, run.sigma) for centers in run.rounds.centers[run.round_of]]
    return unweighted_diagram(layers, run.data.axes)


def draw(settings: Settings) -> Picture[Figures]:
    """The centers' journey beside the falling inertia and the network that they make."""
    data = common.dataset(settings)
    run = Run(data, starting_centers(settings), settings.heuristic)
    figures = Figures(
        units=len(run.start),
        start_inertia=run.inertia[0],
        inertia=run.inertia[-1],
        best_inertia=run.best,
        times_best=run.inertia[-1] / run.best if run.best else None,
        rounds=len(run.rounds.centers),
        switched=run.switched[0],
        first_points=int(run.sizes[0, 0]),
        moved_x=run.rounds.centers[1, 0, 0],
        moved_y=run.rounds.centers[1, 0, 1],
        span=run.span,
        sigma=run.sigma,
    )
    remark = common.capped(settings.k, data)[1]
    # A drag or a slider changes the run but not the story, so a pause holds.
    story = f"kmeans {settings.data} {settings.seed} {settings.restart}"
    return Picture(
        {
            "map": lambda: panels.journey(run),
            "inertia": lambda: panels.falling(run),
            "net": lambda: _network(run),
            "centers": lambda: tables.center_table(run),
            "result": lambda: panels.result(run),
            "spokes": lambda: panels.spokes(run),
            "assigned": lambda: panels.spokes(run, still=True),
            "shares": lambda: tables.shares(run),
            "points": lambda: tables.first_points(run),
        },
        Layout(["map net", "map inertia"], BESIDE_MAP, "1fr 1fr", ["centers"]),
        [sentence + remark for sentence in run.sentences],
        [figures],
        Timeline(run.labels, story, "Step", seconds=0.7 * len(run.labels), glide=True),
    )
