"""The best split of a node: scan the cuts of eight candidate columns at a time."""

from typing import Any

import numpy as np

from boruta_lab.arrays import Array
from boruta_lab.forest.histograms import fill
from boruta_lab.forest.lanes import (
    floats,
    ints,
    load,
    load_ints,
    store,
    store_ints,
    to_floats,
    where_above,
)
from boruta_lab.forest.layout import BINS, LANES, PLANE, Growth, Scratch, Table
from boruta_lab.runtime.numba_internals import step
from boruta_lab.sampling.random_stream import random_below, unsigned

_LANE_NUMBERS = 2 * LANES  # their place in Scratch.spare
SPARE_FLOATS = _LANE_NUMBERS + LANES
_EMPTY_SIDE = np.float32(4e-6)  # rounding leaves about this share of the weight on an empty side


def number_lanes(spare: Array) -> Array:
    spare[_LANE_NUMBERS:] = np.arange(LANES)
    return spare


@step
def best_split(
    table: Table, growth: Growth, scratch: Scratch, rows: Array, runs: int, total: Any
) -> tuple[float, int, int, int]:
    """(gain, column, cut, missing_right) among the dealt candidates; a gain of 0 is no split."""
    spare = scratch.spare
    best_gain = best_label = floats(0)
    for first in range(0, growth.n_candidates, LANES):
        group = scratch.candidates[first : first + LANES]
        count = min(LANES, growth.n_candidates - first)
        n_bins, any_missing = 0, False
        for lane in range(LANES):
            n_bins = max(n_bins, table.n_bins[group[lane]])
            any_missing |= table.has_missing[group[lane]]
            if growth.random_cuts:
                spare[lane] = total * random_below(scratch.stream, 4096) / 4096
        fill(table, scratch, group, count, rows, runs)
        for missing_right in range(1 + any_missing):
            places = range(LANES * missing_right, LANES * (n_bins - 1), LANES)
            if missing_right:
                _take_out_missing(scratch.planes, runs, places)
            if growth.random_cuts:
                gain, cut = _aimed_cut(table, scratch, runs, total, places)
            else:
                gain, cut = _best_cut(table, scratch, runs, total, places)
            gain = where_above(floats(count), load(spare, _LANE_NUMBERS), gain, floats(0))
            label = cut + floats((2 * first + missing_right) * BINS + missing_right)
            best_label = where_above(gain, best_gain, label, best_label)
            best_gain = where_above(gain, best_gain, gain, best_gain)
    store(spare, 0, best_gain)
    store(spare, LANES, best_label)
    winner, top = 0, spare[0]
    for lane in range(1, LANES):
        winner += (lane - winner) * (spare[lane] > top)
        top = max(top, spare[lane])
    packed = int(spare[unsigned(LANES + winner)])
    column = scratch.candidates[packed // (2 * BINS) + winner]
    if runs == 2 and table.n_classes > 2:  # Gini is twice the variance of one class's flag
        top += top
    return top * total, column, packed % BINS, packed // BINS % 2


@step
def _take_out_missing(planes: Array, runs: int, places: range) -> None:
    for plane in range(0, runs * PLANE, PLANE):
        missing = load_ints(planes, plane)
        for place in places:
            store_ints(planes, plane + place, load_ints(planes, plane + place) - missing)


@step
def _gain_at(table: Table, scratch: Scratch, runs: int, total: Any, place: int) -> Any:
    """The weight left of a cut, and the fall in variance or Gini per unit of weight.

    The fall is -1 where a side is empty.
    """
    planes, shares = scratch.planes, scratch.shares
    if runs == 2:
        # Two classes' weights add up; for a number, the first plane is the whole weight.
        amount = load_ints(planes, PLANE + place)
        left = to_floats(load_ints(planes, place) + (amount & ints(-(table.n_classes > 0))))
        excess = to_floats(amount) - left * floats(shares[1])
        spread = excess * excess
    else:
        weight, spread = ints(0), floats(0)
        for run in range(runs):
            weight = weight + load_ints(planes, run * PLANE + place)
        left = to_floats(weight)
        for run in range(runs):
            excess = to_floats(load_ints(planes, run * PLANE + place)) - left * floats(shares[run])
            spread = spread + excess * excess
    product = left * (floats(total) - left)
    least = floats(_EMPTY_SIDE * total * total)
    return left, where_above(product, least, spread / product, floats(-1))


@step
def _best_cut(table: Table, scratch: Scratch, runs: int, total: Any, places: range) -> Any:
    best_gain = best_cut = cut = floats(0)
    for place in places:
        _, gain = _gain_at(table, scratch, runs, total, place)
        best_cut = where_above(gain, best_gain, cut, best_cut)
        best_gain = where_above(gain, best_gain, gain, best_gain)
        cut = cut + floats(1)
    return best_gain, best_cut


@step
def _aimed_cut(table: Table, scratch: Scratch, runs: int, total: Any, places: range) -> Any:
    """Per lane, the cut that leaves nearest to a randomly aimed weight on its left."""
    aim, nearest = load(scratch.spare, 0), floats(2 * total)
    best_gain = best_cut = cut = floats(0)
    for place in places:
        left, gain = _gain_at(table, scratch, runs, total, place)
        miss = where_above(left, aim, left - aim, aim - left)
        miss = where_above(gain, floats(-1), miss, nearest)
        best_cut = where_above(nearest, miss, cut, best_cut)
        best_gain = where_above(nearest, miss, gain, best_gain)
        nearest = where_above(nearest, miss, miss, nearest)
        cut = cut + floats(1)
    return best_gain, best_cut
