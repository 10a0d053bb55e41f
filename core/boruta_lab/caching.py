"""A cached property that makes no visitor wait for another."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

T = TypeVar("T")


class cached_property(Generic[T]):
    """Before Python 3.12, functools' own holds one lock for all the instances of a class."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute, self.__doc__ = compute, compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            return cast(T, self)
        # Two threads may both compute it, and then both get the first to finish.
        return cast(T, vars(instance).setdefault(self._compute.__name__, self._compute(instance)))
