"""Any model that is not ours as a learner: scikit-learn's, LightGBM, L1 or the user's own."""

from dataclasses import replace
from typing import Any

import numpy as np

from boruta_lab.arrays import Floats, Ints
from boruta_lab.data.problem import Problem
from boruta_lab.errors import InputError
from boruta_lab.learners import row_choice
from boruta_lab.learners.catalogue import entry_for, task_for
from boruta_lab.learners.given import final_step, stops_early
from boruta_lab.learners.measures import Fitting, importances
from boruta_lab.learners.models import ModelRequest
from boruta_lab.learners.round_matrix import RoundMatrices, standardised
from boruta_lab.learners.settings import ForestSettings
from boruta_lab.progress import CancelToken
from boruta_lab.runtime import workers
from boruta_lab.runtime.threads import thread_count
from boruta_lab.sampling.shadows import RoundPlan

_CELLS_WORTH_THREADS = 100_000  # below this, a library's threads cost more than they save


class OutsideModel:
    quick_rounds = False  # these libraries bring their own threads

    def __init__(
        self,
        problem: Problem,
        settings: ForestSettings,
        cancel_token: CancelToken,
        n_jobs: int | None,
    ) -> None:
        model = settings.estimator
        named = isinstance(model, str)
        self._problem, self._settings, self._cancel_token, self._n_jobs = (
            problem,
            settings,
            cancel_token,
            n_jobs,
        )
        self._classes = _classes_for(model, problem)
        self._target = problem.target
        if named and not self._classes:
            self._target = standardised(problem.target)
        weights = problem.weights
        self._weights = None if weights is None else weights / weights.mean()
        if named:
            for_trees = gaps = entry_for(model).has_trees
        else:
            for_trees = hasattr(type(final_step(model)), "feature_importances_")
            gaps = _takes_gaps(model)
        self._matrices = RoundMatrices(
            problem, cancel_token, n_jobs, for_trees=for_trees, gaps=gaps
        )

    def score(self, plan: RoundPlan) -> Floats:
        problem, importance = self._problem, self._settings.importance
        training: Ints | slice = slice(None)
        rows: Ints = np.arange(problem.n_rows)
        if importance in ("permutation", "shap_held_out"):
            training, rows = row_choice.hold_out(problem, plan.seed)
        stopping = None
        if stops_early(self._settings.estimator):
            training, stopping = row_choice.hold_out(problem, plan.seed)
        count = row_choice.explained_row_count(problem.n_rows, in_rounds=len(plan.shadow_of) > 0)
        if importance == "permutation":
            count = row_choice.MOST_PERMUTED_ROWS
        rows = row_choice.draw(problem, rows, count, plan.seed)
        fitting = replace(self.fitting(plan, training, rows), stopping=stopping)
        return workers.call(self._cancel_token, importances, fitting)

    def fitting(self, plan: RoundPlan, training: Ints | slice, measured: Ints) -> Fitting:
        matrix = self._matrices.matrix(plan)
        threads = thread_count(self._n_jobs) if matrix.values.size > _CELLS_WORTH_THREADS else 1
        request = ModelRequest(self._settings, self._classes, len(plan.columns), plan.seed, threads)
        return Fitting(request, matrix, self._target, self._weights, training, measured)

    def close(self) -> None:
        """Workers are borrowed one call at a time, so a run holds none."""


def _classes_for(model: Any, problem: Problem) -> tuple[str, ...]:
    """The target's classes, or none where the model is to treat it as a number."""
    task = task_for(model, "auto")
    if task == "regression" and len(problem.classes) <= 2:
        return ()
    if task not in ("auto", problem.task):
        raise InputError(
            f"{type(model).__name__} is a model for {task}, but the target is read as "
            f"{problem.task}: choose another model, or set task={task!r}."
        )
    return problem.classes


def _takes_gaps(model: Any) -> bool:
    return hasattr(model, "__sklearn_tags__") and model.__sklearn_tags__().input_tags.allow_nan
