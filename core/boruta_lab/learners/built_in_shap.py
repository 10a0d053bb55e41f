"""Mean |SHAP| of the built-in forest, whose trees are handed to the shap library."""

import numpy as np

from boruta_lab.arrays import Array, Codes, Floats, Ints
from boruta_lab.data.problem import Problem
from boruta_lab.forest.layout import (
    COLUMN,
    CUT,
    LEAF,
    LEFT,
    MISSING,
    MISSING_RIGHT,
    Table,
    Trees,
    copy_codes,
)
from boruta_lab.learners.built_in import BuiltInForest
from boruta_lab.learners.row_choice import draw, explained_row_count, hold_out
from boruta_lab.learners.settings import ForestSettings
from boruta_lab.learners.shap_values import mean_size, shap_values
from boruta_lab.progress import CancelToken
from boruta_lab.runtime import workers
from boruta_lab.sampling.shadows import RoundPlan

Tree = dict[str, Array]


class ExplainedForest:
    quick_rounds = False  # shap holds the GIL

    def __init__(
        self,
        problem: Problem,
        settings: ForestSettings,
        cancel_token: CancelToken,
        n_jobs: int | None,
    ) -> None:
        self._problem, self._cancel_token = problem, cancel_token
        self._held_out = settings.importance == "shap_held_out"
        self._forest = BuiltInForest(problem, settings, cancel_token, n_jobs)

    def score(self, plan: RoundPlan) -> Floats:
        problem, places = self._problem, self._forest.tables.places
        table = training = self._forest.tables.table(plan)
        rows: Ints = np.arange(problem.n_rows)
        if self._held_out:
            seen, rows = hold_out(problem, plan.seed)
            training = _only_rows(table, np.sort(places[seen]))
        batches = self._forest.grow(training, plan, lambda _, trees, __: for_shap(trees))
        trees = [tree for batch in batches for tree in batch]
        count = explained_row_count(problem.n_rows, in_rounds=len(plan.shadow_of) > 0)
        rows = draw(problem, rows, count, plan.seed)
        return workers.call(self._cancel_token, _mean_shap, trees, copy_codes(table, places[rows]))

    def close(self) -> None:
        self._forest.close()


def for_shap(trees: Trees) -> list[Tree]:
    """In the library's own format. Two classes need only one output."""
    converted = []
    for all_nodes, all_totals, size in zip(trees.nodes, trees.totals, trees.sizes, strict=True):
        nodes, totals = all_nodes[:size], all_totals[:size].astype(np.float64)
        forks = nodes[:, COLUMN] != LEAF
        left = np.where(forks, nodes[:, LEFT], -1)
        right = left + forks
        sums = totals[:, 2:] if totals.shape[1] == 3 else totals[:, 1:]
        converted.append(
            {
                "children_left": left,
                "children_right": right,
                "children_default": np.where(nodes[:, MISSING_RIGHT], right, left),
                "features": nodes[:, COLUMN].copy(),
                "thresholds": nodes[:, CUT] + 0.5,
                "values": sums / totals[:, :1],
                "node_sample_weight": totals[:, 0].copy(),
            }
        )
    return converted


def forest_shap(trees: list[Tree], codes: Codes) -> Floats:
    """Rows × columns × outputs, for the mean of the trees."""
    rows = np.ascontiguousarray(np.where(codes == MISSING, np.nan, codes).T)
    return shap_values({"trees": trees}, rows) / len(trees)


def _mean_shap(trees: list[Tree], codes: Codes) -> Floats:
    return mean_size(forest_shap(trees, codes)).astype(np.float32)


def _only_rows(table: Table, rows: Ints) -> Table:
    return table._replace(
        kept=table.kept.take(rows, axis=1),
        fresh=table.fresh.take(rows, axis=1),
        target=table.target[rows],
        loads=table.loads[rows],
    )
