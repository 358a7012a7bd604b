"""Goals such as "test_error < 8%". They are matched against one pattern, and never run as code."""

import operator
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from rbf_core.errors import InputError

Values = Mapping[str, object]

_ORDER = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_WORDS = {"<": "under ", "<=": "at most ", ">": "over ", ">=": "at least ", "!=": "not "}
_PATTERN = re.compile(
    r"\s*(?P<name>\w+)\s*(?P<sign><=|>=|==|!=|<|>|~)\s*(?:(?P<number>-?\d*\.?\d+(?:[eE][-+]?\d\d?)?)"
    r"(?P<percent> ?%)?|'(?P<word>[^']*)'|(?P<switch>true|false)|(?P<other>\w+))\s*"
)


@dataclass(frozen=True)
class Condition:
    """A value by name, compared with a constant or, if `other` names one, with another value."""

    text: str
    name: str
    sign: str
    constant: float | str | None
    other: str | None

    @classmethod
    def parse(cls, text: str, names: Collection[str]) -> "Condition":
        if not (found := _PATTERN.fullmatch(text)):
            raise InputError(
                f"“{text}” is not a comparison. Write a name, then one of < <= > >= == != ~, then "
                "a number, a percentage, another name, true, false or a 'word' in single quotes"
            )
        for name in filter(None, (found["name"], found["other"])):
            if name not in names:
                raise InputError(f"“{name}” is unknown. The choices are {', '.join(names)}")
        constant: float | str | None = found["word"]
        if found["number"]:
            constant = float(found["number"]) / (100 if found["percent"] else 1)
        elif found["switch"]:
            constant = found["switch"] == "true"
        return cls(text.strip(), found["name"], found["sign"], constant, found["other"])

    @property
    def orders(self) -> bool:
        """Whether it makes sense for numbers alone."""
        return self.sign in (*_ORDER, "~")

    def wish(self, other: str) -> str:
        """What it asks for, such as "under 8%". `other` spells the value that it compares with."""
        bound = other if self.other else self.text.partition(self.sign)[2].strip(" '")
        return _WORDS.get(self.sign, "") + bound

    def holds(self, values: Values, within: float = 0.0) -> bool:
        """`~` allows a gap of `within`. A value that is missing meets no condition."""
        left, right = values.get(self.name), values.get(self.other) if self.other else self.constant
        if left is None or right is None:
            return False
        if isinstance(left, int | float) and isinstance(right, int | float):
            # Twelve digits, so that 1 − 0.9 does not pass for less than 0.1.
            left, right = float(f"{left:.12g}"), float(f"{right:.12g}")
            if self.sign == "~":
                return abs(left - right) <= within * (1 + 1e-9)
            if self.sign in _ORDER:
                return bool(_ORDER[self.sign](left, right))
        return self.sign not in _ORDER and (left == right) != (self.sign == "!=")
