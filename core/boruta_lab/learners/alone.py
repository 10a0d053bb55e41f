"""The score alone: how surprising each column and each shadow is when tested by itself."""

import numpy as np

from boruta_lab.arrays import Floats, Ints, Mask
from boruta_lab.data.problem import Problem
from boruta_lab.forest.alone import N_TESTS, Contrasts, Levels, chi_squares, count_levels, surprises
from boruta_lab.forest.binning import Binned
from boruta_lab.forest.layout import BINS, LANES, MISSING
from boruta_lab.forest.round_table import RoundTables
from boruta_lab.learners.contrasts import crossed, rank_scores, target_contrasts
from boruta_lab.progress import CancelToken
from boruta_lab.runtime.threads import parallel_map, thread_count
from boruta_lab.sampling.shadows import MOST_SHUFFLES, RoundPlan
from boruta_lab.sampling.shuffles import Shuffler

_CELLS_PER_TASK = 2_000_000
_STRONG, _MOST_STRONG = 20, LANES - 1  # a surprise, and as many as share a vector with the target
_TRIAL_CELLS = 2e8
_TRIAL_BATCHES = 4, 25  # the least and the most, of MOST_SHUFFLES each


class AloneScorer:
    def __init__(
        self,
        problem: Problem,
        tables: RoundTables,
        shuffler: Shuffler,
        cancel_token: CancelToken,
        n_jobs: int | None,
        is_sliced: bool = False,
    ) -> None:
        """A forest on a slice overlooks faint curves and interactions, so they are tested here."""
        self._tables, self._cancel_token, self._n_jobs = tables, cancel_token, n_jobs
        values = target_contrasts(problem)[tables.order]
        self._contrasts = _packed(values, values[:, :0], is_sliced)
        self._levels = _levels_of(tables.binned)
        self._columns = np.arange(problem.n_columns)
        self._scales: Floats = np.ones((problem.n_columns, N_TESTS))
        if is_sliced:
            self._contrasts = _packed(values, crossed(values, self._strong_sides(values)), True)
        if any(labels is not None for labels in (problem.groups, problem.order, problem.strata)):
            self._scales = self._luck_scales(shuffler)

    def of_columns(self) -> Floats:
        # The same rows several times over, as each makes a task.
        unmoved = np.arange(len(self._tables.order), dtype=np.uint32)
        unmoved = np.tile(unmoved, (thread_count(self._n_jobs), 1))
        return surprises(self._tests(self._columns, unmoved), self._scales)

    def of_shadows(self, plan: RoundPlan) -> Floats:
        return surprises(self._tests(plan.shadow_of, plan.donors), self._scales[plan.shadow_of])

    def _tests(self, columns: Ints, donors: Ints) -> Floats:
        donors, tests = self._tables.in_table_order(donors), np.zeros((len(columns), N_TESTS, 2))
        given, columns = (
            (self._tables.binned, self._levels, self._contrasts),
            columns.astype(np.int64),
        )
        n_tasks = min(len(donors), 1 + len(columns) * donors.shape[1] // _CELLS_PER_TASK)

        def test(task: int) -> None:
            self._cancel_token.raise_if_cancelled()
            shuffles = task * len(donors) // n_tasks, (task + 1) * len(donors) // n_tasks
            chi_squares(given, columns, donors, shuffles, tests)

        for _ in parallel_map(test, range(n_tasks), self._n_jobs if n_tasks > 1 else 1):
            pass
        return tests

    def _strong_sides(self, contrasts: Floats) -> list[Mask]:
        """For each of the strongest columns, the rows of its upper half."""
        binned, levels, strengths = self._tables.binned, self._levels, self.of_columns()
        strongest = np.argsort(-strengths, kind="stable")[:_MOST_STRONG]
        sides = []
        for column in strongest[strengths[strongest] > _STRONG]:
            if (category := binned.category_of[column]) >= 0:
                codes = binned.levels[category]
                is_high = np.bincount(codes, contrasts[:, 0]) > 0
            else:
                codes, is_high = binned.codes[column], levels.scores[levels.starts[column] :] > 0
            sides.append(is_high[codes])
        return sides

    def _luck_scales(self, shuffler: Shuffler) -> Floats:
        """Where rows hang together, luck reaches further in some columns than in others."""
        each = np.repeat(self._columns, MOST_SHUFFLES)
        affordable = _TRIAL_CELLS / max(
            1, len(each) * len(self._tables.order) * len(self._contrasts.skews)
        )
        totals = sum(
            self._tests(each, shuffler.donors(MOST_SHUFFLES, batch))
            for batch in range(int(np.clip(affordable, *_TRIAL_BATCHES)))
        )
        by_column = np.reshape(totals, (-1, MOST_SHUFFLES, N_TESTS, 2)).sum(axis=1)
        # The floor keeps rounding errors small in a column that no shuffle changes.
        return np.asarray(np.maximum(by_column[..., 0] / np.maximum(by_column[..., 1], 1), 1e-4))


def _packed(plain: Floats, crossed: Floats, curves: bool) -> Contrasts:
    n_plain, width = plain.shape[1], plain.shape[1] + crossed.shape[1]
    values = np.zeros((len(plain), width if width <= 1 else -(-width // LANES) * LANES), np.float32)
    values[:, :n_plain], values[:, n_plain:width] = plain, crossed
    skews = (np.einsum("ij,ij,ij->j", each, each, each, dtype=float) for each in (plain, crossed))
    return Contrasts(values, next(skews), next(skews), curves)


def _levels_of(binned: Binned) -> Levels:
    is_number = binned.category_of < 0
    sizes = np.full(len(is_number), BINS)
    sizes[~is_number] = binned.levels.max(axis=1) + 1
    starts = np.append(0, sizes.cumsum())
    counts = count_levels(binned, starts)
    bins = starts[:-1][is_number, None] + np.arange(MISSING + 1, BINS)
    scores = np.zeros(len(counts))
    scores[bins] = rank_scores(counts[bins])
    return Levels(starts, counts, scores * np.sqrt(binned.codes.shape[1] - 1))
