"""Read a user's table (delimited text, ARFF, a workbook or a .mat file) into a typed DataFrame."""

from rbf_core.tables.limits import Limits
from rbf_core.tables.notes import TableWarning
from rbf_core.tables.numerals import as_numbers
from rbf_core.tables.reader import Options, Table, parse_table, read_table

__all__ = ["Limits", "Options", "Table", "TableWarning", "as_numbers", "parse_table", "read_table"]
