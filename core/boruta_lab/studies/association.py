"""How strongly two columns go together, from 0 to 1, whatever their types.

It is the largest of the measures that apply: Spearman's correlation between numbers, the
correlation ratio from levels to a number's ranks, and the root of tau from levels to a category.
A number has levels too, its bands, so that a U shape or a threshold is seen.
Each is corrected for what chance gives, so that many levels or few rows do not look like a link.
"""

from typing import Any, Self

import numpy as np
import pandas as pd

from boruta_lab.arrays import Floats, Ints, Mask
from boruta_lab.data.duplicates import distinct_rows
from boruta_lab.data.problem import Problem
from boruta_lab.progress import CancelToken

_MOST_CELLS = 1_000_000
_MOST_ROWS = 50_000
_BANDS = 12  # a number is cut into at most this many levels
_ROWS_PER_BAND = 10
_ENOUGH_SHARED_ROWS = 30
_LEAST_SHARED_ROWS = 5


class Associations:
    """Works one column at a time, so that a caller can report and stop in between."""

    def __init__(self, features: pd.DataFrame, is_category: Mask) -> None:
        from scipy.sparse import csr_array

        # A number with one value can only speak through where it is missing.
        self._is_category = is_category | (features.nunique().to_numpy() < 2)
        self._numbers = np.flatnonzero(~self._is_category)
        # Row-major, or each sparse product would copy it.
        ranks = np.ascontiguousarray(features.iloc[:, self._numbers].rank(pct=True), float)
        self._present = np.isfinite(ranks).astype(float)
        self._ranks = np.nan_to_num(ranks - np.nanmean(ranks, axis=0))
        self._spread = (self._ranks**2).sum(axis=0)
        self._straight = _correlations(self._ranks, self._present)

        n_rows, n_columns = features.shape
        self._levels = np.empty((n_columns, n_rows), np.int64)
        bands = np.clip(n_rows // _ROWS_PER_BAND, 2, _BANDS)
        for column, rank in zip(self._numbers.tolist(), ranks.T, strict=True):
            self._levels[column] = _levels(np.ceil(rank * bands))
        for column in np.flatnonzero(self._is_category).tolist():
            self._levels[column] = _levels(features.iloc[:, column])

        levels = self._levels[self._is_category]
        self._n_levels = levels.max(axis=1) + 1
        self._starts = np.cumsum(self._n_levels) - self._n_levels
        places = np.tile(np.arange(n_rows), len(levels)), (levels + self._starts[:, None]).ravel()
        self._rows_by_level = csr_array(
            (np.ones(levels.size), places), shape=(n_rows, self._n_levels.sum())
        )
        self._level_sizes = self._rows_by_level.sum(axis=0)

    @classmethod
    def of(cls, problem: Problem, columns: Ints) -> Self:
        """On a bounded sample of the distinct rows."""
        most_rows = min(_MOST_ROWS, _MOST_CELLS // len(columns))
        rows = np.random.default_rng(0).permutation(distinct_rows(problem))[:most_rows]
        return cls(problem.features.iloc[rows, columns], problem.is_category[columns])

    def seen_from(self, column: int) -> Floats:
        """Against every column. A pair's association is the larger of its two views."""
        from scipy.sparse import csr_array

        level = self._levels[column]
        members = csr_array((np.ones(len(level)), (level, np.arange(len(level)))))
        explained = np.zeros(len(self._levels))
        with np.errstate(divide="ignore", invalid="ignore"):
            explained[self._numbers] = self._ratios(members)
            if self._is_category.any():
                explained[self._is_category] = self._predicted(members)
            if not self._is_category[column]:
                straight = self._straight[np.searchsorted(self._numbers, column)]
                explained[self._numbers] = np.fmax(explained[self._numbers], straight)
        explained[column] = 1
        return np.asarray(np.sqrt(np.clip(np.nan_to_num(explained, posinf=0), 0, 1)))

    def views(self, cancel_token: CancelToken) -> Floats:
        """Each column `seen_from` each other."""
        views = np.empty((len(self._levels),) * 2)
        for column in range(len(views)):
            cancel_token.raise_if_cancelled()
            views[column] = self.seen_from(column)
        return views

    def _ratios(self, members: Any) -> Floats:
        """The share of each number's variance that these levels explain."""
        counts, sums = members @ self._present, members @ self._ranks
        rows, levels = counts.sum(axis=0), (counts > 0).sum(axis=0)
        share = (sums**2 / np.maximum(counts, 1)).sum(axis=0) / self._spread
        usable = rows - levels >= np.clip(levels, _LEAST_SHARED_ROWS, _ENOUGH_SHARED_ROWS)
        return np.where(usable, 1 - (1 - share) * (rows - 1) / (rows - levels), 0)

    def _predicted(self, members: Any) -> Floats:
        """Goodman and Kruskal's tau: how much of each category's variety these levels explain.

        A level counts by its rows, so a few shared blanks link nothing.
        """
        together = (members @ self._rows_by_level).tocoo()
        sizes, (levels, rows) = members.sum(axis=1), members.shape
        agreeing = np.bincount(together.col, together.data**2 / sizes[together.row])
        within = rows - np.add.reduceat(agreeing, self._starts)
        overall = rows - np.add.reduceat(self._level_sizes**2, self._starts) / rows
        usable = (overall > 0) & (rows - levels >= _LEAST_SHARED_ROWS)
        return np.where(usable, 1 - within / overall * (rows - 1) / (rows - levels), 0)


def _correlations(ranks: Floats, present: Floats) -> Floats:
    """Squared, for each two numbers, on the rows where both are present."""
    shared, sums = present.T @ present, ranks.T @ present
    needed = np.clip(present.sum(axis=0) / 2, _LEAST_SHARED_ROWS, _ENOUGH_SHARED_ROWS)
    with np.errstate(divide="ignore", invalid="ignore"):
        spread = (ranks**2).T @ present - sums**2 / shared
        squared = (ranks.T @ ranks - sums * sums.T / shared) ** 2 / (spread * spread.T)
        usable = (shared >= needed) & (np.minimum(spread, spread.T) > 1e-9)
        return np.where(usable, 1 - (1 - squared) * (shared - 1) / (shared - 2), 0)


def _levels(values: Any) -> Ints:
    """From 0 up. Missing is a level, and values seen only once share one."""
    codes = pd.factorize(values, use_na_sentinel=False)[0]
    return pd.factorize(np.where(np.bincount(codes)[codes] > 1, codes, -1))[0]
