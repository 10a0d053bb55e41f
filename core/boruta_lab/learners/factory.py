"""Makes the learner that the settings name."""

from typing import Protocol

from boruta_lab.arrays import Floats
from boruta_lab.data.problem import Problem
from boruta_lab.forest.round_table import RoundTables
from boruta_lab.learners.alone import AloneScorer
from boruta_lab.learners.built_in import BuiltInForest
from boruta_lab.learners.built_in_shap import ExplainedForest
from boruta_lab.learners.catalogue import SHAP_IMPORTANCES, check_pair, is_built_in
from boruta_lab.learners.outside import OutsideModel
from boruta_lab.learners.settings import ForestSettings
from boruta_lab.progress import CancelToken
from boruta_lab.sampling.shadows import Planner, RoundPlan


class Learner(Protocol):
    quick_rounds: bool  # whole rounds are short and small enough to run side by side on threads

    def score(self, plan: RoundPlan) -> Floats:
        """The importances of the plan's columns, then of its shadows."""

    def close(self) -> None:
        """Free whatever the run held."""


def make_learner(
    problem: Problem, settings: ForestSettings, cancel_token: CancelToken, n_jobs: int | None
) -> Learner:
    check_pair(settings.estimator, settings.importance)
    if not is_built_in(settings.estimator):
        return OutsideModel(problem, settings, cancel_token, n_jobs)
    if settings.importance in SHAP_IMPORTANCES:
        return ExplainedForest(problem, settings, cancel_token, n_jobs)
    return BuiltInForest(problem, settings, cancel_token, n_jobs)


def make_alone_scorer(
    problem: Problem,
    learner: Learner,
    planner: Planner,
    cancel_token: CancelToken,
    n_jobs: int | None,
) -> AloneScorer:
    """On the learner's bins, where it has any."""
    if isinstance(learner, BuiltInForest):
        tables = learner.tables
    else:
        tables = RoundTables(problem, cancel_token, n_jobs)
    return AloneScorer(problem, tables, planner.shuffler, cancel_token, n_jobs, planner.is_sliced)
