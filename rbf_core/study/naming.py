"""Which column is which, in new rows that came without a header."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pandas as pd

from rbf_core.errors import InputError
from rbf_core.study.encoding import CategoryColumn, Encoder, NumberColumn, numbers_in
from rbf_core.tables.cells import MISSING, level_finder

FAR = 5.0  # standard deviations; a cell of the wrong kind counts as this far off


def misfit(column: NumberColumn | CategoryColumn, cells: pd.Series) -> float:
    """How unlike the training column some cells are: about 1 if they could be more of it."""
    cells = cells[~cells.isin(MISSING)]
    if cells.empty:
        return 1.0
    if isinstance(column, NumberColumn):
        away = np.nan_to_num(np.abs(numbers_in(cells) - column.mean) / column.scale, nan=FAR)
        return float((np.clip(away, 1, FAR) ** 2).mean())
    labels = map(str, numbers_in(cells)) if column.numeric else cells
    places = np.array(list(map(level_finder(column.levels), labels)))
    return float(np.where(places < 0, FAR**2, 1).mean())


def propose_names(
    rows: pd.DataFrame, encoder: Encoder, table_columns: Sequence[str], targets: Sequence[str]
) -> list[str]:
    """The training table's order, perhaps without its target or after an ID, that the cells fit.

    Of orders that fit about equally well, one with just as many columns as the file comes first.
    """
    inputs, count = {column.name: column for column in encoder.columns}, rows.shape[1]
    if count < len(inputs):
        raise InputError(
            f"The file has no header and {count} column(s), but the model needs {len(inputs)}."
        )
    orders = [list(table_columns), [n for n in table_columns if n not in targets], list(inputs)]
    candidates = [
        ([""] * shift + order + [""] * count)[:count]
        for order in sorted(orders, key=lambda order: len(order) != count)
        for shift in (0, 1, 2)
        if inputs.keys() <= set(order[: max(0, count - shift)])
    ]

    @cache
    def cost(place: int, name: str) -> float:
        return misfit(inputs[name], rows.iloc[:, place]) if name in inputs else 0.0

    costs = [sum(cost(place, name) for place, name in enumerate(names)) for names in candidates]
    return next(names for names, it in zip(candidates, costs, strict=True) if it < min(costs) + 2)
