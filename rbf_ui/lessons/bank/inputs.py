"""The bank's table, and what becomes of its columns on their way into the network."""

from dataclasses import replace

import numpy as np

from rbf_core.applications import bank
from rbf_core.applications.bank import NetworkResult
from rbf_core.applications.bank_inputs import Clients
from rbf_core.applications.detection import Tally, auc
from rbf_ui.charts.basics import BLUE, ORANGE, PERCENT, VIOLET, Axis, plot, ticks
from rbf_ui.lessons.bank.models import clients, network_result
from rbf_ui.lessons.bank.settings import Settings
from rbf_ui.player.scene import Bars, Labels, Plot, Table
from rbf_ui.text import number, percent

SHOWN = ("age", "job", "marital", "balance")


def clients_table(table: Clients) -> Table:
    """A few rows from the top, down to the first client who said yes."""
    last = int(bank.answers(table).argmax())
    rows = [*range(min(last, 5)), last]
    cells = np.column_stack([np.asarray(table[name])[rows].astype(str) for name in (*SHOWN, "y")])
    return Table(
        "A few of the clients",
        [*SHOWN, "answer"],
        [[cell.replace("-", "−") if cell[0] == "-" else cell for cell in row] for row in cells],
        f"These are {len(SHOWN)} of the {len(list(table)) - 1} inputs. "
        "The balance is the money in the client's account, in euros.",
    )


def answers_plot(tally: Tally) -> Plot:
    """How rare “yes” is."""
    places, counts = np.arange(2.0), np.array([tally.no, tally.yes], dtype=float)
    return plot(
        "What the test clients answered",
        f"A bar for the {tally.no:,} who said no, and one for the {tally.yes:,} who said yes.",
        Axis("answer", -0.6, 1.6, style=ticks(places, ["no", "yes"])),
        Axis("clients", 0, 1.12 * tally.no),
        over=[
            Bars(places, counts, width=0.6, colors=[BLUE, ORANGE], color=np.arange(2)),
            Labels(places, counts, [f"{tally.no:,}", f"{tally.yes:,}"], (0, 0.9)),
        ],
        margins=(4.2, 0.8, 0.4, 3.0),
    )


def shares_plot(table: Clients, result: NetworkResult) -> Plot:
    """How much each column counts in the distance."""
    shares = result.inputs.shares(table)
    places, largest = np.arange(len(shares))[::-1], max(shares, key=shares.__getitem__)
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": np.array(list(shares.values())),
        "y": places.astype(float),
        "marker": {"color": VIOLET},
        "hovertemplate": "%{x:.2%}<extra></extra>",
    }
    return plot(
        f"Each column's part in the distance (the largest: {percent(shares[largest])})",
        f"A bar for each column. The longest is that of {largest}.",
        Axis("share of the squared distance between clients", 0, 1.02, style=PERCENT),
        Axis("", -0.6, len(shares) - 0.4, style=ticks(places.tolist(), list(shares))),
        [bars],
        margins=(5.6, 1.4, 0.4, 3.0),
    )


def encoded_table(table: Clients, result: NetworkResult) -> Table:
    """The first client, as the network sees them."""
    first = {name: np.asarray(table[name])[:1] for name in table}
    blocks = dict(result.inputs.blocks(first))
    rows = [
        [name, str(first[name][0]), ", ".join(map(number, blocks[name][0]))]
        for name in ("age", "balance", "marital", "education")
    ]
    words = ", ".join(np.unique(np.asarray(table["marital"])))
    how = "Each word has a column" if result.inputs.onehot else "Words are numbered from 0"
    note = f"{how}, in alphabetical order, such as {words}."
    if "marital" in result.inputs.scales:
        note += " The numbers are then standardized."
    return Table("One client", ["Column", "In the table", "Into the network"], rows, note)


def unscaled_remark(settings: Settings, result: NetworkResult) -> str:
    """What leaving out the standardizing did, and why if it helped."""
    table, scaled = clients(settings), network_result(replace(settings, scaled=True))
    shares = result.inputs.shares(table)
    largest = max(shares, key=shares.__getitem__)
    remark = (
        f" Unscaled, {largest} makes up {percent(shares[largest])} of the squared distance, and "
        f"the AUC is {result.auc:.3f} against {scaled.auc:.3f} standardized."
    )
    if result.auc < scaled.auc + 0.01:
        return remark
    duration = np.asarray(table["duration"], dtype=float)[
        bank.split_rows(len(bank.answers(table)))[1]
    ]
    ours, theirs = (np.corrcoef(it.scores, duration)[0, 1] for it in (result, scaled))
    if settings.duration and ours > max(0.6, theirs):
        remark += (
            " That gain is luck: the next widest column is duration, which alone has an AUC of "
            f"{auc(duration, result.y == 1):.3f}. Standardized, it is just one among many."
        )
    return f"{remark} At stage 4, standardizing wins."
