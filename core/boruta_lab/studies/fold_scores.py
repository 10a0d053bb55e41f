"""Held-out scores of several ways to choose columns, on the same folds."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from boruta_lab.arrays import Floats, Ints, Mask
from boruta_lab.data.bands import amount
from boruta_lab.data.metrics import Metric
from boruta_lab.data.names import counted
from boruta_lab.data.problem import Problem
from boruta_lab.progress import CancelToken
from boruta_lab.runtime.threads import parallel_map
from boruta_lab.sampling.folds import Fold
from boruta_lab.studies.scoring import FoldModel
from boruta_lab.studies.study import Study

ALL_COLUMNS = "all columns"
FOLD_LIMITS = (2, 20)
NO_FOLD_YET = "No fold has finished."
OPTIMISTIC = "This list was chosen with all rows in view, so its score is optimistic."


class Summary(NamedTuple):
    score: float
    error: float


@dataclass(frozen=True, eq=False)
class FoldScores:
    """Holds finished folds only, so the means of two choices are always over the same rows."""

    metric: Metric
    choices: tuple[str, ...]
    folds: tuple[Fold, ...]  # all that are planned
    scored: tuple[tuple[float, ...], ...] = ()
    counted: tuple[tuple[int, ...], ...] = ()
    errors: tuple[tuple[float, ...], ...] = ()

    def __len__(self) -> int:
        return len(self.scored)

    @property
    def scores(self) -> Floats:
        """Finished folds × choices."""
        return np.array(self.scored, float).reshape(-1, len(self.choices))

    @property
    def mean(self) -> Floats:
        return np.asarray(self.scores.sum(axis=0) / (len(self) or np.nan))

    @property
    def spread(self) -> Floats:
        """The standard deviation over folds; NaN until there are two."""
        if len(self) < 2:
            return np.full(len(self.choices), np.nan)
        return np.asarray(self.scores.std(axis=0, ddof=1))

    @property
    def mean_columns(self) -> Floats:
        counts = np.array(self.counted, float).reshape(-1, len(self.choices))
        return np.asarray(counts.sum(axis=0) / (len(self) or np.nan))

    def gain(self, choice: int, over: int) -> tuple[float, float]:
        """The mean difference and its 95% margin.

        Folds share training rows, so the plain error is too small (Nadeau and Bengio, 2003).
        """
        from scipy.special import stdtrit

        gains = self.scores[:, choice] - self.scores[:, over]
        if len(gains) < 2:
            return float(gains.sum()), np.inf
        overlap = np.mean([len(fold.test) / len(fold.train) for fold in self.folds])
        error = gains.std(ddof=1) * np.sqrt(1 / len(gains) + overlap)
        return float(gains.mean()), float(stdtrit(len(gains) - 1, 0.975) * error)

    @property
    def mean_error(self) -> Floats:
        """In the target's own units; NaN where it has none."""
        errors = np.array(self.errors, float).reshape(-1, len(self.choices))
        return np.asarray(errors.sum(axis=0) / (len(self) or np.nan))

    def summary(self, choice: int) -> Summary:
        return Summary(float(self.mean[choice]), float(self.mean_error[choice]))

    def against_all(self, choice: int, n_kept: int, n_columns: int) -> str:
        """In a sentence, where the last choice is all columns."""
        if not len(self):
            return NO_FOLD_YET
        summaries = self.summary(choice), self.summary(-1)
        return comparison_sentence(self.metric, n_kept, n_columns, *summaries)

    def plus_fold(
        self, problem: Problem, picks: Sequence[Mask | Ints], cancel_token: CancelToken | None
    ) -> "FoldScores":
        """Score one set of columns per choice on the next fold."""
        sets = [tuple(np.unique(np.arange(problem.n_columns)[pick]).tolist()) for pick in picks]
        needed = np.array(list({column for each in sets for column in each}), int)
        model = FoldModel(problem, self.folds[len(self)], cancel_token or CancelToken(), needed)

        def summarise(columns: tuple[int, ...]) -> Summary:
            positions = np.array(columns, int)
            return Summary(model.score(positions), model.error(positions))

        distinct = sorted(set(sets), key=len, reverse=True)
        summaries = dict(zip(distinct, parallel_map(summarise, distinct), strict=True))
        return replace(
            self,
            scored=(*self.scored, tuple(summaries[each].score for each in sets)),
            errors=(*self.errors, tuple(summaries[each].error for each in sets)),
            counted=(*self.counted, tuple(map(len, sets))),
        )


def comparison_sentence(
    metric: Metric, n_kept: int, n_columns: int, own: Summary, of_all: Summary
) -> str:
    some, ending = f"{n_kept:,} of {counted(n_columns, 'column')}", "s" * (n_kept == 1)
    score, whole = f"{metric.name} {own.score:z.3f}", f"{of_all.score:z.3f}"
    if round(own.score, 3) > round(of_all.score, 3) or own.score <= metric.chance:
        sentence = f"{some} score{ending} {score}, against {whole} with all."
    else:
        sentence = f"{some} keep{ending} {score} of {whole}."
    if np.isnan(own.error):
        return sentence
    return f"{sentence} The mean error is {amount(own.error)}, and {amount(of_all.error)} with all."


class FoldStudy(Study[FoldScores]):
    """A study whose result is held-out scores."""

    @abstractmethod
    def finding(self, result: FoldScores) -> str:
        """The conclusion, once a fold has finished."""

    def conclusion(self, result: FoldScores) -> str:
        return self.finding(result) if len(result) else NO_FOLD_YET

    def table(self, result: FoldScores) -> pd.DataFrame:
        """One row per choice. `spread` is the standard deviation over folds."""
        columns = {"columns": result.mean_columns, "score": result.mean, "spread": result.spread}
        return pd.DataFrame({"choice": result.choices, **columns})
