"""The random numbers that the kernels share."""

from typing import Any

import numpy as np

from boruta_lab.arrays import Array
from boruta_lab.runtime.numba_internals import step

# An unsigned index spares the check for negative ones, which doubles the cost of a tight loop.
unsigned: Any = np.uint64


signed: Any = np.int64


@step
def random_bits(stream: Array) -> Any:
    """The next 64 bits of a SplitMix64 stream, whose state is `stream[0]`."""
    stream[0] += unsigned(0x9E3779B97F4A7C15)
    bits = stream[0]
    bits = (bits ^ (bits >> unsigned(30))) * unsigned(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> unsigned(27))) * unsigned(0x94D049BB133111EB)
    return bits ^ (bits >> unsigned(31))


@step
def random_below(stream: Array, bound: int) -> Any:
    return np.int64(((random_bits(stream) >> unsigned(32)) * unsigned(bound)) >> unsigned(32))


@step
def shuffle(values: Array, stream: Array) -> None:
    for last in range(len(values) - 1, 0, -1):
        other = unsigned(random_below(stream, last + 1))
        values[unsigned(last)], values[other] = values[other], values[unsigned(last)]
