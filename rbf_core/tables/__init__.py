"""Read a user's table (CSV, TSV, whitespace-separated text or xlsx) into a typed DataFrame."""

from rbf_core.tables.limits import Limits
from rbf_core.tables.notes import TableWarning
from rbf_core.tables.numerals import as_numbers
from rbf_core.tables.reader import Table, parse_table, read_table

__all__ = ["Limits", "Table", "TableWarning", "as_numbers", "parse_table", "read_table"]
