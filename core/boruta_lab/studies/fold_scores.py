"""Held-out scores of several ways to choose columns, on the same folds."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from boruta_lab.arrays import Floats, Mask
from boruta_lab.data.metrics import Metric
from boruta_lab.data.problem import Problem
from boruta_lab.progress import CancelToken
from boruta_lab.runtime.threads import parallel_map
from boruta_lab.sampling.folds import Fold
from boruta_lab.studies.scoring import held_out_score
from boruta_lab.studies.study import Study

ALL_COLUMNS = "all columns"


@dataclass(frozen=True, eq=False)
class FoldScores:
    """Holds finished folds only, so the means of two choices are always over the same rows."""

    metric: Metric
    choices: tuple[str, ...]
    folds: tuple[Fold, ...]  # all that are planned
    scored: tuple[tuple[float, ...], ...] = ()
    counted: tuple[tuple[int, ...], ...] = ()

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

    def plus_fold(
        self, problem: Problem, picks: Sequence[Mask], cancel_token: CancelToken | None
    ) -> "FoldScores":
        """Score one set of columns per choice on the next fold."""
        fold = self.folds[len(self)]
        distinct = {pick.tobytes(): pick for pick in picks}
        scores = parallel_map(
            lambda pick: held_out_score(problem, pick, fold, cancel_token), distinct.values()
        )
        score_of = dict(zip(distinct, scores, strict=True))
        return replace(
            self,
            scored=(*self.scored, tuple(score_of[pick.tobytes()] for pick in picks)),
            counted=(*self.counted, tuple(int(pick.sum()) for pick in picks)),
        )


class FoldStudy(Study[FoldScores]):
    """A study whose result is held-out scores."""

    @abstractmethod
    def finding(self, result: FoldScores) -> str:
        """The conclusion, once a fold has finished."""

    def conclusion(self, result: FoldScores) -> str:
        return self.finding(result) if len(result) else "No fold has finished."

    def table(self, result: FoldScores) -> pd.DataFrame:
        """One row per choice. `spread` is the standard deviation over folds."""
        columns = {"columns": result.mean_columns, "score": result.mean, "spread": result.spread}
        return pd.DataFrame({"choice": result.choices, **columns})
