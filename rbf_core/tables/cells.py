"""What one cell means. The reader, the model and the exported script all follow these rules."""

import re
import unicodedata
from collections.abc import Callable, Collection, Sequence

SPREADSHEET_ERRORS = ("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!")
MISSING = (
    *("", "?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", "<null>"),
    *SPREADSHEET_ERRORS,
)
DASHES = ("-", "--", "–", "—")
# Among labels, these can be labels themselves: a minus sign, sodium.
MISSING_NUMBER = (*MISSING, *DASHES, ".", "na", "Na", "n.a.", "N.A.", "NAN", "Null")

LONGEST_NUMBER = 80
SPACES = " \u00a0\u202f\u2009"
CURRENCY = "$€£¥₹₩"
# Only digits and their marks: full Unicode folding would turn 10² into 102.
_TO_ASCII = str.maketrans("０１２３４５６７８９．，－−", "0123456789.,--")
_BRACKETED = re.compile(rf"([{CURRENCY}]?) ?\(([^-+()]+)\)")
_WITH_UNIT = re.compile(
    rf"([-+]?)([{CURRENCY}]?) ?([-+]?[0-9.,'{SPACES}]*[0-9])"
    rf"([{SPACES}]?[%{CURRENCY}]|[{SPACES}](?:°|[^\W\d_])(?:/|[^\W\d_]){{0,5}}|)"
)


def _grammar(decimal: str, thousands: str) -> str:
    """A pattern that means the same to Python and to Arrow."""
    grouped = f"[1-9][0-9]{{0,2}}(?:[{thousands}'’{SPACES}][0-9]{{3}})+"
    lakhs = f"[1-9][0-9]?(?:[{thousands}][0-9]{{2}})+[{thousands}][0-9]{{3}}"
    plain = f"(?:[0-9]+[{decimal}]?[0-9]*|[{decimal}][0-9]+)(?:[eE][-+]?[0-9]+)?"
    return f"[-+]?(?:{plain}|(?:{grouped}|{lakhs})(?:[{decimal}][0-9]*)?)"


NUMBER = {".": _grammar(".", ","), ",": _grammar(",", ".")}  # by decimal mark


def fold(label: object) -> str:
    """One spelling for "Dr. " and "dr", and for 1 and "1.0"."""
    text = " ".join(unicodedata.normalize("NFKC", str(label)).split()).casefold()
    text = text.lstrip("'").rstrip(". ") or text
    try:
        return repr(float(text)).removesuffix(".0") if len(text) < 16 else text
    except ValueError:
        return text


def level_finder(levels: Sequence[str]) -> Callable[[str], int]:
    """A function from a label to its place among `levels`, or to −1."""
    exact = {level.casefold(): place for place, level in enumerate(levels)}
    folded = {fold(level): place for place, level in enumerate(levels)}
    return lambda label: exact.get(label.casefold(), folded.get(fold(label), -1))


def match_names(wanted: Collection[str], names: Sequence[str]) -> dict[str, str]:
    """The wanted name for each of `names` that has one. "Bill Length" is "bill_length" too."""
    exact = {name: name for name in wanted if name in names}
    if len(exact) == len(wanted):
        return exact
    loose = {fold(name.replace("_", " ")): name for name in reversed(names) if name not in exact}
    rest = {fold(name.replace("_", " ")): name for name in wanted if name not in exact}
    return exact | {loose[key]: name for key, name in rest.items() if key in loose}


def split_unit(cell: str) -> tuple[str, str]:
    """A numeral and its unit: "12 kg" gives ("12", "kg"). Accountants' (5) and 5- are -5."""
    cell = cell.translate(_TO_ASCII).removeprefix("'")  # as a download guards "-5 kg"
    if bracketed := _BRACKETED.fullmatch(cell):
        cell = f"-{bracketed[1]}{bracketed[2]}"
    elif cell.endswith("-") and cell[-2:-1].isdigit():
        cell = f"-{cell[:-1]}"
    if parts := _WITH_UNIT.fullmatch(cell):
        return parts[1] + parts[3], (parts[2] + parts[4]).strip()
    return cell, ""


def unit_fits(unit: str, trained: str | None) -> bool:
    """Whether a new number is on the scale of the training column. None is an unknown unit."""
    return trained is None or unit in ("", trained) or (not trained and unit in CURRENCY)


def usual_mark(separator: str | None, trained_separator: str | None, trained: str | None) -> str:
    """The decimal marks that 1.234 can have in new rows that give no clue of their own."""
    if separator == trained_separator and trained:
        return trained
    implied = {",": ".", ";": ","}.get(separator or "")
    if trained:
        return trained if implied in (None, trained) else ".,"
    return "." if separator == "," else ""
