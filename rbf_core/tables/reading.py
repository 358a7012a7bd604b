"""How a table's file was read, so that new rows can be read in the same way."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Protocol

import pandas as pd


@dataclass(frozen=True)
class Reading:
    """None stands for what the file did not show."""

    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    units: dict[str, str] | None = field(default=None, hash=False)  # by column, if it has one

    @classmethod
    def of(cls, table: pd.DataFrame | pd.Series) -> "Reading":
        """What `attach` left with a table."""
        return cls(**table.attrs.get("reading", {}))

    def attach(self, frame: pd.DataFrame) -> None:
        frame.attrs["reading"] = asdict(self)  # plain values, since pandas saves attrs as JSON

    def unit(self, name: str) -> str | None:
        return None if self.units is None else self.units.get(name, "")


class Trained(Protocol):
    """What the reader needs of a model."""

    @property
    def reading(self) -> Reading: ...

    @property
    def numeric(self) -> Mapping[str, bool]:
        """For each input column, whether it is read as numbers."""

    def propose_names(self, rows: pd.DataFrame) -> list[str]:
        """A name, or "", for each column of rows that came without a header."""
