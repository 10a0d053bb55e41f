"""How the confirmed columns act: SHAP values of a model that is given only those."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from boruta_lab.arrays import Floats, Ints
from boruta_lab.data.directions import survival_curves
from boruta_lab.data.names import counted, listed
from boruta_lab.data.problem import Problem
from boruta_lab.data.survival import Curve
from boruta_lab.errors import InputError
from boruta_lab.learners.catalogue import LEARNERS
from boruta_lab.learners.measures import explanations
from boruta_lab.learners.outside import OutsideModel
from boruta_lab.learners.row_choice import draw
from boruta_lab.learners.settings import ForestSettings
from boruta_lab.progress import CancelToken, Progress
from boruta_lab.runtime import workers
from boruta_lab.sampling.samples import sample_rows
from boruta_lab.selection.prepare import prepare
from boruta_lab.selection.rules import judge
from boruta_lab.selection.verdicts import Verdicts
from boruta_lab.studies.baselines.importances import plain_plan
from boruta_lab.studies.study import StudyOfRun

MOST_COLUMNS = 100
NOTHING_TO_EXPLAIN = "No column is confirmed under these settings, so there is no effect to show."
_SECONDS = 4.0  # the model's size is bounded, and much of this is the worker's start
_MOST_TRAINING_ROWS = 5_000
_EXPLAINED_ROWS = 300
_TREES = 60
_LEAST_LEVEL_ROWS = 5
_MOST_DEPTH = 8
# The built-in trees see only bins, which would turn a smooth effect into steps.
_STAND_INS = {
    "extra_trees": "sklearn_extra_trees",
    "sklearn_extra_trees": "sklearn_extra_trees",
    "lightgbm": "lightgbm",
    "lightgbm_split": "lightgbm",
}


@dataclass(frozen=True, eq=False)
class Effects:
    rows: pd.DataFrame  # the explained rows of the explained columns
    values: Floats  # rows × columns × outputs
    outputs: tuple[str, ...]  # the target's name, or each explained class
    unit: str  # what the values are a change in, once an output is named
    learner: str  # its title
    curves: tuple[tuple[Curve, ...], ...] = ()  # per column, for a time to an event

    def strongest_first(self, output: int) -> Ints:
        return np.argsort(-np.abs(self.values[:, :, output]).mean(axis=0), kind="stable")


def effect_steps(
    problem: Problem, settings: ForestSettings, columns: Ints, cancel_token: CancelToken
) -> Iterator[Progress[Effects]]:
    learner = _STAND_INS.get(str(settings.estimator), "sklearn_forest")
    depth = settings.max_depth if isinstance(settings.max_depth, int) else _MOST_DEPTH
    settings = replace(
        settings,
        estimator=learner,
        n_estimators=_TREES,
        max_depth=min(depth, _MOST_DEPTH),
        rank_target=False,
        class_weight=None,
        balance_rare=False,
    )
    seed = settings.random_state
    # All columns tell which rows are copies, as they did in the selection.
    as_given = problem.keep_columns(columns)
    problem = prepare(problem, settings).keep_columns(columns)
    if problem.covariates is not None:  # effects are shown against the columns' own values
        problem = replace(problem, features=as_given.features.loc[problem.features.index])
    every = range(problem.n_columns if problem.outcome is not None else 0)
    curves = tuple(survival_curves(problem, column) for column in every)
    problem = problem.take(sample_rows(problem, _MOST_TRAINING_ROWS / problem.n_rows, seed))
    rows = draw(problem, np.arange(problem.n_rows), _EXPLAINED_ROWS, seed)
    model = OutsideModel(_levels_as_numbers(problem), settings, cancel_token, -1)
    fitting = model.fitting(plain_plan(problem, seed), slice(None), rows)
    values = workers.call(cancel_token, explanations, fitting)
    outputs, unit, factor = problem.kind.effect_scale(
        problem.target, fitting.target, problem.target_name, log_odds=learner == "lightgbm"
    )
    values = values * factor
    effects = Effects(
        problem.features.take(rows), values, outputs, unit, LEARNERS[learner].title, curves
    )
    yield Progress(effects, 1, 1)


def _levels_as_numbers(problem: Problem) -> Problem:
    """Levels are numbered by their mean target, and the rare ones are pooled.

    The rounds code many levels afresh for each row, which here would look like interaction.
    """
    features, target = problem.features.copy(), pd.Series(problem.target, dtype=float)
    for place in np.flatnonzero(problem.is_category).tolist():
        level = features.iloc[:, place].cat.codes.to_numpy()
        by_level = target.groupby(level)
        common = by_level.transform("size") >= _LEAST_LEVEL_ROWS
        means = by_level.transform("mean").where(common, target.mean())
        # Levels with one mean can still differ, in which classes they hold or what they act with.
        ranks = pd.DataFrame({"mean": means, "level": np.where(common, level, -2)})
        features.isetitem(place, ranks.groupby(["mean", "level"]).ngroup().to_numpy())
    return replace(problem, features=features)


def explained_columns(verdicts: Verdicts) -> tuple[int, ...]:
    return tuple(
        sorted(verdicts.best_first[: min(MOST_COLUMNS, verdicts.confirmed.sum())].tolist())
    )


@dataclass(frozen=True)
class EffectStudy(StudyOfRun[Effects]):
    name, action = "effects", "Explain the columns"
    question = "How do the columns act?"

    columns: tuple[int, ...] | None = None  # by default, the confirmed ones

    @property
    def cache_key(self) -> Hashable:
        return self if self.columns is None else (self.problem, self.settings.forest, self.columns)

    def steps(self, cancel_token: CancelToken) -> Iterator[Progress[Effects | None]]:
        if (columns := self.columns) is None:
            evidence = yield from self.selection(cancel_token)
            columns = explained_columns(judge(evidence, self.settings.rule))
        if not columns:
            raise InputError(NOTHING_TO_EXPLAIN)
        yield from effect_steps(self.problem, self.settings.forest, np.array(columns), cancel_token)

    @property
    def seconds(self) -> float:
        return _SECONDS + self.run_seconds * (self.columns is None)

    def conclusion(self, result: Effects) -> str:
        strongest = self.table(result).sum(axis=1).nlargest(3).index
        return f"The prediction is moved most by {listed(strongest)}."

    def table(self, result: Effects) -> pd.DataFrame:
        """Columns × outputs: the mean size of the SHAP values."""
        return pd.DataFrame(np.abs(result.values).mean(axis=0), result.rows.columns, result.outputs)

    def notes(self, result: Effects) -> tuple[str, ...]:
        return (
            f"{result.learner} on {counted(result.rows.shape[1], 'chosen column')}, explained "
            f"on {len(result.rows):,} rows. It shows what the model learnt, not what causes what.",
        )
