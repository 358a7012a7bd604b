"""How large a table may be."""

import os
from dataclasses import dataclass, fields

from rbf_core.errors import InputError

MEGABYTE = 2**20


@dataclass(frozen=True)
class Limits:
    """Bounds on tables. A host changes them with RBF_MAX_<FIELD> environment variables."""

    megabytes: int = 25
    rows: int = 100_000
    columns: int = 500
    unpacked_megabytes: int = 32
    cells: int = 3_000_000  # rows × columns, and rows × inputs after one-hot encoding
    held_megabytes: int = 56  # what all visitors' uploads take in memory together

    @classmethod
    def from_environment(cls) -> "Limits":
        chosen = {}
        for field in fields(cls):
            variable = f"RBF_MAX_{field.name.upper()}"
            if text := os.environ.get(variable, "").strip():
                if not text.isdecimal() or int(text) < 1:
                    raise InputError(f"{variable} must be a whole number above 0, not {text!r}.")
                chosen[field.name] = int(text)
        return cls(**chosen)

    @property
    def lines(self) -> int:
        """Lines of any kind, with room for titles and for a blank line after every row."""
        return 2 * self.rows + 1000

    def too_many_rows(self) -> InputError:
        return InputError(
            f"The table has more than the limit of {self.rows:,} rows. Use a sample of its rows."
        )

    def too_many_columns(self) -> InputError:
        return InputError(
            f"The table has more than the limit of {self.columns:,} columns. Remove some."
        )

    def too_many_cells(self) -> InputError:
        return InputError(
            f"The table has more than the limit of {self.cells:,} cells, counting empty ones. "
            "Use fewer rows or columns."
        )
