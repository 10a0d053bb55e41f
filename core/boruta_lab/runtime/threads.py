"""Threads for the whole process, so that many visitors cannot multiply them.

Long jobs have a pool of their own, and so have slow tasks, so that no quick one queues behind them.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

from joblib import cpu_count
from threadpoolctl import ThreadpoolController, threadpool_limits

Item = TypeVar("Item")
Result = TypeVar("Result")

_THREAD_NAME = "boruta-worker"
_caller = threading.local()
_blas_lock = threading.Lock()
_blas_limits: list[Any] = []


def thread_count(n_jobs: int | None = -1) -> int:
    """Threads for scikit-learn's `n_jobs`: -1 is every core, -2 all but one, None is one."""
    cores, wanted = _cores(), n_jobs or 1
    return max(1, min(wanted, cores) if wanted > 0 else cores + 1 + wanted)


@cache
def _cores() -> int:
    """Within a container's quota, which `os.cpu_count` does not see."""
    return int(cpu_count())


def hold_libraries_to_one_thread() -> None:
    """OpenMP and BLAS would each start a thread per core, for every job that calls them."""
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    threadpool_limits(1)  # those that are loaded already


@cache
def _blas() -> Any:
    return ThreadpoolController().select(user_api="blas")


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """After a product, BLAS's idle threads would spin on the cores that the forest needs next."""
    # The limit is the process's, so only the last to leave may lift it.
    with _blas_lock:
        _blas_limits.append(_blas().limit(limits=1))
    try:
        yield
    finally:
        with _blas_lock:
            _blas_limits.pop().restore_original_limits()


def use_long_pool(quick_work_runs: Callable[[], bool]) -> None:
    """For the rest of the calling thread's life."""
    _caller.quick_work_runs = quick_work_runs


@cache
def _pool(kind: str) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(thread_count(), thread_name_prefix=_THREAD_NAME)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_pool.cache_clear)  # a child inherits no threads


def parallel_map(
    task: Callable[[Item], Result],
    items: Iterable[Item],
    n_jobs: int | None = -1,
    slow_tasks: bool = False,
) -> Iterator[Result]:
    """`map` on the pool. Callers take turns between tasks, so say if one can take over 0.1 s."""
    threads = thread_count(n_jobs)
    if threads == 1 or threading.current_thread().name.startswith(_THREAD_NAME):
        yield from map(task, items)
        return
    # With the whole pool to use, spare tasks in the queue keep its threads from idling.
    ahead = 2 * threads if threads == thread_count() else threads
    quick_work_runs = getattr(_caller, "quick_work_runs", None)
    long = quick_work_runs is not None
    pool = _pool("slow" if slow_tasks else "long" if long else "quick")
    pending: deque[Future[Result]] = deque()
    try:
        if isinstance(items, Sequence) and 0 < len(items) <= threads and not long:
            # Waking a thread takes as long as a small task, so the caller does one itself.
            pending.extend(pool.submit(task, item) for item in items[1:])
            yield task(items[0])
            items = ()
        for item in items:
            pending.append(pool.submit(task, item))
            # A long job leaves half of the cores to quick ones while there are any.
            while len(pending) >= (
                threads // 2 if quick_work_runs and quick_work_runs() else ahead
            ):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
