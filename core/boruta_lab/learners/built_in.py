"""The built-in forest as a learner: random forest or extra trees, on the same kernel."""

import math
from collections.abc import Callable, Iterator
from typing import TypeVar

import numpy as np

from boruta_lab.arrays import Floats
from boruta_lab.data.problem import Problem
from boruta_lab.forest.layout import Growth, Table, Trees
from boruta_lab.forest.pairs import deal_openings, find_pairs
from boruta_lab.forest.permutation import added_losses, z_scores
from boruta_lab.forest.round_table import RoundTables
from boruta_lab.forest.size import candidate_count, tree_work
from boruta_lab.forest.tree import grow_batch
from boruta_lab.learners.settings import ForestSettings, rows_per_round, tree_count
from boruta_lab.progress import CancelToken
from boruta_lab.runtime.threads import parallel_map
from boruta_lab.sampling.shadows import RoundPlan

T = TypeVar("T")

# In visits of a row by a candidate; three million take about a millisecond.
_LEAST_TASK_WORK = 8e6
_MOST_TASK_WORK = 2e8
# The screen sees pairs that are too faint for the trees of a slice to show by themselves.
_PAIR_WEIGHT_ON_A_SLICE = 6.0


class BuiltInForest:
    def __init__(
        self,
        problem: Problem,
        settings: ForestSettings,
        cancel_token: CancelToken,
        n_jobs: int | None,
    ) -> None:
        self._settings, self._cancel_token, self._n_jobs = settings, cancel_token, n_jobs
        self._depth = settings.max_depth if isinstance(settings.max_depth, int) else problem.n_rows
        self.tables = RoundTables(problem, cancel_token, n_jobs)
        self._n_rows, n_columns = problem.n_rows, problem.n_columns
        n_rows = rows_per_round(settings, problem.n_rows)
        per_tree = tree_work(n_rows, n_columns, self._depth)
        # A slice is small in memory, and much of its round is not trees.
        most_work = _MOST_TASK_WORK * (1 if n_rows == problem.n_rows else 10)
        self.quick_rounds = per_tree * self._tree_count(n_columns) < most_work

    def _tree_count(self, n_columns: int) -> int:
        return tree_count(self._settings, n_columns, self._n_rows)

    def score(self, plan: RoundPlan) -> Floats:
        table = self.tables.table(plan)
        if self._settings.importance == "permutation":
            losses = self.grow(table, plan, lambda _, trees, seed: added_losses(table, trees, seed))
            n_trees = self._tree_count(len(plan.columns))
            return z_scores(np.sum(list(losses), axis=0), n_trees).astype(np.float32)
        gains = np.zeros(len(table.homes))
        for batch_gains in self.grow(table, plan, lambda gains, *_: gains):
            gains += batch_gains
        return np.asarray(gains / (gains.sum() or 1), np.float32)

    def grow(
        self, table: Table, plan: RoundPlan, use: Callable[[Floats, Trees, int], T]
    ) -> Iterator[T]:
        """Yield `use(gains, trees, seed)` for each batch of the round's forest.

        The trees are whole only where the importance is not impurity, which needs none.
        """
        n_trees = self._tree_count(len(plan.columns))
        growth = Growth(
            max_depth=self._depth,
            n_candidates=candidate_count(len(table.homes)),
            random_cuts=self._settings.estimator == "extra_trees",
            pair_weight=_PAIR_WEIGHT_ON_A_SLICE if plan.n_rows < self._n_rows else 1.0,
        )
        per_tree = tree_work(len(table.target), len(plan.columns), self._depth)
        # A slice saves on the trees, not on the screen.
        unsliced = tree_work(self._n_rows, len(plan.columns), self._depth)
        unsliced *= tree_count(self._settings, len(plan.columns))
        pairs = (
            find_pairs(table, unsliced, plan.seed, self._cancel_token.flag, self._n_jobs)
            if self._settings.look_ahead
            else ()
        )
        openings = deal_openings(pairs, n_trees)
        n_batches = _batch_count(n_trees, per_tree, len(table.homes) / growth.n_candidates)
        seeds = np.random.SeedSequence(plan.seed).generate_state(2 * n_batches, np.uint64) >> 1
        keep = self._settings.importance != "impurity"

        def grow_one(batch: int) -> T:
            own = np.ascontiguousarray(openings[batch::n_batches])
            seed = int(seeds[batch])
            gains, trees = grow_batch(table, growth, own, seed, keep, self._cancel_token.flag)
            self._cancel_token.raise_if_cancelled()
            return use(gains, trees, int(seeds[n_batches + batch]))

        return parallel_map(grow_one, range(n_batches), self._n_jobs)

    def close(self) -> None:
        """The forest holds nothing but memory."""


def _batch_count(n_trees: int, per_tree: float, trees_per_deck: float) -> int:
    """Set by the table's shape and never by the threads, so that they cannot change a result."""
    size = min(max(trees_per_deck, _LEAST_TASK_WORK / per_tree), _MOST_TASK_WORK / per_tree)
    return min(n_trees, 2 * math.ceil(n_trees / size / 2))
