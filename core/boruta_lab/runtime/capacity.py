"""How much one server takes on, and giving memory back to the system."""

import ctypes
import gc
import sys
from dataclasses import dataclass

from boruta_lab.errors import InputError

_SHARE_OF_MEMORY = 0.8


@dataclass
class Limits:
    """Set by whoever starts the server, never by a visitor."""

    tabs: int = 200
    idle_minutes: float = 30
    long_runs: int = 3
    memory_gb: float | None = None  # None: most of the machine's


LIMITS = Limits()


def check_room(n_bytes: float, cure: str) -> None:
    """Raises InputError if this much more would take the server past its memory limit."""
    import psutil

    total = psutil.virtual_memory().total
    limit = 1e9 * LIMITS.memory_gb if LIMITS.memory_gb else _SHARE_OF_MEMORY * total
    wanted = psutil.Process().memory_info().rss + n_bytes
    if wanted > limit:
        raise InputError(
            f"This would take the server to about {wanted / 1e9:.1f} GB of memory, and its limit "
            f"is {limit / 1e9:.3g} GB: {cure}, or try again when it is less busy."
        )


def use_one_allocator() -> None:
    """Arrow's own keeps what threads that have since ended once used."""
    import pyarrow as pa

    pa.set_memory_pool(pa.system_memory_pool())


def give_back_memory() -> None:
    """The allocator keeps freed memory for itself unless it is asked."""
    gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
