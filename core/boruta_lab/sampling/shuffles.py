"""Shuffles that break a column's link to the target and nothing else.

Real noise keeps the structure of the rows: it is alike within a customer, or drifts over time.
Shadows must keep it too, or noise beats them.
"""

from itertools import pairwise

import numpy as np

from boruta_lab.arrays import Array, Floats, Ints
from boruta_lab.data.problem import Problem
from boruta_lab.data.structure.scores import Scores
from boruta_lab.runtime.numba_internals import kernel
from boruta_lab.runtime.threads import one_blas_thread
from boruta_lab.sampling.random_stream import random_below, shuffle

SERIES_BLOCKS = 3  # more cuts make shadows rougher than the series, and let drifting noise pass
_SLOW_WAVES = 3
_SHARED_TREND = 0.16  # the target's share of variance in those waves, times the features'
_KEEP_THE_TREND = 0.4  # of the shuffles, past that
_FARTHEST_SLIDE = 0.1  # of the series


class Shuffler:
    def __init__(self, problem: Problem) -> None:
        self._grouped, self._series = problem.groups is not None, problem.order is not None
        zeros = np.zeros(problem.n_rows, np.int64)
        strata = zeros if problem.strata is None else problem.strata
        groups = zeros if problem.groups is None else problem.groups
        if problem.groups is not None:  # a group moves whole, so it counts to its first stratum
            _, first_rows, groups = np.unique(groups, return_index=True, return_inverse=True)
            strata = strata[first_rows][groups]
        time = zeros if problem.order is None else problem.order
        self._arranged = np.lexsort((time, groups, strata)).astype(np.uint32)
        self._stratum_edges = _edges(strata[self._arranged])
        self._group_edges = _edges(groups[self._arranged])
        self._trends = self._series and not self._grouped and self._has_trends(problem)

    def donors(self, count: int, seed: int) -> Ints:
        """Shuffles × rows: the row whose value each row's shadow takes."""
        donors = np.empty((count, len(self._arranged)), np.uint32)
        stream = np.array([seed], np.uint64)
        if self._grouped:
            strata = np.searchsorted(self._group_edges, self._stratum_edges)
            _swap_groups(self._arranged, self._group_edges, strata, stream, donors)
        elif self._series:
            _swap_blocks(self._arranged, self._stratum_edges, SERIES_BLOCKS, stream, donors)
            if self._trends:
                rng = np.random.default_rng(seed)
                for at in np.flatnonzero(rng.random(count) < _KEEP_THE_TREND):
                    donors[at, self._arranged] = self._arranged[self._slid_places(rng)]
        else:
            _swap_rows(self._arranged, self._stratum_edges, stream, donors)
        return donors

    @one_blas_thread()
    def _has_trends(self, problem: Problem) -> bool:
        """Two random walks share a trend by chance, and swapped blocks have none to match it."""
        scores = Scores.of(problem, self._arranged, most_columns=16)
        in_target = self._slow_variance(scores.target).sum()
        in_features = self._slow_variance(scores.features).sum() / max(1, len(scores.columns))
        return bool(in_target * max(in_features, in_target / 2) > _SHARED_TREND)

    def _slow_variance(self, values: Floats) -> Floats:
        """Per column, beyond chance: the variance in the slowest waves of each series."""
        slow = np.zeros(values.shape[1])
        for series in np.split(values, self._stratum_edges[1:-1]):
            times = (np.arange(len(series)) + 0.5) / len(series)
            waves = np.cos(np.pi * np.arange(1, _SLOW_WAVES + 1)[:, None] * times)
            slow += 2 * ((waves @ (series - series.mean(axis=0))) ** 2).sum(axis=0) / len(series)
            slow -= _SLOW_WAVES * series.var(axis=0)
        return np.asarray(np.maximum(slow, 0) / len(values))

    def _slid_places(self, rng: np.random.Generator) -> Ints:
        """Each series forwards or backwards, with its blocks slid a little: the trend stays."""
        places = []
        for start, end in pairwise(self._stratum_edges.tolist()):
            length = end - start
            cuts = np.sort(rng.integers(length, size=SERIES_BLOCKS - 1))
            slides = (rng.uniform(-1, 1, SERIES_BLOCKS) * _FARTHEST_SLIDE * length).astype(int)
            own = np.arange(length)
            lent = (own + slides[cuts.searchsorted(own)] + length * rng.integers(2)) % (2 * length)
            places.append(start + np.minimum(lent, 2 * length - 1 - lent))  # mirrored at the ends
        return np.concatenate(places)


def _edges(labels: Ints) -> Ints:
    """Where each run of one label starts, then the end."""
    return np.concatenate([[0], np.flatnonzero(np.diff(labels)) + 1, [len(labels)]])


@kernel
def _swap_rows(arranged: Ints, strata: Ints, stream: Array, donors: Ints) -> None:
    mixed = arranged.copy()
    for donor in donors:
        for stratum in range(len(strata) - 1):
            shuffle(mixed[strata[stratum] : strata[stratum + 1]], stream)
        for place in range(len(arranged)):
            donor[arranged[place]] = mixed[place]


@kernel
def _swap_groups(arranged: Ints, groups: Ints, strata: Ints, stream: Array, donors: Ints) -> None:
    """Each group reads a random group of its stratum, round and round from a random row."""
    lenders = np.arange(len(groups) - 1)
    for donor in donors:
        for stratum in range(len(strata) - 1):
            shuffle(lenders[strata[stratum] : strata[stratum + 1]], stream)
        for group, lender in enumerate(lenders):
            start, end = int(groups[lender]), int(groups[lender + 1])
            lent = start + random_below(stream, end - start)
            for place in range(groups[group], groups[group + 1]):
                donor[arranged[place]] = arranged[lent]
                lent = lent + 1 if lent + 1 < end else start


@kernel
def _swap_blocks(arranged: Ints, strata: Ints, n_blocks: int, stream: Array, donors: Ints) -> None:
    """Cut each series at random places and put the blocks in reverse order.

    One shift of the whole series would only relabel a cycle such as the hour of the day.
    """
    cuts = np.zeros(n_blocks + 1, np.int64)
    for donor in donors:
        for stratum in range(len(strata) - 1):
            series = arranged[strata[stratum] : strata[stratum + 1]]
            length, place = len(series), 0
            for block in range(1, n_blocks):  # one cut near each even step keeps blocks comparable
                cuts[block] = ((2 * block - 1) * length + random_below(stream, 2 * length)) // (
                    2 * n_blocks
                )
            cuts[n_blocks], shift = length, random_below(stream, length)
            for block in range(n_blocks - 1, -1, -1):
                for lent in range(cuts[block] + shift, cuts[block + 1] + shift):
                    donor[series[place]] = series[lent - length * (lent >= length)]
                    place += 1
