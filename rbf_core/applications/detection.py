"""What yes-or-no predictions are worth when “yes” is rare."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rbf_core.arrays import Floats

Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Tally:
    """How often each of the four outcomes happened."""

    caught: int
    missed: int
    false_alarms: int
    passed: int

    @property
    def yes(self) -> int:
        """The cases that really are “yes”."""
        return self.caught + self.missed

    @property
    def no(self) -> int:
        """The cases that really are “no”."""
        return self.false_alarms + self.passed

    @property
    def accuracy(self) -> float:
        return (self.caught + self.passed) / (self.yes + self.no)

    @property
    def false_alarm_rate(self) -> float:
        return self.false_alarms / self.no

    def among(self, yes: int, no: int) -> "Tally":
        """The counts to expect, at the same rates, from other numbers of cases."""
        caught, false_alarms = round(yes * recall(self)), round(no * self.false_alarm_rate)
        return Tally(caught, yes - caught, false_alarms, no - false_alarms)


def count(said_yes: Flags, is_yes: Flags) -> Tally:
    """Sort every case by what was predicted and what was true."""
    return Tally(
        caught=int(np.sum(said_yes & is_yes)),
        missed=int(np.sum(~said_yes & is_yes)),
        false_alarms=int(np.sum(said_yes & ~is_yes)),
        passed=int(np.sum(~said_yes & ~is_yes)),
    )


def recall(tally: Tally) -> float:
    """The share of the real “yes” cases that are found."""
    return tally.caught / (tally.caught + tally.missed)


def precision(tally: Tally) -> float | None:
    """The share of the “yes” predictions that are right, if there are any."""
    said_yes = tally.caught + tally.false_alarms
    return tally.caught / said_yes if said_yes else None


def auc(scores: Floats, is_yes: Flags) -> float:
    """The share of (yes, no) pairs in which the yes scores higher. A tie counts half."""
    yes, no = scores[is_yes], np.sort(scores[~is_yes])
    beaten = np.searchsorted(no, yes, side="left")  # for each yes, the no scores below it
    tied = np.searchsorted(no, yes, side="right") - beaten
    return float(np.sum(beaten + tied / 2) / (len(yes) * len(no)))


def roc_curve(scores: Floats, is_yes: Flags) -> tuple[Floats, Floats]:
    """The false alarm rate and the recall, as the threshold falls past every score."""
    thresholds = np.append(np.unique(scores)[::-1], -np.inf)
    no, yes = (
        1 - np.searchsorted(np.sort(group), thresholds, side="right") / len(group)
        for group in (scores[~is_yes], scores[is_yes])
    )
    return no, yes
