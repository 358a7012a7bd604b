"""The numbers behind the map: coordinates, counts and distances."""

import numpy as np

from rbf_core.units import squared_distances
from rbf_ui.charts.digits import fixed, point
from rbf_ui.lessons.kmeans.run import Run
from rbf_ui.player.scene import Table, Texts


def shares(run: Run) -> Table:
    """What each starting center adds to the inertia."""
    nearest = squared_distances(run.data.X, run.start).min(axis=1)
    sums = np.bincount(run.rounds.labels[0], nearest, len(run.start))
    rows: list[list[Texts]] = [
        [str(j + 1), point(center, 2), str(run.sizes[0, j]), fixed(sums[j], 2)]
        for j, center in enumerate(run.start)
    ]
    return Table(
        "The inertia, center by center",
        ["Center", "Place", "Points", "Their squared distances, added up"],
        [*rows, ["All", "", str(len(nearest)), fixed(sums.sum(), 2)]],
        items=list(range(len(rows))),
        totals=1,
    )


def first_points(run: Run) -> Table:
    """The points that center 1 is given in the first round."""
    own = run.data.X[run.rounds.labels[0] == 0]
    rows = [[str(i + 1), fixed(x, 2), fixed(y, 2)] for i, (x, y) in enumerate(own)]
    return Table("The points of center 1", ["Point", *run.data.axes], rows, items=[0] * len(rows))


def center_table(run: Run) -> Table:
    """Where each center is at every frame, and how far from it the farthest other one lies."""
    centers = run.rounds.centers
    distances = np.sqrt([squared_distances(it, it) for it in centers])
    frames = run.round_of.tolist()
    assigned = [(frame - 1) // 2 for frame in range(1, len(frames))]
    rows: list[list[Texts]] = []
    for j in range(len(run.start)):
        by_round = (
            [point(at) for at in centers[:, j]],
            [str(other + 1) for other in distances[:, j].argmax(axis=1)],
            [fixed(far) for far in distances[:, j].max(axis=1)],
        )
        place, *farthest = ([texts[at] for at in frames] for texts in by_round)
        rows.append([str(j + 1), place, ["", *map(str, run.sizes[assigned, j])], *farthest])
    shown = 5 if len(rows) > 1 else 3
    return Table(
        "The centers",
        ["Center", "Place", "Points", "Farthest center", "Distance to it"][:shown],
        [row[:shown] for row in rows],
        "d is the largest of these distances." if run.ends_with_sigma and shown == 5 else "",
        items=list(range(len(rows))),
    )
