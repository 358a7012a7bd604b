"""A trained network with its preprocessing."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from rbf_core.arrays import Floats, Ints
from rbf_core.errors import InputError
from rbf_core.fast.blocks import row_blocks
from rbf_core.network import Network, decode_classes
from rbf_core.study.encoding import Encoder
from rbf_core.study.naming import propose_names
from rbf_core.tables.reading import Reading
from rbf_core.tables.sources import Source

Label = str | int | float


@dataclass(frozen=True, eq=False)
class Model:
    """Predicts `targets` from a table's columns. With no `classes`, it predicts numbers."""

    targets: tuple[str, ...]
    classes: tuple[Label, ...]
    encoder: Encoder
    network: Network
    reading: Reading = field(default_factory=Reading)  # of the training table
    table_columns: tuple[str, ...] = ()  # all of that table's, in order

    @property
    def target(self) -> str:
        return ", ".join(self.targets)

    @property
    def numeric(self) -> dict[str, bool]:
        """For each input column, whether a file's cells are read as numbers."""
        return {column.name: column.numeric for column in self.encoder.columns}

    def propose_names(self, rows: pd.DataFrame) -> list[str]:
        """A name, or "", for each column of rows that came without a header."""
        self.reading.attach(rows := rows.copy())
        return propose_names(rows, self.encoder, self.table_columns, self.targets)

    def scores(
        self, frame: pd.DataFrame, notes: list[str] | None = None, rows: Ints | None = None
    ) -> Floats:
        """The weighted sums for each row. Cells that could not be used are added to `notes`."""
        if not isinstance(frame, pd.DataFrame):
            raise InputError(f"Expected a DataFrame of named columns, not {type(frame).__name__}.")
        rows = np.arange(len(frame)) if rows is None else rows
        if not len(rows):
            raise InputError("There are no rows to predict for.")
        strange: Counter[str] = Counter()
        scores = [
            self.network.scores(self.encoder.transform(frame, strange, rows[block]))
            for block in row_blocks(len(rows), self.encoder.width)
        ]
        if notes is not None:
            notes += [f"{what}: {count:,}." for what, count in strange.items() if count]
        return np.vstack(scores)

    def answers(
        self, frame: pd.DataFrame, notes: list[str] | None = None, rows: Ints | None = None
    ) -> Floats | Ints:
        """Class numbers, or the predicted numbers: (N,) for one target, else (N, targets)."""
        scores = self.scores(frame, notes, rows)
        if self.classes:
            return decode_classes(scores)
        return scores if len(self.targets) > 1 else scores[:, 0]

    def predict(self, frame: pd.DataFrame, notes: list[str] | None = None) -> np.ndarray:
        """Classes or numbers for each row. Columns are found by name; others are ignored."""
        answers = self.answers(frame, notes)
        return np.array(self.classes).take(answers.astype(int)) if self.classes else answers

    def to_json(self) -> str:
        """The model file's text. Every float is written with all its digits."""
        from rbf_core.study.model_file import write

        return write(self)


def load_model(source: Source) -> Model:
    """Read a model file, given its path or its bytes. Nothing in the file is ever run."""
    from rbf_core.study.model_file import read

    return read(source)
