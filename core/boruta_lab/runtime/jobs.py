"""Work on a background thread that a page can poll and stop."""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import Generic, TypeVar

from boruta_lab.errors import InputError
from boruta_lab.progress import CancelledError, CancelToken, Progress
from boruta_lab.runtime.capacity import check_room
from boruta_lab.runtime.job_queue import JOB_QUEUE, QUICK_SECONDS, Ticket
from boruta_lab.runtime.threads import use_long_pool

T = TypeVar("T")

_SMALL_BYTES = 20e6  # work that needs less runs even on a full server
_SECONDS_TO_ALLOCATE = 10


class Job(Generic[T]):
    """Runs `work` as soon as its turn comes, and keeps its newest result in `latest`."""

    def __init__(
        self,
        work: Callable[[CancelToken], Iterable[Progress[T]]],
        seconds: float = 0,
        n_bytes: float = 0,
    ) -> None:
        """`seconds` and `n_bytes` are estimates of what the work takes."""
        self.estimate = seconds
        self.progress: Progress[T] | None = None
        self.error: str | None = None
        self._cancel_token = CancelToken(interactive=True)
        self._ended: float | None = None
        self._done = threading.Event()
        # (time, steps done) at the first and newest report; set-up lies before the first.
        self._first: tuple[float, float] | None = None
        self._newest = (0.0, 0.0)
        self._ticket = Ticket(partial(self._run, work), seconds > QUICK_SECONDS, n_bytes)
        JOB_QUEUE.submit(self._ticket)

    @property
    def latest(self) -> T | None:
        return None if self.progress is None else self.progress.value

    @property
    def running(self) -> bool:
        return self._ended is None

    @property
    def stopped(self) -> bool:
        return self._cancel_token.cancelled

    @property
    def awaited(self) -> str:
        return self._cancel_token.awaited

    @property
    def seconds(self) -> float:
        """Spent on the work, without the wait for its turn."""
        started = self._ticket.started
        return 0.0 if started is None else (self._ended or time.monotonic()) - started

    @property
    def place_in_queue(self) -> int:
        """0 once it has started."""
        return JOB_QUEUE.place_of(self._ticket)

    @property
    def share_done(self) -> float:
        progress = self.progress
        return min(1.0, progress.done / progress.total) if progress and progress.total else 0.0

    @property
    def seconds_left(self) -> float | None:
        """From the pace so far; None until two reports give a pace."""
        if self._first is None or self.progress is None:
            return None
        (start, done_at_start), (then, done) = self._first, self._newest
        if done <= done_at_start:
            return None
        pace = (then - start) / (done - done_at_start)
        return max(0.0, pace * (self.progress.total - done) - (time.monotonic() - then))

    def stop(self) -> None:
        self._cancel_token.cancel()
        if JOB_QUEUE.withdraw(self._ticket):
            self._end()

    def wait(self, seconds: float | None = None) -> bool:
        """Wait for the end, at most this long, and say whether it came."""
        return self._done.wait(seconds)

    def _run(self, work: Callable[[CancelToken], Iterable[Progress[T]]]) -> None:
        try:
            if self._ticket.n_bytes > _SMALL_BYTES:
                promised = JOB_QUEUE.bytes_promised(time.monotonic() - _SECONDS_TO_ALLOCATE)
                check_room(promised, "use a smaller sample fraction or fewer rounds")
            if self._ticket.long:
                use_long_pool(JOB_QUEUE.quick_work_runs)
            for progress in work(self._cancel_token):
                self._newest = (time.monotonic(), progress.done)
                # Work in stages counts each from the start.
                is_new_stage = self.progress is not None and progress.total != self.progress.total
                self._first = self._newest if is_new_stage or not self._first else self._first
                self.progress = progress
                self._cancel_token.raise_if_cancelled()
                if self._ticket.overdue:
                    use_long_pool(JOB_QUEUE.quick_work_runs)
        except CancelledError:
            pass
        except InputError as error:
            self.error = str(error)
        except MemoryError:
            self.error = "There is not enough memory for this. Try a smaller sample fraction."
        except Exception:
            logging.getLogger(__name__).exception("A background job failed")
            self.error = "This run failed unexpectedly. The server's log has the details."
        finally:
            self._end()

    def _end(self) -> None:
        self._ticket.run = lambda: None  # lets go of the work's table
        self._ended = time.monotonic()
        self._done.set()
