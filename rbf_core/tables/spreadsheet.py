"""Tables as CSV that a spreadsheet will not run."""

import pandas as pd


def to_csv(frame: pd.DataFrame) -> bytes:
    """Text that starts like a formula gets a leading apostrophe; numbers stay numbers."""

    def as_text(cells: pd.Series) -> pd.Series:
        if pd.api.types.is_numeric_dtype(cells):
            return cells
        risky = cells.astype("str").str.match(r"\s*[=+\-@]|[\t\r]", na=False)
        return cells.where(~risky, "'" + cells.astype("str"))

    safe = frame.apply(as_text).set_axis(as_text(pd.Series(frame.columns, dtype="str")), axis=1)
    # The byte order mark makes Excel read the file as UTF-8.
    return str(safe.to_csv(index=False, lineterminator="\r\n")).encode("utf-8-sig")
