"""One round's Table: the codes of the columns in play, then of their shadows."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from boruta_lab.arrays import Array, Codes, Floats, Ints
from boruta_lab.caching import cached_property
from boruta_lab.data.problem import Problem
from boruta_lab.forest.binning import Binned, bin_columns
from boruta_lab.forest.categories import code_levels, level_scores
from boruta_lab.forest.layout import WEIGHT_BITS, Table, pack_loads
from boruta_lab.forest.slices import draw_slice
from boruta_lab.progress import CancelToken
from boruta_lab.runtime.numba_internals import kernel, step
from boruta_lab.runtime.threads import parallel_map
from boruta_lab.sampling.shadows import RoundPlan

_CELLS_PER_TASK = 2_000_000


class _Fresh(NamedTuple):
    """The columns that a round has to write."""

    sources: Ints  # the column that each comes from
    n_real: int  # those after these are shadows
    rows: Ints  # those that the round uses
    donors: Ints  # shuffles × those rows
    codes: Codes


class _Rows(NamedTuple):
    places: Ints
    table: Table  # with no columns yet
    weights: Floats


class RoundTables:
    """Bins a problem once, and lays out a Table for each round."""

    def __init__(self, problem: Problem, cancel_token: CancelToken, n_jobs: int | None) -> None:
        # Numbered as they appear, so that renaming a class changes nothing.
        classes = pd.factorize(problem.target)[0] if problem.classes else None
        # With a class's rows side by side, a pass over them reads far fewer cache lines.
        order = np.arange(problem.n_rows) if classes is None else np.argsort(classes, kind="stable")
        self.order = order.astype(np.uint32)
        self.places = np.argsort(order).astype(np.uint32)  # of the problem's rows, in a Table
        self.binned = bin_columns(problem, self.order, cancel_token, n_jobs)
        self._cancel_token, self._n_jobs = cancel_token, n_jobs
        self._target = (problem.target if classes is None else classes)[order]
        self._class_sizes = None if classes is None else np.bincount(classes)
        self._weights = None if problem.weights is None else problem.weights[order]

    @cached_property
    def _all_rows(self) -> _Rows:
        return self._some_rows(
            np.arange(len(self.order), dtype=np.uint32), np.ones(len(self.order))
        )

    def _slice(self, size: int, seed: int) -> _Rows:
        sizes = np.array([len(self.order)]) if self._class_sizes is None else self._class_sizes
        return self._some_rows(*draw_slice(sizes, size, np.random.default_rng([seed, size])))

    def _some_rows(self, places: Ints, stand_for: Floats) -> _Rows:
        weights = stand_for if self._weights is None else stand_for * self._weights[places]
        table = _rows_only(self._target[places], weights, self._class_sizes is not None)
        rounded = table.loads & WEIGHT_BITS
        return _Rows(places, table, (rounded / rounded.mean()).astype(np.float32))

    def in_table_order(self, donors: Ints) -> Ints:
        return _moved(donors, self.order, self.places)

    def table(self, plan: RoundPlan) -> Table:
        binned, is_sliced = self.binned, plan.n_rows < len(self.order)
        places, rows, weights = self._slice(plan.n_rows, plan.seed) if is_sliced else self._all_rows
        sources = np.concatenate([plan.columns, plan.shadow_of])
        is_fresh = (binned.category_of[sources] >= 0) | is_sliced
        is_fresh[len(plan.columns) :] = True
        n_fresh = int(is_fresh.sum())
        fresh = _Fresh(
            sources[is_fresh],
            n_fresh - len(plan.shadow_of),
            places,
            _moved(plan.donors, self.order[places], self.places),
            np.empty((n_fresh, len(weights)), np.uint8),
        )
        width = max(1, _CELLS_PER_TASK // len(weights))
        if len(binned.levels):
            rng = np.random.default_rng(plan.seed)
            scores = level_scores(rows.target, weights, rows.n_classes, rng)
            coding = scores, weights, rng.permutation(len(scores)).astype(np.uint32)

        def lay_out(first: int) -> None:
            self._cancel_token.raise_if_cancelled()
            part = first, min(first + width, n_fresh)
            _shuffle_codes(binned, fresh, part)
            if len(binned.levels):
                _code_categories(binned, fresh, part, coding)

        firsts = range(0, n_fresh, width)
        for _ in parallel_map(lay_out, firsts, self._n_jobs if len(firsts) > 1 else 1):
            pass
        return rows._replace(
            kept=binned.codes,
            fresh=fresh.codes,
            homes=np.where(is_fresh, -is_fresh.cumsum(), sources).astype(np.int32),
            n_bins=binned.n_bins[sources],
            has_missing=binned.has_missing[sources],
        )


def _rows_only(target: Array, weights: Floats, has_classes: bool) -> Table:
    """The part of a Table that does not depend on the columns."""
    weights = weights / weights.max()
    if has_classes:
        loads, n_classes = pack_loads(weights, None), max(2, int(target[-1]) + 1)
    else:
        target = target / (np.abs(target).max() or 1)
        target = target - np.average(target, weights=weights)
        target = target / (np.average(np.abs(target), weights=weights) or 1)
        loads, n_classes = pack_loads(weights, target), 0
    even = n_classes > 0 and not ((np.diff(loads) != 0) & (np.diff(target) == 0)).any()
    none = np.empty(0, np.uint8)
    return Table(none, none, none, none, none, target.astype(np.float32), loads, n_classes, even)


@kernel
def _moved(donors: Ints, order: Ints, places: Ints) -> Ints:
    """The same shuffles, from a Table's rows to a Table's rows."""
    moved = np.empty((len(donors), len(order)), np.uint32)
    for shuffle, donor in enumerate(donors):
        for place in range(len(order)):
            moved[shuffle, place] = places[donor[order[place]]]
    return moved


@kernel
def _shuffle_codes(binned: Binned, fresh: _Fresh, part: tuple[int, int]) -> None:
    for place in range(*part):
        column = fresh.sources[place]
        if binned.category_of[column] < 0:
            _copy(binned.codes[column], fresh, place, fresh.codes[place])


@kernel
def _code_categories(
    binned: Binned,
    fresh: _Fresh,
    part: tuple[int, int],
    coding: tuple[Floats, Floats, Ints],
) -> None:
    levels = np.empty(fresh.codes.shape[1], np.uint32)
    for place in range(*part):
        column = fresh.sources[place]
        if binned.category_of[column] >= 0:
            _copy(binned.levels[binned.category_of[column]], fresh, place, levels)
            code_levels(levels, *coding, binned.n_bins[column], fresh.codes[place])


@step
def _copy(source: Array, fresh: _Fresh, place: int, copy: Array) -> None:
    """A column as it is, or shuffled where the place is a shadow's."""
    if place < fresh.n_real:
        for row in range(len(copy)):
            copy[row] = source[fresh.rows[row]]
    else:
        donor = fresh.donors[(place - fresh.n_real) % len(fresh.donors)]
        for row in range(len(copy)):
            copy[row] = source[donor[row]]
