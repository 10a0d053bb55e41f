"""How the kernels are compiled. Every use of what Numba does not document is here."""

import threading
import zlib
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.runtime import rtsys

Function = TypeVar("Function", bound=Callable[..., Any])

_HERE = Path(__file__)
_KERNEL_FILES = (
    _HERE,
    *sorted(_HERE.parents[1].glob("forest/*.py")),
    *sorted(_HERE.parents[1].glob("sampling/*.py")),
)
_SOURCES = zlib.crc32(b"".join(map(Path.read_bytes, _KERNEL_FILES)))
_helpers: dict[Any, threading.Thread] = {}


def kernel(function: Function) -> Function:
    """An entry point. Serial, since Numba's own threading aborts when two callers overlap."""
    # Numba's cache looks only at this function's file, and would miss an update to its steps.
    function.__qualname__ += f"_{_SOURCES:08x}"
    return cast(Function, _cached(numba.njit(nogil=True, error_model="numpy")(function)))


def _cached(compiled: Any) -> Any:
    """Where no folder can be written, or the disk is full, each start compiles afresh."""
    with suppress(RuntimeError):
        compiled.enable_caching()
        save = compiled._cache.save_overload

        def save_if_possible(*given: Any) -> None:
            with suppress(OSError):
                save(*given)

        def load(signature: Any, context: Any) -> Any:
            """Numba's own first imports all that it could compile, which takes half a second."""
            rtsys.initialize(context)
            if helper := _helpers.pop(compiled, None):
                helper.join()
            with suppress(OSError):
                return compiled._cache._load_overload(signature, context)

        compiled._cache.save_overload, compiled._cache.load_overload = save_if_possible, load
    return compiled


def step(function: Function) -> Function:
    """A part of a kernel. It cannot allocate, which spares it all reference counting."""
    options = {
        "_nrt": False,
        "forceinline": True,
        "no_cpython_wrapper": True,
        "no_cfunc_wrapper": True,
    }
    return cast(Function, numba.njit(error_model="numpy", **options)(function))


def view(function: Function) -> Function:
    """Picks a part of an array, which a `step` may not return. Python can call it too."""
    return cast(Function, _cached(numba.njit(inline="always")(function)))


class _FirstCompile(event.Listener):  # type: ignore[misc]
    def __init__(self, tell: Callable[[], None]) -> None:
        self._tell = cache(tell)

    def on_start(self, _: object) -> None:
        self._tell()

    def on_end(self, _: object) -> None:
        pass


def when_compiling(tell: Callable[[], None]) -> AbstractContextManager[None]:
    """Calls `tell` once if a kernel is not in Numba's cache."""
    listening: AbstractContextManager[None] = event.install_listener(
        "numba:compile", _FirstCompile(tell)
    )
    return listening


def compile_elsewhere(compiled: Any, put_into_cache: Callable[[], None]) -> None:
    """The kernel's first call waits for this, and then finds its code in the cache."""
    helper = threading.Thread(target=put_into_cache, daemon=True)
    helper.start()
    _helpers[compiled] = helper


def array_pointer(context: Any, builder: Any, kind: Any, array: Any) -> Any:
    return context.make_array(kind)(context, builder, array).data


def no_value(context: Any) -> Any:
    """What an intrinsic returns for None."""
    return context.get_dummy_value()
