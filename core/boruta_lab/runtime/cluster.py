"""Independent tasks on a Dask cluster, if whoever started the program named a scheduler."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, TypeVar

from boruta_lab.errors import InputError
from boruta_lab.progress import CancelToken
from boruta_lab.quiet import silenced

Item = TypeVar("Item")
Result = TypeVar("Result")

SCHEDULER_VARIABLE = "BORUTA_LAB_SCHEDULER"
_CONNECT_SECONDS = 5
_POLL_SECONDS = 0.2


def use_scheduler(address: str | None) -> None:
    """Connect now, so that a wrong address is refused at the start and not at the first run."""
    if address:
        _client(address)
        os.environ[SCHEDULER_VARIABLE] = address


def has_cluster() -> bool:
    """False on a worker, which may have inherited the address but must do its task itself."""
    if not os.environ.get(SCHEDULER_VARIABLE):
        return False
    try:
        _distributed().get_worker()
    except ValueError:
        return True
    return False


def on_cluster(
    task: Callable[[Item], Result], items: Iterable[Item], cancel_token: CancelToken
) -> Iterator[Result]:
    """`map` on the workers. `task`, with the table that it holds, reaches each of them once."""
    client = _client(os.environ[SCHEDULER_VARIABLE])
    with silenced(UserWarning):  # that the graph is large
        # Unlike scattered data, a task's result can be made again when its worker dies.
        shared = client.submit(_same, task, pure=False)
    futures = [client.submit(_apply, shared, item, pure=False) for item in items]
    try:
        for future in futures:
            yield _result(future, cancel_token)
    finally:
        client.cancel([*futures, shared])


def _result(future: Any, cancel_token: CancelToken) -> Any:
    while True:
        cancel_token.raise_if_cancelled()
        try:
            return future.result(timeout=_POLL_SECONDS)
        except TimeoutError:
            continue


def _same(value: Item) -> Item:
    return value


def _apply(task: Callable[[Item], Result], item: Item) -> Result:
    return task(item)


def _distributed() -> Any:
    try:
        import distributed
    except ImportError:
        raise InputError("A scheduler needs Dask: install this package's 'dask' extra.") from None
    return distributed


@cache
def _client(address: str) -> Any:
    distributed = _distributed()
    try:
        return distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(f"No Dask scheduler answers at {address}: check the address.") from None
