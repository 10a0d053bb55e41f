"""Independent tasks on a Dask cluster, if whoever started the program named a scheduler."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any, TypeVar

from boruta_lab.errors import InputError
from boruta_lab.progress import CancelToken
from boruta_lab.quiet import silenced

Item = TypeVar("Item")
Result = TypeVar("Result")

SCHEDULER_VARIABLE = "BORUTA_LAB_SCHEDULER"
_CONNECT_SECONDS = 5
_POLL_SECONDS = 0.2

_clients: dict[str, tuple[Any, str | None]] = {}  # by address, with the id of their scheduler
_connecting = threading.Lock()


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
            yield _result(client, future, cancel_token)
    finally:
        if client.status == "running":
            with suppress(OSError):
                client.cancel([*futures, shared])


def _result(client: Any, future: Any, cancel_token: CancelToken) -> Any:
    try:
        while True:
            cancel_token.raise_if_cancelled()
            try:
                return future.result(timeout=_POLL_SECONDS)
            except TimeoutError:
                idle = client.status == "running" and not client.nthreads()
                cancel_token.wait_for(f"a Dask worker to join {client.scheduler.address}" * idle)
    except (CancelledError, OSError, _distributed().client.ClosedClientError) as error:
        raise InputError("The Dask scheduler went away during the run: run it again.") from error
    finally:
        cancel_token.wait_for("")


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


def _client(address: str) -> Any:
    """The one from before, unless its scheduler has gone or was restarted."""
    with _connecting:
        client, known_as = _clients.pop(address, (None, None))
        if client is None or _scheduler_id(client) != known_as:
            if client:
                client.close(timeout=_CONNECT_SECONDS)
            distributed = _distributed()
            try:
                client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
            except (OSError, ValueError):
                raise InputError(
                    f"No Dask scheduler answers at {address}: check the address."
                ) from None
        _clients[address] = client, _scheduler_id(client)
        return client


def _scheduler_id(client: Any) -> str | None:
    if client.status != "running":
        return None
    with suppress(OSError):
        return str(client.sync(client.scheduler.identity, n_workers=0)["id"])
    return None
