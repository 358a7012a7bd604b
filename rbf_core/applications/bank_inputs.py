"""From the bank's table of numbers and words to a network's inputs, in NumPy alone."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rbf_core.arrays import Floats
from rbf_core.errors import InputError

Clients = Mapping[str, ArrayLike]  # columns by name; a pandas DataFrame will do
Words = NDArray[np.str_]

# The columns that hold numbers, and the values that a client can have.
LIMITS = {
    "age": (18, 120),
    "balance": (-10_000_000, 10_000_000),
    "day": (1, 31),
    "duration": (0, 86_400),
    "campaign": (1, 1000),
    "pdays": (-1, 36_500),
    "previous": (0, 1000),
}
_SHORT_MONTHS = {"feb": 29, "apr": 30, "jun": 30, "sep": 30, "nov": 30}


def standardize(X: Floats, mean: Floats, spread: Floats) -> Floats:
    """(x − mean) / spread, column by column. Both come from the training rows."""
    return (X - mean) / spread


def one_hot(column: Words, words: Words) -> Floats:
    """A column for each word, which holds 1 in the rows that have that word and 0 elsewhere."""
    return (column[:, None] == words[None, :]).astype(float)


@dataclass(frozen=True)
class Columns:
    """How the table becomes inputs. The defaults are the published recipe's."""

    onehot: bool = False
    duration: bool = True
    scaled: bool = True


@dataclass(frozen=True, eq=False)
class Inputs:
    """Turns clients into numbers, with what was learned from the training rows."""

    onehot: bool
    words: Mapping[str, Words | None]  # each column's words by the alphabet; None for numbers
    scales: Mapping[str, tuple[Floats, Floats]]  # mean and spread, where those are applied

    @classmethod
    def fit(cls, clients: Clients, training: NDArray[np.intp], columns: Columns) -> "Inputs":
        names = [name for name in clients if name != "y"]
        words = {
            name: None if name in LIMITS else np.unique(np.asarray(clients[name], dtype=str))
            for name in names
            if columns.duration or name != "duration"
        }
        scales = {
            name: (block[training].mean(axis=0), block[training].std(axis=0))
            for name, block in cls(columns.onehot, words, {}).blocks(clients)
            if columns.scaled and block.shape[1] == 1
        }
        return cls(columns.onehot, words, scales)

    def blocks(self, clients: Clients) -> Iterator[tuple[str, Floats]]:
        """Each column's name, and the inputs that it becomes."""
        for name, words in self.words.items():
            if words is None:
                block = np.asarray(clients[name], dtype=float)[:, None]
            else:
                block = one_hot(np.asarray(clients[name], dtype=str), words)
                if not self.onehot:  # the word's place in the alphabet
                    block = block.argmax(axis=1, keepdims=True).astype(float)
            yield name, standardize(block, *self.scales[name]) if name in self.scales else block

    def __call__(self, clients: Clients) -> Floats:
        return np.hstack([block for _, block in self.blocks(clients)])

    def shares(self, clients: Clients) -> dict[str, float]:
        """Each column's share of the squared distance between two clients, on average."""
        parts = {name: float(block.var(axis=0).sum()) for name, block in self.blocks(clients)}
        return {name: part / sum(parts.values()) for name, part in parts.items()}


def check_client(client: Mapping[str, float | str]) -> None:
    """Refuse a client who cannot exist."""
    for name, value in client.items():
        if name in LIMITS:
            low, high = LIMITS[name]
            if isinstance(value, str) or not low <= value <= high:
                message = f"“{name}” must be from {low:,} to {high:,}, and it is {value}."
                raise InputError(message.replace("-", "−"))
    days = _SHORT_MONTHS.get(str(client.get("month")), 31)
    if float(client.get("day", 1)) > days:
        raise InputError(f"“day” must be at most {days} when the month is “{client['month']}”.")
