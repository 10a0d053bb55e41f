"""Who runs now and who waits. Quick and long work queue apart, so neither holds up the other."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from boruta_lab.runtime.capacity import LIMITS

QUICK_SECONDS = 6.0  # shorter work starts unasked, and may be dropped for newer settings
MOST_QUICK = 4
MOST_OVERDUE = 8  # work that was thought quick and is not gives up its place, this many times


@dataclass(eq=False)
class Ticket:
    run: Callable[[], None]
    long: bool
    n_bytes: float = 0
    started: float | None = None

    @property
    def overdue(self) -> bool:
        return self.started is not None and time.monotonic() - self.started > QUICK_SECONDS


class JobQueue:
    """Work gets a thread only when its turn comes."""

    def __init__(self) -> None:
        self._waiting: list[Ticket] = []
        self._running: list[Ticket] = []
        self._lock = threading.Lock()

    @property
    def long_work_waits(self) -> bool:
        with self._lock:
            return any(ticket.long for ticket in self._waiting)

    def quick_work_runs(self) -> bool:
        with self._lock:
            return any(not ticket.long and not ticket.overdue for ticket in self._running)

    def submit(self, ticket: Ticket) -> None:
        with self._lock:
            self._waiting.append(ticket)
        self._admit()

    def withdraw(self, ticket: Ticket) -> bool:
        """Whether it was still waiting."""
        with self._lock:
            if waits := ticket in self._waiting:
                self._waiting.remove(ticket)
            return waits

    def place_of(self, ticket: Ticket) -> int:
        """1 for the next in its queue, and 0 if it does not wait."""
        self._admit()  # time alone can free a place
        with self._lock:
            queue = [each for each in self._waiting if each.long == ticket.long]
            return queue.index(ticket) + 1 if ticket in queue else 0

    def bytes_promised(self, since: float) -> float:
        """To work that started after this time, and so may not have taken them yet."""
        with self._lock:
            return sum(ticket.n_bytes for ticket in self._running if (ticket.started or 0) > since)

    def _admit(self) -> None:
        with self._lock:
            for ticket in self._waiting[:]:
                if self._has_place(ticket.long):
                    self._waiting.remove(ticket)
                    self._running.append(ticket)
                    ticket.started = time.monotonic()
                    threading.Thread(target=self._serve, args=(ticket,), daemon=True).start()

    def _has_place(self, long: bool) -> bool:
        alike = [ticket for ticket in self._running if ticket.long == long]
        if long:
            return len(alike) < LIMITS.long_runs
        return len(alike) - min(sum(ticket.overdue for ticket in alike), MOST_OVERDUE) < MOST_QUICK

    def _serve(self, ticket: Ticket) -> None:
        try:
            ticket.run()
        finally:
            with self._lock:
                self._running.remove(ticket)
            self._admit()


JOB_QUEUE = JobQueue()
