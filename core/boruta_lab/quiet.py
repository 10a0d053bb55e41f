"""Silences a library's warnings in one thread. `warnings.catch_warnings` does so in all."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_silenced: ContextVar[tuple[type[Warning], ...]] = ContextVar("silenced", default=())


class _AsksTheThread(type):
    def __subclasscheck__(cls, category: type) -> bool:
        return issubclass(category, _silenced.get())


class _SilencedHere(Warning, metaclass=_AsksTheThread):
    """A filter on this matches what the warning thread has silenced, and so can stay for good."""


@contextmanager
def silenced(category: type[Warning] = Warning) -> Iterator[None]:
    if not warnings.filters or warnings.filters[0][2] is not _SilencedHere:
        warnings.simplefilter("ignore", _SilencedHere)
    outer = _silenced.set((*_silenced.get(), category))
    try:
        yield
    finally:
        _silenced.reset(outer)
