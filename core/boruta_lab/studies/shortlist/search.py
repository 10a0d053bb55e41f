"""The best list of each size: what adds most, and not what ranks highest.

It depends on the rows and on which columns are confirmed, and on no setting or seed.
"""

from dataclasses import dataclass, replace

import numpy as np

from boruta_lab.arrays import Floats, Ints, Mask
from boruta_lab.data.problem import Problem
from boruta_lab.errors import InputError
from boruta_lab.forest.round_table import RoundTables
from boruta_lab.learners.alone import AloneScorer
from boruta_lab.progress import CancelToken
from boruta_lab.runtime.threads import parallel_map
from boruta_lab.sampling.folds import make_folds
from boruta_lab.sampling.shuffles import Shuffler
from boruta_lab.selection.prepare import prepare
from boruta_lab.selection.settings import make_settings
from boruta_lab.studies.association import Associations
from boruta_lab.studies.kept_rounds import KeptRounds, name_rows
from boruta_lab.studies.scoring import FoldModel, at_most
from boruta_lab.studies.scoring_model import Attempt

SEARCHED_SIZES = 12  # a longer list adds the others in order
NEAR_COPY = 0.9
_MOST_ROWS = 8_000
_MOST_CELLS = 1_000_000
_MOST_CANDIDATES = 200
_MOST_KEPT = 200
_INNER_FOLDS = 4
_ENOUGH_TEST_ROWS = 2_500
_TRIED_BY_GAIN, _TRIED_BY_ITSELF = 6, 2  # columns, for each place in the list
_DOUBT = 1.2  # standard errors by which a list must beat a plainer one
_COPY_MUST_ADD = 0.15  # of all that the columns explain


@dataclass(frozen=True, eq=False)
class Lists:
    searched: tuple[Ints, ...]  # of 1, 2, … columns, the most needed first
    order: Ints  # all candidates
    n_distinct: int  # a longer list only adds near-copies

    def of_size(self, size: int) -> Ints:
        if not (size := min(size, len(self.order))):
            return self.order[:0]
        head = self.searched[min(size, len(self.searched)) - 1]
        return np.append(head, self.order[~np.isin(self.order, head)])[:size]


def search_lists(
    problem: Problem,
    candidates: Ints,
    cancel_token: CancelToken,
    up_to: int = SEARCHED_SIZES,
    n_jobs: int | None = -1,
) -> Lists:
    """A lower `up_to` only saves time: the lists up to that size are the same."""
    candidates = np.sort(candidates)
    if len(candidates) < 2:
        return Lists((candidates,), candidates, len(candidates))
    problem = _as_searched(problem.keep_columns(candidates))
    by_itself = np.argsort(-_surprises_alone(problem, cancel_token), kind="stable")
    try:
        search = _Search(problem, by_itself, cancel_token, n_jobs)
    except InputError:  # no rows can be held out
        return Lists((candidates[by_itself[:1]],), candidates[by_itself], len(candidates))
    searched = search.lists(min(up_to, SEARCHED_SIZES, len(candidates)))
    return Lists(
        tuple(candidates[each] for each in searched), candidates[search.by_gain], search.n_distinct
    )


def kept_lists(
    kept: KeptRounds,
    part: Problem,
    candidates: Ints,
    cancel_token: CancelToken,
    up_to: int = SEARCHED_SIZES,
) -> Lists:
    """`search_lists` on some rows of a study's table, unless another study has made it."""
    key = name_rows(part.features.index.to_numpy()), name_rows(np.sort(candidates))
    lists: Lists | None = kept.searches.get(key)
    if lists is None or len(lists.searched) < min(up_to, SEARCHED_SIZES, len(candidates)):
        if len(kept.searches) >= _MOST_KEPT:
            kept.searches.clear()
        lists = kept.searches[key] = search_lists(part, candidates, cancel_token, up_to)
    return lists


def search_seconds(problem: Problem) -> float:
    """A guess."""
    outputs = min(problem.kind.n_outputs, 6)
    return outputs * (
        0.05 + 8e-5 * min(problem.n_rows, _MOST_ROWS) * min(1, problem.n_columns / 15)
    )


def _as_searched(problem: Problem) -> Problem:
    most = min(_MOST_ROWS, _MOST_CELLS // min(problem.n_columns, _MOST_CANDIDATES))
    problem = problem.take(at_most(problem, np.arange(problem.n_rows), most))
    if problem.classes:
        return problem
    target = prepare(
        replace(problem, covariates=None), make_settings(merge_duplicates=False).forest
    ).target
    target = target / (np.abs(target).max() or 1)
    return replace(problem, target=(target - target.mean()) / (target.std() or 1))


def _surprises_alone(problem: Problem, cancel_token: CancelToken) -> Floats:
    problem = prepare(problem, make_settings().forest)
    tables = RoundTables(problem, cancel_token, 1)
    return AloneScorer(problem, tables, Shuffler(problem), cancel_token, 1).of_columns()


class _Search:
    """Lists by rank, by elimination and by growing one, judged on rows that the models did not see.

    With few rows that judgement is mostly luck, so the plainer way stands unless it clearly loses.
    """

    def __init__(
        self, problem: Problem, by_itself: Ints, cancel_token: CancelToken, n_jobs: int | None
    ) -> None:
        self._n_jobs = n_jobs
        folds = make_folds(problem, _INNER_FOLDS)[::-1]
        folds = folds[: -(-_ENOUGH_TEST_ROWS // len(folds[0].test))]
        self._models = list(
            parallel_map(lambda f: FoldModel(problem, f, cancel_token), folds, n_jobs)
        )
        self._attempts: dict[frozenset[int], Attempt] = {}
        self._n_columns = problem.n_columns
        pool, dropped = self._eliminate(by_itself, down_to=_MOST_CANDIDATES)
        views = Associations.of(problem, pool).views(cancel_token)
        self._are_copies: Mask = np.zeros((problem.n_columns,) * 2, bool)
        self._are_copies[np.ix_(pool, pool)] = np.minimum(views, views.T) >= NEAR_COPY
        self._by_itself = self._copies_last(pool)
        self._with_copies = np.append(*self._eliminate(pool, down_to=1))
        self.by_gain = np.append(self._copies_last(self._with_copies), dropped)
        self.n_distinct = len(self._originals(self._with_copies)) + len(dropped)
        places = np.zeros(problem.n_columns)
        for order in (pool, self._with_copies):
            places[order] += np.log1p(np.arange(len(order)))
        self._by_both = self._copies_last(pool[np.argsort(places[pool], kind="stable")])

    def lists(self, up_to: int) -> list[Ints]:
        lists, grown = [], self.by_gain[:0]
        for size in range(1, up_to + 1):
            orders = self._by_both, self._by_itself, self.by_gain
            options = [*(order[:size] for order in orders), *self._extensions(grown)]
            self._try(options)
            grown = min(options, key=lambda columns: self._attempt(columns).losses.sum())
            plain = next(each for each in options if not self._clearly_beats(grown, each))
            if self._needs_copies(self._with_copies[:size], grown):
                plain = grown = self._with_copies[:size]
                self.n_distinct = self._n_columns
            lists.append(plain[np.argsort(-self._attempt(plain).gains[plain], kind="stable")])
        return lists

    def _extensions(self, columns: Ints) -> list[Ints]:
        """The list with one column more: those that are next by gain, or alone."""
        is_free = ~np.asarray(self._are_copies[columns].any(axis=0))
        by_gain, by_itself = (order[is_free[order]] for order in (self.by_gain, self._by_itself))
        tried = dict.fromkeys([*by_gain[:_TRIED_BY_GAIN], *by_itself[:_TRIED_BY_ITSELF]])
        return [np.append(columns, column) for column in tried]

    def _eliminate(self, columns: Ints, down_to: int) -> tuple[Ints, Ints]:
        """Drop those with the least gain, again and again. Returns the rest, and the dropped."""
        dropped = columns[:0]
        while len(columns) > down_to:
            ranked = np.argsort(-self._attempt(columns).gains[columns], kind="stable")
            share = 2 if len(columns) > 4 * SEARCHED_SIZES else 8
            count = max(down_to, len(columns) - max(1, len(columns) // share))
            dropped = np.append(columns[ranked[count:]], dropped)
            columns = columns[np.sort(ranked[:count])]
        return columns, dropped

    def _originals(self, order: Ints) -> list[int]:
        """The first of each set of near-copies."""
        first: list[int] = []
        for column in order.tolist():
            first += [] if self._are_copies[column, first].any() else [column]
        return first

    def _copies_last(self, order: Ints) -> Ints:
        first = self._originals(order)
        return np.append(first, order[~np.isin(order, first)])

    def _needs_copies(self, with_copies: Ints, without: Ints) -> bool:
        """Two near-copies may differ in just what matters, as a price and a cost do."""
        if self._are_copies[np.ix_(with_copies, with_copies)].sum() <= len(with_copies):
            return False
        one, other = (self._attempt(each).losses.sum() for each in (with_copies, without))
        adds_much = other - one > _COPY_MUST_ADD * (self._attempt(without).total - one)
        return bool(adds_much) and self._clearly_beats(with_copies, without)

    def _clearly_beats(self, one: Ints, other: Ints) -> bool:
        saved = self._attempt(other).losses - self._attempt(one).losses
        return bool(saved.mean() > _DOUBT * saved.std() / np.sqrt(len(saved)))

    def _attempt(self, columns: Ints) -> Attempt:
        self._try([columns])
        return self._attempts[frozenset(columns.tolist())]

    def _try(self, lists: list[Ints]) -> None:
        """Gains are kept for all columns, by position."""
        new = list({frozenset(each.tolist()) for each in lists} - self._attempts.keys())
        tasks = [(model, np.array(sorted(each))) for each in new for model in self._models]
        done = parallel_map(lambda task: task[0].attempt(task[1]), tasks, self._n_jobs)
        for each in new:
            losses, own_gains, totals = zip(*(next(done) for _ in self._models), strict=True)
            gains = np.zeros(self._n_columns)
            gains[sorted(each)] = np.sum(own_gains, axis=0)
            self._attempts[each] = Attempt(np.concatenate(losses), gains, sum(totals))
