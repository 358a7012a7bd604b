"""Read a user's table (CSV, TSV, whitespace-separated text or xlsx) into a typed DataFrame."""

from .limits import Limits
from .notes import TableWarning
from .numerals import as_numbers
from .reader import Table, parse_table, read_table

__all__ = ["Limits", "Table", "TableWarning", "as_numbers", "parse_table", "read_table"]
