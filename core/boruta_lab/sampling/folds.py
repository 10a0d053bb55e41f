"""Training and test rows that share nothing: no group, no pair, no copied row, no future."""

from dataclasses import dataclass

import numpy as np

from boruta_lab.arrays import Ints
from boruta_lab.data.duplicates import copy_labels
from boruta_lab.data.problem import Problem
from boruta_lab.errors import InputError
from boruta_lab.sampling.samples import whole_units

FOLDS = 5
_LEAST_TEST_ROWS = 2
_PANEL_TURNS = 3  # where groups last through time, a fold tests one in this many


@dataclass(frozen=True, eq=False)
class Fold:
    """Sorted row positions. The target varies on both sides."""

    train: Ints
    test: Ints


def make_folds(problem: Problem, n_folds: int = FOLDS, seed: int = 0) -> tuple[Fold, ...]:
    """At most `n_folds`: fewer where rows, groups or a rare class do not go round.

    With a time order the last fold holds the latest rows. Raises InputError if no split works.
    """
    units = row_units(problem)
    in_time = problem.order is not None
    most = min(n_folds, problem.n_rows // _LEAST_TEST_ROWS)
    best: tuple[Fold, ...] = ()
    for count in range(most, 0 if in_time else 1, -1):
        rng = np.random.default_rng([seed, 1])
        folds = (_time_folds if in_time else _dealt_folds)(problem, units, count, rng)
        usable = tuple(fold for fold in folds if _varies(problem, fold))
        if len(usable) == count:
            return usable
        best = max(best, usable, key=len)
    if best:
        return best
    sides = "both the earlier and the later rows" if in_time else "two separate sets of rows"
    raise InputError(
        f"No rows can be held out: the target must vary in {sides}. "
        "Add rows or groups with the rarer outcome."
    )


def describe_folds(problem: Problem) -> str:
    """How `make_folds` splits this problem, in a sentence."""
    whole = "group" if problem.groups is not None else "stratum"
    together = "" if whole_units(problem) is None else f" No {whole} is on both sides."
    if problem.order is not None:
        return f"Each fold tests a stretch of the latest rows and trains on earlier ones.{together}"
    copies = " Any copies of a row stay together."
    return f"Each fold has a similar mix of the target.{together or copies}"


def row_units(problem: Problem) -> Ints:
    """Labels from 0 up. Rows with one label are one observation, and must not be parted."""
    units = whole_units(problem)
    return copy_labels(problem) if units is None else np.unique(units, return_inverse=True)[1]


def assign_folds(problem: Problem, units: Ints, n_folds: int, rng: np.random.Generator) -> Ints:
    """Per row, its fold. Units are dealt whole, and alike ones in turn."""
    first_rows = np.unique(units, return_index=True)[1]
    strata = np.zeros(len(first_rows)) if problem.strata is None else problem.strata[first_rows]
    if whole_units(problem) is problem.strata:
        strata = np.zeros(len(first_rows))
    layers = problem.kind.unit_strata(problem.target, units)
    turns = np.lexsort((rng.random(len(first_rows)), strata, layers))
    return np.asarray(rng.permutation(n_folds)[np.argsort(turns) % n_folds][units])


def _dealt_folds(problem: Problem, units: Ints, count: int, rng: np.random.Generator) -> list[Fold]:
    fold_of = assign_folds(problem, units, count, rng)
    return [Fold(np.flatnonzero(fold_of != k), np.flatnonzero(fold_of == k)) for k in range(count)]


def _time_folds(problem: Problem, units: Ints, count: int, rng: np.random.Generator) -> list[Fold]:
    """The later half, in stretches. Rows of one moment are never parted."""
    assert problem.order is not None
    time = problem.order
    shares = 0.5 + np.arange(count) / (2 * count)
    starts = np.sort(time)[(shares * len(time)).astype(int)]
    starts = np.maximum(starts, time[time > time.min()].min(initial=time.max()))
    fold_of = assign_folds(problem, units, _PANEL_TURNS, rng)
    folds = []
    for k, (start, end) in enumerate(zip(starts, [*starts[1:], np.inf], strict=True)):
        earlier, test = time < start, (start <= time) & (time < end)
        if 2 * np.isin(units[earlier], units[test]).sum() > earlier.sum():
            test &= fold_of == k % _PANEL_TURNS
        train = earlier & ~np.isin(units, units[test])
        folds.append(Fold(np.flatnonzero(train), np.flatnonzero(test)))
    return folds


def _varies(problem: Problem, fold: Fold) -> bool:
    sides = problem.target[fold.train], problem.target[fold.test]
    return all(len(side) > 0 and side.min() < side.max() for side in sides)
