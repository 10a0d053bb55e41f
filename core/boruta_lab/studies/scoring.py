"""How well a set of columns predicts rows that the model never saw."""

from dataclasses import replace

import numpy as np

from boruta_lab.arrays import Array, Floats, Ints, Mask
from boruta_lab.data.metrics import Metric, Side
from boruta_lab.data.names import listed
from boruta_lab.data.problem import Problem
from boruta_lab.progress import CancelToken
from boruta_lab.sampling.folds import Fold
from boruta_lab.studies.scoring_model import MOST_COLUMNS, model_rows, predict


def metric_for(problem: Problem) -> Metric:
    return problem.kind.metric(problem.target)


def describe_scoring(problem: Problem) -> str:
    """The metric, the model, and any bound on the model that this table reaches."""
    metric, rows = metric_for(problem), model_rows(problem)
    text = f"{metric.name} is {metric.meaning}; chance is {metric.chance:g}. The model is LightGBM"
    if problem.n_rows > rows:
        text += f", trained on at most {rows:,} rows"
    if problem.n_columns > MOST_COLUMNS:
        text += f"; of a larger set it takes the {MOST_COLUMNS:,} most correlated columns"
    if problem.covariates is not None:
        text += f". Every model also has {listed(problem.covariates.columns)}"
    return f"{text}."


def held_out_score(
    problem: Problem, columns: Mask | Ints, fold: Fold, cancel_token: CancelToken | None = None
) -> float:
    """`metric_for(problem)` on `fold.test`, of a model trained on `fold.train`.

    It runs on one thread without the GIL, and the same input always gives the same score.
    """
    cancel_token = cancel_token or CancelToken()
    cancel_token.raise_if_cancelled()
    metric = metric_for(problem)
    positions = np.unique(np.arange(problem.n_columns)[columns] if len(columns) else [])
    if len(positions) == 0 and problem.covariates is None:
        return metric.chance
    train, test = (
        problem.take(_at_most(problem, rows, model_rows(problem)))
        .keep_columns(positions.astype(int))
        .with_covariates_as_features()
        for rows in (fold.train, fold.test)
    )

    def guesses(response: Array) -> Floats:
        return predict(replace(train, target=response), test, cancel_token)

    return metric.score(_side(train), _side(test), guesses)


def _side(part: Problem) -> Side:
    return Side(part.target, part.weights, part.outcome)


def _at_most(problem: Problem, rows: Ints, most: int) -> Ints:
    """A random part. Only the common classes are thinned, which leaves a two-class AUC as it is."""
    if len(rows) <= most:
        return rows
    rows = np.random.default_rng(0).permutation(rows)
    rows = rows[np.argsort(problem.kind.must_appear(problem.target[rows]), kind="stable")]
    labels = problem.kind.must_appear(problem.target[rows])
    rows = rows[np.argsort(np.arange(len(rows)) - np.searchsorted(labels, labels))]
    return np.sort(rows[:most])
