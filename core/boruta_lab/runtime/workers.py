"""Worker processes, for work that holds the GIL or cannot be interrupted.

Only interactive work, which is a dashboard's, goes to one: it must not freeze other visitors' pages
and must end on Stop. A script runs the same function in its own process and starts nothing.
Workers are fresh interpreters, never forks, and keep nothing between calls.
"""

import atexit
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from functools import partial
from typing import Any, TypeVar

from boruta_lab.errors import InputError
from boruta_lab.progress import CancelToken

T = TypeVar("T")
Report = Callable[[Any], None]

MOST_WORKERS = 4
_POLL_SECONDS = 0.05
_GRACE_SECONDS = 0.3  # a call that ends this soon after Stop spares the next one a start-up

_free_places = threading.BoundedSemaphore(MOST_WORKERS)
_idle: "queue.LifoQueue[_Worker]" = queue.LifoQueue()
_alive: "set[_Worker]" = set()


def call(cancel_token: CancelToken, function: Callable[..., T], *arguments: Any) -> T:
    """`function(*arguments)`, where Stop can end it."""
    cancel_token.raise_if_cancelled()
    if not cancel_token.interactive:
        return function(*arguments)
    with closing(reports_of(cancel_token, partial(_unreported, function), *arguments)) as reports:
        result: T = list(reports)[-1]
    return result


def reports_of(
    cancel_token: CancelToken, function: Callable[..., Any], *arguments: Any
) -> Generator[Any]:
    """Run `function(report, *arguments)` in a worker. Yield what it reports, then its result."""
    while not _free_places.acquire(timeout=_POLL_SECONDS):
        cancel_token.raise_if_cancelled()
    try:
        worker = _ready_worker()
        try:
            yield from worker.run(cancel_token, function, arguments)
        finally:
            if worker.busy:
                worker.kill()
            else:
                _idle.put(worker)
    finally:
        _free_places.release()
    cancel_token.raise_if_cancelled()


@atexit.register
def end_workers() -> None:
    for worker in list(_alive):
        worker.kill()


def _unreported(function: Callable[..., T], _: Report, *arguments: Any) -> T:
    return function(*arguments)


def _ready_worker() -> "_Worker":
    with suppress(queue.Empty):
        while (worker := _idle.get_nowait()).process.poll() is not None:
            worker.kill()
        return worker
    return _Worker()


class _Worker:
    def __init__(self) -> None:
        self.busy = False
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-Wignore", "-m", "boruta_lab.runtime.worker_loop"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )
        _alive.add(self)

    def run(
        self, cancel_token: CancelToken, function: Callable[..., Any], arguments: Any
    ) -> Generator[Any]:
        import cloudpickle

        replies: queue.SimpleQueue[tuple[str, Any]] = queue.SimpleQueue()
        arrays: list[pickle.PickleBuffer] = []  # sent as they lie: a copy would hold the GIL
        request = cloudpickle.dumps((function, arguments), 5, arrays.append), arrays
        self.busy = True
        threading.Thread(target=self._exchange, args=(request, replies), daemon=True).start()
        last_unstopped = time.monotonic()
        while self.busy:
            if not cancel_token.cancelled:
                last_unstopped = time.monotonic()
            elif time.monotonic() - last_unstopped > _GRACE_SECONDS:
                cancel_token.raise_if_cancelled()
            try:
                kind, value = replies.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                continue
            if kind == "died":
                raise InputError(
                    "The worker process ended unexpectedly, most likely for lack of memory. "
                    "Try a smaller sample fraction."
                )
            self.busy = kind == "report"
            if kind == "error":
                raise value
            yield value

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        for pipe in filter(None, (self.process.stdin, self.process.stdout)):
            with suppress(OSError):
                pipe.close()
        _alive.discard(self)

    def _exchange(self, request: Any, replies: "queue.SimpleQueue[tuple[str, Any]]") -> None:
        """On a thread of its own, since a pipe blocks and cannot check a CancelToken."""
        assert self.process.stdin and self.process.stdout
        try:
            pickle.dump(request, self.process.stdin, 5)
            self.process.stdin.flush()
            kind = "report"
            while kind == "report":
                kind, value = pickle.load(self.process.stdout)
                replies.put((kind, value))
        except Exception:
            replies.put(("died", None))
