"""Two scores on one scale, so that the higher can count: alone, and in the forest.

A surprise of s means that luck does as well once in 10^s times.
"""

from typing import NamedTuple

import numpy as np

from boruta_lab.arrays import Floats
from boruta_lab.selection.luck_guard import luck_q_values

_TAIL_SHADOWS = 40
_CELLS_AT_ONCE = 200_000
_HANDICAP = np.log10(2)
_USUAL_RATE = 0.05  # not the guard's own, so that moving the guard moves no column
_CLEAR_LEAD = 2  # in columns: a lead of one is often luck


class Scores(NamedTuple):
    real: Floats  # rounds × columns
    shadow: Floats  # rounds × shadows

    def finds(self) -> int:
        return int((luck_q_values(*self, of_surprises=True) <= _USUAL_RATE).sum())

    def handicapped(self) -> "Scores":
        return Scores(*(np.maximum(values - _HANDICAP, 0) for values in self))


def two_surprises(alone: Scores, importances: Scores) -> tuple[Scores, Scores]:
    """Alone, and in the forest. Two tries give luck two chances, so the weaker score counts less.

    That is the forest's unless it clearly finds more by itself.
    """
    in_forest = _forest_surprises(importances)
    if in_forest.finds() >= alone.finds() + _CLEAR_LEAD:
        return alone.handicapped(), in_forest
    return alone, in_forest.handicapped()


def _forest_surprises(importances: Scores) -> Scores:
    """By the share of all shadows that are as high, and past the best one by their tail's slope."""
    ordered = np.sort(importances.shadow, axis=None)
    count, best = len(ordered), ordered[-1]
    tail = ordered[-min(_TAIL_SHADOWS, count // 2) - 1 :]
    tenfold = np.log(10) * (tail[1:] - tail[0]).mean() or np.abs(importances.real).max() / 10 or 1

    def surprises(values: Floats) -> Floats:
        rising = values.argsort(axis=None)  # in this order, the search is several times as fast
        as_high = np.empty(values.shape, int)
        as_high.ravel()[rising] = count - np.searchsorted(ordered, values.ravel()[rising])
        surprise = np.log10(count / np.maximum(as_high, 1)) + np.maximum(values - best, 0) / tenfold
        return np.where(values > 0, surprise, 0)

    def in_parts(values: Floats) -> Floats:
        parts = np.array_split(values, min(len(values), 1 + values.size // _CELLS_AT_ONCE))
        return np.concatenate([surprises(part) for part in parts])

    return Scores(*map(in_parts, importances))
