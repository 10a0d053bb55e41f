"""How much one server takes on, and giving memory back to the system."""

import ctypes
import gc
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from boruta_lab.errors import InputError

_SHARE_OF_MEMORY = 0.8
_SMALL_BYTES = 20e6
CONTAINER_LIMITS = (
    Path("/sys/fs/cgroup/memory.max"),
    Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"),
)

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from malloc.h


@dataclass
class Limits:
    """Set by whoever starts the server, never by a visitor."""

    tabs: int = 200
    idle_minutes: float = 30
    long_runs: int = 3
    memory_gb: float | None = None  # None: most of the machine's
    is_serving: bool = False


LIMITS = Limits()


class NoRoomError(InputError):
    pass


def check_room(n_bytes: float, cure: str) -> None:
    """Raises NoRoomError if this much more would take the server past its memory limit."""
    total = _machine_bytes()
    limit = min(1e9 * LIMITS.memory_gb, total) if LIMITS.memory_gb else _SHARE_OF_MEMORY * total
    if (wanted := _bytes_in_use() + n_bytes) > limit:
        raise NoRoomError(
            f"This would take the server to about {wanted / 1e9:.1f} GB of memory, and its limit "
            f"is {limit / 1e9:.3g} GB: {cure}, or try again when it is less busy."
        )


def check_room_to_read(n_bytes: float) -> None:
    """A script's memory is its own affair."""
    if LIMITS.is_serving and n_bytes > _SMALL_BYTES:
        check_room(n_bytes, "upload fewer rows or columns")


def _machine_bytes() -> int:
    """A container's own limit, where there is one."""
    import psutil

    limits = [psutil.virtual_memory().total]
    for file in CONTAINER_LIMITS:
        with suppress(OSError, ValueError):  # no limit is spelled "max"
            limits.append(int(file.read_text()))
    return int(min(limits))


def _bytes_in_use() -> int:
    """With the worker processes."""
    import psutil

    total = 0
    for process in (own := psutil.Process(), *own.children()):
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total


def use_one_allocator() -> None:
    """Arrow's own keeps what threads that have since ended once used."""
    import pyarrow as pa

    pa.set_memory_pool(pa.system_memory_pool())
    if sys.platform == "linux" and (tune := getattr(ctypes.CDLL(None), "mallopt", None)):
        # Left to itself, glibc lets each thread keep up to 64 MB that no trimming reaches.
        tune(_M_MMAP_THRESHOLD, 8 << 20)
        tune(_M_TRIM_THRESHOLD, 8 << 20)


def give_back_memory() -> None:
    """The allocator keeps freed memory for itself unless it is asked."""
    gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
