"""How long work reports and is stopped: a generator of Progress that checks a CancelToken."""

import sys
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

T = TypeVar("T", covariant=True)


@dataclass(frozen=True)
class Progress(Generic[T]):
    """The result so far, and how many of the steps it took."""

    value: T
    done: float
    total: float


class CancelledError(Exception):
    """Raised inside work that was cancelled. What it yielded before stays valid."""


class CancelToken:
    """A request to stop, kept in an array so that compiled kernels see it too."""

    def __init__(self, interactive: bool = False) -> None:
        self.interactive = interactive  # somebody may cancel at any moment, so no step may be long
        self.flag = np.zeros(1, dtype=np.uint8)
        self.awaited = ""  # what the work is waiting for, if that is something outside it

    def __reduce__(self) -> tuple[type["CancelToken"], tuple[()]]:
        return CancelToken, ()  # a copy in another process is out of anybody's reach

    def wait_for(self, awaited: str) -> None:
        if awaited and awaited != self.awaited and not self.interactive:
            print(f"Waiting for {awaited}.", file=sys.stderr)
        self.awaited = awaited

    def cancel(self) -> None:
        self.flag[0] = 1

    @property
    def cancelled(self) -> bool:
        return bool(self.flag[0])

    def raise_if_cancelled(self) -> None:
        if self.cancelled:
            raise CancelledError


def finish(steps: Iterable[Progress[T]]) -> T:
    """Run the work to its end and return its last result."""
    return deque(steps, maxlen=1)[0].value
