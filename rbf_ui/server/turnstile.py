"""A fair queue of threads, each of which works for one visitor."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

LOOK_UP_EVERY = 0.5  # seconds between a waiting thread's calls of `meanwhile`


@dataclass(eq=False)
class Ticket:
    """A place in the queue, and then a turn."""

    visitor: str
    due: float  # when its turn may begin; the earliest goes first
    began: float = math.inf
    called: threading.Event = field(default_factory=threading.Event)


class Turnstile:
    """Lets `width` threads work at once, in order of arrival, and one for each visitor.

    A turn that has lasted `patience` seconds goes on, but no longer keeps others waiting.
    """

    def __init__(self, width: int, patience: float = math.inf) -> None:
        self._width, self._patience = width, patience
        self._lock = threading.Lock()
        self._waiting: list[Ticket] = []
        self._working: list[Ticket] = []
        self.left_at = math.inf  # when the last turn ended

    def enter(
        self, visitor: str, delay: float = 0.0, meanwhile: Callable[[], None] = lambda: None
    ) -> Ticket:
        """Wait for a turn, arriving `delay` seconds late. `meanwhile` may raise to give up."""
        ticket = Ticket(visitor, time.monotonic() + delay)
        with self._lock:
            self._waiting.append(ticket)
            self._call_next()
        try:
            while not ticket.called.wait(self._pause(ticket)):
                meanwhile()
                with self._lock:
                    self._call_next()
        except BaseException:
            self.leave(ticket)
            raise
        return ticket

    def leave(self, ticket: Ticket) -> None:
        """End a turn, or give up a place in the queue."""
        with self._lock:
            (self._working if ticket.called.is_set() else self._waiting).remove(ticket)
            self.left_at = time.monotonic()
            self._call_next()

    @property
    def in_use(self) -> bool:
        return bool(self._working or self._waiting)

    @staticmethod
    def _pause(ticket: Ticket) -> float:
        early = ticket.due - time.monotonic()
        return early if 0 < early < LOOK_UP_EVERY else LOOK_UP_EVERY

    def _call_next(self) -> None:
        now = time.monotonic()
        counted = [turn for turn in self._working if now - turn.began < self._patience]
        while len(counted) < self._width:
            busy = {turn.visitor for turn in self._working}
            ready = (it for it in self._waiting if it.due <= now and it.visitor not in busy)
            if (first := min(ready, key=lambda ticket: ticket.due, default=None)) is None:
                return
            self._waiting.remove(first)
            self._working.append(first)
            counted.append(first)
            first.began = now
            first.called.set()


class Pace:
    """While others are about, holds each visitor to a share of the server's time.

    A few requests in a row are free. A held key or a long drag then has to rest between them, and
    for longer on a server that is short of processor time.
    """

    SHARE = 0.25
    FREE = 1.0  # seconds of rest that a visitor may owe
    LONGEST = 0.2  # a slower turn counts as this long, so one slow picture costs no rest
    COMPANY = 5.0  # seconds after their last turn for which a visitor is still about

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._rested_at: dict[str, float] = {}  # in the order of their last turns
        self._stall, self._stalled_at = 0.0, -math.inf

    def delay(self, visitor: str) -> float:
        """How long this visitor must rest before another turn."""
        with self._lock:
            return max(0.0, self._rested_at.get(visitor, -math.inf) - self.FREE - self._clock())

    def charge(self, visitor: str, seconds: float, stall: float = 0.0) -> None:
        """Note a turn that has just ended, and the part of it in which the server stood still.

        Every turn brings the next stall nearer, so each pays twice for the worst of late.
        """
        now = self._clock()
        with self._lock:
            if stall >= self._stall or now - self._stalled_at > self.COMPANY:
                self._stall, self._stalled_at = stall, now
            seconds = min(seconds - stall + 2 * self._stall, self.LONGEST)
            owed = max(self._rested_at.pop(visitor, -math.inf), now - seconds)
            others = self._rested_at
            while others and others[oldest := next(iter(others))] < now - self.COMPANY:
                del others[oldest]
            self._rested_at[visitor] = owed + seconds / self.SHARE if others else now
