"""How well a set of columns predicts rows that the model never saw."""

from collections.abc import Hashable
from functools import partial

import numpy as np

from boruta_lab.arrays import Array, Floats, Ints
from boruta_lab.data.metrics import Metric, Side
from boruta_lab.data.names import listed
from boruta_lab.data.problem import Problem
from boruta_lab.progress import CancelToken
from boruta_lab.sampling.folds import Fold
from boruta_lab.studies.scoring_model import MOST_COLUMNS, Attempt, Model, model_rows


def metric_for(problem: Problem) -> Metric:
    return problem.kind.metric(problem.target)


def describe_scoring(problem: Problem) -> str:
    """The metric, the model, and any bound on the model that this table reaches."""
    metric, rows = metric_for(problem), model_rows(problem)
    text = f"{metric.name} is {metric.meaning}; chance is {metric.chance:g}. "
    text += "The model is boosted trees"
    if problem.n_rows > rows:
        text += f", trained on at most {rows:,} rows"
    if problem.n_columns > MOST_COLUMNS:
        text += f"; of a larger set it takes the {MOST_COLUMNS:,} most correlated columns"
    if problem.covariates is not None:
        text += f". Every model also has {listed(problem.covariates.columns)}"
    return f"{text}."


class FoldModel:
    """Scores sets of these columns on one fold. The same input always gives the same score."""

    def __init__(
        self, problem: Problem, fold: Fold, cancel_token: CancelToken, columns: Ints | None = None
    ) -> None:
        self._metric = metric_for(problem)
        self._columns = np.arange(problem.n_columns) if columns is None else np.unique(columns)
        train, test = (
            problem.keep_columns(self._columns)
            .take(at_most(problem, rows, model_rows(problem)))
            .with_covariates_as_features()
            for rows in (fold.train, fold.test)
        )
        self._covariates = np.arange(len(self._columns), train.n_columns)
        self._sides = _side(train), _side(test)
        self._model = Model(train, test, cancel_token)
        self._guesses: dict[Hashable, Floats] = {}

    def score(self, columns: Ints) -> float:
        if not len(places := self._places(columns)):
            return self._metric.chance
        return self._metric.score(*self._sides, partial(self._predict, places))

    def error(self, columns: Ints) -> float:
        """In the target's own units, where it has any."""
        places = self._places(columns)
        if not (self._metric.error and len(places)):
            return np.nan
        return self._metric.error(*self._sides, partial(self._predict, places))

    def attempt(self, columns: Ints) -> Attempt:
        attempt = self._model.attempt(self._places(columns))
        return attempt._replace(gains=attempt.gains[: len(columns)])

    def _predict(self, places: Ints, response: Array) -> Floats:
        """The score and the error usually ask for the same fit."""
        if (key := (places.tobytes(), hash(response.tobytes()))) not in self._guesses:
            self._guesses[key] = self._model.predict(places, response)
        return self._guesses[key]

    def _places(self, columns: Ints) -> Ints:
        return np.append(self._columns.searchsorted(columns), self._covariates).astype(int)


def _side(part: Problem) -> Side:
    return Side(part.target, part.weights, part.outcome)


def at_most(problem: Problem, rows: Ints, most: int) -> Ints:
    """A random part. Only the common classes are thinned, which leaves a two-class AUC as it is."""
    if len(rows) <= most:
        return rows
    rows = np.random.default_rng(0).permutation(rows)
    rows = rows[np.argsort(problem.kind.must_appear(problem.target[rows]), kind="stable")]
    labels = problem.kind.must_appear(problem.target[rows])
    rows = rows[np.argsort(np.arange(len(rows)) - np.searchsorted(labels, labels))]
    return np.sort(rows[:most])
